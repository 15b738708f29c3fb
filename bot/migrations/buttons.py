"""The ids of controls that earlier releases posted. Those stay in their channels, so each is upgraded when pressed.

An id reads `fw:action:party:ids:subject:origin`.
"""

import re
import zlib

import msgspec

from bot.migrations import Json

_REWRITES = (
    # In format 1 an Undo named no subject, since it always sat on the receipt of its own entry.
    # fw:undo:1:7:: → fw:undo:1:7:receipt.7:
    (r"^(fw:undo:\d+):(\d+)::", r"\1:\2:receipt.\2:"),
    # In format 1 the receipt of a paused rest was a subject of its own.
    # …:pause.3.7: → …:receipt.7:
    (r"^(fw(?::[^:]*){3}):pause\.\d+\.(\d+):", r"\1:receipt.\2:"),
    # In format 2 the Attack form required a target, and so held no usual one.
    # fw:attackform:1:4.2: → fw:attackform:1:4.2.0:
    (r"^(fw:attackform:\d+:\d+\.\d+):", r"\1.0:"),
)
_KEYS_IN_A_PLAN = {
    *("move", "saved", "instead", "targets", "half", "attribute", "difficulty"),
    *("name", "dice", "type", "flux", "cost", "count", "test", "save", "wakes", "heal", "pool", "cures", "condition"),
    *("lasts", "defense", "evade", "checks", "damage", "added_by", "rounds", "minutes", "battle", "until", "waited"),
}
"""Every key that a plan of format 3 had, at any depth."""


def upgraded(custom_id: str) -> str:
    """The id as this version would write it."""
    for pattern, replacement in _REWRITES:
        custom_id = re.sub(pattern, replacement, custom_id)
    return custom_id


def panels_format_3_checksum(uses: int, round_id: int | None) -> int:
    """The checksum that a panel of format 3 held. It left out what the skills did."""
    return zlib.crc32(f"{uses} {round_id}".encode())


def is_format_3_checksum(mark: int, planned: Json) -> bool:
    """Whether this is the checksum that an `Attack as planned` of format 3 held for this plan."""
    as_it_was = {enemy: _with_its_skill_as_a_move(intent) for enemy, intent in planned.items()}
    return mark == zlib.crc32(msgspec.json.encode(_without_later_parts(as_it_was)))


def _with_its_skill_as_a_move(intent: Json) -> Json:
    """Renames the key in its place, since the checksum depends on the order."""
    return {"move" if key == "skill" else key: value for key, value in intent.items()}


def _without_later_parts(value: object) -> object:
    """Leaves out the keys that format 3 lacked, if they are empty. One that is filled in makes it another plan."""
    if not isinstance(value, dict):
        return value
    earlier_keys = set(_KEYS_IN_A_PLAN)
    if "wakes" in value:
        earlier_keys.remove("targets")  # An intent had these, and a skill did not.
    if "lasts" in value:
        earlier_keys.remove("save")  # A skill had one, and a condition did not.
    return {key: _without_later_parts(part) for key, part in value.items() if part or key in earlier_keys}
