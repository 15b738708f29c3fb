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
    """What they missed."""
    because: tuple[str, ...]
    hours_needed: int = 0


def heal_percent(camp: Camp, rules: Ruleset) -> int:
    return rules.rest.inn_heal_percent if camp.inn else rules.rest.heal_percent


def can_heal_on(day: int, character: Character, rules: Ruleset) -> bool:
    """Whether they have any of that day's hours of healing left."""
    return allowance(character, day).blocks < rules.rest.healing_hours_a_day // rules.rest.block_hours


def after_a_block(character: Character, camp: Camp, day: int, rules: Ruleset) -> Character:
    """The character, healed by one more block of rest.

    It is the rest's running total that is rounded, so blocks worth 2.5 HP give 2, 3, 2.
    """
    maximum = stats.max_hp(character, rules)
    percent = heal_percent(camp, rules)
    blocks = character.blocks_this_rest or 0
    total_before = maximum * percent * blocks // 100
    total_after = maximum * percent * (blocks + 1) // 100
    gain = total_after - total_before
    used = allowance(character, day)
    return replace(
        character,
        hp=min(maximum, character.hp + max(gain, rules.rest.least_heal)),
        blocks_this_rest=blocks + 1,
        allowance=replace(used, blocks=used.blocks + 1),
    )


def after_the_night(character: Character, camp: Camp, hours: int, day: int, rules: Ruleset) -> Character:
    """The character as they get up from so many hours of rest.

    Enough hours count as sleep. In safety they also clear fatigue, and earn an attempt at treatment.
    """
    if hours >= rules.fatigue.sleep_hours:
        character = fatigue.with_sleep(character, rules)
        if camp.safe and not character.without_food:
            character = replace(character, hungry_minutes=0, sleepless_minutes=0)
    help_held = character.help_on_hand if character.attempts else 0
    if camp.safe and hours >= rules.treatment.rest_hours and character.wounds:
        character = _with_an_attempt(character, day, rules)
    if character.attempts:
        character = replace(character, help_on_hand=max(camp.help, help_held))
    return character


def shortfalls(character: Character, camp: Camp, hours: int, day: int, rules: Ruleset) -> Iterator[FellShort]:
    """What the night that is ending will not do for them, and why."""
    yield from _short_of_healing(character, hours, rules)
    yield from _short_of_sleep(character, camp, hours, rules)
    yield from _short_of_an_attempt(character, camp, hours, day, rules)


def allowance(character: Character, day: int) -> Allowance:
    """What they have had of one day's healing and treatment. A new day starts from nothing."""
    return character.allowance if character.allowance.day == day else Allowance(day)


def _short_of_healing(character: Character, hours: int, rules: Ruleset) -> Iterator[FellShort]:
    block_hours = rules.rest.block_hours
    if not character.hp:
        yield FellShort(character.name, "healing", ("down",))
    elif character.hp < stats.max_hp(character, rules):
        if block_hours > rules.rest.healing_hours_a_day:
            yield FellShort(character.name, "healing", ("no_block",), block_hours)
        else:
            missed_blocks = (character.blocks_this_rest or 0) < hours // block_hours
            reasons = {"too_short": hours < block_hours, "used_up": missed_blocks}
            yield from _if_any_holds(character, "healing", reasons, block_hours)


def _short_of_sleep(character: Character, camp: Camp, hours: int, rules: Ruleset) -> Iterator[FellShort]:
    if not stats.fatigue(character, rules):
        return
    benefit: Benefit = "waking" if character.exhaustion else "fatigue"
    lack_of_food = "unfed" if character.out_of_rations else "hungry"
    hours_needed = rules.fatigue.sleep_hours
    reasons = {"too_short": hours < hours_needed, "unsafe": not camp.safe, lack_of_food: character.without_food}
    yield from _if_any_holds(character, benefit, reasons, hours_needed)


def _short_of_an_attempt(character: Character, camp: Camp, hours: int, day: int, rules: Ruleset) -> Iterator[FellShort]:
    if not character.wounds:
        return
    if not character.attempts:
        hours_needed = rules.treatment.rest_hours
        has_had_todays = allowance(character, day).attempts >= rules.treatment.attempts_a_day
        reasons = {"too_short": hours < hours_needed, "unsafe": not camp.safe, "used_up": has_had_todays}
        yield from _if_any_holds(character, "attempt", reasons, hours_needed)
    elif character.attempts >= rules.treatment.attempts_held and not camp.nights:
        yield FellShort(character.name, "attempt", ("held",))


def _if_any_holds(
    character: Character, benefit: Benefit, reasons: dict[str, bool], hours_needed: int
) -> Iterator[FellShort]:
    """A shortfall with those of the reasons that hold, or nothing if none does."""
    because = tuple(reason for reason, holds in reasons.items() if holds)
    if because:
        yield FellShort(character.name, benefit, because, hours_needed)


def _with_an_attempt(character: Character, day: int, rules: Ruleset) -> Character:
    """The character with one more attempt at treatment, unless they have had today's or hold all that they can."""
    used = allowance(character, day)
    if used.attempts >= rules.treatment.attempts_a_day or character.attempts >= rules.treatment.attempts_held:
        return character
    return replace(character, attempts=character.attempts + 1, allowance=replace(used, attempts=used.attempts + 1))
