"""Journal entries as earlier formats stored them. A journal can be huge, so each entry is upgraded as it is read."""

from collections.abc import Iterable, Iterator, Mapping

import msgspec

from bot.migrations import FORMAT, Json, places, state


class _Versioned(msgspec.Struct):
    version: int


def is_current(entry: str) -> bool:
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
    """In format 1 an undo told by itself what it had put back."""
    for step in _steps_tagged(entry, "undone"):
        step["details"] = [_restored_in_words(each) for each in step.pop("restored", ())]
        if clock := step.pop("clock", None):
            step["details"].append(f"The clock is back at {_clock_in_words(clock)}")


def _to_format_3(entry: Json) -> None:
    """Before format 3 an entry kept neither what its action meant nor what each die was for."""
    entry["replayable"] = "never"


def _to_format_4(entry: Json, ids_by_name: Mapping[str, int]) -> None:
    """The rules have changed since format 3, and several stored names with them."""
    entry.setdefault("replayable", "if unchanged")
    state.upgrade_party(entry.get("before", {}))
    _upgrade_action(entry.get("action") or {})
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
    places.fill_in(entry, ids_by_name)


def _upgrade_action(action: Json) -> None:
    if action.pop("attacks_wait", True) is False:
        action["settings"] = {"players_damage": True}
    match action.get("action"):
        case "attack" | "use" | "enemies_attack" | "follow_orders":
            for intent in (action.get("meant") or action.get("planned") or {}).values():
                state.rename(intent, "move", "skill")
        case "add_enemies" if action.get("remembered"):
            state.upgrade_creature(action["remembered"])
        case "import_party":
            state.upgrade_party(action["saved"])


def _seen_on_an_enemy(changes: Iterable[Json]) -> Iterator[Json]:
    """Format 3 told each condition that came or went in a change of its own, and format 2 all of them in one."""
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
    labels = {"thp": "THP", "fhp": "FHP", "hp": "HP", "max_fhp": "max FHP", "max_hp": "max HP"}
    before = restored["before"]
    after = restored["after"]
    changes = [
        f"{label} {before[pool]} → {after[pool]}" for pool, label in labels.items() if before[pool] != after[pool]
    ]
    return f"{restored['name']}: {' · '.join(changes)}"


def _clock_in_words(clock: Json) -> str:
    hour, minute = divmod(clock["minute"], 60)
    return f"{'Night' if hour < 6 else 'Day'} {clock['day']:,}, {hour:02}:{minute:02}"
