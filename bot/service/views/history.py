"""Reading the journal back: pages of the log, and health over time."""

from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field

from bot.errors import Refusal
from bot.parsing import targets
from bot.rules import sheets
from bot.rules.names import RESERVED, key
from bot.rules.nights import Rested
from bot.rules.play import is_secret
from bot.rules.sheets import Edited
from bot.rules.state import Character, Creature
from bot.service.journal.entries import Entry
from bot.service.load.loading import LoadedParty
from bot.service.load.lookup import Lookup
from bot.service.views import secrets
from bot.store.journal import END, Filter

PAGE = 6


@dataclass(frozen=True, slots=True)
class Page:
    entries: list[Entry]
    """Its entries, from the cursor outwards."""
    towards_older: bool
    more_ahead: bool
    more_behind: bool
    about: Creature | None


@dataclass(slots=True)
class Trace:
    """One character's health after each action that changed it."""

    name: str
    points: list[tuple[int, int, int]] = field(default_factory=list)
    """The entry's number, HP and FHP."""
    collapses: list[int] = field(default_factory=list)
    deaths: list[int] = field(default_factory=list)
    wounds: list[int] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Chronicle:
    """What a chart is drawn from."""

    traces: list[Trace]
    rests: list[int]
    last_entry: int


async def creature_named(loaded: LoadedParty, typed: str) -> Creature:
    """Whose log is meant: someone in play, or else someone who was."""
    find = Lookup(loaded)
    is_there = key(typed) in RESERVED or targets.exact(typed, [*loaded.party.characters, *find.visible_enemies])
    if not is_there and (gone := await _gone(loaded, lambda creature: key(creature.name) == key(typed))):
        return gone
    if len(found := find.creatures(typed, reserves=True)) != 1:
        raise Refusal("Name one character or enemy.")
    return found[0]


async def creature_with_id(loaded: LoadedParty, id: int) -> Creature | None:
    creature = id and (loaded.party.creature(id) or await _gone(loaded, lambda each: each.id == id))
    return creature if creature and (loaded.actor.is_gm or not is_secret(creature)) else None


async def page(loaded: LoadedParty, character: Creature | None, *, before: int = 0, after: int = 0) -> Page:
    """The entries next to a cursor, or with no cursor the newest."""
    only = _filter(loaded, character)
    found = await loaded.journal.read(only, before=before or END, after=after, limit=PAGE + 1, newest=not after)
    entries = await secrets.as_seen(found[:PAGE], by_gm=loaded.actor.is_gm)
    return Page(entries, not after, len(found) > PAGE, bool(after or before), character)


async def everything(loaded: LoadedParty, character: Creature | None) -> AsyncIterator[list[Entry]]:
    """The whole log, oldest first, in batches."""
    async for batch in loaded.journal.batches(_filter(loaded, character)):
        yield await secrets.as_seen(batch, by_gm=loaded.actor.is_gm)


async def lowered_a_maximum(loaded: LoadedParty, creature: int, *, before: int) -> bool:
    """Whether a recent edit lowered one of a creature's maxima."""
    earlier = await loaded.journal.read(Filter(standing=True, about=creature), before=before, limit=50)
    return any(isinstance(step, Edited) and sheets.lowers_a_maximum(step) for each in earlier for step in each.steps)


async def chronicle(loaded: LoadedParty, only: int | None) -> Chronicle:
    """Each character's health over time. An entry's earlier values are the outcome of the one before it."""
    shown = [character for character in loaded.party.characters if only in (None, character.id)]
    traces = {each.id: Trace(each.name) for each in shown}
    pending: dict[int, tuple[int, Character | None]] = {}
    rests = []

    def close(after: Character) -> None:
        seq, before = pending.get(after.id, (0, None))
        trace = traces[after.id]
        trace.points.append((seq, after.hp, after.fhp))
        if before and after.dead and not before.dead:
            trace.deaths.append(seq)
        elif before and ((before.hp and not after.hp) or (after.exhaustion and not before.exhaustion)):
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


async def _gone(loaded: LoadedParty, is_meant: Callable[[Creature], bool]) -> Creature | None:
    """The latest to be removed of those whom the asker knew. The entry that removed them still holds them."""
    async for entry in loaded.journal.walk(Filter(standing=True, removals=True), newest=True):
        for creature in (*entry.before.characters, *entry.before.enemies):
            is_known = loaded.actor.is_gm or not is_secret(creature)
            if is_known and is_meant(creature) and not loaded.party.creature(creature.id):
                return creature
    return None


def _filter(loaded: LoadedParty, character: Creature | None) -> Filter:
    return Filter(public=not loaded.actor.is_gm, about=character.id if character else None)
