"""Things that happen at once, twice, or too late."""

import asyncio

from bot.frontend.answer.responder import Responder
from bot.store.backup import back_up, restore
from tests.loaded_dice import WAVA
from tests.scenarios.steps import hand_of, hold, hp_of, mira_goes_down


async def press_twice(world, post, label):
    """Presses a button twice in one instant, and checks that exactly one press is refused."""
    presses = await world.together(world.gm.press(post, label), world.gm.press(post, label))
    assert sorted(press.refused for press in presses) == [False, True]


async def test_hits_in_the_same_instant_all_count(world):
    await world.together(*(world.gm("damage", target="Oren", amount="2") for _ in range(10)))
    assert await hp_of(world, "Oren") == [5]


async def test_three_presses_at_once_spend_only_the_two_dice_needed(world):
    await hold(world, world.kael, WAVA, WAVA)
    await hold(world, world.oren, WAVA)
    card = await mira_goes_down(world)
    presses = await world.together(*(each.press(card, "Give Wava") for each in (world.kael, world.oren, world.kael)))
    held = await hand_of(world, "Kael") + await hand_of(world, "Oren")
    assert (await world.sheet("Mira"))["status"] == "ok" and held.count("wava") == 1
    assert sum(press.refused for press in presses) == 1


async def test_a_drawing_that_arrives_late_does_not_have_the_last_word(world, monkeypatch):
    card = (await world.gm("battle start"))[0]
    send, overtaken = Responder.send, asyncio.Event()

    async def kael_is_overtaken(responder, reply):
        if responder.interaction.user.id == world.kael.id:
            await overtaken.wait()
        await send(responder, reply)
        overtaken.set()

    monkeypatch.setattr(Responder, "send", kael_is_overtaken)
    await world.together(world.kael.press(card, "Done"), world.mira.press(card, "Done"))
    assert "✅ **Kael**" in card.text and "✅ **Mira**" in card.text


async def test_an_interaction_delivered_again_counts_once_even_after_a_restart(world):
    await world.gm("damage", target="Oren", amount="1d6+4")
    await world.deliver_again()
    await world.restart()
    await world.deliver_again()
    assert len(world.dice.rolled) == 1
    assert sum("Oren** takes" in post.text for post in world.posts()) == 1
    assert (await world.gm("log")).text.count("Oren** takes") == 1


async def test_a_double_press_of_undo_undoes_one(world):
    await world.gm("damage", target="Oren", amount="1")
    await press_twice(world, (await world.gm("damage", target="Oren", amount="2"))[0], "Undo")
    assert (await world.sheet("Oren"))["hp"] == 24


async def test_a_double_press_of_next_round_begins_one(world):
    await press_twice(world, (await world.gm("battle start"))[0], "Next round")
    assert (await world.export())["battle"] == {"round": 2}


async def test_a_double_press_of_continue_does_not_skip_the_next_complication(world):
    world.dice.show(1, 1)
    await press_twice(world, (await world.gm("rest", danger=1))[0], "Continue the rest")
    assert (await world.export())["time"] == "11:00"


async def test_a_fumble_inflicts_one_wound_whether_a_second_press_comes_at_once_or_late(world):
    world.dice.show(1)
    fumble = (await world.kael("check"))[0]
    await press_twice(world, fumble, "Inflict a wound")
    assert (await world.gm.press_late(fumble, "Inflict a wound")).refused
    assert len((await world.sheet("Kael"))["wounds"]) == 1
    assert fumble.buttons == ["Undo"] and "Fumble" in fumble.text


async def test_a_late_press_of_undo_is_told_that_the_entry_is_undone(world):
    hit = (await world.gm("damage", target="Oren", amount="1"))[0]
    await world.gm("undo")
    assert "already undone" in await world.gm.press_late(hit, "Undo")
    assert hit.text.startswith("↩️ Undone") and not hit.buttons


async def test_a_stale_button_takes_no_menu_or_other_button_with_it(world):
    both = (await world.gm("wound add", target="Kael, Mira"))[0]
    await world.gm("wound edit", target="Kael", severity="Minor", effect="Speed")
    assert (await world.gm.press_late(both, "Kael")).refused
    assert "**Mira** now has" in await world.gm.pick(both, "Max HP")
    assert (await world.sheet("Mira"))["wounds"][0]["effect"] == "max_hp"
    assert both.buttons == ["Undo"]


async def test_a_button_from_a_later_version_is_refused(world):
    status = (await world.gm("status"))[0]
    assert "don’t know that button" in await world.gm.press_id(status, "fw:teleport:1:::")


async def test_a_menu_from_a_later_version_is_refused(world):
    menu = {"type": 3, "custom_id": "fw:teleport:1:::", "options": [{"label": "Home", "value": "1"}]}
    post = world.post_as_the_bot(world.gm, "Where to?", [{"type": 1, "components": [menu]}], private=False)
    assert "don’t know that button" in await world.gm.pick(post, "Home")


async def test_a_button_from_play_that_a_restore_lost_does_not_act_on_what_has_its_number_now(world):
    async def hit_in_a_new_party(name):
        gm = world.gm.at(world.guild.create_text_channel(name.lower()))
        founded = await gm("party create", name=name)
        await gm("character create", name="Zed", hp=9, affinity="Wava")
        return founded[0], (await gm("damage", target="Zed", amount="2"))[0]

    kept = (await world.gm("damage", target="Oren", amount="1"))[0]
    backup = world.database.with_name("backup.db")
    back_up(world.database, backup)
    lost = (await world.gm("damage", target="Kael", amount="9"))[0]
    lost_founding, lost_with_its_party = await hit_in_a_new_party("Lost")
    await world.bot.close()
    restore(backup, world.database)
    await world.restart(down_for_hours=1)
    await world.gm("damage", target="Mira", amount="8")
    await hit_in_a_new_party("Other")
    await world.wait(seconds=10)

    before = await world.stored()
    for post, label in ((lost, "Undo"), (lost_with_its_party, "Undo"), (lost_founding, "Join")):
        assert "a backup was restored" in await world.gm.press_late(post, label)
    assert await world.stored() == before
    assert "HP 24 → 25" in await world.gm.press(kept, "Undo")
