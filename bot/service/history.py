"""Reading the journal back: pages of the log, a recap, and health over time."""

from collections import deque
from collections.abc import AsyncIterator
from dataclasses import dataclass, field

from bot.rules.rest import Rested
from bot.rules.state import Character, Party
from bot.service import secrets
from bot.service.entries import Entry
from bot.service.loading import LoadedParty
from bot.store.journal import END, Filter

PAGE = 6
_RECAPPED = 300


@dataclass(frozen=True, slots=True)
class Page:
    entries: list[Entry]
    """From the cursor outwards."""
    towards_older: bool
    more_ahead: bool
    more_behind: bool
    character: Character | None


@dataclass(frozen=True, slots=True)
class Recap:
    then: Party
    entries: list[Entry]
    """The latest of those that still count, oldest first."""
    total: int


@dataclass(slots=True)
class Trace:
    """One character's health after each action that changed it."""

    name: str
    points: list[tuple[int, int, int]] = field(default_factory=list)
    """The entry's number, HP and FHP."""
    collapses: list[int] = field(default_factory=list)
    wounds: list[int] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Chronicle:
    traces: list[Trace]
    rests: list[int]
    last_entry: int


async def page(loaded: LoadedParty, character: Character | None, *, before: int = END, after: int = 0) -> Page:
    only = _filter(loaded, character)
    found = await loaded.journal.read(only, before=before, after=after, limit=PAGE + 1, newest=not after)
    entries = [seen for entry in found[:PAGE] if (seen := _as_seen(loaded, entry))]
    return Page(entries, not after, len(found) > PAGE, bool(after) or before != END, character)


async def everything(loaded: LoadedParty, character: Character | None) -> AsyncIterator[Entry]:
    async for entry in loaded.journal.walk(_filter(loaded, character)):
        if seen := _as_seen(loaded, entry):
            yield seen


async def recap(loaded: LoadedParty) -> Recap:
    """What has happened since the asker last acted or caught up. This counts as catching up."""
    seat = loaded.campaign.seats[loaded.actor.member or 0]
    since, seat.seen = seat.seen, loaded.campaign.last_entry
    then, settled, total = loaded.party, set[int](), 0
    entries: deque[Entry] = deque(maxlen=_RECAPPED)
    async for entry in loaded.journal.walk(Filter(), after=since):
        if not (before := (entry.first or entry).before).ids <= settled:
            then = before.restored_in(then, but_for=settled)
            settled |= before.ids
        cancelled_out = entry.undone_by or entry.dropped or (entry.undone_steps and entry.undoes > since)
        if not cancelled_out and (seen := _as_seen(loaded, entry)):
            entries.append(seen)
            total += 1
    return Recap(secrets.public_party(then), list(entries), total)


async def chronicle(loaded: LoadedParty, character: Character | None) -> Chronicle:
    """An entry stores what it replaced, so each one gives the outcome of the one before it."""
    shown = [character] if character else loaded.party.characters
    traces = {each.id: Trace(each.name) for each in shown}
    pending: dict[int, tuple[int, Character | None]] = {}
    rests = []

    def close(after: Character) -> None:
        seq, before = pending.get(after.id, (0, None))
        trace = traces[after.id]
        trace.points.append((seq, after.hp, after.fhp))
        if before and ((before.hp and not after.hp) or (after.exhaustion and not before.exhaustion)):
            trace.collapses.append(seq)
        if before and len(after.wounds) > len(before.wounds):
            trace.wounds.append(seq)

    async for entry in loaded.journal.walk(Filter(standing=True), before=loaded.campaign.last_entry + 1):
        if entry.undoes:
            continue
        if any(isinstance(step, Rested) and step.ending != "paused" for step in entry.steps):
            rests.append(entry.seq)
        pending |= {id: (entry.seq, None) for id in entry.before.absent if id in traces}
        for earlier in entry.before.characters:
            if earlier.id in traces:
                close(earlier)
                pending[earlier.id] = (entry.seq, earlier)
    for each in shown:
        close(each)
    return Chronicle(list(traces.values()), rests, loaded.campaign.last_entry)


def _filter(loaded: LoadedParty, character: Character | None) -> Filter:
    return Filter(public=not loaded.actor.is_gm, about=character.id if character else None)


def _as_seen(loaded: LoadedParty, entry: Entry) -> Entry | None:
    return entry if loaded.actor.is_gm else secrets.public_entry(entry)
