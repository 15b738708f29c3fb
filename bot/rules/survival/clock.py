"""The game clock, and what passing time does to people."""

from dataclasses import replace
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from bot import limits
from bot.dice.expression import Rolled
from bot.errors import Refusal, slash
from bot.rules import renewals, stats
from bot.rules.health import conditions
from bot.rules.health.death import kill
from bot.rules.play import Doing, Play, Step
from bot.rules.ruleset import Ruleset
from bot.rules.state import DAY, Character, Clock, Creature
from bot.rules.survival import fatigue, rations


class TimePassed(Step, frozen=True, tag="time_passed"):
    """The clock moved on. `minutes_left` are those that did not pass, because a collapse stopped it."""

    start: Clock
    end: Clock
    minutes: int
    minutes_left: int = 0
    rolled: Rolled | None = None


class ClockSet(Step, frozen=True, tag="clock_set"):
    before: Clock
    after: Clock


class FhpFaded(Step, frozen=True, tag="fhp_faded"):
    name: str
    lost: int
    at: Clock


class Tired(Step, frozen=True, tag="tired"):
    """A character's fatigue changed as time passed."""

    name: str
    penalty: int
    at: Clock


class _Passage(NamedTuple):
    """How some time is spent by those who take part in a rest, if there is one."""

    is_resting: bool
    stops_at_death: bool
    is_at_an_inn: bool

    def rests(self, character: Character) -> bool:
        return self.is_resting and character.blocks_this_rest is not None

    def lodges(self, character: Character) -> bool:
        return self.is_at_an_inn and character.blocks_this_rest is not None


def pass_time(play: Play, minutes: int, rolled: Rolled | None = None) -> None:
    """Moves the clock on at a GM's word, and tells how far it got. `rolled` is the roll that gave the minutes."""
    require_passable(play, minutes)
    start = play.scene.clock
    with play.group(Doing.TIME):
        left = run(play, minutes)
        play.tell_first(TimePassed(start, play.scene.clock, minutes - left, left, rolled))


def require_passable(play: Play, minutes: int) -> None:
    _require_unpaused(play)
    if minutes > limits.DAYS_PASSED * DAY:
        raise Refusal(f"At most {limits.DAYS_PASSED} days can pass at once. Pass the rest afterwards.")


def set_clock(play: Play, day: int, minute: int) -> None:
    """Sets the clock, with no time passing for anyone."""
    _require_unpaused(play)
    clock = Clock(limits.within("The day", day, 1), minute, play.rules.clock.day_turns_at)
    play.tell(ClockSet(play.scene.clock, clock))
    play.scene = replace(play.scene, clock=clock)


def run(
    play: Play, minutes: int, *, resting: bool = False, stop_at_death: bool = False, at_an_inn: bool = False
) -> int:
    """Moves the clock, with a meal as each day starts, and returns the minutes left if a collapse stops it."""
    rules = play.rules
    passage = _Passage(resting, stop_at_death, at_an_inn)
    if later(play.scene.clock, minutes, rules).day > limits.LAST_DAY:
        raise Refusal(f"The calendar ends on day {limits.LAST_DAY:,}. {slash('time set')} turns it back.")
    first_day = play.scene.clock.day
    has_meals = play.scene.rations is not None
    guests = [each.id for each in play.party.characters if passage.lodges(each)]
    is_stopped = False
    while minutes and not is_stopped:
        to_breakfast = minutes_to_daybreak(play.scene.clock, rules)
        at_one_go = min(minutes, to_breakfast) if has_meals else minutes
        passed, is_stopped = _advance(play, at_one_go, passage)
        minutes -= passed
        if has_meals and passed == to_breakfast:
            rations.start_the_day(play, guests)
    if play.scene.clock.day > first_day:
        renewals.renew(play, play.party.creatures, "day")
    return minutes


def _advance(play: Play, minutes: int, passage: _Passage) -> tuple[int, bool]:
    """Goes from one event to the next, and returns the minutes that passed and whether an event stopped the clock.

    Each creature has its next event in a heap, and only the creature whose event is due is brought up to that moment.
    So a long time costs no more than its events do.

    Say 600 minutes are to pass. Mira's Poison ends at 60, Kael collapses at 200, and Oren has no event, so he is due
    at 600. Mira lives to 60, and is then due at 600 too. Kael lives to 200, which becomes the end. Mira and Oren then
    live only to 200.
    """
    rules = play.rules
    start = play.scene.clock
    end = minutes
    is_stopped = False
    creatures = [creature for creature in play.party.creatures if _feels_time(creature)]
    minutes_lived = [0] * len(creatures)
    events = [
        (_minutes_to_next_event(play, creature, passage, at_most=end), place)
        for place, creature in enumerate(creatures)
    ]
    heapify(events)
    while events:
        due, place = heappop(events)
        due = min(due, end)
        now = later(start, due, rules)
        creature, stops_the_clock = _live_through(play, creatures[place], due - minutes_lived[place], now, passage)
        creatures[place] = creature
        minutes_lived[place] = due
        if stops_the_clock:
            end = due
            is_stopped = True
        if due < end and _feels_time(creature):
            next_due = due + _minutes_to_next_event(play, creature, passage, at_most=end - due)
            heappush(events, (next_due, place))
    play.scene = replace(play.scene, clock=later(start, end, rules))
    return end, is_stopped


