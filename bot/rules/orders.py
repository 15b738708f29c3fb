"""Standing orders: what a character does when the table has waited long enough for their player."""

from dataclasses import replace

from bot.rules import attacks, rescue, treatment
from bot.rules.play import CreatureStep, Play, Step
from bot.rules.state import Character, Party, StandingOrders
from bot.rules.waiting import Wait


class OrdersSet(CreatureStep, frozen=True, tag="orders_set"):
    name: str
    orders: StandingOrders


class OrdersFollowed(Step, frozen=True, tag="orders_followed"):
    """Heads the steps of all that the orders did."""

    names: tuple[str, ...]
    at_deadline: bool
    round_id: int = 0


def change(play: Play, character: Character, attack: str | None, give: bool | None, treat: bool | None) -> None:
    """Whatever is None stays as it is, and an empty attack is none."""
    character = play.current(character)
    old = character.orders
    new = StandingOrders(
        attack=old.attack if attack is None else attack and attacks.saved_attack(character, attack).name,
        give=old.give if give is None else give,
        treat=old.treat if treat is None else treat,
    )
    play.put(replace(character, orders=new))
    play.tell(OrdersSet(character.name, new))


def cover(party: Party, wait: Wait) -> bool:
    """Whether orders apply to a wait. They never do the GM's part, and in battle a rescue is part of the round."""
    match wait.kind, wait.patient:
        case "round", _:
            return bool(wait.characters)
        case "rescue", Character() as downed:
            return not party.scene.battle and bool(rescue.helpers(party, downed))
        case "care", _:
            return any(character.acts for character in party.characters)
        case "treatment", Character() as patient:
            return wait.active and patient.orders.treat and _could_succeed(party, patient)
    return False


def _could_succeed(party: Party, patient: Character) -> bool:
    return any(treatment.prospect(patient, wound, patient.help_on_hand, party.rules).chance for wound in patient.wounds)
