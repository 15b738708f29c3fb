"""Setting standing orders, and following them with the very actions that a player's presses would make."""

from collections import Counter, deque
from collections.abc import Mapping, Sequence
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
from bot.rules.ability import is_stunned, takes_part, why_stunned
from bot.rules.combat import aiming, attacks, battle
from bot.rules.combat.attacks import Intent
from bot.rules.combat.pending_attacks import AttackRolled
from bot.rules.combat.reaching import Evaded
from bot.rules.health import rescue
from bot.rules.health.damage import Hit
from bot.rules.names import key
from bot.rules.play import Doing, Play, Skipped, Step
from bot.rules.state import Character, Party, Skill
from bot.rules.survival import treatment
from bot.rules.table import orders
from bot.rules.table.waiting import Wait, waits


class SetOrders(SheetAction, frozen=True, tag="set_orders"):
    """Changes what a character does when the table has waited too long. Whatever is None stays as it is."""

    noun = "a change of orders"

    attack: str | None = None
    """The name of the saved attack to make in battle. Empty orders no attack."""
    give: bool | None = None
    """Whether they give Flux Dice and care to whoever needs them."""
    treat: bool | None = None
    """Whether they use their attempts to treat wounds."""
    saved: Skill | None = None
    """The saved attack that `attack` meant. `resolved` fills it in."""

    def resolved(self, party: Party) -> Self:
        if self.saved or not self.attack:
            return self
        try:
            saved = attacks.find_skill_or_item(character_in(party, self.character), self.attack)
        except Refusal:
            # It is refused when it is applied.
            return self
        return replace(self, saved=saved)

    def apply(self, play: Play) -> None:
        character = play.put(attacks.restore_skill(play, self.doer(play), self.saved))
        attack = self.saved.name if self.saved else self.attack
        orders.change(play, character, attack, self.give, self.treat)


class FollowOrders(Correctable, frozen=True, tag="follow_orders"):
    """Acts for whoever is awaited, as their standing orders say.

    When it is played again, gifts of dice and treatments are worked out afresh. Attacks come from `meant` and
    `aimed_at`, so that none can turn into another.
    """

    who = Who.GM
    noun = "following orders"

    waits: tuple[str, ...]
    """The keys of the waits to settle."""
    at_deadline: bool = False
    """Whether a deadline set it off, and not a GM."""
    settings: Settings = Settings()
    """The party's settings when the orders were followed, which say what waits for a GM."""
    meant: dict[int, Intent] = field(default_factory=dict)
    """The attack of each character who was awaited with one ordered, by their id. `resolved` fills it in."""
    aimed_at: dict[int, int] = field(default_factory=dict)
    """The id of the enemy that each of them went for, if one stood. `resolved` fills it in."""

    def apply(self, play: Play) -> None:
        if not any(wait.key in self.waits for wait in waits(play.party)):
            raise Stale("Nobody is awaited for that any more, so there are no orders to follow.")
        acted_for: dict[int, Character] = {}
        with play.group(Doing.ORDERS):
            for wait_key in self.waits:
                # Settling one wait can end another, so each is looked up afresh.
                wait = next((each for each in waits(play.party) if each.key == wait_key), None)
                if wait and orders.can_settle(play.party, wait):
                    acted_for |= {character.id: character for character in self._settle(play, wait)}
            names = tuple(character.name for character in acted_for.values())
            round_id = play.scene.battle.id if play.scene.battle else 0
            play.tell_first(orders.OrdersFollowed(names, self.at_deadline, round_id), *acted_for.values())

    def resolved(self, party: Party) -> Self:
        if self.meant or not party.scene.battle:
            return self
        meant: dict[int, Intent] = {}
        aimed_at: dict[int, int] = {}
        for character in party.characters:
            if character.hand.done or not character.orders.attack:
                continue
            with suppress(Refusal):
                meant[character.id] = _ordered_intent(character)
            if enemy := aiming.usual_foe(party, character):
                aimed_at[character.id] = enemy.id
        return replace(self, meant=meant, aimed_at=aimed_at)

    def attackers_in(self, steps: Sequence[Step]) -> tuple[int, ...]:
        attackers = {step.doer for step in steps if _tells_of_an_attack(step)}
        return tuple(id for id in self.meant if id in attackers)

    def can_be_corrected(self, steps: Sequence[Step]) -> bool:
        return any(_tells_of_an_attack(step) for step in steps)

    def intents_by_attacker(self) -> Mapping[int, Intent]:
        return self.meant

    def corrected(self, correction: Correct) -> Correctable:
        return replace(self, meant=intents.corrected(self.meant, correction, aims_each=True))

    def values(self, by: Sequence[int]) -> Values:
        return intents.values(self.meant, by, half=())

    def _settle(self, play: Play, wait: Wait) -> list[Character]:
        """Follows the orders that bear on one wait, and returns those whom it acted for."""
        if wait.patient is None:
            return self._finish_the_round(play)
        help_for = {"rescue": _rescue, "care": _care, "treatment": _treat}[wait.kind]
        return help_for(play, wait.patient)

    def _finish_the_round(self, play: Play) -> list[Character]:
        """Takes the turn of everyone who is not done, and returns them.

        Whoever is woken on the way has a turn too, or the round would go on waiting.
        """
        acted_for = []
        while unfinished := battle.unfinished(play.party):
            character = unfinished[0]
            self._take_turn(play, character)
            acted_for.append(character)
        for character in play.party.characters:
            if character.in_the_scene and is_stunned(character) and not character.hand.done:
                play.skip(character, why_stunned(character))
        return acted_for

    def _take_turn(self, play: Play, character: Character) -> None:
        """Rolls, gives dice to whoever is down, attacks unless they have given or attacked, and is done."""
        if play.rules.flux.dice == "tracked" and not character.hand.rolled:
            RollFlux(character.id).apply(play)
        if character.orders.give:
            _give_every_matching_die(play, character)
        hand = play.current(character).hand
        has_acted = hand.gave or hand.attacked
        if character.orders.attack and not has_acted:
            self._attack(play, character)
        FinishRound(character.id).apply(play)

    def _attack(self, play: Play, attacker: Character) -> None:
        """Makes the ordered attack, or tells why not. It waits for a GM if the player's own would have."""
        try:
            intent = self._intent_of(attacker)
            target_ids = self._targets_of(play.party, attacker, intent)
            attack = Attack(target_ids, attackers=(attacker.id,), meant={attacker.id: intent})
            targets = attack.creatures(play.party)
            pending = any(deeds.needing_a_gm(intent.skill, targets, [attacker], self.settings, play.rules))
            replace(attack, pending=pending).apply(play)
        except Refusal as refusal:
            play.skip(attacker, f"{attacker.name} makes no attack. {refusal}")

    def _intent_of(self, attacker: Character) -> Intent:
        """What their orders meant at the time, unless a revision has left them with other orders."""
        intent = self.meant.get(attacker.id)
        if intent and key(intent.skill.name) == key(attacker.orders.attack):
            return intent
        return _ordered_intent(attacker)

    def _targets_of(self, party: Party, attacker: Character, intent: Intent) -> tuple[int, ...]:
        """Whom a correction named, or else the enemy first aimed at while it stands, or else their usual foe.

        A skill with room for more targets takes the next ones too.
        """
        if intent.targets:
            return intent.targets
        aimed_at = (foe for foe in aiming.foes(party, attacker) if foe.id == self.aimed_at.get(attacker.id))
        first = next(aimed_at, None) or aiming.usual_foe(party, attacker)
        if first is None:
            raise Refusal("No enemy is standing.")
        return tuple(each.id for each in aiming.beginning_with(party, attacker, intent.skill, first))


