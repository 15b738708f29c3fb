"""What the journal says of the round that is being played."""

from itertools import takewhile

from bot.actions.damage import Damage
from bot.rules.combat import enemies_turn
from bot.rules.combat.battle import RoundBegan
from bot.rules.health.checks import DiceRolled
from bot.service.journal.entries import Entry
from bot.service.load.loading import LoadedParty
from bot.store.journal import Filter

_SEARCHED = 300


async def overlooked_enemies(loaded: LoadedParty) -> tuple[int, ...]:
    """The ids of the enemies whose turn the next round would skip. A GM who deals `/damage` takes it for them."""
    party = loaded.party
    if party.scene.battle is None:
        return ()
    overlooked = enemies_turn.overlooked(party, loaded.campaign.plans.get(party.scene.battle.id, {}))
    if not overlooked:
        return ()
    for entry in await _this_round(loaded):
        if isinstance(entry.action, Damage) and any(map(party.character, entry.action.targets)):
            return ()
    return tuple(enemy.id for enemy in overlooked)


async def unapplied_rolls(loaded: LoadedParty) -> list[Entry]:
    """The rolls of this round that nobody has used as damage, oldest first."""
    if not loaded.party.scene.battle:
        return []
    entries = await _this_round(loaded)
    rolls = [entry for entry in entries if isinstance(step := entry.steps[-1], DiceRolled) and not step.heals]
    return [roll for roll in reversed(rolls) if not roll.answered_by]


async def _this_round(loaded: LoadedParty) -> list[Entry]:
    """The entries that count since the round began, newest first."""
    newest_first = await loaded.journal.latest(Filter(), after=loaded.campaign.battle_began, most=_SEARCHED)
    counting = (entry for entry in newest_first if entry.counts)
    return list(takewhile(lambda entry: not entry.has(RoundBegan), counting))
