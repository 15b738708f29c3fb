"""What a rest tells of its nights, and the tension dice that they roll. `stretch.py` sleeps through them."""

from typing import Literal

from msgspec import Struct

from bot.rules import stats
from bot.rules.health.wounds import Suffering
from bot.rules.play import Step
from bot.rules.ruleset import Ruleset
from bot.rules.state import Camp, Clock, Party, Rest
from bot.rules.survival import tension

Ending = Literal["finished", "paused", "broken", "stopped", "called off"]
"""How a stretch of rest ends.

A complication leaves it `paused`, after which a GM may have camp `broken`. A casualty leaves it `stopped` during a
night, or `called off` before one.
"""


class RestRoll(Struct, frozen=True):
    """The tension dice that were rolled for one block of one night."""

    night: int
    block: int
    """0 for the roll of the pool, before the first block."""
    dice: tension.TensionDice


class Recovery(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a stretch of rest did for one character."""

    name: str
    before: stats.Pools
    after: stats.Pools
    blocks: int
    hours_used_up: bool = False
    hungry: bool = False
    fatigue_cleared: int = 0
    may_treat: bool = False
    help: int = 0
    wounds: tuple[Suffering, ...] = ()
    """Those that are left after downtime."""


class Rested(Step, frozen=True, tag="rested", kw_only=True):
    """Sums up a stretch of rest, from one decision of a GM's to the next."""

    camp: Camp
    ending: Ending
    start: Clock
    end: Clock
    night: int
    hours_rested: int
    minutes_left: int = 0
    percent: int
    dice: int
    """The dice that lay ahead when this stretch of the rest began."""
    complication_odds: tuple[int, int]
    """For one of those dice: the faces that are a complication, and its sides."""
    rolls: tuple[RestRoll, ...]
    recoveries: tuple[Recovery, ...]
    sat_out: tuple[str, ...] = ()
    pool_emptied: bool = False
    minutes_waited: int = 0
    hours_before_the_pause: int = 0
    minutes_to_arrival: int = 0
    """How much of a journey is still to go."""


class MissedTheRest(Step, frozen=True, tag="missed_the_rest"):
    """These characters are away, so the rest passed them by."""

    is_an_aside = True

    names: tuple[str, ...]


def dice_ahead(party: Party, rest: Rest) -> int:
    """The tension dice that the remainder of a rest rolls, if nothing interrupts it."""
    rules = party.rules
    camp = rest.camp
    pool = party.scene.tension
    blocks_tonight = camp.hours_of(rest.night) // (rest.block_hours or rules.rest.block_hours)

    blocks_rolled = rest.blocks_done + 1 if rest.block_rolled else rest.blocks_done
    tonight = max(0, blocks_tonight - blocks_rolled) * dice_in_a_block(camp, pool, rules)
    is_under_way = party.scene.rest is not None
    if not is_under_way:
        tonight += pool

    later_nights = range(rest.night + 1, (camp.nights or 1) + 1)
    later_blocks = sum(camp.hours_of(night) // rules.rest.block_hours for night in later_nights)
    later_pool = 0 if camp.safe and rules.tension.safe_rest_empties else pool
    return tonight + len(later_nights) * later_pool + later_blocks * dice_in_a_block(camp, later_pool, rules)


def dice_in_a_block(camp: Camp, pool: int, rules: Ruleset) -> int:
    """The tension dice that one block rolls: a Tension Roll for each point of danger."""
    return camp.danger * tension.dice_in_a_tension_roll(pool, rules)
