"""Setting standing orders, and following them with the very actions that a player's presses would make."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Self

from msgspec import field
from msgspec.structs import replace

from bot.actions import deeds, intents
from bot.actions.attacks import Attack
from bot.actions.base import character_in
from bot.actions.battle import FinishRound, RollFlux
from bot.actions.fatigue import GiveCare
from bot.actions.rescue import GiveDie
from bot.actions.revisions import Correct, Correctable, Values
from bot.actions.sheets import SheetAction
from bot.campaign.document import Settings
from bot.campaign.permissions import Who
from bot.errors import Refusal, Stale
from bot.rules.ability import takes_part
from bot.rules.combat import aiming, attacks, battle
from bot.rules.combat.attacks import Intent
from bot.rules.combat.landing import Evaded
from bot.rules.combat.pending_attacks import AttackRolled
from bot.rules.health import rescue
from bot.rules.health.damage import Hit
from bot.rules.names import key
from bot.rules.play import Doing, Play, Skipped, Step
from bot.rules.state import Character, Party, Skill
from bot.rules.survival import treatment
from bot.rules.table import orders
from bot.rules.table.waiting import Wait, waits


class SetOrders(SheetAction, frozen=True, tag="set_orders"):
    noun = "a change of orders"
    attack: str | None = None
    give: bool | None = None
    treat: bool | None = None
    saved: Skill | None = None
    """The saved attack that `attack` meant."""

    def resolved(self, party: Party) -> Self:
        with suppress(Refusal):
            if self.attack and not self.saved:
                return replace(self, saved=attacks.saved_attack(character_in(party, self.character), self.attack))
        return self

    def apply(self, play: Play) -> None:
        character = play.put(attacks.restore_skill(play, self.doer(play), self.saved))
        orders.change(play, character, self.saved.name if self.saved else self.attack, self.give, self.treat)


class FollowOrders(Correctable, frozen=True, tag="follow_orders"):
    """Acts for the absent. Played again, they give and treat as they then would have, and attack as they did."""

    who = Who.GM
    noun = "following orders"

    waits: tuple[str, ...]
    at_deadline: bool = False
    settings: Settings = Settings()
    """The party's settings when the orders were followed, which say what waits for a GM."""
    meant: dict[int, Intent] = field(default_factory=dict)
    """The attack of each character who was awaited with one ordered."""
    aimed_at: dict[int, int] = field(default_factory=dict)
    """The enemy that each of them went for, if it stood."""

    def apply(self, play: Play) -> None:
        if not any(wait.key in self.waits for wait in waits(play.party)):
            raise Stale("Nobody is awaited for that any more, so there are no orders to follow.")
        acted_for: dict[int, Character] = {}
        with play.group(Doing.ORDERS):
            for wait_key in self.waits:
                wait = next((each for each in waits(play.party) if each.key == wait_key), None)
                if wait and orders.cover(play.party, wait):
                    acted_for |= {each.id: each for each in self._settle(play, wait)}
            names = tuple(each.name for each in acted_for.values())
            round_id = play.scene.battle.id if play.scene.battle else 0
            play.head(orders.OrdersFollowed(names, self.at_deadline, round_id), *acted_for.values())

    def resolved(self, party: Party) -> Self:
        if self.meant or not party.scene.battle:
            return self
        meant, awaited = {}, [each for each in party.characters if each.orders.attack and not each.hand.done]
        for character in awaited:
            with suppress(Refusal):
                meant[character.id] = attacks.intent_of(character, Skill(name=character.orders.attack))
        aimed_at = {each.id: enemy.id for each in awaited if (enemy := aiming.usual_foe(party, each))}
        return replace(self, meant=meant, aimed_at=aimed_at)

    def attackers_in(self, steps: Sequence[Step]) -> tuple[int, ...]:
        attackers = {step.doer for step in steps if isinstance(step, AttackRolled | Evaded | Hit)}
        return tuple(id for id in self.meant if id in attackers)

    def can_be_corrected(self, steps: Sequence[Step]) -> bool:
        return any(isinstance(step, AttackRolled | Evaded | Hit) for step in steps)

    def corrected(self, correction: Correct) -> Correctable:
        return replace(self, meant=intents.corrected(self.meant, correction, aims_each=True))

    def values(self, by: Sequence[int]) -> Values:
        return intents.values(self.meant, by, half=())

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
        try:
            intent = self._intent_of(attacker)
            attack = Attack(
                self._targets_of(play.party, attacker, intent), attackers=(attacker.id,), meant={attacker.id: intent}
            )
            targets = attack.creatures(play.party)
            pending = any(deeds.needing_a_gm(intent.skill, targets, [attacker.id], self.settings, play.rules))
            replace(attack, pending=pending).apply(play)
        except Refusal as refusal:
            play.skip(attacker, f"{attacker.name} makes no attack. {refusal}")

    def _intent_of(self, attacker: Character) -> Intent:
        """What their orders meant at the time, unless a revision has left them with other orders."""
        intent = self.meant.get(attacker.id)
        if intent and key(intent.skill.name) == key(attacker.orders.attack):
            return intent
        return attacks.intent_of(attacker, Skill(name=attacker.orders.attack))

    def _targets_of(self, party: Party, attacker: Character, intent: Intent) -> tuple[int, ...]:
        if intent.targets:
            return intent.targets
        first_meant = [each for each in aiming.foes(party, attacker) if each.id == self.aimed_at.get(attacker.id)]
        enemy = first_meant[0] if first_meant else aiming.usual_foe(party, attacker)
        if enemy is None:
            raise Refusal("No enemy is standing.")
        return (enemy.id,)


def _rescue(play: Play, downed: Character) -> list[Character]:
    if play.rules.flux.dice == "declared":
        play.tell(Skipped(f"This table rolls its own Flux Dice, so I have none to give {downed.name}."), downed)
        return []
    helpers, rolls = _willing(rescue.helpers(play.party, downed)), Counter[int]()
    in_turn, acted_for = list(helpers), []
    while in_turn and play.current(downed).rescue:
        helper = in_turn.pop(0)
        rolls[helper.id] += not _holds_a_die_for(play.current(helper), play.current(downed))
        may_give = rescue.chance_of_a_die(play.party, play.current(helper), downed)
        if may_give and rolls[helper.id] <= play.rules.orders.rescue_rolls:
            _give(play, helper, downed)
            in_turn.append(helper)
            acted_for.append(helper)
    if play.current(downed).rescue:
        why = "the rolls have run out" if helpers else "nobody who could help has orders to give"
        play.tell(Skipped(f"{downed.name} is still down: {why}."), downed)
    return acted_for


def _care(play: Play, patient: Character) -> list[Character]:
    if carers := _willing([character for character in play.party.characters if takes_part(character)]):
        GiveCare(carers[0].id, patient.id).apply(play)
    else:
        play.tell(Skipped(f"{patient.name} is still without care: nobody who could help has orders to give."), patient)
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
