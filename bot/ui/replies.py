"""The answer to an action: what only its sender sees, in order with the public messages."""

from collections.abc import Sequence
from dataclasses import replace

from bot.actions.battle import StartBattle
from bot.campaign.document import AskedImport, AskedJourney
from bot.campaign.permissions import AlreadyPlayed, NeedsGm, NotAMember
from bot.errors import Refusal
from bot.rules.combat import reserves
from bot.rules.combat.battle import RoundBegan
from bot.rules.health.checks import DiceRolled, RolledInSecret
from bot.service.journal.entries import Entry
from bot.service.journal.results import Preview
from bot.service.revise.restoring import Blocked
from bot.service.run.outcome import Outcome
from bot.service.views import secrets
from bot.ui import announcements, receipts
from bot.ui.cards import confirmations, prompts
from bot.ui.kit import buttons, commands, people, text
from bot.ui.kit.message import Message, Reply, private
from bot.ui.steps import narrate

_GMS_NAMED = 3


def reply(outcome: Outcome) -> Reply:
    """All that answers an action: a question for the GM, or else its receipts, its cards and any private notes."""
    if isinstance(outcome.question, Preview):
        return confirmations.confirm_revision(outcome.view, outcome.question)
    if isinstance(outcome.question, AskedImport):
        return confirmations.import_anyway(outcome.view, outcome.question)
    if isinstance(outcome.question, AskedJourney):
        return confirmations.how_to_spend_the_nights(outcome.view, outcome.question)
    if outcome.question:
        return confirmations.rest_anyway(outcome.view, outcome.question)

    entry = outcome.entry
    assert entry is not None
    public_receipt = announcements.receipt(outcome.public)
    messages = [
        *_receipts(outcome, entry, public_receipt),
        *announcements.cards(outcome.public),
        *_private_notes(outcome),
    ]
    fallback = public_receipt or Message(f"☑️ That was saved, as entry {entry.seq} in `/log`.")
    return Reply(messages, fallback=fallback, options_are_secret=outcome.options_are_secret)


def loose_roll(step: DiceRolled, user: int) -> Reply:
    """The answer to a roll that is made outside any party, and so kept nowhere."""
    messages = [Message("\n".join(narrate([step])), private=step.secret)]
    if step.secret:
        messages.append(Message(receipts.secret_roll_by(f"<@{user}>")))
    return Reply(messages)


def refusal(error: Refusal) -> Reply:
    """Says in private why nothing happened, with the way forward if there is one."""
    words = "🚫 " + "\n".join(map(commands.advice, str(error).splitlines()))
    if isinstance(error, NotAMember) and error.may_join:
        return private(words, rows=[[buttons.join(error.may_join)]])
    if isinstance(error, AlreadyPlayed):
        return private(words, rows=[[buttons.edit(error.party, error.character)]])
    if isinstance(error, NeedsGm):
        return private(f"{words} {_whom_to_ask(error.gms)}")
    if isinstance(error, Blocked) and error.in_the_way:
        heading = f"{words} These later entries rest on it, and would have to be undone first:"
        return private(heading, *_entries_in_the_way(error))
    return private(words)


def _whom_to_ask(gms: Sequence[int]) -> str:
    if not gms:
        return "It has no GM just now: someone with Manage Server can appoint one, with `/party gm`."
    mentions = " or ".join(f"<@{user}>" for user in gms[:_GMS_NAMED])
    return f"Ask {mentions}."


def _entries_in_the_way(error: Blocked) -> list[str]:
    """The headlines of the latest few, and the numbers of the rest."""
    lines = [f"`{entry.seq}` {receipts.headline(entry)}" for entry in error.latest]
    earlier = error.in_the_way[: len(error.in_the_way) - len(error.latest)]
    if earlier:
        lines.append(f"And before those, {text.count(len(earlier), 'entry', 'entries')}: {text.ranges(earlier)}")
    return lines


def _receipts(outcome: Outcome, entry: Entry, public_receipt: Message | None) -> list[Message]:
    """The channel's receipt, and the sender's own where the channel's leaves something out."""
    public_entry = outcome.public.entry
    if public_entry is None:
        return [_private_receipt(outcome, entry)]
    # A round's card says that it has begun, so that alone needs no receipt.
    only_begins_a_round = all(isinstance(step, RoundBegan) for step in public_entry.steps)
    public = [public_receipt] if public_receipt and not only_begins_a_round else []
    if public_entry.has(RolledInSecret):
        return [_private_receipt(outcome, entry), *public]
    return _with_private_copy(outcome, entry, public)


def _private_receipt(outcome: Outcome, entry: Entry) -> Message:
    """The whole receipt, for its sender alone. Only a GM gets its buttons."""
    receipt = announcements.with_hint(receipts.draw(outcome.view, entry), entry, outcome.public)
    return replace(receipt, private=True, rows=receipt.rows if outcome.by_gm else ())


def _with_private_copy(outcome: Outcome, entry: Entry, public: list[Message]) -> list[Message]:
    """Adds, for a GM, the numbers that the public receipt hides.

    They come first if a secret was typed, since anyone can read the options of a command whose first answer is public.
    """
    if not (outcome.by_gm and secrets.has_secrets(entry)):
        return public
    hidden = tuple(step for step in entry.steps if step.for_players() is not step)
    words = receipts.told(entry) if entry.undone_steps else "\n".join(narrate(hidden))
    numbers = Message(f"{people.mentioned(outcome.view, words)}\n-# Players don’t see this.", private=True)
    typed_a_secret = outcome.options_are_secret or not all(map(secrets.shows_its_roll, entry.steps))
    return [numbers, *public] if typed_a_secret else [*public, numbers]


def _private_notes(outcome: Outcome) -> list[Message]:
    """What follows for the sender alone: enemies to bring in, how their words were read, and any trouble."""
    party = outcome.party
    notes = []
    if isinstance(outcome.action, StartBattle) and not party.standing_enemies and reserves.groups(party):
        notes.append(prompts.offer_reserves(outcome.view, party))
    if outcome.remarks:
        remarks = "\n".join(f"⚠️ {commands.advice(remark)}" for remark in outcome.remarks)
        notes.append(Message(remarks, private=True))
    if outcome.notice:
        notes.append(Message(f"📌 {outcome.notice}", private=True))
    return notes
