"""The laws of a round, over random fights. LAW_SEEDS=40 tries that many fights for each."""

import os
import random

import pytest

from tests.laws.fight import HEROES, Fight
from tests.scenarios.steps import revise

SEEDS = range(int(os.environ.get("LAW_SEEDS", 6)))
MOVES = 30


def as_exported(export):
    """What the books keep, read from an export."""
    characters = export["characters"]
    held = [(each["name"], thing) for each in characters for thing in (*each["skills"], *each["items"])]
    return {
        "hp": {each["name"]: each["hp"] for each in (*characters, *export["enemies"])},
        "stock": {
            (name, thing["name"]): thing.get("count", thing.get("uses_left"))
            for name, thing in held
            if thing["name"] in ("Bomb", "Potion", "Nova")
        },
        "dice": {each["name"]: len(each["hand"]["dice"]) for each in characters if each["hand"]["rolled"]},
        "attacked": {each["name"] for each in characters if each["hand"]["attacked"]},
        "pending": len(export["pending"]),
    }


def as_booked(books):
    attacked = {name for name in HEROES if books.attacks[name]}
    return {
        "hp": books.hp,
        "stock": dict(books.stock),
        "dice": books.dice,
        "attacked": attacked,
        "pending": len(books.pending),
    }


@pytest.mark.parametrize("seed", SEEDS)
async def test_what_is_paid_for_lands_is_evaded_fails_its_test_or_is_returned(empty_world, no_redrawing, seed):
    fight = await Fight(empty_world, seed).begin()
    async for _ in fight.moves(MOVES):
        assert as_exported(await empty_world.export(fight.gm)) == as_booked(fight.books), fight.uses
    assert len(fight.uses) > 3


@pytest.mark.parametrize("seed", SEEDS)
async def test_landing_all_that_is_pending_equals_applying_each_oldest_first(empty_world, no_redrawing, seed):
    ends = []
    for one_by_one in (False, True):
        fight = await Fight(empty_world, 100 + seed, one_by_one=one_by_one).begin()
        ends.append([await empty_world.export(fight.gm) | {"name": ""} async for _ in fight.moves(MOVES)])
    assert ends[0] == ends[1]


@pytest.mark.parametrize("seed", SEEDS)
async def test_every_receipt_of_a_settled_use_says_how_it_came_out(empty_world, seed):
    fight = await Fight(empty_world, 200 + seed).begin()
    async for _ in fight.moves(MOVES):
        pass
    await empty_world.wait(seconds=60)
    assert len(fight.uses) > 3
    for use in fight.uses:
        assert use.outcome and use.outcome in use.receipt.text and "Waiting" not in use.receipt.text, use


@pytest.mark.parametrize("revision", ["correct the collapse away", "undo the collapse", "undo the first roller"])
@pytest.mark.parametrize("seed", SEEDS)
async def test_a_focus_roll_keeps_its_faces_whichever_entry_first_rolled_it(world, no_redrawing, seed, revision):
    """Each helper's first deed makes their roll. Whatever becomes of it, they have paid from the hand that they saw."""
    chance = random.Random(seed)
    await world.gm("skill add", owner="party", name="Smite", cost="1 any", damage="3")
    await world.gm("enemy add", name="Ogre", hp=90)
    await world.gm("battle start")
    await world.gm("battle next")
    card = (await world.gm("damage", target="Mira", amount="30"))[1]
    collapse, hands, first_deeds = await world.last_entry(), {}, []
    for name in chance.sample(["Kael", "Oren"], 2):
        faces = [chance.choice([1, 3, 4, 5, 6]) for _ in range(4)]
        hands[name] = sorted(["ivris", "wava", "voltik", "fenil", "nirum", "lumir"][face - 1] for face in faces)
        world.dice.show(*faces)
        await getattr(world, name.lower()).press(card, "Give Wava")
        first_deeds.append(await world.last_entry())
        for _ in range(chance.randint(1, 2)):
            await getattr(world, name.lower())("use", name="Smite")
    # No hand holds a Wava, so a die that is rolled anew would show.
    world.dice.source = lambda sides: 2
    if revision == "correct the collapse away":
        await revise(world, "correct", entry=collapse, amount="1")
    else:
        await revise(world, "undo", entry=collapse if revision == "undo the collapse" else first_deeds[0])
    for name, rolled in hands.items():
        hand = (await world.sheet(name))["hand"]
        assert sorted(hand["dice"] + hand["spent"]) == rolled and hand["spent"], name
