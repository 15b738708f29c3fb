"""A sheet as its form holds it: four fields, and all other stats in one text such as `Defense 2, DEX +3`."""

import re
from collections.abc import Collection
from typing import Any, cast

from bot.errors import Refusal
from bot.parsing import flux, sheets, slips, text
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character
from bot.rules.table.sheets import Sheet
from bot.rules.terms import Flux

_OPTIONS = {
    **{name: name for name in ("defense", "armor", "evade", "focus", "speed", "resist", "immune", "con", "int")},
    "def": "defense",
    "defence": "defense",
    "armour": "armor",
    "evasion": "evade",
    "spd": "speed",
    **dict.fromkeys(("resists", "resistance", "resistances", "resistant to"), "resist"),
    **dict.fromkeys(("immunity", "immunities", "immune to"), "immune"),
    "constitution": "con",
    "intelligence": "int",
    "refreshes fhp": "refreshes_fhp",
}
_NAME = re.compile(rf"(?<![^\W\d])({'|'.join(sorted(_OPTIONS, key=len, reverse=True))})(?![^\W\d])", re.IGNORECASE)
_BETWEEN_STATS = re.compile(r"[,;·•|，、\n]|(?<=\d) ?(?:/|&|and\b)", re.IGNORECASE)
_NUMBER_FIRST = re.compile(r"([-+]? ?\d+) ?([^\W\d][^\d]*)")
_FLUX = rf"(?:\b(?:{'|'.join([*Flux, *flux.ELEMENTS])})\b|[{''.join(each.symbol for each in Flux)}]\ufe0f?)"
_MORE_FLUX = rf"(?:(?:[ /&(]|and )*{_FLUX}\)?)*"
_ONLY_FLUX = re.compile(rf"(?:and )?{_FLUX}{_MORE_FLUX}", re.IGNORECASE)
_FLUX_FIRST = re.compile(rf"({_FLUX}{_MORE_FLUX}) (armou?r \d+|resist\w*|immun\w+)", re.IGNORECASE)
_THEN_ATTRIBUTES = re.compile(rf"((?:[-+]? ?\d+|{_FLUX}){_MORE_FLUX})[ /.]+([^\W\d]\D*\d.*)", re.IGNORECASE)
_PUNCTUATION = re.compile(r"^[-*] |\.(?= |$)")
_UNIT = re.compile(r"(?<=\d) ?f?hp$", re.IGNORECASE)
_HAS_ITS_OWN_FIELD = ("HP", "FHP", "THP", "MAX HP", "MAX FHP")
_LABELS = {"hp": "Max HP", "fhp": "Max FHP", "con": "CON", "int": "INT", "refreshes_fhp": "Refreshes FHP"}


def read(name: str, hp: str, fhp: str, affinities: str, stats: str, *, known: Collection[str] = ()) -> Sheet:
    """`known` are the attributes that the sheet has already, whose names may look like other stats."""
    options = {"hp": _UNIT.sub("", hp.strip())} | ({} if _is_blank(fhp) else {"fhp": _UNIT.sub("", fhp.strip())})
    attributes = []
    for option, value in _each_stat(stats, known):
        if not option:
            attributes.append(value)
        elif option in options:
            raise Refusal(f"{_label(option)} is there twice. Give each stat once.")
        else:
            options[option] = value
    sheet = sheets.sheet(name=name, affinity=affinities, attributes=", ".join(attributes) or None)
    # A form shows every attribute, so its list is the whole of them.
    if typed := sheet.pop("attribute_changes", None):
        sheet["attributes"] = {name: value for name, value in typed.items() if value is not None}
    for attribute in sheet.get("attributes", ()):
        if attribute not in known:
            _refuse_a_slip(attribute)
    return sheet | cast(Sheet, dict(_field(option, value) for option, value in options.items()))


