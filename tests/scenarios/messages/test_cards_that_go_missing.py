"""A round always gets back one card, a message is never doubled, and what is over stops."""

import asyncio
import json

import discord
import pytest

from bot.frontend.answer import responder
from tests.scenarios.steps import plan_of


def open_cards(world):
    return [post for post in world.posts() if "Done" in post.buttons]


async def test_a_deleted_round_card_comes_back_at_the_next_change(world):
    (await world.gm("battle start"))[0].delete()
    await world.gm("damage", target="Oren", amount="1")
    await world.wait(seconds=15)
    (card,) = open_cards(world)
    assert "24/25" in card.text


async def test_a_round_whose_every_post_failed_gets_one_card(world):
    await world.gm("battle start")
    world.expects_silence = True
    world.env.inject_error("POST", "/interactions/*/*/callback", status=404, code=10062)
    world.env.inject_error("POST", "/channels/*/messages", status=400, times=2)
    await world.gm.tries("battle next")
    assert not open_cards(world)
    await world.wait(seconds=15)
    assert [card.text.splitlines()[0] for card in open_cards(world)] == ["### ⚔️ Round 2"]


async def test_two_parties_that_lose_a_card_at_the_same_entry_use_different_nonces(world):
    for number in range(2):
        gm = world.gm.at(world.guild.create_text_channel(f"table-{number}"))
        await gm("party create", name=f"Party {number}")
        await gm("character create", name="Kael", hp=9, affinity="Wava")
        (await gm("battle start"))[0].delete()
        await gm("damage", target="Kael", amount="1")
        await gm("undo")
    await world.wait(seconds=15)
    nonces = [call.json["nonce"] for call in world.env.http_requests if (call.json or {}).get("flags") == 4096]
    assert len(nonces) == len(set(nonces)) == 2


async def test_a_moved_card_that_was_never_recorded_is_closed_by_its_next_press(world, goblins):
    for _ in range(5):
        await world.gm("damage", target="Oren", amount="1")
    await world.wait(seconds=15)
    moved = world.round_card()
    await world.bot.db.write([("DELETE FROM live_messages WHERE message_id = $1", (moved.id,))])
    await world.gm("battle end")
    await world.wait(seconds=15)
    assert moved.id in [post.id for post in open_cards(world)]
    assert (await world.kael.press(moved, "Next round")).refused
    await world.wait(seconds=15)
    assert not open_cards(world)


async def test_a_slow_follow_up_is_not_posted_again(world, monkeypatch):
    send = discord.Webhook.send

    async def slowly(*arguments, **options):
        await asyncio.sleep(0.2)
        return await send(*arguments, **options)

    monkeypatch.setattr(responder, "_SECONDS_FOR_A_CALL", 0.05)
    monkeypatch.setattr(discord.Webhook, "send", slowly)
    await world.gm("damage", target="Mira", amount="30")
    await world.wait(seconds=15)
    assert sum("Give Wava" in post.buttons for post in world.posts()) == 1


async def test_the_enemies_turn_is_no_follow_up_to_the_private_plan(skirmish):
    turn = await skirmish.gm.press(await plan_of(skirmish), "Attack as planned")
    assert "The enemies’ turn" in turn and not turn.result.followups


async def test_a_menu_that_is_answered_by_a_refusal_is_reset(world):
    card = (await world.gm("damage", target="Mira", amount="30"))[1]
    before = card.text, card.options
    refusal = await world.kael.pick(card, "Speed")
    assert refusal.refused and refusal.calls[0].json["type"] == 7 and (card.text, card.options) == before


@pytest.mark.parametrize("has_another_link", [False, True])
async def test_pings_and_orders_leave_a_channel_that_is_unlinked(world, has_another_link):
    other = world.guild.create_text_channel("other")
    await world.gm("party settings", remind_after=1, deadline=2)
    await world.gm("battle start")
    if has_another_link:
        await world.gm("party link", channel=other)
    await world.gm("party unlink")
    posts = len(world.posts())
    assert bool(await world.wait(hours=3)) == has_another_link
    assert len(world.posts()) == posts
    assert (await world.sheet("Kael"))["hand"]["done"] == has_another_link


async def test_a_pending_attack_stops_waiting_when_its_party_is_deleted(world, goblins):
    receipt = (await world.kael("attack", target="Goblin 1", dice="4"))[0]
    await world.gm.submit(await world.gm("party delete"), name="Skyfarers")
    await world.wait(seconds=15)
    assert "attacks Goblin 1" in receipt.text and "Waiting" not in receipt.text and not receipt.buttons


async def test_a_list_that_names_thousands_is_refused(world):
    await world.gm("enemy add", name="Goblin", hp=1, count=99)
    for command, option in (("log", "character"), ("stabilize", "target")):
        for times in (4, 600):
            assert "up to 300 targets" in await world.gm.is_refused(command, **{option: "gob 1-99, " * times})


async def test_a_fight_goes_on_in_another_server_from_its_export(skirmish):
    await skirmish.kael("item add", name="Bomb", count=1, damage="9", targets="2 enemies")
    await skirmish.kael("use", name="Bomb", target="Goblins")
    export = await skirmish.export()
    channel = skirmish.other_server()
    gm = skirmish.person("other gm", channel=channel)
    await gm("party create", name="Skyfarers")
    imported = await gm.imports(json.dumps(export).encode())
    assert await skirmish.export(gm) == export
    plan = (await gm.press(imported[-1], "Enemies attack"))[0]
    await gm.press(plan, "Attack as planned")
    assert [each["hp"] for each in (await skirmish.export(gm))["enemies"]] == [30, 0, 0]
    assert await skirmish.export() == export


async def test_pings_and_orders_leave_a_channel_that_another_party_has_taken(world):
    other = world.guild.create_text_channel("other")
    await world.gm("party settings", remind_after=1, deadline=2)
    await world.gm("party link", channel=other)
    await world.gm("battle start")
    await world.gm("party create", name="Newcomers")
    posts = len(world.posts())
    assert await world.wait(hours=3)
    assert len(world.posts()) == posts and world.posts(other)


async def test_no_card_follows_an_undo_into_a_channel_that_is_unlinked_since(world):
    await world.gm("party link", channel=world.guild.create_text_channel("other"))
    card = (await world.gm("battle start"))[0]
    await world.gm("damage", target="Oren", amount="1")
    card.delete()
    await world.gm("undo")
    await world.gm("party unlink")
    await world.wait(seconds=15)
    assert not open_cards(world)


async def test_a_spent_menu_does_not_come_back_when_no_card_can_show_the_result(world):
    card = (await world.gm("battle start"))[0]
    await world.kael.press(card, "Roll Flux")
    menu = (await world.kael.press(card, "Spend"))[0]
    await world.wait(seconds=15)
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001, times=9)
    await world.kael.pick(menu, menu.controls[0]["options"][0]["label"])
    assert "spends" in menu.text and not menu.controls
