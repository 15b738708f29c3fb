"""Reading the journal back: pages of the log, and health over time."""

from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field

from bot.errors import Refusal
from bot.parsing import targets
from bot.rules.names import RESERVED, key
from bot.rules.play import is_secret
from bot.rules.state import Character, Creature
from bot.rules.survival.nights import Rested
from bot.rules.table import edits
from bot.rules.table.sheets import Edited
from bot.service.journal.entries import Entry
from bot.service.load.loading import LoadedParty
from bot.service.load.lookup import Lookup
from bot.service.views import secrets
from bot.store.journal import END, Filter

_ENTRIES_ON_A_PAGE = 6
_RECENT_ENTRIES = 50


@dataclass(frozen=True, slots=True)
class Page:
    """One page of the log. Its cursor is the entry at which the reader left the page before."""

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
        went_down = before.hp and not after.hp
        became_exhausted = after.exhaustion and not before.exhaustion
        if after.dead and not before.dead:
            self.deaths.append(seq)
        elif went_down or became_exhausted:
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
    is_in_play = key(typed) in RESERVED or targets.exact(typed, [*loaded.party.characters, *find.visible_enemies])
    if not is_in_play:
        removed = await _latest_removed(loaded, lambda creature: key(creature.name) == key(typed))
        if removed:
            return removed
    named = find.creatures(typed, reserves=True)
    if len(named) != 1:
        raise Refusal("Name one character or enemy.")
    return named[0]


async def creature_with_id(loaded: LoadedParty, id: int) -> Creature | None:
    """The creature with this id, even if it has been removed. None if the asker may not know of it, or the id is 0."""
    if not id:
        return None
    creature = loaded.party.creature(id)
    if creature is None:
        return await _latest_removed(loaded, lambda removed: removed.id == id)
    return creature if _is_known_to_the_asker(loaded, creature) else None


async def page(loaded: LoadedParty, character: Creature | None, *, before: int = 0, after: int = 0) -> Page:
    """The entries next to a cursor, or with no cursor the newest."""
    towards_older = not after
    # One more than fits tells whether there is another page.
    entries = await loaded.journal.read(
        _filter(loaded, character),
        before=before or END,
        after=after,
        limit=_ENTRIES_ON_A_PAGE + 1,
        newest=towards_older,
    )
    return Page(
        entries=await secrets.as_seen(entries[:_ENTRIES_ON_A_PAGE], by_gm=loaded.actor.is_gm),
        towards_older=towards_older,
        more_ahead=len(entries) > _ENTRIES_ON_A_PAGE,
        more_behind=bool(after or before),
        about=character,
    )


async def everything(loaded: LoadedParty, character: Creature | None) -> AsyncIterator[list[Entry]]:
    """The whole log, oldest first, in batches."""
    async for batch in loaded.journal.batches(_filter(loaded, character)):
        yield await secrets.as_seen(batch, by_gm=loaded.actor.is_gm)


async def lowered_a_maximum(loaded: LoadedParty, creature: int, *, before: int) -> bool:
    """Whether a recent edit lowered one of a creature's maxima."""
    recent = await loaded.journal.read(Filter(standing=True, about=creature), before=before, limit=_RECENT_ENTRIES)
    its_edits = (
        step for entry in recent for step in entry.steps if isinstance(step, Edited) and creature in step.about
    )
    return any(edits.lowers_a_maximum(edit) for edit in its_edits)


async def chronicle(loaded: LoadedParty, only: int | None) -> Chronicle:
    """Each character's health over time, or `only` one's. It is worked out backwards from the present."""
    traces = {
        character.id: Trace(character.name)
        for character in loaded.party.characters
        if only is None or character.id == only
    }
    rests: list[int] = []
    last_entry = loaded.campaign.last_entry
    party = loaded.party.only_characters(traces)
    async for entry in loaded.journal.walk(Filter(standing=True), before=last_entry + 1, newest=True):
        # What a revision changed is written into the entries that it played again.
        if entry.undoes:
            continue
        if _ends_a_rest(entry):
            rests.append(entry.seq)
        earlier = entry.before.restored_in(party)
        for id in traces.keys() & entry.before.ids:
            if after := party.character(id):
                traces[id].note(entry.seq, earlier.character(id), after)
        party = earlier.only_characters(traces)

    for character in party.characters:
        traces[character.id].note(0, None, character)
    for trace in traces.values():
        trace.reverse()
    rests.reverse()
    return Chronicle(list(traces.values()), rests, last_entry)


def _ends_a_rest(entry: Entry) -> bool:
    return any(isinstance(step, Rested) and step.ending != "paused" for step in entry.steps)


async def _latest_removed(loaded: LoadedParty, is_meant: Callable[[Creature], bool]) -> Creature | None:
    """The last creature to be removed that is meant, and that the asker knew. The entry that removed it holds it."""
    async for entry in loaded.journal.walk(Filter(standing=True, removals=True), newest=True):
        for creature in (*entry.before.characters, *entry.before.enemies):
            if is_meant(creature) and _is_known_to_the_asker(loaded, creature):
                is_back = loaded.party.creature(creature.id) is not None
                if not is_back:
                    return creature
    return None


def _is_known_to_the_asker(loaded: LoadedParty, creature: Creature) -> bool:
    return loaded.actor.is_gm or not is_secret(creature)


def _filter(loaded: LoadedParty, character: Creature | None) -> Filter:
    return Filter(public=not loaded.actor.is_gm, about=character.id if character else None)
