"""What one reader has missed. However long they were away, it reads only a few hundred entries."""

from dataclasses import dataclass
from itertools import takewhile

from bot.campaign.document import Campaign, Seat
from bot.rules.battle import RoundBegan
from bot.rules.checks import DiceRolled
from bot.rules.state import Character, Party
from bot.service.journal.entries import Entry
from bot.service.journal.previous_values import SCENE
from bot.service.load.loading import LoadedParty
from bot.service.views import secrets
from bot.service.views.view import View
from bot.store import journal as rows
from bot.store.journal import Filter

_LATEST = 300
_EARLIER_OF_ONES_OWN = 30
_OWN_CHARACTERS_SEARCHED = 3
_SECONDS_BETWEEN_VISITS = 3600


@dataclass(frozen=True, slots=True, kw_only=True)
class Recap:
    reader: int | None
    own: list[Character]
    is_gm: bool
    then: Party
    enemies_then: tuple[secrets.Sighting, ...]
    entries: list[Entry]
    """The latest of the entries that still count, oldest first."""
    is_whole: bool
    """Whether there are no earlier ones."""
    unapplied_rolls: list[Entry]
    last_began_after: int | None = None
    """Where the reader's latest recap with any news started."""

    def has_news(self, now: View) -> bool:
        return bool(self.entries) or not self.is_whole or (self.then, self.enemies_then) != (now.party, now.enemies)


async def catch_up(loaded: LoadedParty) -> Recap:
    """The recap for this moment, from which the reader's next one starts."""
    seat = loaded.campaign.seats[loaded.actor.member or 0]
    start = _starts_after(seat, loaded.request.now)
    recap = await since(loaded, start)
    seat.seen = loaded.campaign.last_entry
    if recap.has_news(View.of(loaded)):
        seat.recapped_after = start
    return recap


async def since(loaded: LoadedParty, start: int) -> Recap:
    actor, journal = loaded.actor, loaded.journal
    first_changes = await rows.first_changes(journal.db, journal.party, start)
    latest = await journal.latest(Filter(), after=start, most=_LATEST)
    found, oldest = {entry.seq: entry for entry in latest}, latest[-1].seq if latest else start + 1
    for character in actor.characters[:_OWN_CHARACTERS_SEARCHED]:
        if first_changes.get(character.id, oldest) < oldest:
            earlier = await journal.latest(
                Filter(about=character.id), after=start, before=oldest, most=_EARLIER_OF_ONES_OWN
            )
            found |= {entry.seq: entry for entry in earlier}
    counting = (entry for _, entry in sorted(found.items()) if _still_counts(entry, start))
    then = await _as_it_was(loaded, first_changes)
    return Recap(
        reader=actor.member,
        own=actor.characters,
        is_gm=actor.is_gm,
        then=secrets.public_party(then),
        enemies_then=secrets.sightings(then),
        entries=await secrets.as_seen(counting, by_gm=actor.is_gm),
        is_whole=oldest == start + 1,
        unapplied_rolls=await _unapplied_rolls(loaded) if actor.is_gm else [],
        last_began_after=loaded.campaign.seats[actor.member or 0].recapped_after,
    )


def note_visit(campaign: Campaign, entry: Entry) -> None:
    """Notes that the entry's author was at the table."""
    if entry.by:
        seat = campaign.seats[entry.by]
        seat.seen, seat.acted, seat.acted_at = _starts_after(seat, entry.at), entry.seq, entry.at


def _starts_after(seat: Seat, now: int) -> int:
    """Where a member's recap starts: at their last one, or at the end of an earlier visit if that is later."""
    return max(seat.seen, seat.acted) if now - seat.acted_at >= _SECONDS_BETWEEN_VISITS else seat.seen


def _still_counts(entry: Entry, start: int) -> bool:
    """Whether an entry is news. A reader who missed both a mistake and its mending hears only the result."""
    return not (entry.undone_by or entry.dropped or (entry.undone_steps and entry.undoes > start))


async def _as_it_was(loaded: LoadedParty, first_changes: dict[int, int]) -> Party:
    """The party at the recap's start: each part of it as the first entry to change that part found it."""
    party, present = loaded.party, {SCENE, *(creature.id for creature in loaded.party.creatures)}
    wanted = sorted((id not in present, seq) for id, seq in first_changes.items() if id >= SCENE)
    async for entry in loaded.journal.walk(Filter(among={seq for _, seq in wanted[:_LATEST]}), newest=True):
        party = (entry.first or entry).before.restored_in(party)
    return party


async def _unapplied_rolls(loaded: LoadedParty) -> list[Entry]:
    if not loaded.party.scene.battle:
        return []
    newest_first = await loaded.journal.latest(Filter(), after=loaded.campaign.battle_began, most=_LATEST)
    this_round = takewhile(lambda entry: not _began_a_round(entry), newest_first)
    return [entry for entry in this_round if isinstance(entry.steps[-1], DiceRolled) and not entry.answered_by][::-1]


def _began_a_round(entry: Entry) -> bool:
    return not (entry.undone_by or entry.dropped) and any(isinstance(step, RoundBegan) for step in entry.steps)
