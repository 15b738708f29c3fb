"""The one form by which a character joins, and by which their sheet is edited."""

import zlib
from collections.abc import Mapping
from dataclasses import replace

from bot.parsing import sheet_form
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character
from bot.rules.table import sheet_summaries
from bot.rules.terms import Flux
from bot.ui.kit import buttons, text
from bot.ui.kit.controls import Button, ButtonAction, Field, Form, Option, Route
from bot.ui.kit.message import Message, length

Draft = Mapping[str, str]
"""What a form holds, by the ids of its fields."""

FIELDS = {"name": "Name", "hp": "Max HP", "fhp": "Max FHP", "affinity": "Affinities", "stats": "Other stats"}
# Any sheet fits. Much more would run on into an embed, and be read back in part.
_LONGEST_WITH_A_DRAFT = 1800


def to_join(party: int, name: str, draft: Draft) -> Form:
    return Form(f"Join {name}", Route(ButtonAction.JOIN_FORM, party), _fields(draft))


def to_edit(party: int, character: Character, rules: Ruleset, draft: Draft) -> Form:
    sheet = {
        "name": character.name,
        "hp": str(character.max_hp),
        "fhp": str(character.max_fhp),
        "affinity": ", ".join(character.affinities),
        "stats": sheet_form.written(character, rules),
    }
    route = Route(ButtonAction.EDIT_FORM, party, (character.id, mark_of(character)))
    return Form(f"Edit {character.name}", route, _fields(draft or sheet))


def another_try(refusal: Message, draft: Draft, again: Button) -> Message:
    """A form can't answer a form, so a refusal gets a button that opens it again.

    The draft is kept nowhere but in this message, from which `draft_in` reads it back.
    """
    shown = {**draft, "affinity": draft["affinity"].title(), "stats": draft["stats"].strip().replace("\n", ", ")}
    lines = [text.small(f"{label}: {text.escape(shown[id])}") for id, label in FIELDS.items() if shown[id].strip()]
    words = "\n".join([refusal.text or "", *lines])
    return replace(refusal, text=words if length(words) <= _LONGEST_WITH_A_DRAFT else refusal.text, rows=[[again]])


def draft_in(words: str) -> Draft:
    lines = {label: value for label, _, value in (line.partition(": ") for line in words.split("\n"))}
    return {id: text.plain(lines[text.small(label)]) for id, label in FIELDS.items() if text.small(label) in lines}


def mark_of(character: Character) -> int:
    """A number that changes with the sheet, so that a form left open does not take back a later edit."""
    sheet = [pair for pair in sheet_summaries.summary(character).items() if pair[0] not in ("HP", "FHP", "THP")]
    return zlib.crc32(repr(sheet).encode())


def already_playing(party: int, character: Character, *, may_join: bool) -> Message:
    another = [Button("Add another character", Route(ButtonAction.JOIN_AGAIN, party))] if may_join else []
    words = f"🧭 You are in the party already, as {text.bold(character.name)}. Edit changes their sheet."
    return Message(words, [[buttons.edit(party, character.id), *another]], private=True)


def _fields(draft: Draft) -> list[Field]:
    def line(id: str, hint: str = "", *, required: bool = True) -> Field:
        return Field(id, FIELDS[id], hint, required=required, value=draft.get(id, ""), is_long=id == "stats")

    types = [Option(text.flux(each), each, selected=each in draft.get("affinity", "").lower()) for each in Flux]
    return [
        line("name"),
        line("hp", "Core health, which is slow to come back"),
        line("fhp", "The Fluxical layer, which is lost first. 0 if none", required=False),
        Field("affinity", FIELDS["affinity"], "One or more", types, most=len(types)),
        line("stats", "Such as Defense 2, Evade 4, CON +1, DEX +3. Give modifiers, not scores", required=False),
    ]
