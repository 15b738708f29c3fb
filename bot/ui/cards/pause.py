"""The buttons of a paused rest, and the question before a rest that would heal nobody."""

from bot.service.campaign import AskedRest, Card
from bot.service.view import View
from bot.ui.cards import shared
from bot.ui.controls import Button, Do, Route, Row
from bot.ui.message import Reply, private


def rows(view: View, card: Card) -> list[Row]:
    paused = view.party.scene.rest
    undo = [shared.undo(view, card.second)]
    return [buttons(view, card) + undo if paused and paused.id == card.first else undo]


def buttons(view: View, card: Card | None) -> list[Button]:
    ids = (view.party.scene.rest.id,) if view.party.scene.rest else ()
    return [
        Button("Continue the rest", Route(Do.CONTINUE, view.id, ids, card), style="primary"),
        Button("Break camp", Route(Do.BREAK, view.id, ids, card)),
    ]


def question(view: View, asked: AskedRest) -> Reply:
    choices = [
        Button("Rest tomorrow night", Route(Do.REST_TOMORROW, view.id, (asked.id,)), style="primary"),
        Button("Rest now anyway", Route(Do.REST_NOW, view.id, (asked.id,))),
    ]
    rules = view.party.rules
    return private(
        "🏕️ **This rest would heal nobody**",
        f"Everyone who is hurt has had day {asked.clock.day}’s {rules.rest.healing_hours_a_day} healing hours. "
        f"The day turns at {rules.clock.day_turns_at:02}:00. Nothing has changed yet.",
        rows=[choices],
    )
