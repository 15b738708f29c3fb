"""Journal entries as earlier formats stored them. A journal can be huge, so each entry is upgraded as it is read."""

from collections.abc import Iterable, Iterator, Mapping

import msgspec

from bot.migrations import FORMAT, Json, state, steps

_POOL_LABELS = {"thp": "THP", "fhp": "FHP", "hp": "HP", "max_fhp": "max FHP", "max_hp": "max HP"}


class _Versioned(msgspec.Struct):
    """An entry of which only the format is decoded."""

    version: int


def is_current(entry: str) -> bool:
    """Whether a stored entry can be read with no upgrade."""
    return msgspec.json.decode(entry, type=_Versioned).version >= FORMAT


def upgraded(stored: str, ids_by_name: Mapping[str, int]) -> str:
    """An entry of an earlier format, in the current one. `ids_by_name` has the creatures that its party has now."""
    entry = msgspec.json.decode(stored)
    if entry["version"] < 2:
        _to_format_2(entry)
    if entry["version"] < 3:
        _to_format_3(entry)
    _to_format_4(entry, ids_by_name)
    entry["version"] = FORMAT
    return msgspec.json.encode(entry).decode()


def _to_format_2(entry: Json) -> None:
    """Puts into words what each undo restored, which format 1 kept as numbers."""
    for step in _steps_tagged(entry, "undone"):
        step["details"] = [_restored_in_words(creature) for creature in step.pop("restored", ())]
        if clock := step.pop("clock", None):
            step["details"].append(f"The clock is back at {_clock_in_words(clock)}")


def _to_format_3(entry: Json) -> None:
    """Marks the entry as one that is never played again, and is undone by its earlier values alone.

    Format 1 kept no action, and format 2 neither what its action meant nor what each die was for.
    """
    entry["replayable"] = "never"


def _to_format_4(entry: Json, ids_by_name: Mapping[str, int]) -> None:
    """Renames what format 4 stores under other names, and says whom each step is about.

    The rules changed with this format, so an entry is played again only if, untouched, it still comes out as it did.
    """
    entry.setdefault("replayable", "if unchanged")
    state.upgrade_party(entry.get("before", {}))
    _upgrade_action(entry.get("action") or {})
    _upgrade_steps(entry)
    steps.fill_in(entry, ids_by_name)


def _upgrade_steps(entry: Json) -> None:
    for step in _steps_tagged(entry, "attack_saved"):
        state.rename(step, "move", "skill")
    for step in _steps_tagged(entry, "attack_rolled", "attack_dismissed"):
        state.upgrade_pending_attack(step["attack"])
    for step in _steps_tagged(entry, "hit", "evaded"):
        state.rename(step.get("source", {}), "move", "skill")
    for step in _steps_tagged(entry, "healed"):
        state.rename(step, "condition", "source")
    for step in _steps_tagged(entry, "reworked"):
        for difference in step.get("creatures", ()):
            difference["public_changes"] = list(_seen_on_an_enemy(difference.get("changes", ())))


def _upgrade_action(action: Json) -> None:
    attacks_wait = action.pop("attacks_wait", True)
    if attacks_wait is False:
        action["settings"] = {"players_damage": True}
    match action.get("action"):
        case "attack" | "use" | "enemies_attack" | "follow_orders":
            intents = action.get("meant") or action.get("planned") or {}
            for intent in intents.values():
                state.rename(intent, "move", "skill")
        case "add_enemies" if action.get("remembered"):
            state.upgrade_creature(action["remembered"])
        case "import_party":
            state.upgrade_party(action["saved"])


def _seen_on_an_enemy(changes: Iterable[Json]) -> Iterator[Json]:
    """The changes to an enemy that players may see: which conditions came and went.

    Format 3 told each in a change of its own, and format 2 all of them in one.
    """
    for change in changes:
        if change["field"] == "conditions" and "kind" not in change:
            yield change
        elif change.get("kind") == "condition" and change["before"] == "none":
            yield change | {"after": ""}
        elif change.get("kind") == "condition" and change["after"] == "none":
            yield change | {"before": ""}


def _steps_tagged(entry: Json, *tags: str) -> Iterator[Json]:
    for step in (*entry["steps"], *entry.get("undone_steps", ())):
        if step["step"] in tags:
            yield step


def _restored_in_words(restored: Json) -> str:
    """Such as `Kael: FHP 0 → 5 · HP 12 → 20`."""
    before = restored["before"]
    after = restored["after"]
    changes = [
        f"{label} {before[pool]} → {after[pool]}" for pool, label in _POOL_LABELS.items() if before[pool] != after[pool]
    ]
    return f"{restored['name']}: {' · '.join(changes)}"


def _clock_in_words(clock: Json) -> str:
    hour, minute = divmod(clock["minute"], 60)
    day_or_night = "Night" if hour < 6 else "Day"
    return f"{day_or_night} {clock['day']:,}, {hour:02}:{minute:02}"
