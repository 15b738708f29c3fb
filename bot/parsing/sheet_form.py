"""A sheet as its form holds it: four fields, and all other stats in one text such as `Defense 2, DEX +3`."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple, cast

from bot.errors import Refusal
from bot.parsing import flux, sheets, slips, text
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character
from bot.rules.table.sheets import Sheet
from bot.rules.terms import Flux

_OPTION_BY_NAME = {
    **{name: name for name in ("defense", "armor", "evade", "focus", "speed", "resist", "immune", "con", "int")},
    "def": "defense",
    "defence": "defense",
    "armour": "armor",
    "evasion": "evade",
    "eva": "evade",
    "foc": "focus",
    "spd": "speed",
    **dict.fromkeys(("resists", "resistance", "resistances", "resistant to"), "resist"),
    **dict.fromkeys(("immunity", "immunities", "immune to"), "immune"),
    "constitution": "con",
    "intelligence": "int",
    "refreshes fhp": "refreshes_fhp",
}
_LONGEST_NAMES_FIRST = sorted(_OPTION_BY_NAME, key=len, reverse=True)
_TAKES_FLUX_TYPES = ("resist", "immune", "armor")
_HAS_ITS_OWN_FIELD = ("HP", "FHP", "THP", "MAX HP", "MAX FHP")
_LABELS = {"hp": "Max HP", "fhp": "Max FHP", "con": "CON", "int": "INT", "refreshes_fhp": "Refreshes FHP"}

_NAME_OF_A_STAT = re.compile(rf"(?<![^\W\d])({'|'.join(_LONGEST_NAMES_FIRST)})(?![^\W\d])", re.IGNORECASE)
"""A stat's name with no letter beside it: the `def` of `def2`, but not the `int` of `intuition`."""
_BETWEEN_STATS = re.compile(r"[,;·•|，、\n]|(?<=\d) ?(?:/|&|and\b)", re.IGNORECASE)
"""A comma or the like. `/`, `&` and `and` count only after a number, since they also join Flux types."""
_NUMBER_FIRST = re.compile(r"(?P<first>[-+]? ?\d+) ?(?P<second>[^\W\d][^\d]*)")
"""A stat back to front: `2 Defense`, `+3 DEX`."""
_FLUX = rf"(?:\b(?:{'|'.join([*Flux, *flux.ELEMENTS])})\b|[{flux.SYMBOLS}]\ufe0f?)"
"""One type: `Ivris`, `fire`, `🔥`."""
_MORE_FLUX = rf"(?:(?:[ /&(]|and )*{_FLUX}\)?)*"
"""Any further types: `/Wava and Lumir`, ` (Wava)`, or nothing."""
_ONLY_FLUX = re.compile(rf"(?:and )?{_FLUX}{_MORE_FLUX}", re.IGNORECASE)
"""Types and nothing else: `Wava`, `and Wava/Lumir`."""
_FLUX_FIRST = re.compile(rf"(?P<first>{_FLUX}{_MORE_FLUX}) (?P<second>armou?r \d+|resist\w*|immun\w+)", re.IGNORECASE)
"""A stat back to front: `Wava armor 2`, `fire resistance`."""
_THEN_ATTRIBUTES = re.compile(
    rf"(?P<value>(?:[-+]? ?\d+|{_FLUX}){_MORE_FLUX})[ /.]+(?P<attributes>[^\W\d]\D*\d.*)", re.IGNORECASE
)
"""A stat's value that runs on into attributes: `2 DEX +3`, `Ivris. STR -1`."""
_PUNCTUATION = re.compile(r"^[-*] |\.(?= |$)")
"""The bullet and the full stop of `- Dex. +3`."""
_UNIT = re.compile(r"(?<=\d) ?f?hp$", re.IGNORECASE)
"""The end of `20 HP` or `5fhp`."""


class _Stat(NamedTuple):
    """One of the other stats, as it was typed. An attribute has no option, and its name stays in the value."""

    option: str | None
    value: str


def read(name: str, hp: str, fhp: str, affinities: str, stats: str, *, known: Collection[str] = ()) -> Sheet:
    """Reads the five fields of the form.

    `known` are the attributes that the sheet has already, whose names may look like other stats.
    """
    options = {"hp": _UNIT.sub("", hp.strip())}
    if not _is_blank(fhp):
        options["fhp"] = _UNIT.sub("", fhp.strip())
    attributes = []
    for option, value in _each_stat(stats, known):
        if option is None:
            attributes.append(value)
        elif option in options:
            raise Refusal(f"{_label(option)} is there twice. Give each stat once.")
        else:
            options[option] = value

    sheet = sheets.sheet(name=name, affinity=affinities, attributes=", ".join(attributes) or None)
    # A form shows every attribute, so its list is the whole of them.
    if listed := sheet.pop("attribute_changes", None):
        sheet["attributes"] = {attribute: modifier for attribute, modifier in listed.items() if modifier is not None}
    for attribute in sheet.get("attributes", ()):
        if attribute not in known:
            _refuse_a_slip(attribute)

    other_fields = dict(_field(option, value) for option, value in options.items())
    return sheet | cast(Sheet, other_fields)


