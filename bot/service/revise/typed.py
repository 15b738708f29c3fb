"""A correction as a GM types it, in the options of /correct or in its form."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.actions.revisions import FULL, Correct, Correctable
from bot.errors import Refusal
from bot.parsing import amounts, targets
from bot.rules.names import key, without_its_number
from bot.rules.state import Party
from bot.rules.terms import DamageType, Flux, Pool
from bot.service.journal import blows
from bot.service.load.lookup import Lookup
from bot.service.revise import revisable


@dataclass(frozen=True, slots=True)
class TypedCorrection:
    """The options of a correction, as they were typed. Whatever is None or empty stays as it is."""

    amount: str | None = None
    target: str | None = None
    type: DamageType | None = None
    flux: str | None = None
    half: str | None = None
    pool: Pool | None = None
    by: str | None = None

    async def of_entry(self, find: Lookup, entry: int | None) -> Correct:
        """The action that makes this correction to an entry, or with no number to the latest that can have one."""
        if not (self.amount or self.target or self.type or self.flux or self.half or self.pool):
            raise Refusal("Say what was wrong: give the right amount, target, type, flux, half or pool.")
        amount = self._amount()
        part = None
        if one_blow := await self._one_blow(find, entry):
            seq, attacker, part = one_blow
            by: tuple[int, ...] = (attacker,)
        else:
            by = await self._attackers(find, entry)
            only_targets = self == TypedCorrection(target=self.target)
            seq = await revisable.to_correct(find.loaded, entry, by, only_targets=only_targets)
        find_since = await revisable.lookup_since(find, seq)
        new_targets = find_since.targets(self.target, reserves=True, repeats=True) if self.target else None
        return Correct(
            entry=seq,
            amount=amount.dice or None,
            targets=new_targets,
            type=amount.type,
            flux=amount.flux,
            note=amount.note,
            untyped=self._is_untyped,
            pool=amount.pool,
            half=self._who_takes_half(find_since),
            half_for_all=self._is_half_for_all,
            by=by,
            part=part,
        )

    @property
    def _is_untyped(self) -> bool:
        return self.flux == "none"

    @property
    def _is_half_for_all(self) -> bool:
        return key(self.half or "") in targets.ALL

    def _who_takes_half(self, find: Lookup) -> tuple[int, ...] | None:
        """The ids of those who are named as taking half. None if the option is empty, or says all."""
        if not self.half or self._is_half_for_all:
            return None
        if key(self.half) in targets.NOBODY:
            return ()
        return find.targets(self.half, reserves=True)

    async def _one_blow(self, find: Lookup, entry: int | None) -> tuple[int, int, int] | None:
        """The entry, attacker and place of the blow that `by` names, as `Bear’s Claw 2` or just `Claw 2` does.

        It is None if `by` is empty, names a creature, or fits no blow.
        """
        if not self.by or targets.exact(self.by, find.party.creatures):
            return None
        candidates = await revisable.recent(find.loaded, correctable=True)
        if entry is not None:
            named = await revisable.entry_behind(find.loaded, entry)
            # What landed in this entry may have been rolled in an earlier one, which holds its blows.
            landed = {attack.id for attack in blows.landed_in(named)}
            candidates = [named, *(each for each in candidates if landed.intersection(each.opened.attacks))]
        for candidate in candidates:
            if not blows.has_a_use_of_several(candidate):
                continue
            party = (await revisable.lookup_since(find, candidate.seq - 1)).party
            labelled = blows.labelled(candidate, party)
            fitting = [label for label in labelled if key(self.by) in (key(label), key(label.partition("’s ")[2]))]
            if len(fitting) > 1:
                raise Refusal(f"That could be {' or '.join(fitting)}. Give one of them in by.")
            if fitting:
                return candidate.seq, *labelled[fitting[0]]
            kind, _ = without_its_number(self.by)
            if any(key(without_its_number(label)[0]).endswith(key(f"’s {kind}")) for label in labelled):
                raise Refusal(f"Entry {candidate.seq} has {', '.join(labelled)}. Give one of them in by.")
        return None

    async def _attackers(self, find: Lookup, entry: int | None) -> tuple[int, ...]:
        """The ids of those named in `by`, who may have left in the entry itself or since."""
        if not self.by:
            return ()
        latest = await revisable.recent(find.loaded, correctable=True)
        seq = entry or (latest[0].seq if latest else find.loaded.campaign.last_entry)
        find_since = await revisable.lookup_since(find, seq - 1)
        return find_since.targets(self.by, reserves=True)

    def _amount(self) -> amounts.Amount:
        """The amount, together with the options that say what kind it is."""
        flux = Flux(self.flux) if self.flux and not self._is_untyped else None
        if not self.amount:
            return amounts.Amount(dice="", note="", type=self.type, flux=flux, pool=self.pool)
        if amounts.is_full(self.amount):
            return amounts.Amount(dice=FULL, note="", type=self.type, flux=flux, pool=self.pool)
        amount = amounts.damage_or_healing(self.amount, self.type, flux, self.pool)
        if amount.flux and self._is_untyped:
            raise Refusal(f"The amount says {amount.flux.label}, and the flux option says None. Give one of them.")
        return amount


async def form_values(find: Lookup, seq: int) -> tuple[int, dict[str, str], list[str]]:
    """What the form for correcting an entry starts from: the entry's number, its values, and its attackers.

    The values are as they would be typed. If there are several attackers it gives their names instead, to choose from.
    """
    entry = await revisable.entry_behind(find.loaded, seq)
    party = (await revisable.lookup_since(find, entry.seq - 1)).party
    rolled_earlier = [blow.attacker.id for attack in blows.landed_in(entry) for blow in attack.blows]
    attackers = _names([*rolled_earlier, *blows.attackers(entry)], party)
    if len(attackers) > 1:
        return entry.seq, {}, [*attackers, *blows.labelled(entry, party)]

    where_it_was_rolled = await revisable.to_correct(find.loaded, entry.seq)
    entry = await revisable.entry_at(find.loaded, where_it_was_rolled)
    if not (isinstance(entry.action, Correctable) and revisable.is_correctable(entry)):
        raise Refusal(
            "That is no hit, fall, attack or healing, so it can’t be corrected. Its Undo button takes it back."
        )
    if several := blows.labelled(entry, party):
        return entry.seq, {}, [*attackers, *several]
    values = entry.action.values(blows.attackers(entry))
    return entry.seq, {option: _as_typed(value, party) for option, value in values.items()}, []


def _as_typed(value: str | tuple[int, ...] | None, party: Party) -> str:
    if isinstance(value, tuple):
        return ", ".join(_names(value, party))
    return str(value or "")


def _names(ids: Iterable[int], party: Party) -> list[str]:
    """The name of each of these creatures that the party has, once."""
    creatures = (party.creature(id) for id in dict.fromkeys(ids))
    return [creature.name for creature in creatures if creature]
