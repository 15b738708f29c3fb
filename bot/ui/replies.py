"""The answer to an action: its receipt, a GM's private copy, and a card for whatever it has opened."""

from dataclasses import replace

from bot.actions.battle import StartBattle
from bot.actions.enemies import AddEnemies, RevealEnemies
from bot.actions.imports import ImportParty
from bot.actions.orders import FollowOrders
from bot.actions.party import Configure, FoundParty
from bot.actions.sheets import CreateCharacter
from bot.campaign.permissions import NeedsGm
from bot.errors import Refusal
from bot.rules import battle, rescue
from bot.rules.battle import RoundBegan
from bot.rules.checks import DiceRolled, RolledInSecret
from bot.rules.state import Character
from bot.service.journal.entries import Entry, undoable
from bot.service.journal.results import Preview
from bot.service.revise.restoring import Blocked
from bot.service.run.outcome import Outcome
from bot.service.views import secrets
from bot.service.views.subjects import CollapseCard, RoundCard
from bot.service.views.view import View
from bot.ui import people, receipts, text
from bot.ui.cards import collapse, pause, preview, round
from bot.ui.message import Message, Reply, private
from bot.ui.steps import narrate
from bot.ui.text import escape


def reply(outcome: Outcome) -> Reply:
    entry, view = outcome.entry, outcome.view
    if isinstance(outcome.question, Preview):
        return preview.question(view, outcome.question)
    if outcome.question:
        return pause.question(view, outcome.question)
    assert entry is not None
    public = secrets.public_entry(entry)
    if public is None or RolledInSecret() in public.steps:
        own = receipts.draw(view, entry)
        messages = [replace(_with_hint(own, outcome), private=True, rows=own.rows if outcome.by_gm else ())]
        saved = Message(f"☑️ That was saved, as entry {entry.seq} in `/log`.")
        fallback = receipts.draw(view, public) if public else saved
        messages += [fallback] if public else []
    else:
        fallback = _with_hint(receipts.draw(view, public), outcome)
        only_a_new_round = all(isinstance(step, RoundBegan) for step in public.steps)
        messages = _in_order(outcome, entry, [] if only_a_new_round else [fallback])
    messages += _new_cards(outcome, entry, public)
    if outcome.notice:
        messages.append(Message(f"📌 {outcome.notice}", private=True))
    return Reply(messages, fallback=fallback)


def loose_roll(step: DiceRolled, user: int) -> Reply:
    """A roll made outside any party, and so kept nowhere."""
    result = Message("\n".join(narrate([step])), private=step.secret)
    return Reply([result, Message(receipts.secret_roll_by(f"<@{user}>"))] if step.secret else [result])


def refusal(error: Refusal) -> Reply:
    words = "🚫 " + "\n".join(map(escape, str(error).splitlines()))
    if isinstance(error, NeedsGm):
        gms = " or ".join(f"<@{user}>" for user in error.gms[:3])
        nobody = "It has no GM just now: someone with Manage Server can appoint one, with `/party gm`."
        return private(f"{words} {f'Ask {gms}.' if gms else nobody}")
    if not (isinstance(error, Blocked) and error.in_the_way):
        return private(words)
    earlier = error.in_the_way[: -len(error.latest)]
    return private(
        f"{words} These later entries rest on it, and would have to be undone first:",
        *(f"`{entry.seq}` {receipts.headline(entry)}" for entry in error.latest),
        *(
            [f"And before those, {text.count(len(earlier), 'entry', 'entries')}: {text.ranges(earlier)}"]
            if earlier
            else []
        ),
    )


