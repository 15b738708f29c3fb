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
    """Format 2 listed attacks under `attacks`. Format 3 listed them under `skills`, and the plain ones there again."""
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
            raise Refusal(
                f"That export lists {str(creature.get('name'))[:64]}’s plain attacks twice, under “attacks” and under "
                f"“skills”, and the two disagree about {name[:64]}. Delete the list “attacks”, and make your change "
                "under “skills”. Nothing changed."
            )


def _plain_attacks(skills: Any) -> dict[str, Json]:
    """The skills that only deal damage, by name, each without the parts that are empty."""
    filled_in = [{part: value for part, value in each.items() if value} for each in _objects_in(skills)]
    return {
        str(each.get("name")): each
        for each in filled_in
        if "dice" in each and all(part in _PARTS_OF_A_PLAIN_ATTACK for part in each)
    }


def _objects_in(listed: Any) -> list[Json]:
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []
