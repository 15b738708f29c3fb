"""The buttons of a paused rest, and the question before a rest that would heal nobody."""

from bot.campaign.document import AskedRest
from bot.service.views.subjects import Subject
from bot.service.views.view import View
from bot.ui.controls import Button, ButtonAction, Route
from bot.ui.message import Reply, private


def buttons(view: View, on: Subject | None) -> list[Button]:
    ids = (view.party.scene.rest.id,) if view.party.scene.rest else ()
    return [
        Button("Continue the rest", Route(ButtonAction.CONTINUE, view.id, ids, on), style="primary"),
        Button("Break camp", Route(ButtonAction.BREAK, view.id, ids, on)),
    ]


def question(view: View, asked: AskedRest) -> Reply:
    choices = [
        Button("Rest tomorrow night", Route(ButtonAction.REST_TOMORROW, view.id, (asked.id,)), style="primary"),
        Button("Rest now anyway", Route(ButtonAction.REST_NOW, view.id, (asked.id,))),
    ]
    rules = view.party.rules
    return private(
        "🏕️ **This rest would heal nobody**",
        f"Everyone who is hurt has had day {asked.clock.day}’s {rules.rest.healing_hours_a_day} healing hours. "
        f"The day turns at {rules.clock.day_turns_at:02}:00. Nothing has changed yet.",
        rows=[choices],
    )
