"""A sheet's fields, whether they come from command options or from a spreadsheet's cells."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, cast

from bot import limits
from bot.errors import Refusal, slash
from bot.parsing import amounts, flux, text
from bot.rules.names import check_name
from bot.rules.table.sheets import Sheet, within_bounds
from bot.rules.terms import Pool

_ATTRIBUTE = re.compile(r"([^\W\d][^-+\d:=,;]{0,40}?)[:=]? ?([-+]? ?\d{1,12}|\bnone\b)[ ,;/]*", re.IGNORECASE)
_SPELLED_OUT = {"CONSTITUTION": "CON", "INTELLIGENCE": "INT"}
_LOOKS_LIKE_A_SCORE = 8
_TO_MEND = f"Edit, on their {slash('character sheet')}, changes it."
_TO_MEND_IN_BATTLE = "During a battle, a GM can change that."


def sheet(**options: object) -> Sheet:
    """From options by their command names. Those that are None were not given."""
    fields = (field(option, str(value)) for option, value in options.items() if value is not None)
    return cast(Sheet, dict(fields))


def field(option: str, typed: str) -> tuple[str, Any]:
    name, read = OPTIONS[option]
    value = read(typed)
    return name, within_bounds(name, value) if read is text.whole_number else value


def remarks(
    name: str, fields: Mapping[str, Any], attack: str | None = None, *, enemy: bool = False, in_battle: bool = False
) -> list[str]:
    """What was accepted, and may not be what was meant. `attack` is an enemy's attack as it was typed."""
    scores = {
        "CON": fields.get("constitution", 0),
        "INT": fields.get("intelligence", 0),
        **fields.get("attribute_changes", {}),
        **fields.get("attributes", {}),
    }
    found = []
    if high := [f"{label} +{value}" for label, value in scores.items() if (value or 0) >= _LOOKS_LIKE_A_SCORE]:
        to_mend = f"{slash('enemy edit')} changes it." if enemy else _TO_MEND_IN_BATTLE if in_battle else _TO_MEND
        found.append(f"{name} has {_like_scores(high)}. All of it is added to rolls. {to_mend}")
    if fields.get("hp_dice", "").isdigit():
        found.append(
            f"{name}’s hit dice are just {fields['hp_dice']}, so that is its HP. For dice, write {fields['hp_dice']}d8."
        )
    if attack and fields.get("latest_attack"):
        found += amounts.damage(attack).remarks
        if re.match(r"\+ ?\d+(?![\dd])", text.plain_signs(attack)):
            found.append(f"{name}’s attack {text.quoted(attack)} looks like a bonus to hit, but is its damage.")
    return found


def attribute(typed: str) -> str:
    name = text.one_line(typed).upper()
    if len(name) > limits.ATTRIBUTE_LENGTH:
        raise Refusal(f"An attribute’s name may have up to {limits.ATTRIBUTE_LENGTH} characters.")
    return _SPELLED_OUT.get(name, name)


def attributes(typed: str, *, with_con_and_int: bool = False) -> dict[str, int | None]:
    """The modifiers that are named, with None for one to remove. It is empty for `none`, which removes them all."""
    line, position = text.plain_signs(typed), 0
    found: dict[str, int | None] = {}
    while position < len(line) and line.lower() not in ("none", "-"):
        pair = _ATTRIBUTE.match(line, position)
        if not pair:
            raise Refusal(f"I can’t read {text.quoted(line[position:])} as attributes. Try DEX +3, STR -1.")
        name, position = attribute(pair[1]), pair.end()
        if name in ("CON", "INT") and not with_con_and_int:
            raise Refusal(f"{name} has a place of its own, {name.lower()}, so leave it out of attributes.")
        if name in found:
            raise Refusal(f"{name} is there twice. Give each attribute once.")
        found[name] = None if text.is_none(pair[2]) else limits.within(name, text.whole_number(pair[2]), -limits.STAT)
        limits.within("The number of attributes", len(found), 0, limits.ATTRIBUTES)
    return dict(sorted(found.items()))


def _like_scores(modifiers: list[str]) -> str:
    *others, last = modifiers
    if others:
        return f"{', '.join(others)} and {last}, which look like scores and not modifiers"
    return f"{last}, which looks like a score and not a modifier"


def _name(typed: str) -> str:
    name = text.name(typed)
    check_name(name)
    return name


OPTIONS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "name": ("name", _name),
    "hp": ("max_hp", text.whole_number),
    "affinity": ("affinities", flux.affinities),
    "fhp": ("max_fhp", text.whole_number),
    "defense": ("defense", text.whole_number),
    "con": ("constitution", text.whole_number),
    "int": ("intelligence", text.whole_number),
    "focus": ("focus", text.whole_number),
    "speed": ("speed", text.whole_number),
    "armor": ("armor", flux.armor),
    "attributes": ("attribute_changes", attributes),
    "enemy_attributes": ("attribute_changes", partial(attributes, with_con_and_int=True)),
    "refreshes_fhp": ("refreshes_fhp", text.yes_or_no),
    "away": ("away", text.yes_or_no),
    "current_hp": ("hp", text.whole_number),
    "current_fhp": ("fhp", text.whole_number),
    "current_thp": ("thp", text.whole_number),
    "evade": ("evade", text.whole_number),
    "resist": ("resist", flux.affinities),
    "immune": ("immune", flux.affinities),
    "npc": ("npc", text.yes_or_no),
    "hp_dice": ("hp_dice", lambda typed: amounts.healing(typed, Pool.HP).dice),
    "attack": ("latest_attack", lambda typed: None if text.is_none(typed) else amounts.damage(typed).skill),
    "group": ("group", lambda typed: "" if text.is_none(typed) else _name(typed)),
}
