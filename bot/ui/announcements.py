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
    """The public receipt, or None if players may know nothing of the entry."""
    if outcome.entry is None:
        return None
    drawn = replace(receipts.draw(outcome.view, outcome.entry), notifies=outcome.is_new_play)
    return with_hint(drawn, outcome.entry, outcome)


def cards(outcome: PublicOutcome) -> list[Message]:
    """A card for each thing that has opened or passed to the GM, whether by play, an undo or an import."""
    messages = []
    if outcome.opened.collapses:
        messages.append(_new_collapse_card(outcome))
    messages += _collapses_left_to_the_gm(outcome)
    if outcome.opened.round:
        messages.append(_new_round_card(outcome))
    elif _leaves_the_round_to_the_gm(outcome):
        # The card comes down the channel with the ping, so that the GM's buttons are under it.
        messages.append(_calling_the_gms(round.posted_again(outcome.view, outcome.entry), outcome))
    return messages


def with_hint(receipt: Message, entry: Entry, outcome: PublicOutcome) -> Message:
    """Adds the command that comes next, on the way from the invite to the first hit."""
    hint = _hint(entry.steps[0], outcome)
    return replace(receipt, text=f"{receipt.text}\n{hint}") if hint else receipt


def _hint(step: Step, outcome: PublicOutcome) -> str:
    party = outcome.view.party
    has_a_deadline = bool(outcome.view.settings.deadline)
    match step:
        case Founded():
            return f"<@{outcome.user}> is its GM. Next, each player presses Join, or uses `/character create`."
        case SettingsChanged() if has_a_deadline and any(change.field == "Deadline" for change in step.changes):
            return "-# The absent will give dice and care, and treat their wounds. `/character orders` changes that."
        case Joined(enemy=True):
            return _hint_for_a_new_enemy(step, party)
        case Joined():
            return _hint_for_a_new_character(step, party)
    return ""


def _hint_for_a_new_enemy(joined: Joined, party: Party) -> str:
    lines = []
    if joined.sheet["Attack"] == "none":
        lines.append("-# With no attack or skill, they do nothing in the enemies’ turn. `/enemy edit` gives an attack.")
    if joined.sheet["Reserve"] != "none":
        lines.append("-# They wait unseen until `/battle start` with their group, or `/enemy reveal`.")
    elif not party.scene.battle:
        lines.append("-# Players learn of enemies at `/battle start`, or at the first hit.")
    return "\n".join(lines)


def _hint_for_a_new_character(joined: Joined, party: Party) -> str:
    player = party.characters[-1].player
    if not player:
        return ""
    no_fhp = "They have no FHP. " if joined.sheet["Max FHP"] == "0" else ""
    if party.scene.battle:
        advice = "`/help` has your next step. During a battle, only a GM edits a sheet."
    else:
        advice = "`/character sheet` has Edit, and `/help` your next step."
    lines = [f"-# {no_fhp}{advice}"]
    theirs = [character for character in party.characters if character.player == player]
    if len(party.characters) == 1:
        lines.append("-# Next, the GM lands a first hit with `/damage`. `/status` shows the party.")
    elif len(theirs) == 2:
        lines.append("-# With several characters, `/character use` picks the one you act as.")
    return "\n".join(lines)


def _new_collapse_card(outcome: PublicOutcome) -> Message:
    ids = (*outcome.opened.collapses, *outcome.opened.wounds)
    card = collapse.draw(outcome.view, CollapseCard(min(ids), max(ids)), outcome.entry)
    return replace(card, notifies=outcome.is_new_play)


def _new_round_card(outcome: PublicOutcome) -> Message:
    entry = outcome.entry
    begun_by = entry.seq if entry and entry.has(RoundBegan) else 0
    card = round.draw(outcome.view, RoundCard(outcome.opened.round, begun_by), None, entry)
    return replace(card, notifies=outcome.is_new_play)


def _collapses_left_to_the_gm(outcome: PublicOutcome) -> list[Message]:
    """A card that calls the GMs, for each earlier collapse with which no player can help any more."""
    if outcome.entry is None or outcome.entry.has(Imported):
        return []
    messages = []
    for wait in _newly_for_the_gm(outcome):
        if wait.patient is None:
            continue
        has_a_new_card = not open_ids(wait.patient).isdisjoint(outcome.opened.collapses)
        if not has_a_new_card and _absent_gms(outcome):
            card = collapse.draw(outcome.view, collapse.only_for(wait.patient), outcome.entry)
            messages.append(_calling_the_gms(card, outcome))
    return messages


def _leaves_the_round_to_the_gm(outcome: PublicOutcome) -> bool:
    """Whether the round has just passed to a GM who should be called."""
    if not (outcome.is_new_play and outcome.view.settings.chases_players):
        return False
    return any(wait.kind == "round" for wait in _newly_for_the_gm(outcome)) and bool(_absent_gms(outcome))


def _newly_for_the_gm(outcome: PublicOutcome) -> list[Wait]:
    """The waits that have just passed to the GM. The receipt of standing orders says so itself."""
    if outcome.entry and outcome.entry.has(OrdersFollowed):
        return []
    already = {wait.key for wait in waits(outcome.before) if wait.gm}
    return [wait for wait in waits(outcome.view.party) if wait.gm and wait.key not in already]


def _absent_gms(outcome: PublicOutcome) -> list[int]:
    """The GMs who can be pinged, other than whoever has just acted."""
    return [user for user in outcome.view.to_ping((), gms=True) if user != outcome.user]


def _calling_the_gms(card: Message, outcome: PublicOutcome) -> Message:
    return replace(card, mentions=_absent_gms(outcome), notifies=True)
