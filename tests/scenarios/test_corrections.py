"""/correct, an undo that plays around later entries, the preview and Redo."""

import re

import pytest

from tests.loaded_dice import IVRIS, WAVA


@pytest.fixture
async def slip(world):
    """Oren has 25 HP. He is hit for 20 (entry 6), two rounds pass, 8 more drop him, and Kael gives a die."""
    gm = world.gm
    await gm("battle start")
    receipt = (await gm("damage", target="Oren", amount="20"))[0]
    await gm("battle next")
    round = (await gm("battle next"))[0]
    drop, card = (await gm("damage", target="Oren", amount="8")).posts
    world.dice.show(6, IVRIS, IVRIS, WAVA)
    await world.kael.press(card, "Give Lumir")
    return receipt, drop, card, round


async def test_correcting_an_old_hit_plays_again_what_followed(world, slip):
    receipt, drop, card, round = slip
    before, rolled = await world.export(), len(world.dice.rolled)
    preview = (await world.gm("correct", entry=6, amount="10"))[0]
    assert preview.private and await world.export() == before
    assert "**Oren** no longer goes down · HP 0 → 7" in preview.text and "Kael’s gift is dropped" in preview.text

    corrected = (await world.gm.press(preview, "Confirm"))[0]
    assert not corrected.private and "no longer goes down · HP 0 → 7" in corrected.text and not preview.buttons
    export, oren = await world.export(), await world.sheet("Oren")
    assert (oren["hp"], oren["wounds"], oren["rescue"], export["battle"]) == (7, [], None, {"round": 3})
    assert len(world.dice.rolled) == rolled

    await world.settle()
    assert "takes 10 DMG" in receipt.text and "Corrected by entry 11" in receipt.text
    assert "HP 15 → 7" in drop.text and "is down" not in drop.text
    assert "taken back" in card.text and not card.controls
    assert not (await world.mira.press(round, "Roll Flux")).refused


async def test_a_correction_is_undone_redone_and_corrected_again(world, slip):
    before, card = await world.export(), slip[2]
    corrected = await world.gm.confirms(await world.gm("correct", entry=6, amount="10"))
    undone = await world.gm.confirms(await world.gm.press(corrected[0], "Undo"))
    assert await world.export() == before and "Kael’s gift counts again" in undone
    await world.settle()
    assert "🌟 from Kael" in card.text and "Give Lumir" in card.buttons
    await world.gm.confirms(await world.gm.press(undone[0], "Redo"))
    await world.gm.confirms(await world.gm("correct", entry=6, target="Mira"))
    assert [(await world.sheet(name))["hp"] for name in ("Oren", "Mira")] == [17, 10]


async def test_someone_who_now_drops_sooner_keeps_their_rescue_its_card_and_its_die(world, slip):
    card = slip[2]
    await world.gm.confirms(await world.gm("correct", entry=6, amount="25"))
    await world.settle()
    assert "🌟 from Kael" in card.text
    assert "now has a Minor wound" in await world.gm.pick(card, "Speed")


async def test_what_is_not_given_stays_the_roll_included(world):
    world.dice.show(4, 2)
    await world.gm("damage", target="Oren", amount="2d6+3", note="A club")
    assert "flux none → Wava" in await world.gm("correct", flux="Wava")
    assert (await world.sheet("Oren"))["hp"] == 25 - 18
    await world.gm("correct", amount="2d6+5", flux="None")
    assert ((await world.sheet("Oren"))["hp"], world.dice.rolled) == (25 - 11, [6, 6])
    assert "says already" in await world.gm.is_refused("correct", amount="2d6+5")
    assert "Say what was wrong" in await world.gm.is_refused("correct")
    assert "no hit, attack or healing" in await world.gm.is_refused("correct", entry=2, amount="1")


async def test_a_healing_is_corrected(world):
    await world.gm("damage", target="Oren", amount="20")
    await world.gm("heal", target="Oren", amount="2", pool="HP")
    assert "no type or Flux" in await world.gm.is_refused("correct", type="Direct")
    assert "HP 7 → 25" in await world.gm("correct", amount="full")


async def test_new_dice_are_rolled_once_for_the_preview_and_kept(world):
    await world.gm("damage", target="Oren", amount="5")
    await world.gm("damage", target="Oren", amount="1")
    world.dice.show(3)
    preview = await world.gm("correct", entry=5, amount="1d6")
    assert "HP 19 → 21" in preview and "1 new die" in preview
    await world.restart()
    await world.gm.press(preview[0], "Confirm")
    assert ((await world.sheet("Oren"))["hp"], world.dice.rolled) == (21, [6])


