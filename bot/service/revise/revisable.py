"""Which entry an undo or a correction is for, and whether its asker may revise that."""

from collections.abc import Collection

from bot.actions.revisions import Correct, Correctable, Redo, Revision, Undo, Undone
from bot.actions.sheets import CreateCharacter, EditCharacter
from bot.campaign.permissions import Who
from bot.errors import Refusal, Stale, slash
from bot.parsing import targets
from bot.rules.combat.attacks import AttackedAgain
from bot.rules.play import Play
from bot.service.journal import blows
from bot.service.journal.entries import Entry
from bot.service.load.loading import LoadedParty
from bot.service.load.lookup import Lookup
from bot.store.journal import Filter

_SEARCHED = 200
_SEARCHED_PAST_ERASURES = 5
_REMOVALS_SEARCHED = 20


async def undo_of(loaded: LoadedParty, seq: int | None) -> Undo:
    """The Undo of an entry, or with no number of the latest that stands."""
    if loaded.actor.member not in loaded.stored.users:
        loaded.actor.require(Who.MEMBER)
    if seq is not None:
        return Undo(entry=seq)
    for entry in await loaded.journal.read(Filter(standing=True), limit=_SEARCHED_PAST_ERASURES):
        # The bot edits a sheet only for /me forget, which has no receipt, and so is never the action that was meant.
        is_an_erasure = not entry.by and isinstance(entry.action, EditCharacter)
        if not is_an_erasure:
            return Undo(entry=entry.seq)
    raise Refusal("There is nothing to undo.")


async def to_correct(
    loaded: LoadedParty, seq: int | None, by: Collection[int] = (), *, only_targets: bool = False
) -> int:
    """The entry that `/correct` is for: by default the latest with an amount, or with a blow `by` those attackers.

    A blow that landed in the named entry, but was rolled earlier, is corrected where it was rolled.
    """
    if seq is None:
        return await (_latest_by(loaded, by) if by else _latest_with_an_amount(loaded, or_a_target=only_targets))
    entry = await entry_behind(loaded, seq)
    was_rolled_there = _all_attacked_in(entry, by) if by else is_correctable(entry)
    landed = _attacks_landed(entry, by)
    if was_rolled_there or not landed:
        return seq

    candidates = await recent(loaded, correctable=True)
    rolled_in = [candidate.seq for candidate in candidates if landed.intersection(candidate.opened.attacks)]
    if len(rolled_in) > 1:
        numbers = ", ".join(map(str, sorted(rolled_in)))
        whose = ", ".join(dict.fromkeys(blow.attacker.name for each in blows.landed_in(entry) for blow in each.blows))
        way_on = "Give one of them as the entry." if by else f"Say whose blow with by ({whose}), or give the entry."
        raise Refusal(f"What landed in entry {seq} was rolled in entries {numbers}. {way_on}")
    return rolled_in[0] if rolled_in else seq


def _all_attacked_in(entry: Entry, attackers: Collection[int]) -> bool:
    return set(attackers).issubset(blows.attackers(entry))


def _attacks_landed(entry: Entry, by: Collection[int]) -> set[int]:
    """The ids of the pending attacks that landed in an entry. With `by`, only those with a blow by one of them."""
    attacks = blows.landed_in(entry)
    if not by:
        return {attack.id for attack in attacks}
    return {attack.id for attack in attacks if any(blow.attacker.id in by for blow in attack.blows)}


async def _latest_by(loaded: LoadedParty, attackers: Collection[int]) -> int:
    for entry in await recent(loaded, correctable=True):
        if _all_attacked_in(entry, attackers):
            return entry.seq
    raise Refusal(f"They made no recent attack. Give the entry to correct: {slash('log')} shows the numbers.")


async def _latest_with_an_amount(loaded: LoadedParty, *, or_a_target: bool) -> int:
    """The latest entry that changed a pool, or had damage or healing in it. It refuses if that can't be corrected.

    With `or_a_target`, a use that has only targets to correct will do as well.
    """
    entries = [entry for entry in await recent(loaded, correctable=False) if not entry.undoes]
    fitting = (each for each in entries if blows.has_an_amount(each) or (or_a_target and is_correctable(each)))
    latest = next(fitting, None) or next(filter(is_correctable, entries), None)
    if latest is None:
        raise Refusal(f"There is no recent hit, attack or healing to correct. {slash('log')} shows what has happened.")
    if is_correctable(latest) or blows.landed_in(latest):
        return await to_correct(loaded, latest.seq)
    what = latest.action.noun if latest.action and latest.action.noun else "an edit"
    raise Refusal(
        f"The latest change to a pool is entry {latest.seq} ({what}), which can’t be corrected. "
        f"{slash(f'undo entry:{latest.seq}')} takes it back. For an earlier hit, give its entry."
    )


