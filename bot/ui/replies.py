"""The answer to an action: what only its sender sees, in order with the public messages."""

from dataclasses import replace

from bot.actions.battle import StartBattle
from bot.campaign.document import AskedImport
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


def reply(outcome: Outcome) -> Reply:
    entry, view = outcome.entry, outcome.view
    if isinstance(outcome.question, Preview):
        return confirmations.confirm_revision(view, outcome.question)
    if isinstance(outcome.question, AskedImport):
        return confirmations.import_anyway(view, outcome.question)
    if outcome.question:
        return confirmations.rest_anyway(view, outcome.question)
    assert entry is not None
    public, receipt = outcome.public.entry, announcements.receipt(outcome.public)
    shared = [receipt] if receipt and public and not all(isinstance(step, RoundBegan) for step in public.steps) else []
    if public is None or public.has(RolledInSecret):
        own = announcements.with_hint(receipts.draw(view, entry), entry, outcome.public)
        messages = [replace(own, private=True, rows=own.rows if outcome.by_gm else ()), *shared]
    else:
        messages = _with_private_copy(outcome, entry, shared)
    messages += announcements.cards(outcome.public)
    if (
        isinstance(outcome.action, StartBattle)
        and not outcome.party.standing_enemies
        and reserves.groups(outcome.party)
    ):
        messages.append(prompts.offer_reserves(view, outcome.party))
    if outcome.remarks:
        messages.append(Message("\n".join(f"⚠️ {commands.advice(each)}" for each in outcome.remarks), private=True))
    if outcome.notice:
        messages.append(Message(f"📌 {outcome.notice}", private=True))
    fallback = receipt or Message(f"☑️ That was saved, as entry {entry.seq} in `/log`.")
    return Reply(messages, fallback=fallback, options_are_secret=outcome.options_are_secret)


def loose_roll(step: DiceRolled, user: int) -> Reply:
    """The answer to a roll that is made outside any party, and so kept nowhere."""
    result = Message("\n".join(narrate([step])), private=step.secret)
    return Reply([result, Message(receipts.secret_roll_by(f"<@{user}>"))] if step.secret else [result])


def refusal(error: Refusal) -> Reply:
    words = "🚫 " + "\n".join(map(commands.advice, str(error).splitlines()))
    if isinstance(error, NotAMember) and error.may_join:
        return private(words, rows=[[buttons.join(error.may_join)]])
    if isinstance(error, AlreadyPlayed):
        return private(words, rows=[[buttons.edit(error.party, error.character)]])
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


def _with_private_copy(outcome: Outcome, entry: Entry, public: list[Message]) -> list[Message]:
    """Adds a GM's numbers. They come first if a secret was typed, since anyone can read a first answer's options."""
    if not (outcome.by_gm and secrets.has_secrets(entry)):
        return public
    hidden = tuple(step for step in entry.steps if step.for_players() is not step)
    words = receipts.told(entry) if entry.undone_steps else "\n".join(narrate(hidden))
    numbers = Message(f"{people.mentioned(outcome.view, words)}\n-# Players don’t see this.", private=True)
    typed_a_secret = outcome.options_are_secret or not all(map(secrets.shows_its_roll, entry.steps))
    return [numbers, *public] if typed_a_secret else [*public, numbers]