def _in_order(outcome: Outcome, entry: Entry, public: list[Message]) -> list[Message]:
    """Anyone can read a command's options from its first answer, so a secret among them is answered privately."""
    if not (outcome.by_gm and secrets.has_secrets(entry)):
        kept = Message("📥 Imported. The file stays private, since it holds enemies’ numbers.", private=True)
        if isinstance(outcome.action, RevealEnemies) or (
            isinstance(outcome.action, StartBattle) and outcome.action.groups
        ):
            return [Message("👹 They are out of reserve.", private=True), *public]
        return [kept, *public] if isinstance(outcome.action, ImportParty) and outcome.has_enemies else public
    hidden = tuple(step for step in entry.steps if step.for_players() is not step)
    words = receipts.told(entry) if entry.undone_steps else "\n".join(narrate(hidden))
    numbers = Message(f"{people.mentioned(outcome.view, words)}\n-# Players don’t see this.", private=True)
    typed_a_secret = not all(map(secrets.shows_its_roll, entry.steps))
    return [numbers, *public] if typed_a_secret else [*public, numbers]


def _with_hint(receipt: Message, outcome: Outcome) -> Message:
    hint = _hint(outcome)
    return replace(receipt, text=f"{receipt.text}\n{hint}") if hint else receipt


def _hint(outcome: Outcome) -> str:
    """From invite to first hit, each reply names the command that follows."""
    party = outcome.view.party
    match outcome.action:
        case FoundParty():
            return f"<@{outcome.user}> is its GM. Next, each player joins with `/character create`."
        case Configure(deadline=int(hours)) if hours:
            return "-# The absent will give dice and care, and treat their wounds. `/character orders` changes that."
        case AddEnemies(sheet={"group": str(group)}) if group:
            return "-# They wait unseen until `/battle start` with their group, or `/enemy reveal`."
        case AddEnemies() if not party.scene.battle:
            return "-# Players learn of enemies at `/battle start`, or at the first hit."
        case CreateCharacter() if len(party.characters) == 1:
            return "-# Next, the GM lands a first hit with `/damage`. `/status` shows the party."
        case CreateCharacter(sheet=sheet) if (
            sum(each.player == sheet.get("player", 0) for each in party.characters) == 2
        ):
            return "-# With several characters, `/character use` picks the one you act as."
    return ""


def _new_cards(outcome: Outcome, entry: Entry, public: Entry | None) -> list[Message]:
    """Cards follow what has opened and not the steps, so that an undo or an import brings them back too."""
    view, opened, messages = outcome.view, entry.opened, []
    party = view.party
    pinging = undoable(entry) and not getattr(outcome.action, "is_import", False)
    chasing = pinging and bool(view.settings.remind_after or view.settings.deadline)
    if opened.collapses:
        ids = (*opened.collapses, *opened.wounds)
        card = collapse.draw(view, CollapseCard(min(ids), max(ids)), public)
        fallen = [each for each in party.characters if collapse.collapse_id(each, opened.collapses.__contains__)]
        helpers = [helper for patient in fallen for helper in _who_can_help(view, patient)]
        messages.append(replace(card, pings=view.to_ping([*fallen, *helpers]) if pinging else ()))
    if opened.round:
        began_here = any(isinstance(step, RoundBegan) for step in entry.steps)
        card = round.draw(view, RoundCard(opened.round, entry.seq if began_here else 0), None, public)
        messages.append(replace(card, pings=view.to_ping(battle.unfinished(party)) if chasing else ()))
    elif party.scene.battle and chasing and _ends_the_wait(outcome):
        gms = [user for user in view.to_ping((), gms=True) if user != outcome.user]
        messages += [Message(f"🔔 Everyone has finished round {party.scene.battle.round}", pings=gms)] if gms else []
    return messages


def _ends_the_wait(outcome: Outcome) -> bool:
    """The receipt of standing orders says so itself."""
    finished = battle.unfinished(outcome.before) and not battle.unfinished(outcome.view.party)
    return bool(finished) and not isinstance(outcome.action, FollowOrders)


def _who_can_help(view: View, patient: Character) -> list[Character]:
    if patient.rescue:
        return rescue.helpers(view.party, patient)
    return [character for character in view.party.characters if character.acts]
