"""Deadlines, and what the bot does for the absent."""

import asyncio

import pytest

from bot import create_bot
from bot.actions.orders import FollowOrders
from bot.frontend import channels
from bot.frontend.timers import timed_work
from bot.rules.combat.battle import Finished
from bot.service.load.loading import Request
from bot.store.journal import Filter
from tests.loaded_dice import IVRIS, WAVA
from tests.scenarios.steps import hp_of


@pytest.fixture
async def world(world):
    await world.gm("party settings", remind_after=24, deadline=72)
    return world


def receipts(world, channel=None):
    return [post for post in world.posts(channel) if "standing orders for" in post.text]


async def entries(world):
    return await (await world.loaded()).journal.read(Filter(), limit=999, newest=False)


async def receipt_at_the_deadline(world):
    """Waits out the 72 hours, with a restart on the way, and returns the one receipt that they bring."""
    earlier = len(receipts(world))
    await world.wait(hours=71)
    await world.restart()
    assert len(receipts(world)) == earlier
    await world.wait(hours=1)
    await world.settle()
    (receipt,) = receipts(world)[earlier:]
    return receipt


async def test_orders_are_shown_and_are_ones_own(world):
    shown = await world.kael("character orders")
    assert all(order in shown for order in ("Gives dice and care", "treats wounds", "makes no attack"))
    assert "no saved attack" in await world.kael.is_refused("character orders", attack="Cleave")
    assert "Only a GM" in await world.kael.is_refused("character orders", character="Mira", give=False)


async def test_it_is_off_until_a_gm_turns_it_on(world):
    await world.gm("party settings", deadline=0)
    await world.gm("battle start")
    await world.wait(days=60)
    assert receipts(world) == []
    assert "720" in await world.gm.is_refused("party settings", deadline=721)


async def test_in_a_round_the_absent_give_or_else_attack_and_the_gm_is_told(world):
    await world.gm("party settings", players_damage=True)
    await world.gm("enemy add", name="Goblin", hp=30, count=2)
    await world.gm("battle start")
    for player in (world.kael, world.oren):
        await player("attack", target="Goblin 2", dice="5", name="Jab")
        await player("character orders", attack="Jab")
    await world.gm("battle next")
    await world.gm("damage", target="Mira", amount="30")
    await world.wait(hours=71)
    world.dice.show(WAVA, *[IVRIS] * 7)
    assert await world.wait(hours=1) == [world.gm.id]
    export = await world.export()
    assert [each["hp"] for each in export["enemies"]] == [30, 15] and export["battle"]["round"] == 2
    assert len((await world.sheet("Mira"))["rescue"]["gifts"]) == 1


async def test_orders_carry_silent_players_through_a_battle_a_rescue_and_a_treatment(world):
    gm = world.gm
    await gm("enemy add", name="Ogre", hp=60)
    card = (await gm("battle start"))[0]
    await world.oren("attack", target="Ogre", dice="7", name="Spear")
    await world.oren("character orders", attack="spear", give=False)
    for _ in range(2):
        assert "orders act <t:" in card.text
        for player in (world.kael, world.mira):
            await player.press(card, "Done")
        receipt = await receipt_at_the_deadline(world)
        assert "table is yours" in receipt.text
        card = (await gm.press(receipt, "Next round"))[-1]
    assert await hp_of(world, "Ogre") == [60 - 2 * 7]
    await gm("battle end")

    rescue = (await gm("damage", target="Mira", amount="30"))[1]
    world.dice.show(WAVA, *[IVRIS] * 3, *[IVRIS] * 4, WAVA, *[IVRIS] * 3, 4)
    await world.oren.press(rescue, "Give Wava")
    receipt = await receipt_at_the_deadline(world)
    assert "orders for Kael" in receipt.text and "Oren" not in receipt.text.splitlines()[0]
    assert await hp_of(world, "Mira") == [4]
    assert "brought back" in rescue.text

    await gm("rest", help=30)
    await receipt_at_the_deadline(world)
    assert (await world.sheet("Mira"))["wounds"] == []
    assert len(receipts(world)) == 4
    assert not any(entry.stand_in_for for entry in await entries(world))


async def test_the_bot_continues_no_rest_and_rolls_no_hopeless_treatment(world):
    await world.gm("wound add", target="Oren")
    await world.gm("wound add", target="Oren")
    await world.gm("wound remove", target="Oren", severity="Minor")
    await world.gm("rest")
    world.dice.show(1)
    await world.gm("rest", danger=1)
    await world.wait(days=30)
    assert receipts(world) == [] and (await world.export())["rest"]


