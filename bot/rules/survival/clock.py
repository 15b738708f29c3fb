"""The game clock, and what passing time does to people."""

from dataclasses import replace
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from bot import limits
from bot.dice.expression import Rolled
from bot.errors import Refusal, slash
from bot.rules import stats
from bot.rules.health import conditions
from bot.rules.health.death import kill
from bot.rules.play import Play, Step
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character, Clock, Creature
from bot.rules.survival import fatigue, rations

DAY = 24 * 60


class TimePassed(Step, frozen=True, tag="time_passed"):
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
    _require_unpaused(play)
    if minutes > limits.DAYS_PASSED * DAY:
        raise Refusal(f"At most {limits.DAYS_PASSED} days can pass at once. Pass the rest afterwards.")
    start = play.scene.clock
    left = run(play, minutes)
    play.head(TimePassed(start, play.scene.clock, minutes - left, left, rolled))


def pass_until(play: Play, minute: int) -> None:
    pass_time(play, minutes_until(play.scene.clock, minute) or DAY)


def set_clock(play: Play, day: int, minute: int) -> None:
    _require_unpaused(play)
    clock = Clock(limits.within("The day", day, 1), minute, play.rules.clock.day_turns_at)
    play.tell(ClockSet(play.scene.clock, clock))
    play.scene = replace(play.scene, clock=clock)


def run(
    play: Play, minutes: int, *, resting: bool = False, stop_at_death: bool = False, at_an_inn: bool = False
) -> int:
    """Moves the clock, with a meal as each day starts, and returns the minutes left if a collapse stops it."""
    rules, how = play.rules, _Passage(resting, stop_at_death, at_an_inn)
    if later(play.scene.clock, minutes, rules).day > limits.LAST_DAY:
        raise Refusal(f"The calendar ends on day {limits.LAST_DAY:,}. {slash('time set')} turns it back.")
    has_meals, is_stopped = play.scene.rations is not None and not at_an_inn, False
    while minutes and not is_stopped:
        to_breakfast = DAY - _into_the_day(play.scene.clock.minute, rules)
        passed, is_stopped = _advance(play, min(minutes, to_breakfast) if has_meals else minutes, how)
        minutes -= passed
        if has_meals and passed == to_breakfast:
            rations.start_the_day(play)
    return minutes


def _advance(play: Play, minutes: int, how: _Passage) -> tuple[int, bool]:
    """Goes from one event to the next, and returns the minutes that passed and whether an event stopped the clock.

    Only the creature that an event is about lives up to it, so time costs what its events do.
    """
    rules, start, end, is_stopped = play.rules, play.scene.clock, minutes, False
    creatures = [each for each in play.party.creatures if _feels_time(each)]
    lived = [0] * len(creatures)
    events = [(min([minutes, *_events_ahead(play, each, how)]), n) for n, each in enumerate(creatures)]
    heapify(events)
    while events:
        due, n = heappop(events)
        due = min(due, end)
        now = later(start, due, rules)
        creatures[n], stops = _live_through(play, creatures[n], due - lived[n], now, how)
        lived[n], end, is_stopped = due, due if stops else end, is_stopped or stops
        if due < end and _feels_time(creatures[n]):
            heappush(events, (due + min([end - due, *_events_ahead(play, creatures[n], how)]), n))
    play.scene = replace(play.scene, clock=later(start, end, rules))
    return end, is_stopped


def later(clock: Clock, minutes: int, rules: Ruleset) -> Clock:
    days = (_into_the_day(clock.minute, rules) + minutes) // DAY
    return Clock(clock.day + days, (clock.minute + minutes) % DAY, rules.clock.day_turns_at)


def minutes_until(clock: Clock, minute: int) -> int:
    return (minute - clock.minute) % DAY


def minutes_to_nightfall(clock: Clock, rules: Ruleset, days_ahead: int = 0) -> int:
    """Until the night of this day, or of one ahead. It is 0 once that night has begun."""
    nightfall = _into_the_day(rules.clock.night_starts_at * 60, rules) + days_ahead * DAY
    return max(0, nightfall - _into_the_day(clock.minute, rules))


def minutes_to_fade(character: Character, rules: Ruleset) -> int | None:
    if not character.fhp or character.refreshes_fhp:
        return None
    return max(0, rules.characters.fhp_fades_after_hours * 60 - character.fhp_age_minutes)


def _into_the_day(minute: int, rules: Ruleset) -> int:
    return (minute - rules.clock.day_turns_at * 60) % DAY


def _feels_time(creature: Creature) -> bool:
    return creature.present if isinstance(creature, Character) else bool(creature.conditions)


def _events_ahead(play: Play, creature: Creature, how: _Passage) -> list[int]:
    rules, ahead = play.rules, [conditions.minutes_left(play, each.lasts) for each in creature.conditions]
    if isinstance(creature, Character):
        ahead += [
            minutes_to_fade(creature, rules),
            fatigue.minutes_to_next_point(creature, rules, resting=how.rests(creature)),
            fatigue.minutes_to_live(creature, rules, resting=how.rests(creature)),
        ]
    return [minutes for minutes in ahead if minutes is not None]


def _live_through(play: Play, creature: Creature, minutes: int, now: Clock, how: _Passage) -> tuple[Creature, bool]:
    """Returns them as they then are, and whether the clock stops for what happened to them."""
    rules, before = play.rules, conditions.wear_off(play, creature, minutes, now)
    if not isinstance(before, Character):
        return before, False
    resting = how.rests(before)
    character = fatigue.endure(before, minutes, rules, resting=resting)
    if (fades_in := minutes_to_fade(character, rules)) == minutes:
        play.tell(FhpFaded(character.name, character.fhp, now), character)
        character = replace(character, fhp=0, fhp_age_minutes=0)
    elif fades_in is not None:
        character = replace(character, fhp_age_minutes=character.fhp_age_minutes + minutes)
    if character is before:
        return character, False

    character = fatigue.settle(play, character, now)
    if character.exhaustion and not before.exhaustion:
        return (play.put(fatigue.at_an_inn(character, rules)), False) if how.lodges(character) else (character, True)
    if (penalty := stats.fatigue(character, rules)) != stats.fatigue(before, rules):
        play.tell(Tired(character.name, penalty, now), character)
    if fatigue.minutes_to_live(character, rules, resting=resting) == 0:
        kill(play, character, "exhaustion, with no care", now)
        return play.current(character), how.stops_at_death
    return character, False


def _require_unpaused(play: Play) -> None:
    if play.scene.rest:
        raise Refusal(
            f"A rest is paused, and the clock with it. Continue it or break camp first: see {slash('recap')}."
        )
