"""A correction as a GM types it, in the options of /correct or in its form."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from bot.actions.revisions import FULL, Correct, Correctable
from bot.errors import Refusal
from bot.parsing import amounts, targets
from bot.rules.names import key
from bot.rules.terms import DamageType, Flux, Pool
from bot.service.journal import blows
from bot.service.load.lookup import Lookup
from bot.service.revise import revisable


@dataclass(frozen=True, slots=True)
class TypedCorrection:
    """Whatever is None or empty stays as it is."""

    amount: str | None = None
    target: str | None = None
    type: DamageType | None = None
    flux: str | None = None
    half: str | None = None
    pool: Pool | None = None
    by: str | None = None

    async def of_entry(self, find: Lookup, entry: int | None) -> Correct:
        if not (self.amount or self.target or self.type or self.flux or self.half or self.pool):
            raise Refusal("Say what was wrong: give the right amount, target, type, flux, half or pool.")
        typed = self._amount()
        find.remarks = typed.remarks
        by = await self._attackers(find, entry)
        seq = await revisable.to_correct(find.loaded, entry, by)
        named = partial((await revisable.lookup_since(find, seq)).targets, reserves=True)
        half = self.half or ""
        for_all = key(half) in targets.ALL
        return Correct(
            entry=seq,
            amount=typed.dice or None,
            targets=named(self.target, repeats=True) if self.target else None,
            type=typed.type,
            flux=typed.flux,
            note=typed.note,
            untyped=self.flux == "none",
            pool=typed.pool,
            half=None if not half or for_all else () if key(half) in targets.NOBODY else named(half),
            half_for_all=for_all,
            by=by,
        )

    async def _attackers(self, find: Lookup, entry: int | None) -> tuple[int, ...]:
        if not self.by:
            return ()
        since = entry or await revisable.to_correct(find.loaded, None)
        return (await revisable.lookup_since(find, since - 1)).targets(self.by, reserves=True)

    def _amount(self) -> amounts.Amount:
        flux = Flux(self.flux) if self.flux and self.flux != "none" else None
        if not self.amount or amounts.is_full(self.amount):
            return amounts.Amount(FULL if self.amount else "", "", self.type, flux, self.pool)
        typed = amounts.of_either(self.amount, self.type, flux, self.pool)
        if typed.flux and self.flux == "none":
            raise Refusal(f"The amount says {typed.flux.label}, and the flux option says None. Give one of them.")
        return typed


async def what_it_said(find: Lookup, seq: int) -> tuple[int, dict[str, str], list[str]]:
    """The entry to correct, its values as they would be typed, and its attackers if there is a choice of them."""
    entry = await revisable.entry_at(find.loaded, seq)
    if isinstance(entry.action, Correct):
        entry = await revisable.entry_at(find.loaded, entry.action.entry)
    party = (await revisable.lookup_since(find, entry.seq - 1)).party

    def names(ids: Iterable[int]) -> list[str]:
        return [each.name for each in map(party.creature, dict.fromkeys(ids)) if each]

    landed = [blow.attacker.id for attack in blows.landed_in(entry) for blow in attack.blows]
    attackers = names([*landed, *blows.attackers(entry)])
    if len(attackers) > 1:
        return entry.seq, {}, attackers

    entry = await revisable.entry_at(find.loaded, await revisable.to_correct(find.loaded, entry.seq))
    if not (isinstance(entry.action, Correctable) and revisable.is_correctable(entry)):
        raise Refusal("That is no hit, attack or healing, so it can’t be corrected. Its Undo button takes it back.")
    said = {
        option: ", ".join(names(value)) if isinstance(value, tuple) else str(value or "")
        for option, value in entry.action.values(blows.attackers(entry)).items()
    }
    return entry.seq, said, []