async def test_orders_act_once_even_if_they_are_undone(world):
    await world.gm("fatigue", target="Mira", hungry_days=10)
    await world.restart(down_for_hours=72.5)
    await world.settle()
    (receipt,) = receipts(world)
    assert "by Kael" in receipt.text
    assert (await world.sheet("Mira"))["exhaustion"]["cared_for"]
    await world.gm.press(receipt, "Undo")
    await world.restart()
    await world.wait(days=30)
    assert not (await world.sheet("Mira"))["exhaustion"]["cared_for"]


async def test_the_last_reminder_reaches_the_gm_who_marks_away_or_acts(world):
    card = (await world.gm("battle start"))[0]
    await world.kael.press(card, "Done")
    assert world.gm.id not in await world.wait(hours=24)
    first = world.posts()[-1]
    assert first.buttons == ["Catch up", "Act for them"]
    assert world.gm.id in await world.wait(hours=24)
    await world.settle()
    last = world.posts()[-1]
    assert first.buttons == [] and "Only a GM" in await world.kael.press(last, "Mark away")
    await world.gm.press_for("Oren", last, "Mark away")
    assert (await world.sheet("Oren"))["away"]
    await world.gm.press(last, "Act for them")
    assert [each.hand.done for each in (await world.loaded()).party.characters] == [True, True, False]
    await world.settle()
    assert last.buttons == [] and "Over to the GM" in card.text


async def test_a_gm_gives_for_someone_away_and_a_player_steps_away_in_battle(world):
    await world.gm("battle start")
    await world.oren("character edit", away=True)
    rescue = (await world.gm("damage", target="Mira", amount="30"))[1]
    world.dice.show(WAVA)
    await world.gm.press_for("Oren", rescue, "Give Wava")
    assert [gift["giver"] for gift in (await world.sheet("Mira"))["rescue"]["gifts"]] == ["Oren"]


async def test_two_processes_and_a_press_in_the_same_instant_count_once(world):
    card = (await world.gm("battle start"))[0]
    other = create_bot(world.database, roll=world.dice)
    await other.db.open()
    request = Request.by_the_bot(1, (await entries(world))[-1].at + 72 * 3600)
    runners, live_messages = (world.bot.dispatcher.runner, other.dispatcher.runner), world.bot.dispatcher.live_messages
    work = [timed_work.TimedWork(world.bot, runner, live_messages, request).run() for runner in runners]
    await world.together(*work, world.kael.press(card, "Done"))
    await other.close()
    played = await entries(world)
    assert sum(isinstance(entry.action, FollowOrders) for entry in played) == len(receipts(world)) == 1
    finished = [step.name for entry in played for step in entry.steps if isinstance(step, Finished)]
    assert sorted(finished) == ["Kael", "Mira", "Oren"]


async def test_a_receipt_that_discord_would_not_take_is_posted_later(world):
    await world.gm("party settings", remind_after=0)
    await world.gm("battle start")
    world.env.inject_error("POST", "/channels/*/messages", status=500)
    await world.wait(hours=72)
    assert receipts(world) == []
    await world.restart()
    await world.wait(days=1)
    assert len(receipts(world)) == 1


@pytest.mark.logs_errors
async def test_a_party_that_hangs_or_is_damaged_delays_no_other(world, monkeypatch):
    places = [world.guild.create_text_channel(f"table-{number}") for number in range(4)]
    for place in places:
        gm = world.gm.at(place)
        await gm("party create", name=place.name)
        await gm("character create", name="Kael", hp=9, affinity="Wava")
        await gm("party settings", deadline=1)
        await gm("battle start")
    await world.bot.db.fetch("UPDATE parties SET campaign = '{' WHERE name = 'table-0'")
    post = channels.post

    async def hangs_in_one(client, channel, *message):
        await asyncio.sleep(2 * 3600 if channel == places[1].id else 0)
        return await post(client, channel, *message)

    monkeypatch.setattr(channels, "post", hangs_in_one)
    await world.wait(hours=1)
    assert [len(receipts(world, place)) for place in places] == [0, 0, 1, 1]
    await world.wait(hours=2)
    assert [len(receipts(world, place)) for place in places] == [0, 1, 1, 1]


async def test_forgetting_an_ordered_attack_takes_it_out_of_the_orders(world):
    await world.kael("attack", target="Oren", dice="1", name="Jab")
    await world.kael("character orders", attack="Jab")
    await world.kael("character edit", forget_attack="Jab")
    assert (await world.sheet("Kael"))["orders"]["attack"] == ""
