"""What one reader has missed since their last recap. What lasts comes from two states, and the story from entries."""

from dataclasses import dataclass, replace
from itertools import takewhile

from bot.rules.combat.battle import RoundBegan
from bot.rules.health.checks import DiceRolled
from bot.rules.state import Character, Party
from bot.service.journal.entries import Entry
from bot.service.load.loading import LoadedParty
from bot.service.threads import in_thread
from bot.service.views import differences, secrets
from bot.service.views.differences import Difference
from bot.service.views.view import View
from bot.store.journal import Filter, Weight

_LATEST = 300
_OF_EACH_WEIGHT = 40


@dataclass(frozen=True, slots=True, kw_only=True)
class Recap:
    own: list[Character]
    is_gm: bool
    then: Party
    enemies_then: tuple[secrets.Sighting, ...]
    own_differences: list[Difference]
    """Those of every character who is the reader's, or was."""
    other_differences: list[Difference]
    entries: list[Entry]
    """The latest entries that still count, and earlier notes and turning points, oldest first."""
    is_whole: bool
    """Whether there are no others."""
    unapplied_rolls: list[Entry]
    last_began_after: int | None
    """Where the reader's latest recap with any news started."""

    def has_news(self, now: View) -> bool:
        lasting = self.own_differences or self.other_differences or self.enemies_then != now.enemies
        return bool(lasting or self.entries or self.then.scene != now.party.scene or not self.is_whole)


async def catch_up(loaded: LoadedParty) -> Recap:
    """The recap for this moment, from which the reader's next one starts."""
    seat = loaded.campaign.seats[loaded.actor.member or 0]
    recap = await since(loaded, start := seat.seen)
    seat.seen = loaded.campaign.last_entry
    if recap.has_news(View.of(loaded)):
        seat.recapped_after = start
    return recap


async def since(loaded: LoadedParty, start: int) -> Recap:
    actor, journal = loaded.actor, loaded.journal
    found = await journal.latest(Filter(), after=start, most=_LATEST)
    oldest = found[-1].seq if found else start + 1
    for weight in (Weight.NOTE, Weight.TURNING_POINT):
        found += await journal.latest(Filter(weight=weight), after=start, before=oldest, most=_OF_EACH_WEIGHT)
    counting = sorted((entry for entry in found if _still_counts(entry, start)), key=lambda entry: entry.seq)
    then = await journal.party_after(start) if start else Party()
    sides = replace(then, enemies=()), replace(loaded.party, enemies=())
    changed = await in_thread(lambda: differences.by_creature(*sides, newcomer="joins"))
    own = {each.id for party in sides for each in party.characters if actor.owns(each)}
    return Recap(
        own=actor.characters,
        is_gm=actor.is_gm,
        then=secrets.public_party(then),
        enemies_then=secrets.sightings(then),
        own_differences=[each for id, each in changed.items() if id in own],
        other_differences=[each for id, each in changed.items() if id not in own],
        entries=await secrets.as_seen(counting, by_gm=actor.is_gm),
        is_whole=oldest == start + 1,
        unapplied_rolls=await _unapplied_rolls(loaded) if actor.is_gm else [],
        last_began_after=loaded.campaign.seats[actor.member or 0].recapped_after,
    )


def _still_counts(entry: Entry, start: int) -> bool:
    """Whether an entry is news. A reader who missed both a mistake and its mending hears only the result."""
    return not (entry.undone_by or entry.dropped or (entry.undone_steps and entry.undoes > start))


async def _unapplied_rolls(loaded: LoadedParty) -> list[Entry]:
    if not loaded.party.scene.battle:
        return []
    newest_first = await loaded.journal.latest(Filter(), after=loaded.campaign.battle_began, most=_LATEST)
    this_round = takewhile(lambda entry: not _began_a_round(entry), newest_first)
    return [entry for entry in this_round if isinstance(entry.steps[-1], DiceRolled) and not entry.answered_by][::-1]


def _began_a_round(entry: Entry) -> bool:
    return not (entry.undone_by or entry.dropped) and any(isinstance(step, RoundBegan) for step in entry.steps)
