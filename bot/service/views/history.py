"""Reading the journal back: pages of the log, and health over time."""

from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field

from bot.errors import Refusal
from bot.parsing import targets
from bot.rules.names import RESERVED, key
from bot.rules.play import is_secret
from bot.rules.state import Character, Creature, Party
from bot.rules.survival.nights import Rested
from bot.rules.table import sheets
from bot.rules.table.sheets import Edited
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

    def note(self, seq: int, before: Character | None, after: Character) -> None:
        """Adds what one entry did to them. There is no `before` for the one in which they joined."""
        self.points.append((seq, after.hp, after.fhp))
        if before is None:
            return
        if after.dead and not before.dead:
            self.deaths.append(seq)
        elif (before.hp and not after.hp) or (after.exhaustion and not before.exhaustion):
            self.collapses.append(seq)
        if len(after.wounds) > len(before.wounds):
            self.wounds.append(seq)

    def reverse(self) -> None:
        for series in (self.points, self.collapses, self.deaths, self.wounds):
            series.reverse()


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
    """Each character's health over time, worked out backwards from the present."""
    party = Party(characters=tuple(each for each in loaded.party.characters if only in (None, each.id)))
    traces = {each.id: Trace(each.name) for each in party.characters}
    rests: list[int] = []
    last_entry = loaded.campaign.last_entry
    async for entry in loaded.journal.walk(Filter(standing=True), before=last_entry + 1, newest=True):
        if entry.undoes:
            continue
        if any(isinstance(step, Rested) and step.ending != "paused" for step in entry.steps):
            rests.append(entry.seq)
        earlier = entry.before.restored_in(party)
        for id in traces.keys() & entry.before.ids:
            if after := party.character(id):
                traces[id].note(entry.seq, earlier.character(id), after)
        party = Party(characters=tuple(each for each in earlier.characters if each.id in traces))
    for character in party.characters:
        traces[character.id].note(0, None, character)
    for trace in traces.values():
        trace.reverse()
    return Chronicle(list(traces.values()), rests[::-1], last_entry)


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
