"""Hits and falls."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from bot import dice
from bot.actions import deeds
from bot.actions.base import TargetedAction, characters_in
from bot.actions.revisions import Correct, Correctable, Values
from bot.campaign.permissions import Actor, Who
from bot.errors import Refusal, slash
from bot.rules.health import damage, falls
from bot.rules.play import Play
from bot.rules.state import Party, Skill
from bot.rules.terms import DamageType, Flux


class Damage(TargetedAction, Correctable, frozen=True, tag="damage"):
    """A hit with no attacker, which nobody can evade."""

    who = Who.MEMBER
    noun = "a hit"

    amount: str
    """A number or dice. All the targets share one roll."""
    type: DamageType = DamageType.NORMAL
    flux: Flux | None = None
    note: str = ""
    half: tuple[int, ...] = ()
    """The ids of the targets who take half."""

    def permit(self, actor: Actor) -> None:
        instead = f"Use {slash('attack')}, which waits for them to apply it."
        deeds.permit(actor, Skill(dice=self.amount), self.creatures(actor.party), instead=instead)
        actor.require_someone_able()

    def remark(self) -> str:
        return self.note

    def overtaken(self, party: Party) -> list[str]:
        """A remark on each pending use that may have been meant to help one of the targets before this hit."""
        characters = [each.id for each in characters_in(party, self.targets)]
        blows = [blow for attack in party.pending_on(characters) for blow in attack.blows if not blow.skill.dice]
        return [
            f"{blow.attacker.name}’s {blow.skill.title} is still pending, so this hit came first. "
            "For the other order, press Undo, apply that, and deal the hit again."
            for blow in blows
        ]

    def apply(self, play: Play) -> None:
        targets = self.creatures(play.party)
        rolled = dice.parse(self.amount).roll(play.roll)
        damage.deal(play, targets, rolled, self.type, self.flux, half=self.half)

    def corrected(self, correction: Correct) -> Correctable:
        correction.refuse_any_pool_but_hp()
        correction.refuse_an_attacker()
        targets = correction.targets or self.targets
        return replace(
            self,
            targets=targets,
            amount=correction.dice(self.amount),
            type=correction.type or self.type,
            flux=correction.flux_type(self.flux),
            half=correction.who_takes_half(self.half, self.targets, targets),
        )

    def values(self, by: Sequence[int]) -> Values:
        return {"amount": self.amount, "target": self.targets, "type": self.type, "flux": self.flux, "half": self.half}


class ApplyRoll(Damage, frozen=True, tag="apply_roll", kw_only=True):
    """Deals a `/roll` that has been made already as damage."""

    entry: int
    """The number of the journal entry that made the roll."""
    roll: dice.Rolled
    """What was rolled. `amount` is its total, until a correction changes that."""
    secret: bool = False
    """Whether it was rolled in secret, so that its dice must not be shown."""

    def answered_entry(self) -> int:
        return self.entry

    def apply(self, play: Play) -> None:
        is_corrected = self.amount != str(self.roll.total)
        rolled = dice.parse(self.amount).roll(play.roll) if is_corrected else self.roll
        if self.secret:
            rolled = rolled.only_its_total()
        source = damage.Source(secret_roll=self.secret)
        damage.deal(play, self.creatures(play.party), rolled, self.type, self.flux, half=self.half, source=source)


class Fall(TargetedAction, Correctable, frozen=True, tag="fall"):
    who = Who.GM
    noun = "a fall"

    metres: str
    """The height, as the text of an exact fraction, such as `15/2`."""
    feet: str | None = None
    """The same height in feet, if that is how it was typed."""
    note: str = ""
    amount: str = ""
    """The damage that a correction has put in place of the height's own."""

    def remark(self) -> str:
        return self.note

    def apply(self, play: Play) -> None:
        feet = Fraction(self.feet) if self.feet else None
        height = falls.Height(Fraction(self.metres), feet)
        falls.fall(play, self.creatures(play.party), height, self.amount)

    def corrected(self, correction: Correct) -> Correctable:
        correction.refuse_any_pool_but_hp()
        correction.refuse_an_attacker()
        if correction.changes_the_kind or correction.half or correction.half_for_all:
            raise Refusal("That is a fall, of which only the damage and the targets can be corrected.")
        targets = tuple(dict.fromkeys(correction.targets or self.targets))
        return replace(self, targets=targets, amount=correction.dice(self.amount))

    def values(self, by: Sequence[int]) -> Values:
        return {"amount": self.amount or "as rolled", "target": self.targets}