async def lookup_since(find: Lookup, seq: int) -> Lookup:
    """A lookup that also finds those who have left since an entry, by the last names that they had."""
    play = Play(find.party, roll=lambda _: 1)
    removals = find.loaded.journal.walk(Filter(standing=True, removals=True), after=seq, limit=_REMOVALS_SEARCHED)
    async for entry in removals:
        for removed in (*entry.before.characters, *entry.before.enemies):
            is_back = play.party.creature(removed.id)
            has_a_namesake = targets.exact(removed.name, play.party.creatures)
            if not (is_back or has_a_namesake):
                play.put(removed)
    return find.within(play.party)


async def recent(loaded: LoadedParty, *, correctable: bool) -> list[Entry]:
    """The latest entries that stand, newest first. With `correctable`, only those that can be corrected."""
    entries = await loaded.journal.latest(Filter(standing=True), most=_SEARCHED)
    if correctable:
        return [entry for entry in entries if is_correctable(entry)]
    return entries


def is_correctable(entry: Entry) -> bool:
    return isinstance(entry.action, Correctable) and entry.action.can_be_corrected(entry.steps)


async def entry_at(loaded: LoadedParty, seq: int) -> Entry:
    """The entry with this number. It refuses if there is none."""
    entry = await loaded.journal.entry(seq)
    if entry is None:
        raise Refusal(f"There is no entry {seq}. {slash('log')} shows the numbers.")
    return entry


async def entry_behind(loaded: LoadedParty, seq: int) -> Entry:
    """The entry with this number or, if that is a correction, the entry that it corrects."""
    entry = await entry_at(loaded, seq)
    if isinstance(entry.action, Correct):
        return await entry_at(loaded, entry.action.entry)
    return entry


async def permitted_entry(loaded: LoadedParty, action: Revision) -> Entry:
    """The entry that a revision names, if the asker may revise it."""
    entry = await entry_at(loaded, action.entry)
    if isinstance(action, Redo):
        await _permit_redo(loaded, entry)
        return entry
    if isinstance(action, Correct):
        _require_open_to_correction(entry)
    else:
        _require_open_to_undo(entry)
    if not loaded.actor.is_gm:
        await _permit_own_slip(loaded, entry)
    return entry


def _require_open_to_correction(entry: Entry) -> None:
    if entry.undone_by:
        raise Stale(f"Entry {entry.seq} is undone. Press Redo on entry {entry.undone_by} first.")
    if not entry.is_undoable:
        raise Refusal(f"Entry {entry.seq} is no hit, fall, attack or healing, so it can’t be corrected.")


def _require_open_to_undo(entry: Entry) -> None:
    if entry.undone_by:
        raise Stale(f"That was already undone, by entry {entry.undone_by}.")
    if not entry.is_undoable:
        way_back = " Press Redo on its receipt." if entry.has(Undone) else ""
        raise Refusal(f"Entry {entry.seq} can’t be undone: undo covers play, not rolls, settings or undos.{way_back}")


async def _has_play_after(loaded: LoadedParty, seq: int) -> bool:
    return bool(await loaded.journal.read(Filter(standing=True), after=seq))


async def _permit_redo(loaded: LoadedParty, undo: Entry) -> None:
    if undo.by != loaded.actor.member or await _has_play_after(loaded, undo.undoes):
        loaded.actor.require_gm("redo that, unless the undo was yours and nothing has been played since")
    if undo.undone_by or not undo.has(Undone):
        raise Stale("That undo has been taken back already.")


async def _permit_own_slip(loaded: LoadedParty, entry: Entry) -> None:
    """Refuses a player's undo, unless it is of the latest action, their own, with no dice or enemies in it."""
    if entry.by != loaded.actor.member or await _has_play_after(loaded, entry.seq):
        raise Refusal("You can undo only the party’s latest action, and only if it is yours. Ask a GM.")
    if entry.rolled_dice:
        raise Refusal("Dice were rolled for that, so only a GM can undo it. Ask one.")
    # A sheet touches an enemy only by taking its hidden name, which a refusal would give away.
    if isinstance(entry.action, CreateCharacter | EditCharacter):
        return
    touched_an_enemy = entry.before.enemies or any(enemy.id in entry.before.edited for enemy in loaded.party.enemies)
    has_a_secret = any(step.for_players() is not step for step in entry.steps if not isinstance(step, AttackedAgain))
    if has_a_secret or touched_an_enemy or isinstance(entry.action, Correct):
        raise Refusal("That touched an enemy, so only a GM can undo it. Ask one.")