def _ordered_intent(character: Character) -> Intent:
    return attacks.intent_of(character, Skill(name=character.orders.attack))


def _tells_of_an_attack(step: Step) -> bool:
    return isinstance(step, AttackRolled | Evaded | Hit)


def _rescue(play: Play, downed: Character) -> list[Character]:
    """Has the willing give dice to someone who is down, and returns those who tried."""
    if play.rules.flux.dice == "declared":
        play.tell(Skipped(f"This table rolls its own Flux Dice, so I have none to give {downed.name}."), downed)
        return []
    helpers = _willing(rescue.helpers(play.party, downed))
    acted_for = _give_in_turn(play, helpers, downed)
    if play.current(downed).rescue:
        why = "the rolls have run out" if helpers else "nobody who could help has orders to give"
        play.tell(Skipped(f"{downed.name} is still down: {why}."), downed)
    return acted_for


def _give_in_turn(play: Play, helpers: Sequence[Character], downed: Character) -> list[Character]:
    """Goes round the helpers, a die at a time, until the rescue is over or nobody is left. Returns who took each turn.

    A helper who holds no matching die rolls for one. They drop out when they have no chance, or no rolls left.
    """
    queue = deque(helpers)
    rolls: Counter[int] = Counter()
    acted_for = []
    while queue and play.current(downed).rescue:
        helper = queue.popleft()
        if not _holds_a_die_for(play.current(helper), play.current(downed)):
            rolls[helper.id] += 1
        has_a_chance = rescue.chance_of_a_die(play.party, play.current(helper), downed)
        if has_a_chance and rolls[helper.id] <= play.rules.orders.rescue_rolls:
            _give(play, helper, downed)
            queue.append(helper)
            acted_for.append(helper)
    return acted_for


def _give_every_matching_die(play: Play, helper: Character) -> None:
    for character in play.party.characters:
        while _holds_a_die_for(play.current(helper), play.current(character)):
            _give(play, helper, character)


def _care(play: Play, patient: Character) -> list[Character]:
    """Has the first who is willing care for someone exhausted, and returns that carer, if there is one."""
    carers = _willing([character for character in play.party.characters if takes_part(character)])
    if not carers:
        play.tell(Skipped(f"{patient.name} is still without care: nobody who could help has orders to give."), patient)
        return []
    carer = carers[0]
    GiveCare(carer.id, patient.id).apply(play)
    return [carer]


def _treat(play: Play, patient: Character) -> list[Character]:
    """Spends each of the patient's attempts on the wound with the best odds, and returns the patient."""
    for _ in range(patient.attempts):
        if treatment.may_treat(play.party, play.current(patient)):
            treatment.treat_best_odds(play, patient, patient.help_on_hand)
    return [patient]


def _willing(characters: Sequence[Character]) -> list[Character]:
    return [character for character in characters if character.orders.give]


def _holds_a_die_for(helper: Character, downed: Character) -> bool:
    needs_one = downed.rescue is not None and downed.present
    if not needs_one:
        return False
    return bool(rescue.matching(helper, downed)) and not rescue.share_a_player(helper, downed)


def _give(play: Play, helper: Character, downed: Character) -> None:
    GiveDie(helper.id, downed.id, downed.affinities[0]).apply(play)
