"""A sheet's fields, whether they come from command options or from a spreadsheet's cells."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, cast

from bot import limits
from bot.errors import Refusal, slash
from bot.parsing import amounts, flux, kept_amounts, text
from bot.rules.names import check_name
from bot.rules.state import Skill
from bot.rules.table.sheets import Sheet, within_bounds
from bot.rules.terms import Pool

_ATTRIBUTE = re.compile(
    r"(?P<name>[^\W\d][^-+\d:=,;]{0,40}?)[:=]? ?"
    r"(?P<modifier>\d\d? ?\( ?[-+]? ?\d\d? ?\)|[-+]? ?\d{1,12}|\bnone\b)[ ,;/]*",
    re.IGNORECASE,
)
"""One attribute of a list, up to the next: `DEX +3, `, `Sleight of hand: 2`, `WIS 16 (+3)`, `STR none`."""
_SCORE_AND_MODIFIER = re.compile(r"\d\d? ?\( ?(?P<modifier>[-+]? ?\d\d?) ?\)")
_HEADING = re.compile(r"\b(?:saves|saving throws|skills|abilities|attributes|stats):? (?=[^\W\d])", re.IGNORECASE)
"""The first word of a stat block's `Saves FORT +2`."""
_SPELLED_OUT = {"CONSTITUTION": "CON", "INTELLIGENCE": "INT"}
_LOOKS_LIKE_A_SCORE = 8


def sheet(**options: object) -> Sheet:
    """Reads a command's options, by their names there. Those that are None were not given."""
    fields = (field(option, str(value)) for option, value in options.items() if value is not None)
    filled_in = dict(fields)
    refuse_hit_dice_with_no_sides(filled_in)
    return cast(Sheet, filled_in)


def field(option: str, typed: str) -> tuple[str, Any]:
    """Reads one option, and returns the name of the field that it sets with the value."""
    name, read = OPTIONS[option]
    value = read(typed)
    if read is text.whole_number:
        return name, within_bounds(name, value)
    return name, value


def remarks(name: str, fields: Mapping[str, Any], *, in_battle: bool = False) -> list[str]:
    """Points out a CON or an INT that is as high as other games' scores.

    Other attributes are refused for that. But a number option or a spreadsheet drops the + that would confirm these.
    """
    modifiers = {"CON": fields.get("constitution", 0), "INT": fields.get("intelligence", 0)}
    high = [f"{attribute} +{value}" for attribute, value in modifiers.items() if value >= _LOOKS_LIKE_A_SCORE]
    if not high:
        return []
    return [f"{name} has {_like_scores(high)}. All of it is added to rolls. {_how_to_mend(in_battle=in_battle)}"]


def refuse_hit_dice_with_no_sides(fields: Mapping[str, Any]) -> None:
    """Refuses `hp_dice:3`, which in other games is three dice."""
    hp_dice = fields.get("hp_dice", "")
    if hp_dice.isdigit():
        raise Refusal(f"Is {hp_dice} so many dice, or so many HP? Write hp_dice:{hp_dice}d8, or hp:{hp_dice}.")


def modifier(name: str, typed: str) -> int:
    """Reads an attribute's modifier: `+3`, `3`, or a stat block's `16 (+3)`. What may be only a score is refused."""
    typed = text.plain_signs(typed)
    if both := _SCORE_AND_MODIFIER.fullmatch(typed):
        typed = both["modifier"]
    value = limits.within(name, text.whole_number(typed), -limits.STAT)
    if value >= _LOOKS_LIKE_A_SCORE and "+" not in typed:
        raise Refusal(
            f"Is {text.quoted(f'{name} {typed}')} a score? Then give what it adds to rolls, such as "
            f"{name} {(value - 10) // 2:+}. If it adds all of that, write {name} +{value}."
        )
    return value


def attribute(typed: str) -> str:
    """An attribute's name as sheets keep it: in capitals, and with CON and INT in their short forms."""
    name = text.one_line(typed).upper()
    if len(name) > limits.ATTRIBUTE_LENGTH:
        raise Refusal(f"An attribute’s name may have up to {limits.ATTRIBUTE_LENGTH} characters.")
    return _SPELLED_OUT.get(name, name)


def attributes(typed: str, *, with_con_and_int: bool = False) -> dict[str, int | None]:
    """Reads modifiers such as `DEX +3, STR none`, with None for one to remove.

    It is empty for `none` alone, which removes them all.
    """
    line = _HEADING.sub("", text.plain_signs(typed))
    if line.lower() in ("none", "-"):
        return {}
    modifiers: dict[str, int | None] = {}
    position = 0
    while position < len(line):
        match = _ATTRIBUTE.match(line, position)
        if not match:
            piece = line[line.rfind(",", 0, position) + 1 :].partition(",")[0].strip()
            raise Refusal(f"I can’t read {text.quoted(piece)} as attributes. Try DEX +3, STR -1.")
        name = attribute(match["name"])
        if name in ("CON", "INT") and not with_con_and_int:
            raise Refusal(f"{name} has a place of its own, {name.lower()}, so leave it out of attributes.")
        if name in modifiers:
            raise Refusal(f"{name} is there twice. Give each attribute once.")
        modifiers[name] = None if text.is_none(match["modifier"]) else modifier(name, match["modifier"])
        limits.within("The number of attributes", len(modifiers), 0, limits.ATTRIBUTES)
        position = match.end()
    return dict(sorted(modifiers.items()))


def _how_to_mend(*, in_battle: bool) -> str:
    if in_battle:
        return "During a battle, a GM can change that."
    return f"Edit, on their {slash('character sheet')}, changes it."


def _like_scores(modifiers: list[str]) -> str:
    *others, last = modifiers
    if others:
        return f"{', '.join(others)} and {last}, which look like scores and not modifiers"
    return f"{last}, which looks like a score and not a modifier"


def _name(typed: str) -> str:
    name = text.name(typed)
    check_name(name)
    return name


def _hit_dice(typed: str) -> str:
    return amounts.healing(typed, Pool.HP).dice


def _attack(typed: str) -> Skill | None:
    """Dice, or the name of one of the enemy's skills."""
    if text.is_none(typed):
        return None
    if not re.search(r"[\d%]", typed):
        return Skill(name=text.name(typed))
    return kept_amounts.enemys_attack(typed).skill


def _group(typed: str) -> str:
    return "" if text.is_none(typed) else _name(typed)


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
    "hp_dice": ("hp_dice", _hit_dice),
    "attack": ("latest_attack", _attack),
    "group": ("group", _group),
}
"""For each option, the field of the sheet that it sets, and what reads its text."""
