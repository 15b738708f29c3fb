"""What is typed about a skill or an item."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any, TypeGuard

from bot import limits
from bot.errors import Refusal
from bot.parsing import amounts, conditions, durations, flux, kept_amounts, sheets, text, use_limits
from bot.parsing.amounts import Amount
from bot.rules.combat.definitions import SkillParts
from bot.rules.names import key
from bot.rules.ruleset import Ruleset
from bot.rules.state import Challenge, Reach

_AROUND_A_CHALLENGE = re.compile(
    r"\b(?:dc|difficulty|save|saving|throw|check|test|vs|against)(?![a-z])\.?|[:=,()]", re.IGNORECASE
)
"""The words and marks of `DC 12 (DEX saving throw)` that are neither its attribute nor its difficulty."""
_CHALLENGE = re.compile(r"(?P<before>[^-+\d]*)(?P<difficulty>\d{1,7})\+?(?P<after>[^-+\d]*)")
"""One number, with any words on either side: `DEX 12`, `12+ Dexterity`."""

_NEGATES = re.compile(r"\b(?:to |for )?(?:negates?|negated|avoids?|resists?|no damage|none)\b", re.IGNORECASE)
_FOR_HALF = re.compile(r"\b(?:for )?(?:half|halves)(?: damage)?(?: on (?:a )?(?:success|save|pass))?\b", re.IGNORECASE)
_MORE_THAN_AN_ATTRIBUTE = re.compile(r"\b(?:or|and|ends?|partial|if|on|to|each|every)\b|/", re.IGNORECASE)
"""What is left of `DEX or STR 12`, or of `CON 12 ends`."""
_SEVERAL_CURES = re.compile(r"[,;/&+]| (?:and|or) |^(?:all|any|every\w*)\b|\bconditions?$", re.IGNORECASE)
_BETWEEN_NAMES = re.compile(r",(?: (?:and|then) )?|[;+]| then | and (?=\d|two |three |four )", re.IGNORECASE)
"""A bare “and” may be part of a name, as in Hack and slash."""
_SO_MANY_FIRST = re.compile(r"(?P<times>\d{1,3}) ?[x×]? (?P<name>.+)")
_SO_MANY_LAST = re.compile(r"(?P<name>.+?) \(?[x×] ?(?P<times>\d{1,3})\)?", re.IGNORECASE)
_ONLY_ITS_USER = re.compile(
    r"(?:only |just )?(?:me|myself|self|you|yourself|itself|(?:the |its )?(?:user|caster))(?: only)?"
)
_SOME_OF_A_SIDE = re.compile(
    r"(?:up to |max )?(?:(?P<most>\d{1,9}) ?|(?:an?|single|a single) |(?P<all>all|all my|all the|each|every) )?"
    r"(?:(?P<allies>ally|allies|friends?)|enemy|enemies|foes?|opponents?)"
)
"""`1 ally`, `up to 3 enemies`, `every foe`, `allies`."""


def read(options: Mapping[str, Any], rules: Ruleset, skill_names: Collection[str] = ()) -> tuple[SkillParts, list[str]]:
    """Reads the options of /skill add or /item add as parts of a skill, with remarks on words that count for nothing.

    An option that is None was not given, and `none` clears a part. One that has no reader is a part as it stands.
    A refusal names the faults of all the options, so that one more try is enough. `skill_names` are those that
    its owner has already.
    """
    given = {option: typed for option, typed in options.items() if typed not in (None, "")}
    condition = given.pop("condition", "")
    lasts = given.pop("lasts", None)
    then = given.pop("then", None)
    parts = {option: typed for option, typed in given.items() if option not in _READERS}
    readings = [partial(_READERS[option], typed) for option, typed in given.items() if option in _READERS]
    faults = []
    for reading in (
        partial(_condition_parts, condition, lasts, rules),
        partial(_then_parts, then, skill_names),
        *readings,
    ):
        try:
            parts |= reading()
        except Refusal as refusal:
            faults.append(str(refusal))
    if faults:
        raise Refusal("\n".join(faults))
    return parts, _remarks(given)


def challenge(typed: str | None) -> Challenge | None:
    """Reads a test or a save, such as `DEX 12`, `DC 12 Dexterity` or `DC 15 Will negates`."""
    if not _is_given(typed):
        return None
    words, negates = _NEGATES.subn(" ", text.plain_signs(typed))
    words = _AROUND_A_CHALLENGE.sub(" ", _FOR_HALF.sub(" ", words))
    match = _CHALLENGE.fullmatch(words)
    if match and not _MORE_THAN_AN_ATTRIBUTE.search(words):
        attributes = [part.strip() for part in (match["before"], match["after"]) if part.strip()]
        if len(attributes) == 1:
            return Challenge(sheets.attribute(attributes[0]), int(match["difficulty"]), negates=bool(negates))
    raise Refusal(f"I can’t read {text.quoted(typed)} as a check. Give an attribute and the total to meet: DEX 12.")


def reach(typed: str) -> Reach | None:
    """Reads whom a skill is for, such as `me`, `1 ally`, `three enemies` or `all allies`."""
    if not _is_given(typed):
        return None
    words = durations.in_figures(text.plain_signs(typed).lower().rstrip("."))
    if _ONLY_ITS_USER.fullmatch(words):
        return Reach("me", 1)
    match = _SOME_OF_A_SIDE.fullmatch(words)
    if not match:
        raise Refusal(
            f"I can’t read {text.quoted(typed)} as whom it is for. Seen from its user’s side, write me, 1 ally, "
            "allies, 1 enemy, 3 enemies or enemies. An ally may be the user."
        )
    most = None
    if match["most"]:
        most = limits.within("The number of targets", int(match["most"]), 1, limits.ENEMIES)
    elif not (match["all"] or words.endswith("s")):
        most = 1
    return Reach("allies" if match["allies"] else "enemies", most)


def _test(typed: str) -> Challenge | None:
    test = challenge(typed)
    if test and test.negates:
        raise Refusal("A test is rolled by the skill’s user. For a check that its targets make, give save.")
    return test


def _is_given(typed: str | None) -> TypeGuard[str]:
    """Whether the option has a value, and is neither blank nor `none`."""
    return not text.is_none(typed or "")


def _condition_parts(condition: str, lasts: str | None, rules: Ruleset) -> SkillParts:
    name, duration = conditions.name_and_duration(condition, lasts, rules)
    parts: SkillParts = {}
    if condition:
        parts["condition"] = name if _is_given(name) else ""
    if duration:
        parts["lasts"] = duration
    return parts


def _damage(typed: str) -> Amount:
    return kept_amounts.damage(typed) if _is_given(typed) else Amount("", "")


def _healing(typed: str) -> Amount:
    return kept_amounts.healing(typed) if _is_given(typed) else Amount("", "")


def _round_damage(typed: str) -> Amount:
    return kept_amounts.damage_each_round(typed) if _is_given(typed) else Amount("", "")


def _round_healing(typed: str) -> Amount:
    return kept_amounts.healing_each_round(typed) if _is_given(typed) else Amount("", "")


def _cost_parts(typed: str) -> SkillParts:
    limit, dice = use_limits.split(typed)
    return {"cost": flux.cost(dice) if dice else (), "limit": limit}


def _then_parts(typed: str | None, skill_names: Collection[str]) -> SkillParts:
    return {} if typed is None else {"then": _names_in_order(typed, skill_names)}


def _names_in_order(typed: str, skill_names: Collection[str]) -> tuple[str, ...]:
    """Reads a list of skills, such as `Bite, Claw, Claw`, `Bite and 2 Claws` or `Claw x2`. A whole name is no count."""
    if not _is_given(typed):
        return ()
    names = []
    for piece in filter(None, map(str.strip, _BETWEEN_NAMES.split(text.one_line(typed)))):
        if key(piece) in map(key, skill_names):
            names.append(text.name(piece))
            continue
        repeated = _SO_MANY_FIRST.fullmatch(durations.in_figures(piece.lower())) or _SO_MANY_LAST.fullmatch(piece)
        times = limits.within("A skill’s repeats", int(repeated["times"]), 1, limits.SKILLS_IN_A_ROW) if repeated else 1
        names += [text.name(repeated["name"] if repeated else piece)] * times
    return tuple(names)


def _damage_parts(typed: str) -> SkillParts:
    amount = _damage(typed)
    return {"dice": amount.dice, "type": amount.type, "flux": amount.flux}


def _healing_parts(typed: str) -> SkillParts:
    amount = _healing(typed)
    return {"heal": amount.dice, "pool": amount.pool}


def _round_damage_parts(typed: str) -> SkillParts:
    amount = _round_damage(typed)
    return {"round_damage": amount.skill if amount.dice else None}


def _round_healing_parts(typed: str) -> SkillParts:
    amount = _round_healing(typed)
    return {"round_heal": amount.dice, "round_pool": amount.pool}


def _cure(typed: str) -> str:
    if _SEVERAL_CURES.search(typed):
        raise Refusal("A skill or item cures one condition. Give one name, and define another for the next.")
    return text.name(typed) if _is_given(typed) else ""


def _remarks(given: Mapping[str, Any]) -> list[str]:
    """Tells of any note after dice, since a skill keeps none."""
    readers = {"damage": _damage, "heal": _healing, "round_damage": _round_damage, "round_heal": _round_healing}
    remarks = []
    for option, read_amount in readers.items():
        amount = read_amount(given.get(option, ""))
        if amount.note:
            remarks.append(f"{text.quoted(amount.note)} after the dice changes nothing, so I left it out.")
    return remarks


_READERS: dict[str, Callable[[str], SkillParts]] = {
    "cost": _cost_parts,
    "on_hit": lambda typed: {"on_hit": text.name(typed) if _is_given(typed) else ""},
    "test": lambda typed: {"test": _test(typed)},
    "save": lambda typed: {"save": challenge(typed)},
    "targets": lambda typed: {"targets": reach(typed)},
    "bonus": lambda typed: {"bonus": amounts.bonus(typed)},
    "damage": _damage_parts,
    "heal": _healing_parts,
    "cures": lambda typed: {"cures": _cure(typed)},
    "round_damage": _round_damage_parts,
    "round_heal": _round_healing_parts,
}
"""For each option whose text must be read, what turns it into parts."""
