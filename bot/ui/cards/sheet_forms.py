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
    """The form for a new character in the party of this name."""
    return Form(f"Join {name}", Route(ButtonAction.JOIN_FORM, party), _fields(draft))


def to_edit(party: int, character: Character, rules: Ruleset, draft: Draft) -> Form:
    """The form for a character's sheet, filled in from the draft if there is one, and otherwise from the sheet."""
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
    """Adds to a form's refusal what was typed, and a button that opens the form again.

    A form can't answer a form. The draft is kept nowhere but in this message, from which `draft_in` reads it back.
    """
    shown = {**draft, "affinity": draft["affinity"].title(), "stats": draft["stats"].strip().replace("\n", ", ")}
    lines = [text.small(f"{label}: {text.escape(shown[id])}") for id, label in FIELDS.items() if shown[id].strip()]
    with_the_draft = "\n".join([refusal.text or "", *lines])
    words = with_the_draft if length(with_the_draft) <= _LONGEST_WITH_A_DRAFT else refusal.text
    return replace(refusal, text=words, rows=[[again]])


def draft_in(words: str) -> Draft:
    """Reads back the draft that `another_try` wrote into a message."""
    values_by_label = {}
    for line in words.split("\n"):
        label, _, value = line.partition(": ")
        values_by_label[label] = value
    draft = {}
    for id, label in FIELDS.items():
        if text.small(label) in values_by_label:
            draft[id] = text.plain(values_by_label[text.small(label)])
    return draft


def mark_of(character: Character) -> int:
    """A number that changes with the sheet, so that a form left open does not take back a later edit."""
    summary = sheet_summaries.summary(character)
    without_pools = [(field, value) for field, value in summary.items() if field not in ("HP", "FHP", "THP")]
    return zlib.crc32(repr(without_pools).encode())


def already_playing(party: int, character: Character, *, may_join: bool) -> Message:
    """The answer to Join from someone who has a character."""
    row = [buttons.edit(party, character.id)]
    if may_join:
        row.append(Button("Add another character", Route(ButtonAction.JOIN_AGAIN, party)))
    words = f"🧭 You are in the party already, as {text.bold(character.name)}. Edit changes their sheet."
    return Message(words, [row], private=True)


def _fields(draft: Draft) -> list[Field]:
    def line(id: str, hint: str = "", *, required: bool = True) -> Field:
        return Field(id, FIELDS[id], hint, required=required, value=draft.get(id, ""), is_long=id == "stats")

    affinities = draft.get("affinity", "").lower()
    types = [Option(text.flux(flux), flux, selected=flux in affinities) for flux in Flux]
    return [
        line("name"),
        line("hp", "Core health, which is slow to come back"),
        line("fhp", "The Fluxical layer, which is lost first. 0 if none", required=False),
        Field("affinity", FIELDS["affinity"], "One or more", types, most=len(types)),
        line("stats", "Such as Defense 2, Evade 4, CON +1, DEX +3. Give modifiers, not scores", required=False),
    ]
