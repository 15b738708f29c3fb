"""Reading an export: checking its shape and sizes, and turning it into a party."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from bot import dice, limits
from bot.errors import Refusal, slash
from bot.migrations import FORMAT
from bot.migrations import exports as earlier_exports
from bot.parsing import flux, text
from bot.rules import overrides, stats
from bot.rules.combat import skills
from bot.rules.play import C
from bot.rules.state import (
    Battle,
    Character,
    Clock,
    Count,
    Enemy,
    Party,
    PendingAttack,
    RememberedCondition,
    Rest,
    Scene,
    Wound,
)
from bot.rules.survival import rest
from bot.rules.terms import Effect

BLOWS_SKILL = "move"
"""The key under which a file has the skill of a pending blow."""
_LARGEST_NUMBER = 10**15
_DEEPEST = 10
_MOST_VALUES, _MOST_LISTS = 500_000, 280_000
_DERIVED = ("status", "fatigue")
_TERMS = {
    "affinities",
    "resist",
    "immune",
    "flux",
    "spent",
    "type",
    "pool",
    "severity",
    "kind",
    "effect",
    "cost",
    "paid",
}


@dataclass(frozen=True, slots=True)
class Export:
    name: str
    party: Party
    """Its ids are 0, and each character's player is a Discord id."""
    remarks: tuple[str, ...] = ()


class _Document(Struct, kw_only=True):
    format: int
    name: str = ""
    day: Annotated[int, Meta(ge=1, le=limits.LAST_DAY)]
    time: Annotated[str, Meta(pattern=r"^([01]?[0-9]|2[0-3]):[0-5][0-9]$")]
    tension: Count = 0
    rations: Annotated[int, Meta(ge=0, le=limits.STAT)] | None = None
    battle: Battle | None = None
    rest: Rest | None = None
    house_rules: overrides.Overrides = msgspec.field(default_factory=dict)
    characters: Annotated[list[dict[str, Any]], Meta(max_length=limits.CHARACTERS)]
    enemies: Annotated[tuple[Enemy, ...], Meta(max_length=limits.ENEMIES)] = ()
    pending: Annotated[tuple[PendingAttack, ...], Meta(max_length=limits.PENDING_ATTACKS)] = ()
    remembered_enemies: Annotated[tuple[Enemy, ...], Meta(max_length=limits.REMEMBERED)] = ()
    remembered_conditions: Annotated[tuple[RememberedCondition, ...], Meta(max_length=limits.REMEMBERED)] = ()


def looks_like_one(file: str) -> bool:
    """A roster's title can begin with a bracket too."""
    return bool(re.match(r'\s*(\{\s*("|\}|$)|\[\s*[\[{])', file))


def read(file: str) -> Export:
    saved = _document(file)
    hour, minute = map(int, saved.time.split(":"))
    house_rules = overrides.checked(saved.house_rules)
    scene = Scene(
        clock=Clock(saved.day, hour * 60 + minute, overrides.ruleset(house_rules).clock.day_turns_at),
        tension=saved.tension,
        rations=saved.rations,
        battle=saved.battle,
        rest=saved.rest,
        house_rules=house_rules,
    )
    _check_scene(scene)
    party = Party(
        characters=tuple(_character(fields, number) for number, fields in enumerate(saved.characters, 1)),
        enemies=tuple(_enemy(each, in_battle=saved.battle is not None) for each in saved.enemies),
        scene=scene,
        pending=tuple(map(_pending, saved.pending)),
        remembered_enemies=tuple(map(_enemy, saved.remembered_enemies)),
        remembered_conditions=saved.remembered_conditions,
    )
    return Export(text.name(saved.name), party, tuple(_derived_anew(saved.characters, party)))


