"""Buttons that sit on more than one kind of message."""

from collections.abc import Sequence
from dataclasses import replace

from bot.rules.checks import Checked
from bot.service.journal import Entry
from bot.service.view import View
from bot.ui.controls import BUTTONS_IN_A_ROW, Button, Do, Route


def undo(view: View, seq: int) -> Button:
    return Button("Undo", Route(Do.UNDO, view.id, (seq,)))


def treat(view: View) -> Button:
    return Button("Treat a wound", Route(Do.TREAT, view.id), "🩹", "primary")


def wounds_for_fumbles(view: View, entry: Entry) -> list[Button]:
    names = [step.name for step in entry.steps if isinstance(step, Checked) and step.fumble and not entry.undone_by]
    return [
        Button("Inflict a wound", Route(Do.FUMBLE, view.id, (entry.seq, character.id)), style="danger")
        for character in view.party.characters
        if character.name in names
    ]


def wounds_for_secret_fumbles(view: View, entries: Sequence[Entry]) -> list[Button]:
    """A player's secret check has no receipt that a GM can see, so the offer goes where the GM learns of it."""
    return [
        replace(button, label=f"{button.label}: {entry.steps[0].name}")
        for entry in entries
        if isinstance(entry.steps[0], Checked) and entry.steps[0].secret
        for button in wounds_for_fumbles(view, entry)
    ][-BUTTONS_IN_A_ROW:]
