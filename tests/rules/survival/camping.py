"""What the tests of time and rest share."""

from bot.rules.state import Clock, Exhaustion
from bot.rules.survival import clock, rest
from bot.rules.survival.nights import Rested
from tests.rules.tabletop import hero

HOUR = 60
DAY = 24 * HOUR


def at(day, hour, minute=0):
    return Clock(day, hour * HOUR + minute)


def hurt(name="Kael", **fields):
    """At 5 of 25 HP."""
    return hero(name, **{"hp": 5, "max_hp": 25} | fields)


def exhausted(name="Kael", *, uncared=0, cared_for=False, **fields):
    """After ten days without sleep."""
    exhaustion = Exhaustion(uncared_minutes=uncared, cared_for=cared_for)
    return hero(name, **{"sleepless_minutes": 10 * DAY, "exhaustion": exhaustion} | fields)


def starving(name="Kael", *, collapses_in, **fields):
    """So many minutes short of a tenth day without food."""
    return hero(name, without_food=True, hungry_minutes=10 * DAY - collapses_in, **fields)


def camp(table, *, tonight=False, without=(), **options):
    """Rests until the rest ends or pauses, and returns its report. Downtime waits for the night."""
    waits = tonight or "nights" in options
    wait = clock.minutes_to_nightfall(table.scene.clock, table.rules) if waits else 0
    rest.begin(table, rest.plan(table.rules, **options), [table[name].id for name in without], wait)
    return table.told(Rested)[-1]
