"""The public messages of an action: its receipt, and a card for whatever it has opened. They are given no secret."""

from dataclasses import replace

from bot.actions.imports import Imported
from bot.actions.party import Founded, SettingsChanged
from bot.rules.combat.battle import RoundBegan
from bot.rules.play import Step
from bot.rules.state import Party
from bot.rules.table.orders import OrdersFollowed
from bot.rules.table.sheets import Joined
from bot.rules.table.waiting import Wait, waits
from bot.service.journal.entries import Entry
from bot.service.journal.results import open_ids
from bot.service.run.outcome import PublicOutcome
from bot.service.views.subjects import CollapseCard, RoundCard
from bot.ui import receipts
from bot.ui.cards import collapse, round
from bot.ui.kit.message import Message


def receipt(outcome: PublicOutcome) -> Message | None:
    if outcome.entry is None:
        return None
    drawn = replace(receipts.draw(outcome.view, outcome.entry), notifies=outcome.is_new_play)
    return with_hint(drawn, outcome.entry, outcome)


def cards(outcome: PublicOutcome) -> list[Message]:
    """A card for each thing that has opened, whether by play, an undo or an import."""
    view, entry, opened, messages = outcome.view, outcome.entry, outcome.opened, []
    chasing = outcome.is_new_play and view.settings.chases_players
    if opened.collapses:
        ids = (*opened.collapses, *opened.wounds)
        card = collapse.draw(view, CollapseCard(min(ids), max(ids)), entry)
        messages.append(replace(card, notifies=outcome.is_new_play))
    if entry and not entry.has(Imported):
        messages += [
            _calling_the_gms(collapse.draw(view, collapse.only_for(wait.patient), entry), outcome)
            for wait in _newly_for_the_gm(outcome)
            if wait.patient and not set(opened.collapses) & open_ids(wait.patient) and _absent_gms(outcome)
        ]
    if opened.round:
        card = round.draw(
            view, RoundCard(opened.round, entry.seq if entry and entry.has(RoundBegan) else 0), None, entry
        )
        messages.append(replace(card, notifies=outcome.is_new_play))
    elif chasing and any(wait.kind == "round" for wait in _newly_for_the_gm(outcome)) and _absent_gms(outcome):
        # The card comes down the channel with the ping, so that the GM's buttons are under it.
        messages.append(_calling_the_gms(round.posted_again(view, entry), outcome))
    return messages


def with_hint(receipt: Message, entry: Entry, outcome: PublicOutcome) -> Message:
    """Adds the command that comes next, on the way from the invite to the first hit."""
    hint = _hint(entry.steps[0], outcome)
    return replace(receipt, text=f"{receipt.text}\n{hint}") if hint else receipt


def _hint(step: Step, outcome: PublicOutcome) -> str:
    party, deadline = outcome.view.party, outcome.view.settings.deadline
    match step:
        case Founded():
            return f"<@{outcome.user}> is its GM. Next, each player presses Join, or uses `/character create`."
        case SettingsChanged() if deadline and any(each.field == "Deadline" for each in step.changes):
            return "-# The absent will give dice and care, and treat their wounds. `/character orders` changes that."
        case Joined(enemy=True) if step.sheet["Reserve"] != "none":
            return "-# They wait unseen until `/battle start` with their group, or `/enemy reveal`."
        case Joined(enemy=True):
            return "" if party.scene.battle else "-# Players learn of enemies at `/battle start`, or at the first hit."
        case Joined() if player := party.characters[-1].player:
            return _for_a_new_character(step, party, player)
    return ""


def _for_a_new_character(joined: Joined, party: Party, player: int) -> str:
    no_fhp = "They have no FHP. " if joined.sheet["Max FHP"] == "0" else ""
    in_battle = "`/help` has your next step. During a battle, only a GM edits a sheet."
    advice = in_battle if party.scene.battle else "`/character sheet` has Edit, and `/help` your next step."
    lines = [f"-# {no_fhp}{advice}"]
    if len(party.characters) == 1:
        lines.append("-# Next, the GM lands a first hit with `/damage`. `/status` shows the party.")
    elif sum(each.player == player for each in party.characters) == 2:
        lines.append("-# With several characters, `/character use` picks the one you act as.")
    return "\n".join(lines)


def _newly_for_the_gm(outcome: PublicOutcome) -> list[Wait]:
    """The waits that have just passed to the GM. The receipt of standing orders says so itself."""
    if outcome.entry and outcome.entry.has(OrdersFollowed):
        return []
    already = {wait.key for wait in waits(outcome.before) if wait.gm}
    return [wait for wait in waits(outcome.view.party) if wait.gm and wait.key not in already]


def _absent_gms(outcome: PublicOutcome) -> list[int]:
    return [user for user in outcome.view.to_ping((), gms=True) if user != outcome.user]


def _calling_the_gms(card: Message, outcome: PublicOutcome) -> Message:
    return replace(card, mentions=_absent_gms(outcome), notifies=True)
