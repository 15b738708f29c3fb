"""Standing orders: what a character does when the table has waited long enough for their player."""

from dataclasses import replace

from bot.errors import Refusal
from bot.rules.ability import takes_part
from bot.rules.combat import attacks, named_skills, skills
from bot.rules.health import rescue
from bot.rules.play import Play, Step
from bot.rules.state import Character, Party, Skill, StandingOrders
from bot.rules.table.waiting import Wait


class OrdersSet(Step, frozen=True, tag="orders_set"):
    name: str
    orders: StandingOrders


class OrdersFollowed(Step, frozen=True, tag="orders_followed"):
    """Standing orders were carried out for these characters. The steps of all that they did come after this one."""

    names: tuple[str, ...]
    at_deadline: bool
    round_id: int = 0


def change(play: Play, character: Character, attack: str | None, give: bool | None, treat: bool | None) -> None:
    """Changes a character's standing orders. Whatever is None stays as it is, and an empty attack means none."""
    character = play.current(character)
    old = character.orders
    if attack:
        attack = _skill_for_orders(character, attack).name
    new = StandingOrders(
        attack=old.attack if attack is None else attack,
        give=old.give if give is None else give,
        treat=old.treat if treat is None else treat,
    )
    play.put(replace(character, orders=new))
    play.tell(OrdersSet(character.name, new), character)


def drop_if_impossible(play: Play, character: Character) -> None:
    """Takes the attack out of their orders, if they no longer have it or it no longer deals damage."""
    character = play.current(character)
    if not character.orders.attack:
        return
    skill = skills.called(character, character.orders.attack)
    if skill is None or not named_skills.linked(character, skill).deals_damage:
        change(play, character, attack="", give=None, treat=None)


def _skill_for_orders(character: Character, name: str) -> Skill:
    """The skill that a name stands for, if orders may use it."""
    skill = attacks.find_skill_or_item(character, name)
    if skill.is_item or not named_skills.linked(character, skill).deals_damage:
        fault = "is an item" if skill.is_item else "deals none"
        raise Refusal(f"Orders use a skill that deals damage, and {skill.name} {fault}.")
    if skill.targets and skill.targets.side != "enemies":
        raise Refusal(f"Orders attack an enemy, and {skill.name} is for {character.name}’s own side.")
    return skill


def can_settle(party: Party, wait: Wait) -> bool:
    """Whether orders can settle a wait. They never do the GM's part, and in a fight a rescue is part of the round."""
    match wait.kind, wait.patient:
        case "round", _:
            return bool(wait.characters)
        case "rescue", Character() as downed:
            is_fighting = party.scene.battle and not party.is_victorious
            return not is_fighting and bool(rescue.helpers(party, downed))
        case "care", _:
            return any(takes_part(character) for character in party.characters)
        case "treatment", Character() as patient:
            return wait.active and patient.orders.treat
    return False
