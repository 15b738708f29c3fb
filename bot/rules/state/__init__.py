"""The state of play. It is stored and exported as it stands, so a new field needs a default.

Every `id` comes from one counter per party and is never reused. That is what binds a button to
one rescue, round or pause.
"""

from bot.rules.state.basics import Count, Reference, some_fields_of
from bot.rules.state.creatures import (
    Allowance,
    Armor,
    Character,
    Creature,
    Enemy,
    Exhaustion,
    Gift,
    Hand,
    Rescue,
    StandingOrders,
    Wound,
)
from bot.rules.state.party import Party
from bot.rules.state.scenes import DAY, Battle, Camp, Clock, Journey, Rest, Scene, time_of_day
from bot.rules.state.skills import (
    Blow,
    Challenge,
    Condition,
    Duration,
    Limit,
    PendingAttack,
    Reach,
    RememberedCondition,
    Skill,
    mark_of_part,
)

__all__ = [
    "DAY",
    "Allowance",
    "Armor",
    "Battle",
    "Blow",
    "Camp",
    "Challenge",
    "Character",
    "Clock",
    "Condition",
    "Count",
    "Creature",
    "Duration",
    "Enemy",
    "Exhaustion",
    "Gift",
    "Hand",
    "Journey",
    "Limit",
    "Party",
    "PendingAttack",
    "Reach",
    "Reference",
    "RememberedCondition",
    "Rescue",
    "Rest",
    "Scene",
    "Skill",
    "StandingOrders",
    "Wound",
    "mark_of_part",
    "some_fields_of",
    "time_of_day",
]
