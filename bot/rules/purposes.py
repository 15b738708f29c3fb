"""What an id is given out for. When an action is played again, the same purpose gets the same id."""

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
