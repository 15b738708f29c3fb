"""Buttons that sit on more than one kind of message."""

from collections.abc import Sequence

from bot.rules.combat import battle
from bot.rules.health.checks import Checked, DiceRolled
from bot.service.journal.entries import Entry
from bot.service.views.subjects import Subject
from bot.service.views.view import View
from bot.ui.kit import text
from bot.ui.kit.controls import BUTTONS_IN_A_ROW, Button, ButtonAction, Route


def undo(view: View, seq: int, on: Subject, label: str = "Undo") -> Button:
    return Button(label, Route(ButtonAction.UNDO, view.id, (seq,), on))


def treat(view: View, on: Subject | None) -> Button:
    return Button("Treat a wound", Route(ButtonAction.TREAT, view.id, (), on), "🩹", "primary")


def apply_all(view: View, on: Subject | None) -> list[Button]:
    button = Button("Apply all", Route(ButtonAction.APPLY_ALL, view.id, (), on), style="primary")
    return [button] if view.party.pending else []


def apply_roll(view: View, roll: Entry, on: Subject | None, *, named: bool = False) -> Button:
    totals = [text.number(step.rolled.total) for step in roll.steps if isinstance(step, DiceRolled) and named]
    return Button(": ".join(["Apply as damage", *totals]), Route(ButtonAction.APPLY, view.id, (roll.seq,), on), "⚔️")


def next_round(view: View, on: Subject | None) -> Button:
    party = view.party
    route = Route(ButtonAction.NEXT_ROUND, view.id, (party.scene.battle.id,) if party.scene.battle else (), on)
    is_due = not (
        battle.unfinished(party) or party.is_victorious or any(not each.has_acted for each in party.standing_enemies)
    )
    return Button("Next round", route, style="primary" if is_due else "secondary")


def act_for_them(view: View, round_or_reminder_id: int, on: Subject | None) -> Button:
    return Button("Act for them", Route(ButtonAction.ACT_FOR_THEM, view.id, (round_or_reminder_id,), on))


def join(party: int) -> Button:
    return Button("Join", Route(ButtonAction.JOIN, party), style="success")


def edit(party: int, character: int) -> Button:
    return Button("Edit", Route(ButtonAction.EDIT, party, (character,)))


def my_sheet(view: View) -> Button:
    return Button("My sheet", Route(ButtonAction.SHEET, view.id))


def catch_up(view: View) -> Button:
    return Button("Catch up", Route(ButtonAction.CATCH_UP, view.id), style="primary")


def settle_pause(view: View, on: Subject | None) -> list[Button]:
    ids = (view.party.scene.rest.id,) if view.party.scene.rest else ()
    return [
        Button("Continue the rest", Route(ButtonAction.CONTINUE, view.id, ids, on), style="primary"),
        Button("Break camp", Route(ButtonAction.BREAK, view.id, ids, on)),
    ]


def wounds_for_fumbles(view: View, entry: Entry, on: Subject | None, *, named: bool = False) -> list[Button]:
    fumbled = [id for step in entry.steps if isinstance(step, Checked) and step.fumble for id in step.about]
    if not fumbled or entry.undone_by or entry.dropped or entry.answered_by:
        return []
    return [
        Button(
            "Inflict a wound" + (f": {character.name}" if named or len(entry.steps) > 1 else ""),
            Route(ButtonAction.FUMBLE, view.id, (entry.seq, character.id), on),
            style="danger",
        )
        for character in view.party.characters
        if character.id in fumbled and not character.dead and character.id not in entry.answered_for
    ]


def wounds_for_secret_fumbles(view: View, entries: Sequence[Entry]) -> list[Button]:
    """The offers of a wound for secret checks, which have no receipt that a GM can see."""
    secret = [entry for entry in entries if any(isinstance(step, Checked) and step.secret for step in entry.steps)]
    return [each for entry in secret for each in wounds_for_fumbles(view, entry, None, named=True)][-BUTTONS_IN_A_ROW:]