def written(character: Character, rules: Ruleset) -> str:
    """The other stats as `read` takes them, less those that are at their defaults."""
    defaults = _defaults(rules)
    stats = []
    for name in ("defense", "evade", "focus", "speed"):
        value = getattr(character, name)
        if value != defaults[name]:
            stats.append(f"{name.capitalize()} {value}")
    if armor := character.armor:
        stats.append(f"Armor {armor.points} {armor.flux.label}" if armor.flux else f"Armor {armor.points}")
    if character.resist:
        stats.append(f"Resist {_types_in_words(character.resist)}")
    if character.immune:
        stats.append(f"Immune {_types_in_words(character.immune)}")
    if character.refreshes_fhp:
        stats.append("Refreshes FHP")
    if character.constitution:
        stats.append(f"CON {character.constitution:+}")
    if character.intelligence:
        stats.append(f"INT {character.intelligence:+}")
    stats += [f"{name} {modifier:+}" for name, modifier in character.attributes.items()]
    return ", ".join(stats)


def changes(character: Character, typed: Sheet, rules: Ruleset) -> Sheet:
    """What an edited form changes. It showed every stat, so one that is left out goes back to its default."""
    whole: dict[str, Any] = _defaults(rules) | typed
    if set(whole["affinities"]) == set(character.affinities):
        del whole["affinities"]
    return cast(Sheet, {field: value for field, value in whole.items() if value != getattr(character, field)})


def _types_in_words(types: Collection[Flux]) -> str:
    return "/".join(each.label for each in types)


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
    """Reads one option. A form has many values, so a refusal says which one it is about."""
    if option in ("con", "int"):
        typed = str(sheets.modifier(_label(option), typed))
    try:
        return sheets.field(option, typed)
    except Refusal as refusal:
        label = _label(option)
        if str(refusal).startswith(label):
            raise
        raise Refusal(f"{label}: {refusal}") from None


def _each_stat(typed: str, known: Collection[str]) -> list[_Stat]:
    """Splits the text of the other stats. In `Resist Ivris, Wava`, the second part still belongs to the first."""
    stats: list[_Stat] = []
    for part in map(text.plain_signs, _BETWEEN_STATS.split(typed)):
        if not part:
            continue
        without_its_modifier = part.rstrip("-+0123456789 ")
        if without_its_modifier in known:
            stats.append(_Stat(None, part))
        elif stats and stats[-1].option in _TAKES_FLUX_TYPES and _ONLY_FLUX.fullmatch(part):
            previous = stats.pop()
            stats.append(_Stat(previous.option, f"{previous.value} {part}"))
        else:
            stats += _stats_in(part)
    return stats


def _stats_in(part: str) -> list[_Stat]:
    """Splits text that has no comma at each name of a stat: `DEX +3 Defense 2 Evade 4` is three stats."""
    before_any_name, *names_and_values = _NAME_OF_A_STAT.split(_with_its_name_first(part))
    stats = []
    if not _is_blank(before_any_name):
        if not re.search(r"\d", before_any_name):
            raise Refusal(f"I can’t read {text.quoted(part)}. Write stats like Defense 2, Resist Ivris, DEX +3.")
        stats.append(_Stat(None, _PUNCTUATION.sub("", before_any_name).strip()))
    for name, value in zip(names_and_values[::2], names_and_values[1::2], strict=True):
        stats += _with_its_value(_OPTION_BY_NAME[name.lower()], value.strip(" :=."))
    return stats


def _with_its_name_first(part: str) -> str:
    """Turns `2 Defense` into `Defense 2`, and `fire resistance` into `resistance fire`."""
    if back_to_front := _NUMBER_FIRST.fullmatch(part) or _FLUX_FIRST.fullmatch(part):
        return f"{back_to_front['second']} {back_to_front['first']}"
    return part


def _with_its_value(option: str, words: str) -> list[_Stat]:
    """A stat, and any attributes that follow its value with no comma between."""
    if option == "refreshes_fhp":
        return [_Stat(option, words or "yes")]
    if not words:
        raise Refusal(f"{_label(option)} has no value. Write it like Defense 2, or Resist Ivris.")
    if run_on := _THEN_ATTRIBUTES.fullmatch(words):
        return [_Stat(option, run_on["value"]), _Stat(None, run_on["attributes"])]
    return [_Stat(option, words)]


def _refuse_a_slip(attribute: str) -> None:
    """Refuses a new attribute that was more likely meant as one of the sheet's own stats."""
    if attribute in _HAS_ITS_OWN_FIELD:
        raise Refusal(f"{attribute} does not go under other stats. Max HP and max FHP have fields of their own.")
    for stat in ("defense", "armor", "evade", "focus", "speed"):
        if slips.is_one_slip(attribute.lower(), stat):
            raise Refusal(f"I don’t know {text.quoted(attribute)}. Did you mean {stat.capitalize()}?")
