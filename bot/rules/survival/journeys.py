"""Time that passes on the road, with its nights spent in camp."""

from dataclasses import replace
from fractions import Fraction

from bot import limits
from bot.dice import Rolled
from bot.rules import renewals, stats
from bot.rules.play import Play, Step
from bot.rules.ruleset import Ruleset
from bot.rules.state import DAY, Character, Clock, Journey, Party, Rest
from bot.rules.survival import clock, nights, rest, tension, treatment


class JourneyRolled(Step, frozen=True, tag="journey_rolled"):
    """The dice that gave a journey its length."""

    rolled: Rolled


def travel(play: Play, minutes: int, rolled: Rolled | None = None, *, danger: int | None = None) -> None:
    """Passes time. With a `danger`, its nights are downtime at that danger, which the sleepless sit out."""
    wait, hours_by_night = nights_within(play.scene.clock, minutes, play.rules)
    if danger is None or not hours_by_night:
        clock.pass_time(play, minutes, rolled)
        return
    clock.require_passable(play, minutes)
    camps = hours_by_night[: limits.NIGHTS]
    journey = Journey(clock.later(play.scene.clock, minutes, play.rules), last_hours=camps[-1])
    camp = replace(rest.plan(play.rules, danger=danger, nights=len(camps)), journey=journey)
    sleepless = [each.id for each in play.party.characters if each.without_sleep]
    rest.begin(play, camp, sleepless, wait)
    if rolled:
        play.tell(JourneyRolled(rolled))


def nights_within(start: Clock, minutes: int, rules: Ruleset) -> tuple[int, list[int]]:
    """The minutes until the first camp in a stretch of time, and the hours of each.

    A night counts if the stretch covers a block of it. From 08:00, 42 hours have one night of 9 hours from 21:00, and
    one of 5. From 05:00 too little of this night is left, so the first camp is at 21:00.
    """
    block = rules.rest.block_hours * 60
    nightfall = rules.clock.night_starts_at * 60
    wait = clock.minutes_to_nightfall(start, rules)
    if not wait and clock.minutes_to_daybreak(start, rules) < block:
        wait = start.minutes_until(nightfall)
    hours_by_night: list[int] = []
    begins = wait
    while minutes - begins >= block and rules.rest.default_hours >= rules.rest.block_hours:
        hours_by_night.append(min(rules.rest.default_hours, (minutes - begins) // 60))
        ends = begins + hours_by_night[-1] * 60
        begins = ends + clock.later(start, ends, rules).minutes_until(nightfall)
    return wait, hours_by_night


def nights_to_ask_about(party: Party, minutes: int) -> int:
    """How many nights of a stretch of time could be camps that help someone."""
    can_pass = not (party.scene.battle or party.scene.rest) and minutes <= limits.DAYS_PASSED * DAY
    if not (can_pass and any(_would_gain(party, each) for each in party.characters)):
        return 0
    _, hours_by_night = nights_within(party.scene.clock, minutes, party.rules)
    return len(hours_by_night)


def risk_of_a_night(party: Party, danger: int) -> Fraction:
    """The chance of a complication in one whole night at this danger, with the Tension Pool as it stands."""
    night = Rest(camp=rest.plan(party.rules, danger=danger), day=party.scene.clock.day)
    return tension.chance(nights.dice_ahead(party, night), party.rules)


def _would_gain(party: Party, character: Character) -> bool:
    """Whether a safe night could heal them, mend a wound, clear their fatigue, or bring a skill back."""
    if not character.present or character.without_sleep:
        return False
    is_hurt = 0 < character.hp < stats.max_hp(character, party.rules)
    may_mend = bool(character.wounds) and (not character.attempts or treatment.could_succeed(party, character))
    is_tired = stats.fatigue(character, party.rules) < 0 and not character.without_food
    has_a_spent_skill = bool(renewals.due_on(character, "rest"))
    return is_hurt or may_mend or is_tired or has_a_spent_skill
