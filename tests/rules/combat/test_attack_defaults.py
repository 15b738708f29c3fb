"""What a use means when its skill, its parts or its target are left out."""

from dataclasses import replace

import pytest

from bot.errors import Refusal
from bot.rules.combat import aiming, attacks
from bot.rules.state import Challenge, Condition, Exhaustion, Rescue, Skill
from bot.rules.terms import DamageType, Flux
from tests.rules.tabletop import Tabletop, foe, hero

DOWN = {"hp": 0, "rescue": Rescue()}
MEND = Skill(name="Mend", heal="3")
ROUSE = Skill(name="Rouse", wakes=True)
BOMB = Skill(name="Bomb", dice="7", count=2)
CLUB = Skill(name="Club", dice="4")
BOLT = Skill(
    name="Bolt", dice="6", type=DamageType.PIERCING, flux=Flux.IVRIS, cost=(Flux.IVRIS,), save=Challenge("DEX", 12)
)
KAEL = hero(knows=(MEND, BOMB, CLUB, BOLT))


def intent(user, **typed):
    return attacks.intent_of(user, Skill(**typed))


def target(table, skill, user="Kael"):
    (target,) = aiming.usual_targets(table.party, table[user], skill)
    return target.name


@pytest.mark.parametrize(
    ("typed", "meant", "saved"),
    [
        ({}, CLUB, CLUB),
        ({"name": "bol"}, BOLT, BOLT),
        ({"name": "Bomb"}, BOMB, None),
        ({"name": "Bolt", "flux": Flux.WAVA}, replace(BOLT, flux=Flux.WAVA), BOLT),
        ({"name": "Bolt", "type": DamageType.DIRECT}, replace(BOLT, type=DamageType.DIRECT), BOLT),
        ({"name": "Bolt", "save": Challenge("CON", 9)}, replace(BOLT, save=Challenge("CON", 9)), BOLT),
        ({"name": "Bolt", "dice": "9"}, replace(BOLT, dice="9", type=None, flux=None), None),
        ({"name": "Bol", "dice": "9"}, Skill(name="Bol", dice="9"), None),
        ({"dice": "9"}, Skill(dice="9"), None),
    ],
)
def test_what_is_left_out_comes_from_the_skill_named_or_the_first_that_deals_damage(typed, meant, saved):
    assert intent(KAEL, **typed).skill == meant
    assert intent(KAEL, **typed).saved == saved


def test_the_latest_attack_comes_before_the_first_skill():
    assert intent(replace(KAEL, latest_attack=BOLT)).skill == BOLT


@pytest.mark.parametrize(
    ("typed", "reason"),
    [({}, "no attack to repeat"), ({"name": "Axe"}, "called “Axe”"), ({"name": "bomb", "dice": "9"}, "is an item")],
)
def test_what_can_mean_no_skill_is_refused(typed, reason):
    with pytest.raises(Refusal, match=reason):
        intent(hero(knows=(MEND, BOMB)), **typed)


@pytest.mark.parametrize("skill", [CLUB, Skill(name="Hex", condition=Condition(name="Weak", checks=-2))])
@pytest.mark.parametrize(
    ("last", "aimed_at"), [(None, "Ogre"), ("Troll", "Troll"), ("Rat", "Ogre"), ("Spy", "Ogre"), ("Bat", "Ogre")]
)
def test_harm_goes_to_the_enemy_last_attacked_or_the_first_standing_in_sight(skill, last, aimed_at):
    table = Tabletop(hero(), foe("Rat", hp=0), foe("Spy", known=False), foe("Bat", group="Cave"), foe(), foe("Troll"))
    table.put(replace(table["Kael"], last_target=last and table[last].reference))
    assert target(table, skill) == aimed_at


@pytest.mark.parametrize(("last", "aimed_at"), [(None, "Mira"), ("Oren", "Oren"), ("Kael", "Mira")])
@pytest.mark.parametrize("kael", [DOWN, {"exhaustion": Exhaustion()}, {"away": True}, {"sits_out": True}])
def test_an_enemys_harm_goes_to_its_latest_attacker_or_the_first_character_standing(kael, last, aimed_at):
    table = Tabletop(hero(**kael), hero("Mira"), hero("Oren"), foe())
    table.put(replace(table["Ogre"], last_attacker=last and table[last].reference))
    assert target(table, CLUB, "Ogre") == aimed_at


@pytest.mark.parametrize(("creatures", "user"), [((hero(), foe(hp=0)), "Kael"), ((hero(**DOWN), foe()), "Ogre")])
def test_harm_with_nobody_standing_needs_a_target(creatures, user):
    with pytest.raises(Refusal, match="standing for Club"):
        target(Tabletop(*creatures), CLUB, user)


@pytest.mark.parametrize(
    ("skill", "mira", "aimed_at"),
    [(ROUSE, DOWN, "Mira"), (ROUSE, {}, "Kael"), (ROUSE, DOWN | {"away": True}, "Kael"), (MEND, DOWN, "Kael")],
)
def test_waking_goes_to_the_only_one_down_and_anything_else_to_the_user(skill, mira, aimed_at):
    assert target(Tabletop(hero("Mira", **mira), hero(), foe()), skill) == aimed_at


def test_waking_with_two_down_needs_a_target():
    with pytest.raises(Refusal, match="Mira and Oren"):
        target(Tabletop(hero(), hero("Mira", **DOWN), hero("Oren", **DOWN)), ROUSE)
