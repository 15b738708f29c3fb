"""Making camp, and settling a rest that a complication has paused."""

from collections.abc import Collection
from dataclasses import replace

from bot import limits
from bot.errors import Refusal, slash
from bot.rules import stats
from bot.rules.play import Doing, Play
from bot.rules.ruleset import Ruleset
from bot.rules.state import Camp, Character, Party, Rest
from bot.rules.survival import fatigue, recovery
from bot.rules.survival.stretch import Stretch


def plan(
    rules: Ruleset,
    *,
    hours: int | None = None,
    danger: int = 0,
    safe: bool | None = None,
    inn: bool = False,
    thp: int = 0,
    help: int = 0,
    nights: int | None = None,
) -> Camp:
    """The camp that a GM asks for, with defaults from the rules. It refuses a number that is out of bounds."""
    if hours is None:
        hours = rules.rest.default_hours
    if safe is None:
        safe = danger <= rules.rest.safe_up_to_danger
    return Camp(
        hours=limits.within("A rest’s hours", hours, 1, limits.REST_HOURS),
        danger=limits.within("Danger", danger, 0, rules.rest.max_danger),
        safe=safe,
        inn=inn,
        thp=limits.within("THP", thp),
        help=limits.within("Help", help),
        nights=None if nights is None else limits.within("Nights", nights, 1, limits.NIGHTS),
    )


def begin(play: Play, camp: Camp, without: Collection[int] = (), wait: int = 0) -> None:
    """Starts a rest after `wait` minutes, for everyone present whose id is not in `without`."""
    for character in who_rests(play.party, without):
        if camp.inn:
            character = fatigue.at_an_inn(character, play.rules)
        play.put(replace(character, blocks_this_rest=0))
    with play.group(Doing.REST):
        stretch = Stretch(play, Rest(camp=camp, day=play.scene.clock.day))
        ending = stretch.open_night(wait) or stretch.carry_on()
        stretch.report(ending)


def resume(play: Play, rest: Rest) -> None:
    """Carries on with a rest that a complication paused."""
    _require_peace(play.party)
    with play.group(Doing.REST):
        stretch = Stretch(play, rest)
        stretch.report(stretch.carry_on())


def break_camp(play: Play, rest: Rest) -> None:
    """Ends a paused rest. The block that was interrupted does not count."""
    with play.group(Doing.REST):
        stretch = Stretch(play, rest)
        stretch.close_night(stretch.hours_in_blocks, completed=False)
        stretch.report("broken")


def who_rests(party: Party, without: Collection[int]) -> list[Character]:
    """Everyone present whose id is not in `without`. It refuses if no rest can begin."""
    _require_peace(party)
    if party.scene.rest:
        raise Refusal(f"A rest is already paused. Continue it or break camp first: {slash('recap')} has the buttons.")
    resting = [each for each in party.characters if each.present and each.id not in without]
    if not resting and any(each.away and not each.dead for each in party.characters):
        raise Refusal(
            "Nobody is here to rest. "
            f"Bring someone back with {slash('character edit away:False')}, or use {slash('time pass')}."
        )
    if not resting:
        raise Refusal(
            f"There is nobody to rest. Add a character with {slash('character create')}, or use {slash('time pass')}."
        )
    return resting


def hours_are_used(party: Party, camp: Camp, without: Collection[int]) -> bool:
    """Whether a rest today would heal nobody, only because the hurt have had today's hours."""
    rules = party.rules
    today = party.scene.clock.day

    def has_had_todays_hours(character: Character) -> bool:
        return recovery.allowance(character, today).blocks > 0 and not recovery.can_heal_on(today, character, rules)

    hurt = [each for each in who_rests(party, without) if 0 < each.hp < stats.max_hp(each, rules)]
    could_heal = bool(hurt) and camp.hours >= rules.rest.block_hours
    return could_heal and all(map(has_had_todays_hours, hurt))


def _require_peace(party: Party) -> None:
    if party.scene.battle:
        raise Refusal(f"Nobody can rest during a battle. End it first with {slash('battle end')}.")
