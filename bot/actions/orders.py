"""Setting standing orders, and following them with the very actions that a player's presses would make."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from bot.actions.attacks import SAVED_FLUX, Attack
from bot.actions.battle import FinishRound, RollFlux
from bot.actions.fatigue import GiveCare
from bot.actions.rescue import GiveDie
from bot.actions.revisions import Correct, Correctable
from bot.actions.sheets import SheetAction
from bot.campaign.permissions import Who
from bot.errors import Refusal, Stale
from bot.rules import battle, orders, rescue, treatment
from bot.rules.attacks import AttackRolled, Evaded
from bot.rules.damage import Hit
from bot.rules.play import Play, Skipped, Step
from bot.rules.state import Character
from bot.rules.terms import DamageType, Flux
from bot.rules.waiting import Wait, waits


class SetOrders(SheetAction, frozen=True, tag="set_orders"):
    attack: str | None = None
    give: bool | None = None
    treat: bool | None = None

    def apply(self, play: Play) -> None:
        orders.change(play, self.doer(play), self.attack, self.give, self.treat)


class FollowOrders(Correctable, frozen=True, tag="follow_orders"):
    """The orders are read as it is played, so after a correction the absent do what they then would have."""

    who = Who.GM

    waits: tuple[str, ...]
    at_deadline: bool = False
    attacks_wait: bool = True
    # A correction puts the right values for its one attack here.
    targets: tuple[int, ...] = ()
    amount: str | None = None
    type: DamageType | None = None
    flux: Flux | None = None

    def apply(self, play: Play) -> None:
        heading, found, acted_for = len(play.steps), False, []
        for key in self.waits:
            if wait := next((each for each in waits(play.party) if each.key == key), None):
                found |= (is_covered := orders.cover(play.party, wait))
                acted_for += self._settle(play, wait) if is_covered else []
        if not found:
            raise Stale("Nobody is awaited for that any more, so there are no orders to follow.")
        names = tuple(dict.fromkeys(character.name for character in acted_for))
        round_id = play.scene.battle.id if play.scene.battle else 0
        play.steps.insert(heading, orders.OrdersFollowed(names, self.at_deadline, round_id))

    def can_be_corrected(self, steps: Sequence[Step]) -> bool:
        return sum(isinstance(step, AttackRolled | Evaded | Hit) for step in steps) == 1

    def corrected(self, correction: Correct) -> Correctable:
        if correction.untyped:
            raise Refusal(SAVED_FLUX)
        targets, type, flux = (
            correction.targets or self.targets,
            correction.type or self.type,
            correction.flux or self.flux,
        )
        return replace(self, targets=targets, amount=correction.dice(self.amount), type=type, flux=flux)

    def values(self) -> dict[str, str | tuple[int, ...] | None]:
        amount, target = self.amount or "the saved dice", self.targets or "as ordered"
        return {"amount": amount, "target": target, "type": self.type, "flux": self.flux}

    def _settle(self, play: Play, wait: Wait) -> list[Character]:
        """Returns those whom it acted for."""
        if wait.patient is None:
            return self._finish_the_round(play)
        return {"rescue": _rescue, "care": _care, "treatment": _treat}[wait.kind](play, wait.patient)

    def _finish_the_round(self, play: Play) -> list[Character]:
        """Whoever is woken on the way has a turn too, or the round would go on waiting."""
        acted_for = []
        while unfinished := battle.unfinished(play.party):
            acted_for.append(character := unfinished[0])
            if play.rules.flux.dice == "tracked" and not character.hand.rolled:
                RollFlux(character.id).apply(play)
            for downed in play.party.characters if character.orders.give else ():
                while _holds_a_die_for(play.current(character), play.current(downed)):
                    _give(play, character, downed)
            hand = play.current(character).hand
            if character.orders.attack and not (hand.gave or hand.attacked):
                self._attack(play, character)
            FinishRound(character.id).apply(play)
        return acted_for

    def _attack(self, play: Play, attacker: Character) -> None:
        standing = [enemy.id for enemy in play.party.standing_enemies if enemy.known]
        last = [attacker.last_target.id] if attacker.last_target and attacker.last_target.id in standing else []
        try:
            if not (targets := self.targets or tuple(last or standing[:1])):
                raise Refusal("No enemy is standing.")
            Attack(
                targets,
                attackers=(attacker.id,),
                name=attacker.orders.attack,
                corrected_amount=self.amount,
                type=self.type,
                flux=self.flux,
                pending=self.attacks_wait,
            ).apply(play)
        except Refusal as refusal:
            play.skip(attacker, f"{attacker.name} makes no attack. {refusal}")


def _rescue(play: Play, downed: Character) -> list[Character]:
    if play.rules.flux.dice == "declared":
        play.tell(Skipped(f"This table rolls its own Flux Dice, so I have none to give {downed.name}."))
        return []
    helpers, rolls = _willing(rescue.helpers(play.party, downed)), Counter[int]()
    in_turn, acted_for = list(helpers), []
    while in_turn and play.current(downed).rescue:
        helper = in_turn.pop(0)
        rolls[helper.id] += not _holds_a_die_for(play.current(helper), play.current(downed))
        if rolls[helper.id] <= play.rules.orders.rescue_rolls:
            _give(play, helper, downed)
            in_turn.append(helper)
            acted_for.append(helper)
    if play.current(downed).rescue:
        why = "the rolls have run out" if helpers else "nobody who could help has orders to give"
        play.tell(Skipped(f"{downed.name} is still down: {why}."))
    return acted_for


def _care(play: Play, patient: Character) -> list[Character]:
    if carers := _willing([character for character in play.party.characters if character.acts]):
        GiveCare(carers[0].id, patient.id).apply(play)
    else:
        play.tell(Skipped(f"{patient.name} is still without care: nobody who could help has orders to give."))
    return carers[:1]


def _treat(play: Play, patient: Character) -> list[Character]:
    for _ in range(patient.attempts):
        if treatment.may_treat(play.party, play.current(patient)):
            treatment.treat_best_odds(play, patient, patient.help_on_hand)
    return [patient]


def _willing(characters: Sequence[Character]) -> list[Character]:
    return [character for character in characters if character.orders.give]


def _holds_a_die_for(helper: Character, downed: Character) -> bool:
    needs_one = downed.rescue is not None and downed.present
    return needs_one and bool(rescue.matching(helper, downed)) and not rescue.share_a_player(helper, downed)


def _give(play: Play, helper: Character, downed: Character) -> None:
    GiveDie(helper.id, downed.id, downed.affinities[0]).apply(play)
