"""What one reader has missed since their last recap. What lasts comes from two states, and the story from entries."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from bot import limits
from bot.rules.state import Character, Party
from bot.service.journal import milestones
from bot.service.journal.entries import Entry
from bot.service.journal.reader import Journal
from bot.service.load.loading import LoadedParty
from bot.service.threads import in_thread
from bot.service.views import chapters, differences, rounds, secrets
from bot.service.views.chapters import Chapter
from bot.service.views.reworked import Difference
from bot.service.views.view import View
from bot.store.journal import Filter, Weight

_LATEST = 300


@dataclass(frozen=True, slots=True, kw_only=True)
class Recap:
    """What has changed since some entry, as one reader may see it."""

    start: int
    """The entry after which it starts."""
    own: list[Character]
    own_ids: Collection[int]
    """The ids of every character who is the reader's, or was."""
    is_gm: bool
    then: Party
    """The party as players knew it where the recap starts."""
    enemies_then: tuple[secrets.Sighting, ...]
    own_differences: list[Difference]
    other_differences: list[Difference]
    chapters: list[Chapter]
    """All that happened to the reader's characters, oldest first."""
    milestones: list[Entry]
    """The entries with a note or a turning point, oldest first."""
    is_whole: bool
    """Whether those reach back to the start, and were not stopped by the limit."""
    latest: list[Entry]
    """The latest entries of any kind that are news, oldest first."""
    unapplied_rolls: list[Entry]
    """For a GM, the rolls of this round that nobody has used as damage."""
    last_began_after: int | None
    """Where the reader's latest recap with any news started."""

    def has_news(self, now: View) -> bool:
        """Whether there is anything to tell the reader."""
        characters_differ = bool(self.own_differences or self.other_differences)
        enemies_differ = self.enemies_then != now.enemies
        scene_differs = self.then.scene != now.party.scene
        has_a_story = bool(self.latest or self.chapters or self.milestones)
        return characters_differ or enemies_differ or scene_differs or has_a_story


async def catch_up(loaded: LoadedParty) -> Recap:
    """The recap for this moment, from which the reader's next one starts."""
    seat = loaded.campaign.seats[loaded.actor.member or 0]
    start = seat.seen or await _joining_of(loaded.journal, loaded.actor.characters)
    recap = await since(loaded, start)
    seat.seen = loaded.campaign.last_entry
    if recap.has_news(View.of(loaded)):
        seat.recapped_after = start
    return recap


async def since(loaded: LoadedParty, start: int) -> Recap:
    """The recap of all that came after the entry `start`. It moves nobody's place in the journal."""
    actor = loaded.actor
    journal = loaded.journal
    then = await journal.party_after(start) if start else Party()
    own_ids = sorted({each.id for each in (*then.characters, *loaded.party.characters) if actor.owns(each)})
    changed = await in_thread(_differences_of_characters, then, loaded.party)
    filters = [Filter(about=id, standing=True) for id in own_ids]
    filters += [Filter(weight=weight, standing=True) for weight in (Weight.NOTE, Weight.TURNING_POINT)]
    newest_first, is_whole = await _played_since(journal, start, filters)
    weighty = [entry for entry in reversed(newest_first) if milestones.weight(entry)]
    latest = [entry for entry in await journal.latest(Filter(), after=start, most=_LATEST) if _is_news(entry, start)]
    revisions = [entry for entry in reversed(latest) if entry.undoes]
    seen = then if is_whole else None
    return Recap(
        start=start,
        own=actor.characters,
        own_ids=own_ids,
        is_gm=actor.is_gm,
        then=secrets.public_party(then),
        enemies_then=secrets.sightings(then),
        own_differences=[difference for id, difference in changed.items() if id in own_ids],
        other_differences=[difference for id, difference in changed.items() if id not in own_ids],
        chapters=await in_thread(chapters.of, own_ids, loaded.party, newest_first, seen, revisions),
        milestones=await secrets.as_seen(weighty, by_gm=actor.is_gm),
        is_whole=is_whole,
        latest=await secrets.as_seen(reversed(latest), by_gm=actor.is_gm),
        unapplied_rolls=await rounds.unapplied_rolls(loaded) if actor.is_gm else [],
        last_began_after=loaded.campaign.seats[actor.member or 0].recapped_after,
    )


async def _joining_of(journal: Journal, characters: Sequence[Character]) -> int:
    """The entry in which the first of these characters joined, or 0 if there is none."""
    firsts = [entry for each in characters for entry in await journal.read(Filter(about=each.id), newest=False)]
    return min((entry.seq for entry in firsts), default=0)


async def _played_since(journal: Journal, start: int, filters: Sequence[Filter]) -> tuple[list[Entry], bool]:
    """The entries that match any filter, newest first, and whether they reach back to the start.

    If one filter meets the limit, all stop where it did, so that the story has no gap.
    """
    by_number: dict[int, Entry] = {}
    reaches_back_to = start
    for only in filters:
        entries = await journal.latest(only, after=reaches_back_to, most=limits.ENTRIES_RECAPPED)
        by_number |= {entry.seq: entry for entry in entries}
        if entries and await journal.read(only, after=reaches_back_to, before=entries[-1].seq):
            reaches_back_to = entries[-1].seq - 1
    newest_first = (by_number[seq] for seq in sorted(by_number, reverse=True) if seq > reaches_back_to)
    # What a revision changed is written into the entries that it played again.
    return [entry for entry in newest_first if not entry.undoes], reaches_back_to == start


def _differences_of_characters(then: Party, now: Party) -> dict[int, Difference]:
    return differences.by_creature(replace(then, enemies=()), replace(now, enemies=()), newcomer="joins")


def _is_news(entry: Entry, start: int) -> bool:
    """Whether an entry is news. A reader who missed both a mistake and its mending hears only the result."""
    mends_what_they_missed = entry.undone_steps and entry.undoes > start
    return entry.counts and not mends_what_they_missed
