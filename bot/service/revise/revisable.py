"""Which entry an undo or a correction is for, and whether its asker may revise that."""

from collections.abc import Collection

from bot.actions.revisions import Correct, Correctable, Redo, Revision, Undo, Undone
from bot.actions.sheets import CreateCharacter, EditCharacter
from bot.campaign.permissions import Who
from bot.errors import Refusal, Stale, slash
from bot.parsing import targets
from bot.rules.play import Play
from bot.service.journal import blows
from bot.service.journal.entries import Entry
from bot.service.load.loading import LoadedParty
from bot.service.load.lookup import Lookup
from bot.service.views import secrets
from bot.store.journal import Filter

_SEARCHED = 200
_BEHIND_AN_ERASURE = 5


async def undo_of(loaded: LoadedParty, seq: int | None, *, by_button: bool = False) -> Undo:
    """The Undo of an entry, or with no number of the latest that stands."""
    if loaded.actor.member not in loaded.stored.users:
        loaded.actor.require(Who.MEMBER)
    if seq is not None:
        return Undo(entry=seq, by_button=by_button)
    standing = await loaded.journal.read(Filter(standing=True), limit=_BEHIND_AN_ERASURE)
    # The bot edits a sheet only for /me forget, which has no receipt, and so is never the action that was meant.
    if not (latest := [each for each in standing if each.by or not isinstance(each.action, EditCharacter)]):
        raise Refusal("There is nothing to undo.")
    return Undo(entry=latest[0].seq)


async def to_correct(loaded: LoadedParty, seq: int | None, by: Collection[int] = ()) -> int:
    """The entry that `/correct` is for: by default the latest, or the latest with a blow `by` those attackers.

    A blow that landed in the named entry, but was rolled earlier, is corrected where it was rolled.
    """
    if seq is None:
        return await _latest_to_correct(loaded, by)
    entry = await entry_at(loaded, seq)
    if isinstance(entry.action, Correct):
        entry = await entry_at(loaded, entry.action.entry)
    is_its_own = set(by) <= set(blows.attackers(entry)) if by else is_correctable(entry)
    landed = [
        attack.id for attack in blows.landed_in(entry) if not by or any(blow.attacker.id in by for blow in attack.blows)
    ]
    if is_its_own or not landed:
        return seq
    rolling = [each.seq for each in await recent(loaded, correctable=True) if set(each.opened.attacks) & set(landed)]
    if len(rolling) > 1:
        numbers = ", ".join(map(str, sorted(rolling)))
        way_on = "Give one of them as the entry." if by else "Say whose blow to correct, with by."
        raise Refusal(f"What landed in entry {seq} was rolled in entries {numbers}. {way_on}")
    return rolling[0] if rolling else seq


async def _latest_to_correct(loaded: LoadedParty, by: Collection[int]) -> int:
    entries = await recent(loaded, correctable=True)
    if not entries:
        raise Refusal(f"There is no recent hit, attack or healing to correct. {slash('log')} shows what has happened.")
    return next((each for each in entries if set(by) <= set(blows.attackers(each))), entries[0]).seq


async def lookup_since(find: Lookup, seq: int) -> Lookup:
    """Finds creatures by their present names, and those who have left since an entry by their last."""
    play = Play(find.party, roll=lambda _: 1)
    async for entry in find.loaded.journal.walk(Filter(standing=True, removals=True), after=seq, limit=20):
        for gone in (*entry.before.characters, *entry.before.enemies):
            if not (play.party.creature(gone.id) or targets.exact(gone.name, play.party.creatures)):
                play.put(gone)
    return find.within(play.party)


async def recent(loaded: LoadedParty, *, correctable: bool) -> list[Entry]:
    """The entries that stand, newest first."""
    entries = await loaded.journal.latest(Filter(standing=True), most=_SEARCHED)
    return [entry for entry in entries if not correctable or is_correctable(entry)]


def is_correctable(entry: Entry) -> bool:
    return isinstance(entry.action, Correctable) and entry.action.can_be_corrected(entry.steps)


async def entry_at(loaded: LoadedParty, seq: int) -> Entry:
    if (entry := await loaded.journal.entry(seq)) is None:
        raise Refusal(f"There is no entry {seq}. {slash('log')} shows the numbers.")
    return entry


async def permitted_entry(loaded: LoadedParty, action: Revision) -> Entry:
    """The entry that a revision names, if the asker may revise it."""
    entry = await entry_at(loaded, action.entry)
    if isinstance(action, Redo):
        await _permit_redo(loaded, entry)
    elif entry.undone_by and isinstance(action, Correct):
        raise Stale(f"Entry {entry.seq} is undone. Press Redo on entry {entry.undone_by} first.")
    elif entry.undone_by:
        raise Stale(f"That was already undone, by entry {entry.undone_by}.")
    elif not entry.is_undoable and isinstance(action, Correct):
        raise Refusal(f"Entry {entry.seq} is no hit, attack or healing, so it can’t be corrected.")
    elif not entry.is_undoable:
        way_back = " Press Redo on its receipt." if entry.has(Undone) else ""
        raise Refusal(f"Entry {entry.seq} can’t be undone: undo covers play, not rolls, settings or undos.{way_back}")
    elif not loaded.actor.is_gm:
        await _permit_own_slip(loaded, entry)
    return entry


async def _permit_redo(loaded: LoadedParty, undo: Entry) -> None:
    if undo.by != loaded.actor.member or await loaded.journal.read(Filter(standing=True), after=undo.undoes):
        loaded.actor.require_gm("redo that, unless the undo was yours and nothing has been played since")
    if undo.undone_by or not undo.has(Undone):
        raise Stale("That undo has been taken back already.")


async def _permit_own_slip(loaded: LoadedParty, entry: Entry) -> None:
    if entry.by != loaded.actor.member or await loaded.journal.read(Filter(standing=True), after=entry.seq):
        raise Refusal("You can undo only the party’s latest action, and only if it is yours. Ask a GM.")
    if entry.rolled_dice:
        raise Refusal("Dice were rolled for that, so only a GM can undo it. Ask one.")
    # A sheet touches an enemy only by taking its hidden name, which a refusal would give away.
    if isinstance(entry.action, CreateCharacter | EditCharacter):
        return
    touched_an_enemy = entry.before.enemies or any(each.id in entry.before.edited for each in loaded.party.enemies)
    if secrets.has_secrets(entry) or touched_an_enemy or isinstance(entry.action, Correct):
        raise Refusal("That touched an enemy, so only a GM can undo it. Ask one.")
