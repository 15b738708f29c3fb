"""Dying, and coming back."""

import pytest

from bot.errors import Refusal
from bot.rules.health import death
from bot.rules.health.death import Defeated, Died, Revived
from bot.rules.state import Clock, Condition, Exhaustion, Hand, Rescue
from bot.rules.terms import Effect, Flux
from tests.rules.tabletop import Tabletop, foe, hero, wound

WARD = Condition(name="Ward", defense=3)


@pytest.mark.parametrize(
    "sheet", [{"hand": Hand(dice=(Flux.WAVA,))}, {"hp": 0, "rescue": Rescue()}, {"exhaustion": Exhaustion()}]
)
def test_the_dead_are_at_0_hp_with_their_wounds_and_nothing_under_way(sheet):
    table = Tabletop(hero(wounds=(wound("major"),), conditions=(WARD,), **sheet))
    death.kill(table, table["Kael"])
    kael = table["Kael"]
    assert (kael.status, kael.hp, kael.wounds) == ("dead", 0, (wound("major"),))
    assert (kael.rescue, kael.exhaustion, kael.hand.dice, kael.conditions) == (None, None, (), ())


def test_a_death_is_told_with_its_cause_and_time():
    table = Tabletop(hero())
    death.kill(table, table["Kael"], "thirst", Clock(3, 60))
    (died,) = table.told(Died)
    assert (died.name, died.cause, died.at) == ("Kael", "thirst", Clock(3, 60))


def test_an_enemy_is_defeated_becomes_known_and_loses_its_conditions():
    table = Tabletop(foe(known=False, conditions=(WARD,)))
    death.kill(table, table["Ogre"], "a rockslide")
    assert (table["Ogre"].hp, table["Ogre"].known, table["Ogre"].conditions) == (0, True, ())
    assert [(step.name, step.cause) for step in table.told(Defeated)] == [("Ogre", "a rockslide")]


@pytest.mark.parametrize(
    ("creature", "reason"),
    [(hero(hp=0, dead=True), "is dead"), (foe(hp=0), "defeated"), (foe(group="Cellar"), "in reserve")],
)
def test_nothing_kills_the_dead_the_defeated_or_a_reserve(creature, reason):
    table = Tabletop(creature)
    with pytest.raises(Refusal, match=reason):
        death.kill(table, table[creature.name])


def test_the_revived_have_1_hp_their_wounds_and_no_fatigue_or_marks():
    marks = {"without_food": True, "out_of_rations": True, "without_sleep": True}
    table = Tabletop(hero(wounds=(wound("major"),), hungry_minutes=5000, sleepless_minutes=3000, **marks))
    death.kill(table, table["Kael"])
    death.revive(table, table["Kael"])
    kael = table["Kael"]
    assert (kael.status, kael.hp, kael.wounds) == ("ok", 1, (wound("major"),))
    assert (kael.hungry_minutes, kael.sleepless_minutes) == (0, 0)
    assert (kael.without_food, kael.out_of_rations, kael.without_sleep) == (False, False, False)
    assert table.told(Revived)[0].pools.hp == 1


@pytest.mark.parametrize(("wounds", "hp"), [((), 15), ((wound("critical", Effect.MAX_HP),), 10)])
def test_a_house_rule_revives_with_more_hp_up_to_the_lowered_maximum(wounds, hp):
    table = Tabletop(hero(hp=0, dead=True, wounds=wounds), house_rules={"characters.revived_hp": 15})
    death.revive(table, table["Kael"])
    assert table["Kael"].hp == hp


@pytest.mark.parametrize("hp", [20, 0])
def test_only_the_dead_can_be_revived(hp):
    table = Tabletop(hero(hp=hp))
    with pytest.raises(Refusal, match="not dead"):
        death.revive(table, table["Kael"])
