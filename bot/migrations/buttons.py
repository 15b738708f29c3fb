"""The ids of controls that earlier releases posted. Those stay in their channels, so each is upgraded when pressed.

An id reads `fw:action:party:ids:subject:origin`.
"""

import re
import zlib

import msgspec

from bot.migrations import Json

_REWRITES = (
    # In format 1 an Undo named no subject, since it always sat on the receipt of its own entry.
    (r"^(fw:undo:\d+):(\d+)::", r"\1:\2:receipt.\2:"),
    # In format 1 the receipt of a paused rest was a subject of its own.
    (r"^(fw(?::[^:]*){3}):pause\.\d+\.(\d+):", r"\1:receipt.\2:"),
    # In format 2 the Attack form required a target, and so held no usual one.
    (r"^(fw:attackform:\d+:\d+\.\d+):", r"\1.0:"),
)
_KEYS_IN_A_PLAN = {
    *("move", "saved", "instead", "targets", "half", "attribute", "difficulty"),
    *("name", "dice", "type", "flux", "cost", "count", "test", "save", "wakes", "heal", "pool", "cures", "condition"),
    *("lasts", "defense", "evade", "checks", "damage", "added_by", "rounds", "minutes", "battle", "until", "waited"),
}


def upgraded(custom_id: str) -> str:
    """The id as this version would write it."""
    for old, new in _REWRITES:
        custom_id = re.sub(old, new, custom_id)
    return custom_id


def marks_this_plan(mark: int, planned: Json) -> bool:
    """Whether this is the checksum that an `Attack as planned` of format 3 held for this plan."""
    as_it_was = {
        enemy: {"move" if key == "skill" else key: value for key, value in intent.items()}
        for enemy, intent in planned.items()
    }
    return mark == zlib.crc32(msgspec.json.encode(_without_later_parts(as_it_was)))


def _without_later_parts(value: object) -> object:
    if not isinstance(value, dict):
        return value
    return {key: _without_later_parts(part) for key, part in value.items() if part or key in _KEYS_IN_A_PLAN}