def _document(file: str) -> _Document:
    if file.count(",") > _MOST_VALUES or file.count("[") + file.count("{") > min(_MOST_LISTS, len(file) // 6 + 10_000):
        raise _damaged("it holds far more than any party does, or is nested too deeply")
    try:
        document = msgspec.json.decode(file)
    except (msgspec.DecodeError, RecursionError) as error:
        problem = "it is nested too deeply" if isinstance(error, RecursionError) else _with_its_line(str(error), file)
        raise _damaged(problem) from None
    format = document.get("format") if isinstance(document, dict) else None
    if type(format) is not int or format < 1:
        raise _damaged("it does not say which format it is")
    if format > FORMAT:
        raise Refusal(
            f"That export is format {str(format)[:12]}, from a newer Fluxward. This one reads up to format {FORMAT}: "
            "ask its host to upgrade."
        )
    document = _tidied(document, _DEEPEST)
    earlier_exports.upgrade(document)
    try:
        saved = msgspec.convert(document, _Document)
    except msgspec.ValidationError as error:
        raise _damaged(error) from None
    _check_keys(document, msgspec.to_builtins(saved), "the file")
    return saved


def _tidied(value: Any, depth: int) -> Any:
    """The same, with each text on one line. It refuses whatever is far larger than the bot writes."""
    if isinstance(value, int | float) and abs(value) > _LARGEST_NUMBER:
        raise _damaged(f"it has a number far past the limit of {limits.STAT:,}")
    if isinstance(value, str):
        if len(value := " ".join(value.split())) > limits.NOTE_LENGTH:
            raise _damaged(f"it has text longer than {limits.NOTE_LENGTH} characters")
        return value if value.isprintable() else text.one_line(value)
    if not isinstance(value, dict | list):
        return value
    if depth == 0 or len(value) > limits.DICE_ROLLED:
        raise _damaged("it is nested too deeply" if depth == 0 else "it has a list far too long")
    if isinstance(value, list):
        return [_tidied(item, depth - 1) for item in value]
    tidy = {key: _tidied(item, depth - 1) for key, item in value.items()}
    if "attacker" in tidy and BLOWS_SKILL in tidy:
        tidy["skill"] = tidy.pop(BLOWS_SKILL)
    return {
        key: _as_stored(item) if key in _TERMS or (key == "dice" and isinstance(item, list)) else item
        for key, item in tidy.items()
    }


def _as_stored(term: Any) -> Any:
    """A word of the game's, such as `Wava` or `Max HP`, in the spelling that an export has."""
    if not isinstance(term, str):
        return list(map(_as_stored, term)) if isinstance(term, list) else term
    with suppress(Refusal):
        return flux.flux_type(term).value
    return term.lower().replace(" ", "_")


def _with_its_line(error: str, file: str) -> str:
    found = re.search(r"\(byte (\d+)\)", error)
    line = file.encode()[: int(found[1]) if found else None].rstrip().count(b"\n") + 1
    return (
        f"its JSON is broken at line {line}, or just after: {error.partition('(byte')[0].rpartition(': ')[2].strip()}"
    )


def _check_keys(written: object, understood: Any, where: str) -> None:
    """A key that is misspelt would otherwise leave its field at the default."""
    if isinstance(written, dict) and written is not understood:
        where = text.quoted(name) if isinstance(name := written.get("name"), str) and "format" not in written else where
        for key, value in written.items():
            if key in understood:
                _check_keys(value, understood[key], where)
            elif key != "dropped":
                nearest = "".join(f" (the nearest is “{each}”)" for each in get_close_matches(key[:80], understood, 1))
                raise _damaged(f"I don’t know the key {text.quoted(key)} in {where}{nearest}")
    elif isinstance(written, list):
        for each, read_as in zip(written, understood, strict=True):
            _check_keys(each, read_as, where)


def _check_scene(scene: Scene) -> None:
    rules = overrides.ruleset(scene.house_rules)
    limits.within("Tension", scene.tension, 0, rules.tension.pool_size - 1)
    if paused := scene.rest:
        camp = paused.camp
        rest.plan(rules, hours=camp.hours, thp=camp.thp, help=camp.help, nights=camp.nights)
        limits.within("The paused rest’s danger", camp.danger, 0, 10)
        limits.within("The paused rest’s night", paused.night, 1, camp.nights or 1)
        limits.within("The paused rest’s finished blocks", paused.blocks_done, 0, camp.hours)


def _character(written: dict[str, Any], number: int) -> Character:
    user, fields = written.get("player"), {key: value for key, value in written.items() if key not in _DERIVED}
    if user is not None and not (isinstance(user, str) and re.fullmatch("[0-9]{1,19}", user) and int(user) < 2**63):
        raise _damaged(f"the player of character {number} is not a Discord id in quotes")
    try:
        saved = msgspec.convert(fields | {"player": None}, Character)
    except msgspec.ValidationError as error:
        raise _damaged(f"in character {number}, {error}") from None
    _check_keys(fields, msgspec.to_builtins(saved), f"character {number}")
    if len({wound.severity for wound in saved.wounds}) < len(saved.wounds):
        raise _damaged(f"character {number} has two wounds in one slot")
    if saved.dead and saved.hp:
        raise _damaged(f"character {number} is dead but has HP")
    limits.within("The dice in a hand", len(saved.hand.dice), 0, limits.FOCUS)
    return replace(
        _with_its_items_counted(saved),
        player=int(user) or None if user else None,
        name=_name(saved.name),
        affinities=tuple(dict.fromkeys(saved.affinities)),
        attributes={text.one_line(name).upper(): value for name, value in sorted(saved.attributes.items())},
        wounds=tuple(map(_wound, sorted(saved.wounds, key=lambda wound: wound.severity.position))),
    )


def _derived_anew(written: list[dict[str, Any]], party: Party) -> Iterator[str]:
    for fields, character in zip(written, party.characters, strict=True):
        derived = {"status": character.status, "fatigue": stats.fatigue(character, party.rules)}
        for key in _DERIVED:
            if fields.get(key, derived[key]) != derived[key]:
                yield f"{character.name}’s {key} follows from the rest of the sheet, so it is {derived[key]}."


def _enemy(saved: Enemy, *, in_battle: bool = False) -> Enemy:
    sits_out = saved.sits_out and in_battle and not saved.group
    enemy = replace(_with_its_items_counted(saved), name=_name(saved.name), group=_name(saved.group), sits_out=sits_out)
    return replace(enemy, known=enemy.known and not enemy.in_reserve)


def _with_its_items_counted(creature: C) -> C:
    """An item with no count is one item, and a skill with a count is an item."""
    items = [each for each in creature.skills if each.is_item]
    items += [each if each.is_item else replace(each, count=1) for each in creature.items]
    skills = [each for each in creature.skills if not each.is_item]
    return replace(creature, skills=tuple(skills), items=tuple(items))


def _name(written: str) -> str:
    """A creature's or a group's name. One that shows as nothing gets a sign, since a party may have stored it."""
    return text.name(written) or ("␣" if written else "")


def _pending(saved: PendingAttack) -> PendingAttack:
    limits.within("The attackers of a pending attack", len(saved.blows), 1, limits.CHARACTERS)
    limits.within("The targets of a pending attack", len(saved.targets), 1, limits.CHARACTERS + limits.ENEMIES)
    for blow in saved.blows:
        skills.check(blow.skill)
        for rolled in filter(None, (blow.rolled, blow.healing)):
            limits.within("A pending attack’s damage or healing", max(0, rolled.total))
            if dice.parse(rolled.expression).text != rolled.expression:
                raise _damaged(f"the roll of {blow.attacker.name}’s pending attack is not plain dice")
    return saved


def _wound(wound: Wound) -> Wound:
    detail = flux.flux_type(wound.detail).value if wound.effect is Effect.VULNERABILITY else wound.detail
    return replace(wound, name=text.name(wound.name), detail=text.name(detail))


def _damaged(problem: object) -> Refusal:
    problem = (
        str(problem)[:300].replace("`", "").replace("$.", "").replace("Invalid enum value", "there is no such thing as")
    )
    return Refusal(
        f"That is not a whole Fluxward export: {problem}. Nothing changed. {slash('party export')} makes one."
    )
