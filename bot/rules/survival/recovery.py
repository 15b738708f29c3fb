"""What a rest does for one character."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from bot.rules import stats
from bot.rules.play import Step
from bot.rules.ruleset import Ruleset
from bot.rules.state import Allowance, Camp, Character
from bot.rules.survival import fatigue

Benefit = Literal["healing", "waking", "fatigue", "attempt", "treatment"]


class FellShort(Step, frozen=True, tag="fell_short"):
    """A rest did less for someone than it might have."""

    name: str
    of: Benefit
    because: tuple[str, ...]
    hours_needed: int = 0


def heal_percent(camp: Camp, rules: Ruleset) -> int:
    return rules.rest.inn_heal_percent if camp.inn else rules.rest.heal_percent


def can_heal_on(day: int, character: Character, rules: Ruleset) -> bool:
    return allowance(character, day).blocks < rules.rest.healing_hours_a_day // rules.rest.block_hours


def after_a_block(character: Character, camp: Camp, day: int, rules: Ruleset) -> Character:
    """It is the rest's running total that rounds, so blocks of 2.5 give 2, 3, 2."""
    maximum, percent, blocks = (
        stats.max_hp(character, rules),
        heal_percent(camp, rules),
        character.blocks_this_rest or 0,
    )
    gain = maximum * percent * (blocks + 1) // 100 - maximum * percent * blocks // 100
    used = allowance(character, day)
    return replace(
        character,
        hp=min(maximum, character.hp + max(gain, rules.rest.least_heal)),
        blocks_this_rest=blocks + 1,
        allowance=replace(used, blocks=used.blocks + 1),
    )


def after_the_night(character: Character, camp: Camp, hours: int, day: int, rules: Ruleset) -> Character:
    """Enough hours count as sleep. In safety they also clear fatigue, and earn an attempt at treatment."""
    if hours >= rules.fatigue.sleep_hours:
        character = fatigue.with_sleep(character, rules)
        if camp.safe and not character.without_food:
            character = replace(character, hungry_minutes=0, sleepless_minutes=0)
    help = max(camp.help, character.help_on_hand if character.attempts else 0)
    if camp.safe and hours >= rules.treatment.rest_hours and character.wounds:
        character = _with_an_attempt(character, day, rules)
    return replace(character, help_on_hand=help) if character.attempts else character


def shortfalls(character: Character, camp: Camp, hours: int, day: int, rules: Ruleset) -> Iterator[FellShort]:
    """What the night that is ending will not do for them, and why."""

    def reasons(of: Benefit, hours_needed: int, **others: object) -> Iterator[FellShort]:
        because = {"too_short": hours < hours_needed, **others}
        if found := tuple(reason for reason, holds in because.items() if holds):
            yield FellShort(character.name, of, found, hours_needed)

    if not character.hp:
        yield FellShort(character.name, "healing", ("down",))
    elif character.hp < stats.max_hp(character, rules):
        blocks_missed = (character.blocks_this_rest or 0) < hours // rules.rest.block_hours
        if rules.rest.block_hours > rules.rest.healing_hours_a_day:
            yield FellShort(character.name, "healing", ("no_block",), rules.rest.block_hours)
        else:
            yield from reasons("healing", rules.rest.block_hours, used_up=blocks_missed)
    if stats.fatigue(character, rules):
        of: Benefit = "waking" if character.exhaustion else "fatigue"
        lack = "unfed" if character.out_of_rations else "hungry"
        yield from reasons(of, rules.fatigue.sleep_hours, unsafe=not camp.safe, **{lack: character.without_food})
    if character.wounds and not character.attempts:
        had_one = allowance(character, day).attempts >= rules.treatment.attempts_a_day
        yield from reasons("attempt", rules.treatment.rest_hours, unsafe=not camp.safe, used_up=had_one)
    elif character.wounds and character.attempts >= rules.treatment.attempts_held and not camp.nights:
        yield FellShort(character.name, "attempt", ("held",))


def allowance(character: Character, day: int) -> Allowance:
    return character.allowance if character.allowance.day == day else Allowance(day)


def _with_an_attempt(character: Character, day: int, rules: Ruleset) -> Character:
    used = allowance(character, day)
    if used.attempts >= rules.treatment.attempts_a_day or character.attempts >= rules.treatment.attempts_held:
        return character
    return replace(character, attempts=character.attempts + 1, allowance=replace(used, attempts=used.attempts + 1))
