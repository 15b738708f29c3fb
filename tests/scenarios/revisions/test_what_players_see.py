"""A revision's receipts tell what changed, and no secret."""

import re

import pytest

from tests.scenarios.steps import public_text, revise


async def all_that_players_see(world):
    """The channel once it has settled, and a player's copy of the log."""
    await world.settle()
    return public_text(world) + "\n" + (await world.kael("log", file=True))[0].everything


async def test_a_receipt_strikes_out_only_what_has_changed_and_names_the_correction_that_stands(world):
    await world.gm("enemy add", name="Ogre", hp=900)
    first, second = [(await world.gm("damage", target="Ogre", amount="5"))[0] for _ in range(2)]
    for amount in ("6", "7"):
        await revise(world, "correct", entry=6, amount=amount)
    await revise(world, "undo")
    await world.settle()
    assert "Corrected by entry 8" in first.text and "✏️" not in second.text


async def test_a_check_that_was_only_played_again_is_not_called_corrected(world):
    await world.gm("condition add", target="Oren", name="Bless", checks=2)
    world.dice.show(1)
    check = (await world.oren("check"))[0]
    await world.gm.press(check, "Inflict a wound")
    await revise(world, "undo", entry=5)
    await world.settle()
    assert "Played again after entry 8" in check.text and "Corrected" not in check.text


async def test_the_log_recap_and_chart_count_the_corrected_history_once(world, slip):
    await revise(world, "correct", entry=6, amount="10")
    whole = (await world.mira("log", file=True))[0].file.decode()
    assert "CORRECTED by entry 11" in whole and "It first read:\n    ⚔️ Oren takes 20 DMG" in whole
    assert whole.count("takes 10 DMG") == 1 and "DROPPED after entry 11" in whole
    recap = await world.oren("recap")
    assert recap.text.count("takes 10 DMG") == 1
    for words in ("takes 20", "is down", "gives"):
        assert words not in recap
    alt_text = (await world.mira("log", chart=True))[0].attachments[0]["description"]
    assert "Oren: now 7 HP and 0 FHP, lowest 7 HP, 0 collapses, 0 wounds" in alt_text


async def test_players_see_a_correction_without_an_enemys_numbers(world):
    await world.gm("enemy add", name="Ogre", hp=777_001, defense=4_003)
    await world.gm("damage", target="Ogre", amount="700000")
    await world.gm("heal", target="Ogre", amount="31337", pool="HP")
    await revise(world, "correct", entry=6, amount="5000")
    await world.gm("correct", entry=7, amount="626")
    seen = await all_that_players_see(world)
    assert "Near death → Unhurt" in seen
    assert not re.findall(r"77[67]\d{3}|4003|31337|\b626|81004|\b997", seen)


async def test_a_correction_uses_the_name_that_players_knew(world):
    await world.gm("enemy add", name="Old Man", hp=30)
    await world.gm("damage", target="Old Man", amount="3")
    await world.gm("enemy edit", target="Old Man", name="Vecna", group="Finale")
    await revise(world, "correct", entry=6, target="Oren")
    assert "target Old Man → Oren" in public_text(world)
    answer = await world.gm("correct", entry=6, target="Vecna")
    assert answer[0].private
    await world.gm.confirms(answer)
    assert "Vecna" not in await all_that_players_see(world)


async def test_a_correction_never_shows_the_name_that_an_enemy_had_while_hidden(world):
    await world.gm("enemy add", name="Vecna", hp=30)
    await world.gm("damage", target="Oren", amount="3")
    heal = (await world.gm("heal", target="Oren", amount="1", pool="HP"))[0]
    await revise(world, "correct", entry=7, target="Vecna")
    await world.gm("enemy edit", target="Vecna", name="Old Man")
    assert "hidden and called Vecna" in await world.gm.is_refused("correct", entry=6, target="Old Man")
    await world.settle()
    assert "Vecna" not in public_text(world) and "~~💚 **Oren** regains 1 HP~~" in heal.text


@pytest.mark.parametrize(("target", "sheet"), [("Kael", {"defense": 9000}), ("Kael", {}), ("Ogre", {})])
async def test_a_secret_roll_stays_secret_when_it_is_applied_and_corrected(world, target, sheet):
    await world.gm("character edit", character="Kael", speed=4, **sheet)
    await world.gm("enemy add", name="Ogre", hp=90_000)
    await world.gm("battle start")
    roll = (await world.gm("roll", dice="4321", secret=True))[0]
    await world.gm.submit(await world.gm.press(roll, "Apply as damage"), target=[target])
    await revise(world, "correct", amount="5432")
    seen = await all_that_players_see(world)
    assert not {"4321", "4319", "5432", "5430"} & set(seen.split())


async def test_a_receipt_that_becomes_secret_is_struck_out(world):
    await world.gm("enemy add", name="Ogre", hp=9)
    await world.gm("battle start")
    receipt = (await world.gm("condition add", target="Ogre", name="Hex"))[-1]
    await revise(world, "undo", entry=6)
    await revise(world, "undo", entry=7)
    await world.settle()
    assert receipt.text.startswith("↩️ Undone") and not receipt.buttons


async def test_a_players_preview_does_not_tell_of_a_hidden_namesake(world):
    await world.gm("enemy add", name="Vex", hp=9, group="Lair")
    joined = await world.stranger("character create", name="Vex", hp=9, affinity="Wava")
    undone = await world.stranger.press(joined[0], "Undo")
    preview = await world.stranger.press(next(post for post in undone.posts if "Redo" in post.buttons), "Redo")
    assert "Confirm" in preview[0].buttons and "joins the party" in preview and "is changed" not in preview
