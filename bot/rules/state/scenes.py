"""Where the whole party stands: the clock, a battle, a rest and the house rules."""

from dataclasses import dataclass, field

from bot.rules.overrides import DEFAULT, Overrides
from bot.rules.state.basics import Count


@dataclass(frozen=True, slots=True)
class Clock:
    day: int
    minute: int
    """Minutes past midnight."""
    day_turns_at: int = field(default=DEFAULT.clock.day_turns_at, compare=False)

    @property
    def time(self) -> str:
        return f"{self.minute // 60:02}:{self.minute % 60:02}"

    def __str__(self) -> str:
        """The hours after midnight still belong to the day before, so they are called its night."""
        return f"{'Night' if self.minute < self.day_turns_at * 60 else 'Day'} {self.day:,}, {self.time}"


@dataclass(frozen=True, slots=True)
class Battle:
    id: int = 0
    """New for each round."""
    round: Count = 1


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
    """Set for downtime."""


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


@dataclass(frozen=True, slots=True, kw_only=True)
class Scene:
    clock: Clock = Clock(DEFAULT.clock.start_day, DEFAULT.clock.start_hour * 60)
    tension: Count = 0
    battle: Battle | None = None
    rest: Rest | None = None
    house_rules: Overrides = field(default_factory=dict)
    rations: Count | None = None
    """None while they are not counted."""
