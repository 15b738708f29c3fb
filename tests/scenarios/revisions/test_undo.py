"""Undo and redo."""

import pytest

from tests.scenarios.steps import hp_of, revise

EACH_KIND_OF_ACTION = {
    "time pass": {"duration": "2 weeks"},
    "time until": {"hour": "dawn"},
    "time set": {"day": 9, "hour": "noon"},
    "fatigue": {"target": "party", "hungry_days": 10},
    "fall": {"target": "party", "height": "12"},
    "rest": {"nights": 7, "inn": True, "help": 4},
    "battle start": {},
    "enemy add": {"name": "Ogre", "hp": 30},
    "character remove": {"character": "Mira"},
    "party rules": {"file": ("rules.toml", b"rest.heal_percent = 50")},
    "party import": {"file": ("roster.csv", b"name,hp,affinity\nSefa,9,wava")},
}


async def kaels_thp(world):
    return (await world.sheet("Kael"))["thp"]


async def test_each_kind_of_action_is_undone_exactly(world):
    await world.gm("fatigue", target="Kael", food=False)
    before = await world.export()
    for command, options in EACH_KIND_OF_ACTION.items():
        await revise(world, command, **options)
        assert await world.export() != before, command
        await revise(world, "undo")
        assert await world.export() == before, command


async def test_undoing_an_overkill_hit_takes_the_wound_and_the_rescue_with_it(world):
    before = await world.export()
    hit = await world.gm("damage", target="Oren", amount="50")
    undone = await world.gm.confirms(await world.gm.press(hit[0], "Undo"))
    assert "**Oren** takes 50 DMG" in undone and "HP 0 → 25" in undone
    assert await world.export() == before
    assert hit[0].text.startswith("↩️ Undone") and not hit[0].buttons
    assert "out of date" in await world.kael.press_late(hit[1], "Give Lumir")


async def test_a_wounds_name_is_cleared_and_undoing_that_says_what_it_goes_back_to(world):
    await world.gm("wound add", target="Mira", effect="Speed", name="Sprain")
    await world.gm("wound edit", target="Mira", severity="Minor", name="none")
    assert (await world.sheet("Mira"))["wounds"][0]["name"] == ""
    assert "→ “Sprain”" in await world.gm("undo")


async def test_an_old_hit_is_undone_from_under_a_healing_and_another_hit(world):
    first = await world.gm("damage", target="Oren", amount="8")
    await world.gm("heal", target="Oren", amount="3", pool="HP")
    await world.gm("damage", target="Oren", amount="8")
    preview = await world.gm.press(first[0], "Undo")
    assert preview[0].private and "HP 12 → 17" in preview and "2 later entries come out differently" in preview
    await world.gm.confirms(preview)
    assert await hp_of(world, "Oren") == [17]
    assert first[0].text.startswith("↩️ Undone")


async def test_an_entry_is_undone_past_the_clock_and_later_ones_about_others_and_so_is_the_clock(world):
    await world.gm("damage", target="Oren", amount="8")
    await world.gm.passes_time("1h")
    await world.gm("damage", target="Mira", amount="8")
    await world.gm("tension add")
    await world.gm("undo", entry=5)
    assert await hp_of(world, "Oren", "Mira") == [25, 12]
    assert "Clock Day 1, 09:00 → Day 1, 08:00" in await world.gm("undo", entry=6)
    assert (await world.export())["time"] == "08:00"
    assert await hp_of(world, "Oren", "Mira") == [25, 12]


async def test_a_player_who_has_only_rolled_blocks_no_undo_and_keeps_their_dice(world):
    card = (await world.gm("battle start"))[0]
    hit = (await world.gm("damage", target="Kael", amount="9"))[0]
    await world.kael.press(card, "Roll Flux")
    await world.kael.press(card, "Done")
    hand = (await world.sheet("Kael"))["hand"]
    assert "is undone" in await world.gm.press(hit, "Undo")
    kael = await world.sheet("Kael")
    assert (kael["hp"], kael["fhp"], kael["hand"]) == (20, 5, hand)
    assert "Undo round 1" in card.buttons


async def test_undo_leaves_rolls_and_who_runs_the_party_alone(world):
    await world.gm("damage", target="Oren", amount="8")
    await world.gm("party gm", user=world.kael)
    await world.mira("roll", dice="d20")
    assert "Entry 5 is undone" in await world.kael("undo")
    assert await hp_of(world, "Oren") == [25]
    assert "can’t be undone" in await world.gm.is_refused("undo", entry=6)
    assert "no entry 99" in await world.gm.is_refused("undo", entry=99)


async def test_a_player_takes_back_only_their_own_latest_slip_without_dice(world):
    await world.kael("heal", target="Kael", amount="4", pool="THP")
    assert "only if it is yours" in await world.mira.is_refused("undo")
    await world.kael("undo")
    assert await kaels_thp(world) == 0

    await world.kael("heal", target="Kael", amount="1d4", pool="THP")
    assert "Dice were rolled" in await world.kael.is_refused("undo")

    await world.gm("party settings", players_damage=True)
    await world.gm("enemy add", name="Ogre", hp=30)
    await world.gm("battle start")
    await world.kael("damage", target="Ogre", amount="3")
    assert "touched an enemy" in await world.kael.is_refused("undo")


async def test_a_player_takes_back_removing_their_only_character(world):
    receipt = (await world.oren("character remove", character="Oren"))[0]
    await world.stranger.is_refused("undo")
    await world.oren.press(receipt, "Undo")
    assert (await world.sheet("Oren"))["player"] == str(world.oren.id)


async def test_redo_brings_back_what_one_undo_too_many_deleted(world):
    before = await world.export()
    undone = [(await world.gm("undo"))[0] for _ in range(2)]
    assert "Only a GM" in await world.kael.press(undone[0], "Redo")
    for receipt in reversed(undone):
        assert "counts again" in await world.gm.press(receipt, "Redo")
        assert receipt.buttons == []
    assert await world.export() == before and "**Oren** rolls" in await world.oren("check")


async def test_a_player_redoes_their_own_undo_only_with_the_permission_that_the_action_needs_now(world):
    await world.kael("heal", target="Kael", amount="4", pool="THP")
    await world.kael.press((await world.kael("undo"))[0], "Redo")
    assert await kaels_thp(world) == 4

    await world.kael("heal", target="Kael", amount="9", pool="THP")
    undone = (await world.kael("undo"))[0]
    await world.gm("party settings", players_heal="Nothing")
    assert (await world.kael.press(undone, "Redo")).refused
    assert await kaels_thp(world) == 4


@pytest.mark.parametrize("who", ["gm", "kael"])
async def test_a_second_tap_that_lands_on_redo_only_asks(world, who):
    person = getattr(world, who)
    heal = (await person("heal", target="Kael", amount="4", pool="THP"))[0]
    question = await person.press((await person.press(heal, "Undo"))[0], "Redo")
    assert "double tap" in question and await kaels_thp(world) == 0
    await person.confirms(question)
    assert await kaels_thp(world) == 4
