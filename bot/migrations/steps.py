"""Whom each step of an old entry is about, and what it belongs to. Before format 4, a step held only names."""

from collections.abc import Mapping, Sequence

from bot.migrations import Json

_WHOSE_NAME_IS_THE_PARTYS = ("founded", "linked", "appointed")
"""The steps whose `name` is the party's, and no creature's."""


def fill_in(entry: Json, ids_by_name: Mapping[str, int]) -> None:
    """Gives each step its `about`, `doer` and `groups`. A name that can no longer be traced gets the id 0."""
    before = entry.get("before", {})
    creatures_then = (*before.get("characters", ()), *before.get("enemies", ()))
    ids_then = {creature["name"]: creature["id"] for creature in creatures_then}
    ids = {**ids_by_name, **ids_then}
    for steps in (entry["steps"], entry.get("undone_steps", ())):
        groups = _one_group_for(steps)
        for step in steps:
            step["about"] = [ids.get(name, 0) for name in _whom_it_happened_to(step)]
            step["doer"] = ids.get(_who_did_it(step), 0)
            step["groups"] = groups


def _one_group_for(steps: Sequence[Json]) -> list[list[str]]:
    """The group that all the steps of an old entry belong to, if any.

    Such an entry was arranged as a whole, by what was in it. As one group of that kind, it reads as it did.
    """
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
    """The names of the creatures that an old step is about. Before format 4, steps held names and no ids."""
    tag = step["step"]
    if tag in _WHOSE_NAME_IS_THE_PARTYS:
        return []
    if tag in ("attack_rolled", "attack_dismissed"):
        return [target["name"] for target in step["attack"]["targets"]]
    if tag in ("die_given", "no_match"):
        return [step["name"], step["helper"]]
    if tag == "rested":
        return [recovery["name"] for recovery in step["recoveries"]]
    if "name" in step:
        return [step["name"]]
    return list(step.get("names", ()))


def _who_did_it(step: Json) -> str:
    """The attacker's name. It is empty for a step that has none."""
    tag = step["step"]
    if tag == "attack_rolled":
        latest_blow = step["attack"]["blows"][-1]
        return str(latest_blow["attacker"]["name"])
    if tag in ("hit", "evaded"):
        return str(step.get("source", {}).get("attacker", ""))
    return ""
