"""The one form by which a character joins, and by which their sheet is edited."""

import zlib
from collections.abc import Sequence

from bot.parsing import sheet_form
from bot.rules import summaries
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character
from bot.rules.terms import Flux
from bot.ui import buttons, text
from bot.ui.controls import Button, ButtonAction, Field, Form, Option, Route
from bot.ui.message import Message

FIELDS = ("name", "hp", "fhp", "affinity", "stats")


def to_join(party: int, name: str) -> Form:
    return Form(f"Join {name}", Route(ButtonAction.JOIN_FORM, party), _fields())


def to_edit(party: int, character: Character, rules: Ruleset) -> Form:
    values = character.name, str(character.max_hp), str(character.max_fhp), sheet_form.written(character, rules)
    route = Route(ButtonAction.EDIT_FORM, party, (character.id, mark_of(character)))
    return Form(f"Edit {character.name}", route, _fields(*values, affinities=character.affinities))


def mark_of(character: Character) -> int:
    """A number that changes with the sheet, so that a form left open does not take back a later edit."""
    sheet = [pair for pair in summaries.summary(character).items() if pair[0] not in ("HP", "FHP", "THP")]
    return zlib.crc32(repr(sheet).encode())


def already_playing(party: int, character: Character, *, may_join: bool) -> Message:
    another = [Button("Add another character", Route(ButtonAction.JOIN_AGAIN, party))] if may_join else []
    words = f"🧭 You are in the party already, as {text.bold(character.name)}. Edit changes their sheet."
    return Message(words, [[buttons.edit(party, character.id), *another]], private=True)


def _fields(
    name: str = "", hp: str = "", fhp: str = "", stats: str = "", affinities: Sequence[Flux] = ()
) -> list[Field]:
    types = [Option(text.flux(each), each, selected=each in affinities) for each in Flux]
    examples = "Such as Defense 2, Evade 4, CON +1, DEX +3. Give modifiers, not scores"
    return [
        Field("name", "Name", value=name),
        Field("hp", "Max HP", "Core health, which is slow to come back", value=hp),
        Field("fhp", "Max FHP", "The Fluxical layer, which is lost first. 0 if none", required=False, value=fhp),
        Field("affinity", "Affinities", "One or more", types, most=len(types)),
        Field("stats", "Other stats", examples, required=False, value=stats, is_long=True),
    ]