def later(clock: Clock, minutes: int, rules: Ruleset) -> Clock:
    """The clock after so many minutes. Its day turns at the hour that the rules give, which need not be midnight."""
    days = (_into_the_day(clock.minute, rules) + minutes) // DAY
    return Clock(clock.day + days, (clock.minute + minutes) % DAY, rules.clock.day_turns_at)


def minutes_to_nightfall(clock: Clock, rules: Ruleset, days_ahead: int = 0) -> int:
    """The minutes until the night of this day, or of one ahead. It is 0 once that night has begun."""
    nightfall = _into_the_day(rules.clock.night_starts_at * 60, rules) + days_ahead * DAY
    return max(0, nightfall - _into_the_day(clock.minute, rules))


def minutes_to_daybreak(clock: Clock, rules: Ruleset) -> int:
    return DAY - _into_the_day(clock.minute, rules)


def minutes_between(earlier: Clock, later: Clock, rules: Ruleset) -> int:
    days = later.day - earlier.day
    return days * DAY + _into_the_day(later.minute, rules) - _into_the_day(earlier.minute, rules)


def minutes_to_fade(character: Character, rules: Ruleset) -> int | None:
    """The minutes until their FHP fades, or None if they have none that will."""
    if not character.fhp or character.refreshes_fhp:
        return None
    return max(0, rules.characters.fhp_fades_after_hours * 60 - character.fhp_age_minutes)


def _into_the_day(minute: int, rules: Ruleset) -> int:
    """Turns minutes past midnight into minutes since the day turned."""
    return (minute - rules.clock.day_turns_at * 60) % DAY


def _feels_time(creature: Creature) -> bool:
    return creature.present if isinstance(creature, Character) else bool(creature.conditions)


def _minutes_to_next_event(play: Play, creature: Creature, passage: _Passage, *, at_most: int) -> int:
    """The minutes until a condition of theirs ends, their FHP fades, their fatigue grows or they die."""
    ahead = [conditions.minutes_left(play, condition.lasts) for condition in creature.conditions]
    if isinstance(creature, Character):
        resting = passage.rests(creature)
        ahead.append(minutes_to_fade(creature, play.rules))
        ahead.append(fatigue.minutes_to_next_point(creature, play.rules, resting=resting))
        ahead.append(fatigue.minutes_to_live(creature, play.rules, resting=resting))
    return min(minutes for minutes in (at_most, *ahead) if minutes is not None)


def _live_through(play: Play, creature: Creature, minutes: int, now: Clock, passage: _Passage) -> tuple[Creature, bool]:
    """Passes time for one creature. Returns it as it then is, and whether the clock stops for what happened to it."""
    rules = play.rules
    before = conditions.wear_off(play, creature, minutes, now)
    if not isinstance(before, Character):
        return before, False
    resting = passage.rests(before)
    character = fatigue.endure(before, minutes, rules, resting=resting)
    character = _age_fhp(play, character, minutes, now)
    if character is before:
        return character, False

    character = fatigue.settle(play, character, now)
    has_collapsed = character.exhaustion and not before.exhaustion
    if has_collapsed:
        if passage.lodges(character):
            return play.put(fatigue.at_an_inn(character, rules)), False
        return character, True
    penalty = stats.fatigue(character, rules)
    if penalty != stats.fatigue(before, rules):
        play.tell(Tired(character.name, penalty, now), character)
    if fatigue.minutes_to_live(character, rules, resting=resting) == 0:
        kill(play, character, "exhaustion, with no care", now)
        return play.current(character), passage.stops_at_death
    return character, False


def _age_fhp(play: Play, character: Character, minutes: int, now: Clock) -> Character:
    """The character with their FHP so much older, or faded if its time has come."""
    fades_in = minutes_to_fade(character, play.rules)
    if fades_in is None:
        return character
    if fades_in == minutes:
        play.tell(FhpFaded(character.name, character.fhp, now), character)
        return replace(character, fhp=0, fhp_age_minutes=0)
    return replace(character, fhp_age_minutes=character.fhp_age_minutes + minutes)


def _require_unpaused(play: Play) -> None:
    if play.scene.rest:
        raise Refusal(
            f"A rest is paused, and the clock with it. Continue it or break camp first: see {slash('recap')}."
        )
