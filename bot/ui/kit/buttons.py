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


def treat(view: View, on: Subject | None, *patient_id: int) -> Button:
    return Button("Treat a wound", Route(ButtonAction.TREAT, view.id, patient_id, on), "🩹", "primary")


def apply_all(view: View, on: Subject | None) -> list[Button]:
    """The button that applies every pending attack, or no button if none is pending."""
    button = Button("Apply all", Route(ButtonAction.APPLY_ALL, view.id, (), on), style="primary")
    return [button] if view.party.pending else []


def apply_roll(view: View, roll: Entry, on: Subject | None, *, named: bool = False) -> Button:
    """The button that turns a roll into damage. With `named`, its label says what was rolled."""
    label = "Apply as damage"
    if named:
        totals = [text.number(step.rolled.total) for step in roll.steps if isinstance(step, DiceRolled)]
        label = ": ".join([label, *totals])
    return Button(label, Route(ButtonAction.APPLY, view.id, (roll.seq,), on), "⚔️")


def in_this_round(view: View, action: ButtonAction, on: Subject | None) -> Route:
    """The route of a button that acts on the open round, and so on no later one."""
    current = view.party.scene.battle
    return Route(action, view.id, (current.id,) if current else (), on)


def next_round(view: View, on: Subject | None) -> Button:
    """The button that starts the next round. It stands out once both sides have acted, unless the battle is won."""
    party = view.party
    is_due = not (party.an_enemy_has_yet_to_act or battle.unfinished(party) or party.is_victorious)
    route = in_this_round(view, ButtonAction.NEXT_ROUND, on)
    return Button("Next round", route, style="primary" if is_due else "secondary")


def end_battle(view: View, on: Subject | None) -> Button:
    return Button("End battle", in_this_round(view, ButtonAction.END_BATTLE, on), "🏁", "primary")


def act_for_them(view: View, round_or_reminder_id: int, on: Subject | None) -> Button:
    """The button with which a GM has standing orders followed for whoever is awaited."""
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
    """The two ways on from a rest that a complication has paused."""
    ids = (view.party.scene.rest.id,) if view.party.scene.rest else ()
    return [
        Button("Continue the rest", Route(ButtonAction.CONTINUE, view.id, ids, on), style="primary"),
        Button("Break camp", Route(ButtonAction.BREAK, view.id, ids, on)),
    ]


def wounds_for_fumbles(view: View, entry: Entry, on: Subject | None, *, named: bool = False) -> list[Button]:
    """An offer of a wound for each living character who fumbled in the entry, and has not had one for it."""
    fumblers = [id for step in entry.steps if isinstance(step, Checked) and step.fumble for id in step.about]
    if not fumblers or not entry.counts or entry.answered_by:
        return []
    needs_names = named or len(entry.steps) > 1
    offers = []
    for character in view.party.characters:
        if character.id in fumblers and not character.dead and character.id not in entry.answered_for:
            label = f"Inflict a wound: {character.name}" if needs_names else "Inflict a wound"
            route = Route(ButtonAction.FUMBLE, view.id, (entry.seq, character.id), on)
            offers.append(Button(label, route, style="danger"))
    return offers


def wounds_for_secret_fumbles(view: View, entries: Sequence[Entry]) -> list[Button]:
    """One row of offers of a wound for secret checks, which have no receipt that a GM can see."""
    offers = []
    for entry in entries:
        if any(isinstance(step, Checked) and step.secret for step in entry.steps):
            offers += wounds_for_fumbles(view, entry, None, named=True)
    return offers[-BUTTONS_IN_A_ROW:]
