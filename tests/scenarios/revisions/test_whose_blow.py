"""Corrections of a receipt that tells several blows, some of which were rolled earlier."""

import re

import pytest

from tests.harness import filled_in
from tests.scenarios.steps import enemies_attack, hp_of, plan_of, revise


def struck_out(post):
    return " ".join(re.findall("~~(.*?)~~", post.text))


def receipt_in(answer):
    return next(post for post in answer.posts if not post.private)


@pytest.fixture
async def turn(world):
    """The receipt of the enemies' turn: Kael's 6 lands on an Ogre of 30 HP, which then hits Kael for 12."""
    await world.gm("enemy add", name="Ogre", hp=30, attack="12")
    await world.gm("battle start")
    await world.kael("attack", target="Ogre", dice="6")
    return receipt_in(await enemies_attack(world))


async def test_only_the_blow_that_changed_is_struck_out(world, turn):
    corrected = receipt_in(await revise(world, "correct", amount="9"))
    await world.settle()
    for post in (turn, corrected):
        assert "**Kael** takes 10 DMG" in struck_out(post) and "Kael’s attack" not in struck_out(post)


async def test_the_form_asks_whose_blow_and_reaches_the_entry_that_rolled_it(world, turn):
    form = await world.gm.opens_menu("Correct", turn)
    assert filled_in(form) == {}
    await world.gm.confirms(await world.gm.submit(form, by=["Kael"], amount="8"))
    assert await hp_of(world, "Ogre", "Kael") == [22, 15]


@pytest.mark.parametrize("names_the_entry", [True, False])
async def test_by_reaches_the_entry_that_rolled_a_blow(world, turn, names_the_entry):
    entry = {"entry": await world.last_entry()} if names_the_entry else {}
    await revise(world, "correct", by="Kael", amount="8", **entry)
    assert await hp_of(world, "Ogre", "Kael") == [22, 15]


async def test_of_two_blows_that_landed_as_a_round_ended_one_must_be_picked(world, goblins):
    await world.kael("attack", target="Goblin 1", dice="2")
    await world.mira("attack", target="Goblin 2", dice="3")
    await world.gm("battle next")
    entry = await world.last_entry()
    assert "with by" in await world.gm.is_refused("correct", entry=entry, amount="5")
    await revise(world, "correct", entry=entry, by="Mira", amount="5")
    assert await hp_of(world, "Goblin 1", "Goblin 2") == [8, 5]


@pytest.mark.parametrize(
    ("skill", "first", "then", "was_told"),
    [
        ({"checks": -2}, "Kael", "Mira", "**Kael** has **Spell**"),
        ({"heal": "3 HP"}, "Ogre", "Priest", "**Ogre** is healed"),
    ],
)
async def test_a_planned_condition_or_healing_is_aimed_anew(world, skill, first, then, was_told):
    for name in ("Ogre", "Priest"):
        await world.gm("enemy add", name=name, hp=30)
    await world.gm("skill add", owner="Priest", name="Spell", **skill)
    await world.gm("battle start")
    await world.gm("damage", target="Ogre, Priest", amount="9")
    plan = await plan_of(world)
    await world.gm.pick(plan, "Priest")
    await world.gm.pick(plan, "Spell")
    turn = receipt_in(await world.gm.press(plan, "Attack as planned"))
    corrected = await revise(world, "correct", target=then)
    await world.settle()
    assert f"target {first} → {then}" in corrected
    assert was_told in struck_out(turn) and was_told in struck_out(receipt_in(corrected))
