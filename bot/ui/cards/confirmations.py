"""What a GM is asked, in private, before an action that may do more or less than they expect."""

from dataclasses import replace

from bot import limits
from bot.actions.clock import PassTime, travel_of
from bot.actions.revisions import Corrected, Undone
from bot.campaign.document import AskedImport, AskedJourney, AskedRest
from bot.rules.play import Step
from bot.rules.survival import journeys
from bot.service.journal.results import Preview
from bot.service.views.view import View
from bot.ui.kit import people, text
from bot.ui.kit.controls import Button, ButtonAction, Route, Style
from bot.ui.kit.message import Reply, private
from bot.ui.kit.text import escape
from bot.ui.steps import narrate, summary
from bot.ui.steps.revisions import what_is_corrected

_DANGERS_OFFERED = 3


def confirm_revision(view: View, preview: Preview) -> Reply:
    """What a GM sees before an undo or a correction changes later results."""
    revision, *differences = preview.steps
    lines = []
    if preview.is_afresh:
        lines.append("Play has moved on, so here it is afresh.")
    if preview.is_a_double_tap:
        lines.append("That came straight after your last press, so it may have been a double tap.")
    lines += [
        _question(revision),
        f"-# {summary(preview.revised_steps)}",
        *(people.mentioned(view, line) for line in narrate(differences)),
        "-# Nothing changes until you confirm.",
    ]
    return private(*lines, rows=[_confirm_or_cancel(Route(ButtonAction.CONFIRM, view.id, (preview.id,)), "primary")])


def _question(revision: Step) -> str:
    if isinstance(revision, Corrected):
        return text.dotted(f"🔎 **Correct entry {revision.seq}?**", what_is_corrected(revision))
    verb = "Undo" if isinstance(revision, Undone) else "Bring back"
    return f"🔎 **{verb} entry {getattr(revision, 'seq', '')}?**"


def import_anyway(view: View, asked: AskedImport) -> Reply:
    """What a GM sees before an import removes anything."""
    losses = asked.losses
    lists = {
        "Characters": losses.characters,
        "Enemies": losses.enemies,
        **{f"{escape(owner)}’s skills": names for owner, names in losses.skills.items()},
        **{f"{escape(owner)}’s items": names for owner, names in losses.items.items()},
        "Remembered enemies": losses.remembered_enemies,
        "Remembered conditions": losses.remembered_conditions,
    }
    return private(
        "🔎 **Import this file?** These are not in it, and would go:",
        *(f"**{what}**: {text.names(names)}" for what, names in lists.items() if names),
        f"Every sheet becomes as the file has it, at {asked.file.party.scene.clock}.",
        "-# Nothing changes until you confirm.",
        rows=[_confirm_or_cancel(Route(ButtonAction.CONFIRM_IMPORT, view.id, (asked.id,)), "danger")],
    )


def rest_anyway(view: View, asked: AskedRest) -> Reply:
    """What a GM sees before a rest that would heal nobody."""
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


def how_to_spend_the_nights(view: View, asked: AskedJourney) -> Reply:
    """What a GM is asked before time passes in which a rest would help someone."""
    party = view.party
    travel = travel_of(asked)
    up_to = "up to " if isinstance(travel, PassTime) and travel.times else ""
    sleepless = [each.name for each in party.characters if each.present and each.without_sleep]
    dangers = range(1, min(_DANGERS_OFFERED, party.rules.rest.max_danger) + 1)
    risks = [
        f"danger {danger}: {text.percent(journeys.risk_of_a_night(party, danger), places=0)}" for danger in dangers
    ]
    lines = [
        f"🏕️ **That covers {up_to}{text.count(asked.nights, 'night')}. Does the party camp?**",
        "Camps heal, and safe ones also clear fatigue and treat wounds.",
        f"The first {limits.NIGHTS} would be camps, and no more." if asked.nights > limits.NIGHTS else "",
        f"👁️ Marked as sleepless, and so sitting them out: {text.names(sleepless)}" if sleepless else "",
        text.small(f"Chance of a complication in a night, at {', '.join(risks)}") if risks else "",
        "-# No time has passed yet.",
    ]

    def route(*danger: int) -> Route:
        return Route(ButtonAction.SPEND_THE_NIGHTS, view.id, (asked.id, *danger))

    choices = [
        Button("Safe camps", route(0), style="primary"),
        *(Button(f"Danger {danger}", route(danger)) for danger in dangers),
        Button("No rest", route()),
    ]
    return private(text.stacked(lines), rows=[choices])


def _confirm_or_cancel(confirm: Route, style: Style) -> list[Button]:
    return [Button("Confirm", confirm, style=style), Button("Cancel", replace(confirm, action=ButtonAction.CANCEL))]
