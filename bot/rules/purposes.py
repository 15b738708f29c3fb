"""What a die is rolled for, or an id given out for. Played again, the same purpose gets the same face or id."""

from enum import StrEnum


class Purpose(StrEnum):
    """The values are stored in the journal, so they never change."""

    ROUND = "round"
    PAUSE = "pause"
    ATTACK = "attack"
    DEFINITION = "definition"
    WOUND = "wound of"
    RESCUE = "rescue of"
    EXHAUSTION = "exhaustion of"
    COLLAPSE_WOUND = "wound of a collapse of"

    BLOW = "blow of"
    EVADE = "evade of"
    PENDING_EVADE = "evade of a pending attack by"
    BONUS = "bonus of"
    PENDING_BONUS = "bonus of a pending attack by"
    HEALING = "healing by"
    TEST = "test of"
    ENDING_SAVE = "save to end a condition of"
    RECHARGE = "recharge of"
    FALL = "fall of"
    CHECK = "check of"
    FOCUS = "focus of"
    WAKING = "waking of"
    TREATMENT = "treatment of"
    EFFECT = "effect of a wound of"
    COLLAPSE_EFFECT = "effect of a collapse of"
    CONDITION_DAMAGE = "damage to"
    CONDITION_HEALING = "healing for"
    MAX_HP = "max hp of"
    COUNT = "count on line"
    DURATION = "duration of"
    TENSION = "tension of"
    COMPLICATION = "complication"


OF_AN_EVENT = frozenset(
    {
        Purpose.RESCUE,
        Purpose.EXHAUSTION,
        Purpose.COLLAPSE_WOUND,
        Purpose.COLLAPSE_EFFECT,
        Purpose.WAKING,
        Purpose.PENDING_EVADE,
        Purpose.PENDING_BONUS,
    }
)
"""These belong to an event, such as a collapse, and follow it when a correction moves it to another action."""