def written(character: Character, rules: Ruleset) -> str:
    """The other stats as `read` takes them, less those that are at their defaults."""
    armor, defaults = character.armor, _defaults(rules)
    modifiers = {"CON": character.constitution, "INT": character.intelligence}
    numbers = {name: getattr(character, name) for name in ("defense", "evade", "focus", "speed")}
    parts = [
        *(f"{name.capitalize()} {value}" for name, value in numbers.items() if value != defaults[name]),
        armor and f"Armor {armor.points} {armor.flux.label if armor.flux else ''}".strip(),
        character.resist and f"Resist {'/'.join(each.label for each in character.resist)}",
        character.immune and f"Immune {'/'.join(each.label for each in character.immune)}",
        character.refreshes_fhp and "Refreshes FHP",
        *(f"{name} {value:+}" for name, value in modifiers.items() if value),
        *(f"{name} {value:+}" for name, value in character.attributes.items()),
    ]
    return ", ".join(str(part) for part in parts if part)


def changes(character: Character, typed: Sheet, rules: Ruleset) -> Sheet:
    """What an edited form changes. It showed every stat, so one that is left out goes back to its default."""
    whole: dict[str, Any] = _defaults(rules) | typed
    if set(whole["affinities"]) == set(character.affinities):
        del whole["affinities"]
    return cast(Sheet, {field: value for field, value in whole.items() if value != getattr(character, field)})


def _defaults(rules: Ruleset) -> dict[str, Any]:
    return {
        **dict.fromkeys(("defense", "evade", "constitution", "intelligence", "max_fhp"), 0),
        "focus": rules.characters.default_focus,
        "speed": rules.characters.default_speed,
        "armor": None,
        "resist": (),
        "immune": (),
        "refreshes_fhp": False,
        "attributes": {},
    }


def _is_blank(typed: str) -> bool:
    return text.is_none(typed) or typed.strip().lower() in ("n/a", "no", "nothing")


def _label(option: str) -> str:
    return _LABELS.get(option, option.capitalize())


def _field(option: str, typed: str) -> tuple[str, Any]:
    """A form has many values, so a refusal says which one it is about."""
    try:
        return sheets.field(option, typed)
    except Refusal as refusal:
        label = _label(option)
        raise refusal if str(refusal).startswith(label) else Refusal(f"{label}: {refusal}") from None


def _each_stat(stats: str, known: Collection[str]) -> list[tuple[str, str]]:
    """Each stat's option and value. An attribute has no option, and its name stays in the value."""
    found: list[tuple[str, str]] = []
    for part in filter(None, map(text.plain_signs, _BETWEEN_STATS.split(stats))):
        if part.rstrip("-+0123456789 ") in known:
            found.append(("", part))
        elif found and found[-1][0] in ("resist", "immune", "armor") and _ONLY_FLUX.fullmatch(part):
            found[-1] = found[-1][0], f"{found[-1][1]} {part}"
        else:
            found += _stats_in(part)
    return found


def _stats_in(part: str) -> list[tuple[str, str]]:
    turned = _NUMBER_FIRST.fullmatch(part) or _FLUX_FIRST.fullmatch(part)
    before, *named = _NAME.split(f"{turned[2]} {turned[1]}" if turned else part)
    found = [] if _is_blank(before) else [("", _PUNCTUATION.sub("", before).strip())]
    if found and not re.search(r"\d", before):
        raise Refusal(f"I can’t read {text.quoted(part)}. Write stats like Defense 2, Resist Ivris, DEX +3.")
    for name, value in zip(named[::2], named[1::2], strict=True):
        found += _with_its_value(_OPTIONS[name.lower()], value.strip(" :=."))
    return found


def _with_its_value(option: str, words: str) -> list[tuple[str, str]]:
    """A stat, and any attributes that follow its value with no comma between."""
    if option == "refreshes_fhp":
        return [(option, words or "yes")]
    if not words:
        raise Refusal(f"{_label(option)} has no value. Write it like Defense 2, or Resist Ivris.")
    more = _THEN_ATTRIBUTES.fullmatch(words)
    return [(option, more[1]), ("", more[2])] if more else [(option, words)]


def _refuse_a_slip(attribute: str) -> None:
    if attribute in _HAS_ITS_OWN_FIELD:
        raise Refusal(f"{attribute} does not go under other stats. Max HP and max FHP have fields of their own.")
    for stat in ("defense", "armor", "evade", "focus", "speed"):
        if slips.is_one_slip(attribute.lower(), stat):
            raise Refusal(f"I don’t know {text.quoted(attribute)}. Did you mean {stat.capitalize()}?")
