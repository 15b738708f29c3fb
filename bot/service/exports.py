"""The whole state of play as one JSON file, and back again.

An export holds no ids, so two exports of one state are the same. An import gives its rescues,
wounds, rounds and pauses new ones, so no card posted before it can act on them.
"""

import re
from dataclasses import replace
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from bot import limits
from bot.errors import Refusal
from bot.parsing import flux, targets, text
from bot.rules import fatigue, names, overrides, rest, sheets, stats
from bot.rules.play import Play, Step
from bot.rules.state import Battle, Character, Clock, Count, Enemy, Party, Rescue, Rest, Scene, Wound
from bot.rules.terms import Effect
from bot.service.table import Table

FORMAT = 1
_LARGEST_NUMBER = 10**9
_DEEPEST = 8


class Imported(Step, frozen=True, tag="imported"):
    source: str
    characters: int
    clock: Clock


class _Export(Struct, kw_only=True):
    name: str = ""
    day: Annotated[int, Meta(ge=1)]
    time: Annotated[str, Meta(pattern=r"^([01]?[0-9]|2[0-3]):[0-5][0-9]$")]
    tension: Count = 0
    battle: Battle | None = None
    rest: Rest | None = None
    house_rules: overrides.Overrides = msgspec.field(default_factory=dict)
    characters: Annotated[list[dict[str, Any]], Meta(max_length=limits.CHARACTERS)]
    enemies: Annotated[tuple[Enemy, ...], Meta(max_length=limits.ENEMIES)] = ()


def export(table: Table) -> bytes:
    party, scene = table.party, table.party.scene
    characters = [
        _without_ids(character)
        | {
            "player": str(table.users[character.player]) if character.player in table.users else None,
            "status": character.status,
            "fatigue": stats.fatigue(character, party.rules),
        }
        for character in party.characters
    ]
    document = {
        "format": FORMAT,
        "name": table.campaign.name,
        "day": scene.clock.day,
        "time": scene.clock.time,
        "tension": scene.tension,
        "battle": _without_ids(scene.battle),
        "rest": _without_ids(scene.rest),
        "house_rules": scene.house_rules,
        "characters": characters,
        "enemies": _without_ids(party.enemies),
    }
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def restore(table: Table, file: str) -> None:
    """Replaces the state of play. The party keeps its name, GMs, links and settings."""
    saved, play = _read(file), table.play
    hour, minute = map(int, saved.time.split(":"))
    scene = Scene(
        clock=Clock(saved.day, hour * 60 + minute),
        tension=saved.tension,
        battle=replace(saved.battle, id=play.new_id()) if saved.battle else None,
        rest=replace(saved.rest, id=play.new_id()) if saved.rest else None,
        house_rules=overrides.checked(saved.house_rules),
    )
    play.party = Party(scene=scene)
    _check_scene(play)
    for number, fields in enumerate(saved.characters, 1):
        _restore_character(table, fields, number)
    for enemy in saved.enemies:
        sheets.check_sheet(play, play.put(replace(enemy, id=play.new_id(), name=text.name(enemy.name))))
    names.check_party(play.party)
    play.steps[:] = [Imported(text.name(saved.name), len(saved.characters), scene.clock)]
    table.is_barrier = True


def _without_ids(value: object) -> Any:
    match built := msgspec.to_builtins(value):
        case dict():
            return {key: _without_ids(item) for key, item in built.items() if key != "id"}
        case list() | tuple():
            return [_without_ids(item) for item in built]
    return built


def _read(file: str) -> _Export:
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
        return msgspec.convert(document, _Export)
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


def _check_scene(play: Play) -> None:
    limits.within("Tension", play.scene.tension, 0, play.rules.tension.pool_size - 1)
    if paused := play.scene.rest:
        camp = paused.camp
        rest.plan(play.rules, hours=camp.hours, thp=camp.thp, help=camp.help, nights=camp.nights)
        limits.within("The paused rest’s danger", camp.danger, 0, 10)
        limits.within("The paused rest’s night", paused.night, 1, camp.nights or 1)
        limits.within("The paused rest’s finished blocks", paused.blocks_done, 0, camp.hours)


def _restore_character(table: Table, fields: dict[str, Any], number: int) -> None:
    play, user = table.play, fields.get("player")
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

    character = replace(
        saved,
        player=table.enrol(int(user)) if user else None,
        id=_id_for(table, saved.name),
        name=text.name(saved.name),
        affinities=tuple(dict.fromkeys(saved.affinities)),
        attributes={text.one_line(name).upper(): value for name, value in sorted(saved.attributes.items())},
        wounds=tuple(_restore_wound(play, w) for w in sorted(saved.wounds, key=lambda w: w.severity.position)),
        rescue=None if saved.hp or saved.dead else replace(saved.rescue or Rescue(), id=play.new_id()),
        exhaustion=replace(saved.exhaustion, id=play.new_id()) if saved.exhaustion else None,
        blocks_this_rest=saved.blocks_this_rest if play.scene.rest else None,
    )
    sheets.check_sheet(play, character)
    fatigue.settle(play, character)


def _id_for(table: Table, name: str) -> int:
    """Someone the party already has stays who they are in the log, if that keeps the file's order."""
    known = targets.exact(name, table.before.characters)
    in_order = known and all(earlier.id < known.id for earlier in table.party.characters)
    return known.id if known and in_order else table.play.new_id()


def _restore_wound(play: Play, wound: Wound) -> Wound:
    detail = flux.flux_type(wound.detail).value if wound.effect is Effect.VULNERABILITY else wound.detail
    return replace(wound, id=play.new_id(), name=text.name(wound.name), detail=text.name(detail))


def _damaged(problem: object) -> Refusal:
    problem = str(problem)[:300].replace("`", "").replace("$.", "")
    return Refusal(f"That is not a whole Fluxward export: {problem}. Nothing changed. /party export makes one.")
