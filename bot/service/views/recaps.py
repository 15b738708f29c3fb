"""What one reader has missed since their last recap. What lasts comes from two states, and the story from entries."""

from dataclasses import dataclass, replace

from bot.rules.state import Character, Party
from bot.service.journal.entries import Entry
from bot.service.journal.reader import Journal
from bot.service.load.loading import LoadedParty
from bot.service.threads import in_thread
from bot.service.views import differences, rounds, secrets
from bot.service.views.reworked import Difference
from bot.service.views.view import View
from bot.store.journal import Filter, Weight

_LATEST = 300
_OF_EACH_WEIGHT = 40


@dataclass(frozen=True, slots=True, kw_only=True)
class Recap:
    """What has changed since some entry, as one reader may see it."""

    own: list[Character]
    is_gm: bool
    then: Party
    """The party as players knew it where the recap starts."""
    enemies_then: tuple[secrets.Sighting, ...]
    own_differences: list[Difference]
    """Those of every character who is the reader's, or was."""
    other_differences: list[Difference]
    entries: list[Entry]
    """The latest entries that still count, and earlier notes and turning points, oldest first."""
    is_whole: bool
    """Whether every entry since the start was read, and not only the latest."""
    unapplied_rolls: list[Entry]
    """For a GM, the rolls of this round that nobody has used as damage."""
    last_began_after: int | None
    """Where the reader's latest recap with any news started."""

    def has_news(self, now: View) -> bool:
        """Whether there is anything to tell the reader."""
        characters_differ = bool(self.own_differences or self.other_differences)
        enemies_differ = self.enemies_then != now.enemies
        scene_differs = self.then.scene != now.party.scene
        has_a_story = bool(self.entries) or not self.is_whole
        return characters_differ or enemies_differ or scene_differs or has_a_story


async def catch_up(loaded: LoadedParty) -> Recap:
    """The recap for this moment, from which the reader's next one starts."""
    seat = loaded.campaign.seats[loaded.actor.member or 0]
    start = seat.seen
    recap = await since(loaded, start)
    seat.seen = loaded.campaign.last_entry
    if recap.has_news(View.of(loaded)):
        seat.recapped_after = start
    return recap


async def since(loaded: LoadedParty, start: int) -> Recap:
    """The recap of all that came after the entry `start`. It moves nobody's place in the journal."""
    actor = loaded.actor
    entries, is_whole = await _story(loaded.journal, start)
    then = await loaded.journal.party_after(start) if start else Party()
    changed = await in_thread(_differences_of_characters, then, loaded.party)
    own_ids = {character.id for character in (*then.characters, *loaded.party.characters) if actor.owns(character)}
    return Recap(
        own=actor.characters,
        is_gm=actor.is_gm,
        then=secrets.public_party(then),
        enemies_then=secrets.sightings(then),
        own_differences=[difference for id, difference in changed.items() if id in own_ids],
        other_differences=[difference for id, difference in changed.items() if id not in own_ids],
        entries=await secrets.as_seen(entries, by_gm=actor.is_gm),
        is_whole=is_whole,
        unapplied_rolls=await rounds.unapplied_rolls(loaded) if actor.is_gm else [],
        last_began_after=loaded.campaign.seats[actor.member or 0].recapped_after,
    )


async def _story(journal: Journal, start: int) -> tuple[list[Entry], bool]:
    """The entries to tell, oldest first, and whether they reach back to the start with no gap.

    They are the latest ones, and from before those only notes and turning points.
    """
    entries = await journal.latest(Filter(), after=start, most=_LATEST)
    oldest = entries[-1].seq if entries else start + 1
    for weight in (Weight.NOTE, Weight.TURNING_POINT):
        entries += await journal.latest(Filter(weight=weight), after=start, before=oldest, most=_OF_EACH_WEIGHT)
    news = [entry for entry in entries if _still_counts(entry, start)]
    news.sort(key=lambda entry: entry.seq)
    return news, oldest == start + 1


def _differences_of_characters(then: Party, now: Party) -> dict[int, Difference]:
    return differences.by_creature(replace(then, enemies=()), replace(now, enemies=()), newcomer="joins")


def _still_counts(entry: Entry, start: int) -> bool:
    """Whether an entry is news. A reader who missed both a mistake and its mending hears only the result."""
    mends_what_they_missed = entry.undone_steps and entry.undoes > start
    return not (entry.undone_by or entry.dropped or mends_what_they_missed)
