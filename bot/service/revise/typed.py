"""A correction as a GM types it, in the options of /correct or in its form."""

from dataclasses import dataclass
from functools import partial

from bot.actions.attacks import Attack
from bot.actions.revisions import FULL, Correct, Correctable
from bot.errors import Refusal
from bot.parsing import amounts, targets
from bot.rules.damage import Hit
from bot.rules.names import key
from bot.rules.terms import DamageType, Flux, Pool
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
        typed, seq, half = self._amount(), await revisable.to_correct(find.loaded, entry), self.half or ""
        named = partial((await revisable.lookup_since(find, seq)).targets, reserves=True)
        for_all, find.remarks = key(half) in targets.ALL, typed.remarks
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
            by=named(self.by) if self.by else (),
        )

    def _amount(self) -> amounts.Amount:
        flux = Flux(self.flux) if self.flux and self.flux != "none" else None
        if not self.amount or amounts.is_full(self.amount):
            return amounts.Amount(FULL if self.amount else "", "", self.type, flux, self.pool)
        typed = amounts.of_either(self.amount, self.type, flux, self.pool)
        if typed.flux and self.flux == "none":
            raise Refusal(f"The amount says {typed.flux.label}, and the flux option says None. Give one of them.")
        return typed


async def what_it_said(find: Lookup, entry: int) -> tuple[int, dict[str, str], list[str]]:
    """The entry to correct, its values as they would be typed, and its attackers if there is a choice of them."""
    seq = await revisable.to_correct(find.loaded, entry)
    found = await revisable.entry_at(find.loaded, seq)
    if isinstance(found.action, Correct):
        found = await revisable.entry_at(find.loaded, found.action.entry)
    if not (isinstance(action := found.action, Correctable) and revisable.is_correctable(found)):
        if any(isinstance(step, Hit) and step.source.was_pending for step in found.steps):
            raise Refusal("For an attack that waited for a GM, use Correct on the message where it was rolled.")
        raise Refusal("That is no hit, attack or healing, so it can’t be corrected. Its Undo button takes it back.")
    party = (await revisable.lookup_since(find, found.seq)).party

    def words(value: str | tuple[int, ...] | None) -> str:
        if isinstance(value, tuple):
            return ", ".join(each.name for each in map(party.creature, value) if each)
        return str(value or "")

    ids = action.attackers_in(found.steps, party) or (action.doers() if isinstance(action, Attack) else ())
    attackers = [each.name for each in map(party.creature, ids) if each]
    values = {option: words(value) for option, value in action.values(ids if len(ids) == 1 else ()).items()}
    return found.seq, values, attackers if attackers[1:] else []
