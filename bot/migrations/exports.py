"""Exports as earlier formats wrote them. People edit these files, so nothing about their shape is taken for granted."""

from typing import Any

from bot.errors import Refusal
from bot.migrations import Json, house_rules

_PARTS_OF_A_PLAIN_ATTACK = ("name", "dice", "type", "flux")


def upgrade(export: Json) -> None:
    """Brings an export to format 4. What is not of the right shape is left for its reader to refuse."""
    if export["format"] >= 4:
        return
    if isinstance(export.get("house_rules"), dict):
        house_rules.upgrade(export["house_rules"])
    for kind in ("characters", "enemies", "remembered_enemies"):
        for creature in _objects_in(export.get(kind)):
            _list_attacks_once(creature)


def _list_attacks_once(creature: Json) -> None:
    """Leaves a creature's attacks under `skills` alone.

    Format 2 listed them under `attacks`. Format 3 listed them under `skills`, and the plain ones under `attacks` too.
    """
    if "attacks" not in creature:
        return
    attacks = creature.pop("attacks")
    if "skills" not in creature:
        creature["skills"] = attacks
        return
    listed = _plain_attacks(attacks)
    among_skills = _plain_attacks(creature["skills"])
    for name in listed | among_skills:
        if listed.get(name) != among_skills.get(name):
            owner = str(creature.get("name"))
            raise Refusal(
                f"That export lists {owner[:64]}’s plain attacks twice, under “attacks” and under "
                f"“skills”, and the two disagree about {name[:64]}. Delete the list “attacks”, and make your change "
                "under “skills”. Nothing changed."
            )


def _plain_attacks(skills: Any) -> dict[str, Json]:
    """The skills that only deal damage, by name, each without the parts that are empty."""
    attacks = {}
    for skill in _objects_in(skills):
        filled_in = {part: value for part, value in skill.items() if value}
        if "dice" in filled_in and all(part in _PARTS_OF_A_PLAIN_ATTACK for part in filled_in):
            attacks[str(filled_in.get("name"))] = filled_in
    return attacks


def _objects_in(listed: Any) -> list[Json]:
    """The JSON objects in what should be a list of them."""
    if not isinstance(listed, list):
        return []
    return [item for item in listed if isinstance(item, dict)]
