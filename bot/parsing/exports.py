"""Reading an export: checking its shape and sizes, and turning it into a party."""

import re
from dataclasses import dataclass, replace
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from bot import limits
from bot.errors import Refusal
from bot.parsing import flux, text
from bot.rules import overrides, rest
from bot.rules.state import Battle, Character, Clock, Count, Enemy, Party, Rest, Scene, Wound
from bot.rules.terms import Effect

FORMAT = 1
_LARGEST_NUMBER = 10**9
_DEEPEST = 8


@dataclass(frozen=True, slots=True)
class Export:
    name: str
    party: Party
    """Its ids are 0, and each character's player is a Discord id."""


class _Document(Struct, kw_only=True):
    name: str = ""
    day: Annotated[int, Meta(ge=1)]
    time: Annotated[str, Meta(pattern=r"^([01]?[0-9]|2[0-3]):[0-5][0-9]$")]
    tension: Count = 0
    battle: Battle | None = None
    rest: Rest | None = None
    house_rules: overrides.Overrides = msgspec.field(default_factory=dict)
    characters: Annotated[list[dict[str, Any]], Meta(max_length=limits.CHARACTERS)]
    enemies: Annotated[tuple[Enemy, ...], Meta(max_length=limits.ENEMIES)] = ()


def read(file: str) -> Export:
    saved = _document(file)
    hour, minute = map(int, saved.time.split(":"))
    scene = Scene(
        clock=Clock(saved.day, hour * 60 + minute),
        tension=saved.tension,
        battle=saved.battle,
        rest=saved.rest,
        house_rules=overrides.checked(saved.house_rules),
    )
    _check_scene(scene)
    characters = tuple(_character(fields, number) for number, fields in enumerate(saved.characters, 1))
    enemies = tuple(replace(enemy, name=text.name(enemy.name)) for enemy in saved.enemies)
    return Export(text.name(saved.name), Party(characters=characters, enemies=enemies, scene=scene))


def _document(file: str) -> _Document:
    try:
        document = msgspec.json.decode(file)
    except (msgspec.DecodeError, RecursionError) as error:
        problem = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise _damaged(problem) from None
    format = document.get("format") if isinstance(document, dict) else None
    if type(format) is not int or format < 1:
        raise _damaged("it does not say which format it is")
    if format > FORMAT:
        raise Refusal(
            f"That export is format {str(format)[:12]}, from a newer Fluxward. This one reads format {FORMAT}: "
            "ask its host to upgrade."
        )
    _check_sizes(document, _DEEPEST)
    try:
        return msgspec.convert(document, _Document)
    except msgspec.ValidationError as error:
        raise _damaged(error) from None


def _check_sizes(value: object, depth: int) -> None:
    if isinstance(value, int | float) and abs(value) > _LARGEST_NUMBER:
        raise _damaged(f"it has a number far past the limit of {limits.STAT:,}")
    if isinstance(value, str) and len(value) > limits.NOTE_LENGTH:
        raise _damaged(f"it has text longer than {limits.NOTE_LENGTH} characters")
    if isinstance(value, dict | list):
        if depth == 0 or len(value) > 1000:
            raise _damaged("it is nested too deeply" if depth == 0 else "it has a list far too long")
        for item in value.values() if isinstance(value, dict) else value:
            _check_sizes(item, depth - 1)


def _check_scene(scene: Scene) -> None:
    rules = overrides.ruleset(scene.house_rules)
    limits.within("Tension", scene.tension, 0, rules.tension.pool_size - 1)
    if paused := scene.rest:
        camp = paused.camp
        rest.plan(rules, hours=camp.hours, thp=camp.thp, help=camp.help, nights=camp.nights)
        limits.within("The paused rest’s danger", camp.danger, 0, 10)
        limits.within("The paused rest’s night", paused.night, 1, camp.nights or 1)
        limits.within("The paused rest’s finished blocks", paused.blocks_done, 0, camp.hours)


def _character(fields: dict[str, Any], number: int) -> Character:
    user = fields.get("player")
    if user is not None and not (isinstance(user, str) and re.fullmatch("[0-9]{1,19}", user) and int(user) < 2**63):
        raise _damaged(f"the player of character {number} is not a Discord id in quotes")
    try:
        saved = msgspec.convert(fields | {"player": None}, Character)
    except msgspec.ValidationError as error:
        raise _damaged(f"in character {number}, {error}") from None
    if len({wound.severity for wound in saved.wounds}) < len(saved.wounds):
        raise _damaged(f"character {number} has two wounds in one slot")
    if saved.dead and saved.hp:
        raise _damaged(f"character {number} is dead but has HP")
    limits.within("The dice in a hand", len(saved.hand.dice), 0, limits.FOCUS)
    return replace(
        saved,
        player=int(user) or None if user else None,
        name=text.name(saved.name),
        affinities=tuple(dict.fromkeys(saved.affinities)),
        attributes={text.one_line(name).upper(): value for name, value in sorted(saved.attributes.items())},
        wounds=tuple(map(_wound, sorted(saved.wounds, key=lambda wound: wound.severity.position))),
    )


def _wound(wound: Wound) -> Wound:
    detail = flux.flux_type(wound.detail).value if wound.effect is Effect.VULNERABILITY else wound.detail
    return replace(wound, name=text.name(wound.name), detail=text.name(detail))


def _damaged(problem: object) -> Refusal:
    problem = str(problem)[:300].replace("`", "").replace("$.", "")
    return Refusal(f"That is not a whole Fluxward export: {problem}. Nothing changed. /party export makes one.")
