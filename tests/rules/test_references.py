"""Relinking every place where the state of play points at a creature."""

from bot.rules.references import relinked
from bot.rules.state import Blow, Condition, Party, PendingAttack, Reference, Skill
from tests.rules.tabletop import flat, foe, hero

IDS = {"Kael": 1, "Ogre": 2, "Rat": 3}


def by_name(name):
    return Reference(name=name)


def by_id(name):
    return Reference(id=IDS[name], name=name)


def tangled_party(to):
    """A party with every kind of reference, each made by `to`, and every place for one also left empty."""
    conditions = (Condition(name="Hex", added_by=to("Kael")), Condition(name="Poison"))
    plain = Blow(to("Kael"), Skill(dice="3"), flat(3))
    corrected = Blow(to("Kael"), Skill(dice="3"), flat(3), targets=(to("Rat"),), half=(to("Rat"),))
    never_halved = Blow(to("Kael"), Skill(dice="3"), flat(3), half=())
    attack = PendingAttack(blows=(plain, corrected, never_halved), targets=(to("Ogre"), to("Rat")), half=(to("Ogre"),))
    return Party(
        characters=(hero(conditions=conditions, last_target=to("Ogre")), hero("Mira")),
        enemies=(foe(conditions=conditions, last_attacker=to("Kael")), foe("Rat")),
        pending=(attack,),
    )


def test_every_reference_is_relinked_and_nothing_else_changes():
    assert relinked(tangled_party(by_name), lambda reference: by_id(reference.name)) == tangled_party(by_id)