async def test_if_play_has_moved_on_the_gm_sees_the_preview_afresh(world, slip):
    preview = (await world.gm("correct", entry=6, amount="10"))[0]
    await world.gm("damage", target="Oren", amount="2")
    await world.gm.press(preview, "Confirm")
    assert "afresh" in preview.text and "HP 0 → 5" in preview.text and (await world.sheet("Oren"))["hp"] == 0
    presses = await world.together(*(world.gm.press(preview, "Confirm") for _ in range(2)))
    assert sorted(press.refused for press in presses) == [False, True] and (await world.sheet("Oren"))["hp"] == 5


@pytest.mark.parametrize("first", [0, 1])
async def test_a_correction_that_races_another_action_loses_neither(world, first):
    await world.gm("damage", target="Oren", amount="9")
    both = [world.gm("correct", entry=5, amount="4"), world.gm("damage", target="Oren", amount="2")]
    answers = await world.together(both[first], both[1 - first])
    await world.gm.confirms(answers[first])
    assert (await world.sheet("Oren"))["hp"] == 19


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


async def test_players_see_a_correction_without_an_enemys_numbers(world):
    await world.gm("enemy add", name="Ogre", hp=777_001, defense=4_003)
    await world.gm("damage", target="Ogre", amount="700000")
    await world.gm("heal", target="Ogre", amount="31337", pool="HP")
    await world.gm.confirms(await world.gm("correct", entry=6, amount="5000"))
    await world.gm("correct", entry=7, amount="626")
    await world.settle()
    seen = "\n".join([*(post.text for post in world.posts()), (await world.kael("log", file=True))[0].everything])
    assert "Near death → Unhurt" in seen and not re.findall(r"77[67]\d{3}|4003|31337|\b626|81004|\b997", seen)


async def test_the_log_recap_and_chart_count_the_corrected_history_once(world, slip):
    await world.gm.confirms(await world.gm("correct", entry=6, amount="10"))
    whole = (await world.mira("log", file=True))[0].file.decode()
    assert "CORRECTED by entry 11" in whole and "It first read:\n    ⚔️ Oren takes 20 DMG" in whole
    assert whole.count("takes 10 DMG") == 1 and "DROPPED after entry 11" in whole
    recap = await world.oren("recap")
    assert (
        recap.text.count("takes 10 DMG") == 1
        and "takes 20" not in recap
        and "is down" not in recap
        and "gives" not in recap
    )
    alt_text = (await world.mira("log", chart=True))[0].attachments[0]["description"]
    assert "Oren: now 7 HP and 0 FHP, lowest 7 HP, 0 collapses, 0 wounds" in alt_text


async def test_entries_are_suggested_in_words_and_narrowed_by_a_name(world, slip):
    await world.gm("heal", target="Mira", amount="1", pool="THP")
    everything = await world.gm.choices("correct", "entry")
    assert everything == {"11 · 🛡️ Mira has 1 THP": 11, "9 · ⚔️ Oren takes 8 DMG": 9, "6 · ⚔️ Oren takes 20 DMG": 6}
    assert list((await world.gm.choices("undo", "entry", "mi")).values()) == [11, 3]
    assert await world.kael.choices("undo", "entry") == {}


async def test_a_correction_reaches_back_200_entries_and_past_those_everything_in_the_way_is_named(world):
    await world.gm("character edit", character="Oren", hp=999, current_hp=999)
    for _ in range(202):
        await world.gm("damage", target="Oren", amount="1")
    for refusal in (
        await world.gm.is_refused("correct", entry=6, amount="2"),
        await world.gm.is_refused("undo", entry=6),
    ):
        assert "more than 200 entries back" in refusal and "`207` ⚔️" in refusal and "191 entries: 7–197" in refusal
    await world.gm.confirms(await world.gm("correct", entry=7, amount="11"))
    assert (await world.sheet("Oren"))["hp"] == 999 - 212


async def test_nothing_is_played_again_past_an_import_which_is_itself_undone_and_redone(world):
    await world.gm("damage", target="Oren", amount="3")
    await world.gm("party import", file=("roster.csv", b"name,hp\nOren,30"))
    assert "entry 6 is an import" in await world.gm.is_refused("correct", entry=5, amount="4")
    after = await world.export()
    await world.gm.press((await world.gm("undo"))[0], "Redo")
    assert await world.export() == after


async def test_redo_brings_back_what_one_undo_too_many_deleted(world):
    before = await world.export()
    undone = [(await world.gm("undo"))[0] for _ in range(2)]
    assert "Only a GM" in await world.kael.press(undone[0], "Redo")
    for receipt in reversed(undone):
        assert "counts again" in await world.gm.press(receipt, "Redo")
        assert receipt.buttons == []
    assert await world.export() == before and "**Oren** rolls" in await world.oren("check")


async def test_a_player_redoes_their_own_undo(world):
    await world.kael("heal", target="Kael", amount="4", pool="THP")
    await world.kael.press((await world.kael("undo"))[0], "Redo")
    assert (await world.sheet("Kael"))["thp"] == 4
