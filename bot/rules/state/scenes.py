"""Where the whole party stands: the clock, a battle, a rest and the house rules."""

from dataclasses import dataclass, field

from bot.rules.overrides import DEFAULT, Overrides
from bot.rules.state.basics import Count

DAY = 24 * 60


def time_of_day(minute: int) -> str:
    """Such as `08:00`, from the minutes past midnight."""
    return f"{minute // 60:02}:{minute % 60:02}"


@dataclass(frozen=True, slots=True)
class Clock:
    day: int
    minute: int
    """Minutes past midnight."""
    day_turns_at: int = field(default=DEFAULT.clock.day_turns_at, compare=False)

    @property
    def time(self) -> str:
        return time_of_day(self.minute)

    def minutes_until(self, minute: int) -> int:
        """The minutes until it shows this minute of the day. It is 0 if it shows it already."""
        return (minute - self.minute) % DAY

    def __str__(self) -> str:
        """Such as `Day 3, 14:00`. The hours after midnight belong to the day before, and are called its night."""
        is_night = self.minute < self.day_turns_at * 60
        label = "Night" if is_night else "Day"
        return f"{label} {self.day:,}, {self.time}"


@dataclass(frozen=True, slots=True)
class Battle:
    id: int = 0
    """New for each round."""
    round: Count = 1


@dataclass(frozen=True, slots=True)
class Journey:
    """What makes downtime the nights of a stretch of time that was to pass."""

    arrival: Clock
    last_hours: Count
    """The hours of its last night, which the arrival may cut short."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Camp:
    """What the GM asked of a rest."""

    hours: int
    danger: int = 0
    safe: bool = True
    inn: bool = False
    thp: int = 0
    help: int = 0
    nights: int | None = None
    """How many nights of downtime. It is None for a single rest."""
    journey: Journey | None = None

    def hours_of(self, night: int) -> int:
        return self.journey.last_hours if self.journey and night == self.nights else self.hours


@dataclass(frozen=True, slots=True, kw_only=True)
class Rest:
    """A rest under way. One is stored only while a complication has it paused."""

    id: int = 0
    """New for each pause."""
    camp: Camp
    day: Count
    night: Count = 1
    blocks_done: Count = 0
    block_rolled: bool = False
    """Whether the block under way has had its Tension Roll."""
    block_hours: Count = 0
    """How long this night's blocks are, if the house rule has changed since it began."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Scene:
    clock: Clock = Clock(DEFAULT.clock.start_day, DEFAULT.clock.start_hour * 60)
    tension: Count = 0
    battle: Battle | None = None
    rest: Rest | None = None
    house_rules: Overrides = field(default_factory=dict)
    rations: Count | None = None
    """The party's store of food. It is None while rations are not counted."""
