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
from bot.rules.survival.nights import Stretch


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
    hours = rules.rest.default_hours if hours is None else hours
    return Camp(
        hours=limits.within("A rest’s hours", hours, 1, limits.REST_HOURS),
        danger=limits.within("Danger", danger, 0, rules.rest.max_danger),
        safe=danger <= rules.rest.safe_up_to_danger if safe is None else safe,
        inn=inn,
        thp=limits.within("THP", thp),
        help=limits.within("Help", help),
        nights=None if nights is None else limits.within("Nights", nights, 1, limits.NIGHTS),
    )


def begin(play: Play, camp: Camp, without: Collection[int] = (), wait: int = 0) -> None:
    """Starts a rest after `wait` minutes, for everyone present whose id is not in `without`."""
    for character in who_rests(play.party, without):
        play.put(replace(fatigue.at_an_inn(character, play.rules) if camp.inn else character, blocks_this_rest=0))
    with play.group(Doing.REST):
        stretch = Stretch(play, Rest(camp=camp, day=play.scene.clock.day))
        stretch.report(stretch.open_night(wait) or stretch.carry_on())


def resume(play: Play, rest: Rest) -> None:
    _require_peace(play.party)
    with play.group(Doing.REST):
        stretch = Stretch(play, rest)
        stretch.report(stretch.carry_on())


def break_camp(play: Play, rest: Rest) -> None:
    """The block that was interrupted does not count."""
    with play.group(Doing.REST):
        stretch = Stretch(play, rest)
        stretch.close_night(stretch.hours_in_blocks, completed=False)
        stretch.report("broken")


def who_rests(party: Party, without: Collection[int]) -> list[Character]:
    _require_peace(party)
    if party.scene.rest:
        raise Refusal(f"A rest is already paused. Continue it or break camp first: {slash('recap')} has the buttons.")
    resting = [c for c in party.characters if c.present and c.id not in without]
    if not resting and any(c.away and not c.dead for c in party.characters):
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
    rules, day = party.rules, party.scene.clock.day
    hurt = [c for c in who_rests(party, without) if 0 < c.hp < stats.max_hp(c, rules)]
    could_heal = bool(hurt) and camp.hours >= rules.rest.block_hours
    return could_heal and all(
        recovery.allowance(c, day).blocks and not recovery.can_heal_on(day, c, rules) for c in hurt
    )


def _require_peace(party: Party) -> None:
    if party.scene.battle:
        raise Refusal(f"Nobody can rest during a battle. End it first with {slash('battle end')}.")
