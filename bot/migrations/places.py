"""Whom each step of an old entry is about, and what it belongs to. Before format 4, a step held only names."""

from collections.abc import Mapping, Sequence

from bot.migrations import Json

_NAMING_THE_PARTY = ("founded", "linked", "appointed")


def fill_in(entry: Json, ids_by_name: Mapping[str, int]) -> None:
    """Gives each step its place. A name that can no longer be traced gets the id 0."""
    before = entry.get("before", {})
    ids_then = {each["name"]: each["id"] for each in (*before.get("characters", ()), *before.get("enemies", ()))}
    ids = {**ids_by_name, **ids_then}
    for steps in (entry["steps"], entry.get("undone_steps", ())):
        groups = _one_group_for(steps)
        for step in steps:
            step["about"] = [ids.get(name, 0) for name in _whom_it_happened_to(step)]
            step["doer"] = ids.get(_who_did_it(step), 0)
            step["groups"] = groups


def _one_group_for(steps: Sequence[Json]) -> list[list[str]]:
    """An old entry was arranged as a whole, by what was in it. As one group of that kind, it reads as it did."""
    tags = {step["step"] for step in steps}
    if "orders_followed" in tags:
        return [["orders"]]
    if tags & {"round_began", "battle_ended"}:
        return [["round"]]
    if "rested" in tags:
        return [["rest"]]
    is_a_use = "used" in tags or any(step.get("is_a_save") for step in steps)
    return [["use"]] if is_a_use else []


def _whom_it_happened_to(step: Json) -> list[str]:
    if step["step"] in _NAMING_THE_PARTY:
        return []
    if step["step"] in ("attack_rolled", "attack_dismissed"):
        return [each["name"] for each in step["attack"]["targets"]]
    if step["step"] in ("die_given", "no_match"):
        return [step["name"], step["helper"]]
    if step["step"] == "rested":
        return [each["name"] for each in step["recoveries"]]
    return [step["name"]] if "name" in step else list(step.get("names", ()))


def _who_did_it(step: Json) -> str:
    if step["step"] == "attack_rolled":
        return str(step["attack"]["blows"][-1]["attacker"]["name"])
    return str(step.get("source", {}).get("attacker", "")) if step["step"] in ("hit", "evaded") else ""
