"""The game clock, and what passing time does to people."""

from dataclasses import replace

from bot import limits
from bot.errors import Refusal
from bot.rules import fatigue, stats
from bot.rules.death import kill
from bot.rules.play import Play, Step
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character, Clock

DAY = 24 * 60


class TimePassed(Step, frozen=True, tag="time_passed"):
    start: Clock
    end: Clock
    minutes: int
    minutes_left: int = 0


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


def pass_time(play: Play, minutes: int) -> None:
    _require_unpaused(play)
    if minutes > limits.DAYS_PASSED * DAY:
        raise Refusal(f"At most {limits.DAYS_PASSED} days can pass at once. Pass the rest afterwards.")
    start, heading = play.scene.clock, len(play.steps)
    left = run(play, minutes)
    play.steps.insert(heading, TimePassed(start, play.scene.clock, minutes - left, left))


def pass_until(play: Play, minute: int) -> None:
    pass_time(play, minutes_until(play.scene.clock, minute) or DAY)


def set_clock(play: Play, day: int, minute: int) -> None:
    _require_unpaused(play)
    clock = Clock(limits.within("The day", day, 1), minute)
    play.tell(ClockSet(play.scene.clock, clock))
    play.scene = replace(play.scene, clock=clock)


def run(play: Play, minutes: int, *, resting: bool = False, stop_at_death: bool = False) -> int:
    """Moves the clock from one event to the next, and returns the minutes left if a collapse stops it."""
    rules = play.rules
    while minutes:
        present = [(c, resting and c.blocks_this_rest is not None) for c in play.party.characters if c.present]
        leap = min([minutes, *(due for c, rests in present for due in _events_ahead(c, rules, rests))])
        minutes -= leap
        play.scene = replace(play.scene, clock=later(play.scene.clock, leap, rules))
        stops = [_live_through(play, c, leap, rests, stop_at_death) for c, rests in present]
        if any(stops):
            break
    return minutes


def later(clock: Clock, minutes: int, rules: Ruleset) -> Clock:
    days = (_into_the_day(clock.minute, rules) + minutes) // DAY
    return Clock(clock.day + days, (clock.minute + minutes) % DAY)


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


def _events_ahead(character: Character, rules: Ruleset, resting: bool) -> list[int]:
    ahead = (
        minutes_to_fade(character, rules),
        fatigue.minutes_to_next_point(character, rules, resting=resting),
        fatigue.minutes_to_live(character, rules, resting=resting),
    )
    return [minutes for minutes in ahead if minutes is not None]


def _live_through(play: Play, before: Character, minutes: int, resting: bool, stop_at_death: bool) -> bool:
    """Returns whether the clock stops for what happened to them."""
    rules, now = play.rules, play.scene.clock
    character = fatigue.endure(before, minutes, rules, resting=resting)
    if (fades_in := minutes_to_fade(character, rules)) == minutes:
        play.tell(FhpFaded(character.name, character.fhp, now))
        character = replace(character, fhp=0, fhp_age_minutes=0)
    elif fades_in is not None:
        character = replace(character, fhp_age_minutes=character.fhp_age_minutes + minutes)
    if character is before:
        return False

    character = fatigue.settle(play, character, now)
    if character.exhaustion and not before.exhaustion:
        return True
    if (penalty := stats.fatigue(character, rules)) != stats.fatigue(before, rules):
        play.tell(Tired(character.name, penalty, now))
    if fatigue.minutes_to_live(character, rules, resting=resting) == 0:
        kill(play, character, "exhaustion, with no care", now)
        return stop_at_death
    return False


def _require_unpaused(play: Play) -> None:
    if play.scene.rest:
        raise Refusal("A rest is paused, and the clock with it. Continue it or break camp first: see /recap.")
