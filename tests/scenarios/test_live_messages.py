"""Whatever is posted follows the state, however the state came to change."""

import re

import pytest

from bot.service.journal.entries import Opened
from bot.service.views import subjects
from bot.ui import subjects as drawings
from bot.ui.controls import Menu, Route
from bot.ui.message import to_edit
from tests.loaded_dice import IVRIS, LUMIR, WAVA
from tests.random_play import RandomPlay

EDIT = "/channels/*/messages/*"


def channel_calls(world):
    return [call for call in world.env.http_requests if call.path.startswith("/channels")]


async def mira_goes_down(world):
    return (await world.gm("damage", target="Mira", amount="30"))[1]


@pytest.mark.parametrize(
    ("command", "options", "ending"),
    [
        ("stabilize", {"target": "Mira", "by": "potion"}, "**Mira** was brought back"),
        ("undo", {}, "What happened to **Mira** was taken back"),
        ("kill", {"target": "Mira"}, "**Mira** died"),
        ("character edit", {"character": "Mira", "current_hp": 3}, "**Mira** was brought back"),
        ("character remove", {"character": "Mira"}, "**Mira** left the party"),
    ],
)
async def test_a_rescue_card_and_its_copy_say_how_it_ended(world, command, options, ending):
    cards = [await mira_goes_down(world), (await world.kael("stabilize", target="Mira"))[0]]
    await world.gm(command, **options)
    for card in cards:
        assert ending in card.text and "is down" not in card.text and not card.buttons


async def test_dice_given_on_the_round_card_reach_every_rescue_card(world):
    await world.gm("battle start")
    first, _ = await mira_goes_down(world), await world.gm("damage", target="Oren", amount="30")
    await world.settle()
    round = world.round_card()
    world.dice.show(WAVA, WAVA, IVRIS, IVRIS)
    await world.kael.press(round, "Give Wava to Mira")
    await world.settle()
    assert "💧 from Kael" in first.text
    await world.kael.press(round, "Give Wava to Mira")
    assert "was brought back" in first.text and not first.buttons


@pytest.mark.parametrize(("command", "options"), [("undo", {}), ("fatigue", {"target": "Mira", "care": False})])
async def test_care_that_is_withdrawn_brings_back_its_button_and_countdown(world, command, options):
    card = (await world.gm("fatigue", target="Mira", hungry_days=10))[1]
    await world.kael.press(card, "Care")
    assert "cared for" in card.text and "Care" not in card.buttons
    await world.gm(command, **options)
    await world.gm("time pass", duration="2 days")
    await world.settle()
    assert "Without care, Mira dies in 24 h" in card.text and "Care" in card.buttons


@pytest.mark.parametrize("command", ["battle next", "battle end"])
async def test_a_round_card_closes_with_its_round_and_opens_again_with_an_undo(world, command):
    card = (await world.gm("battle start"))[0]
    await world.gm(command)
    assert (card.text, card.buttons) == ("⚔️ **The battle begins**\n-# ☑️ Round 1 is over.", [])
    again = (await world.gm("undo"))[1]
    await world.settle()
    assert "Roll Flux" in again.buttons and (card.text, card.buttons) == ("⚔️ **The battle begins**", [])


async def test_a_paused_rest_that_is_settled_elsewhere_closes(world):
    world.dice.show(1)
    camp = (await world.gm("rest", danger=1))[0]
    await world.gm.press((await world.gm("recap"))[0], "Break camp")
    assert "That is settled" in camp.text and "pauses" not in camp.text and camp.buttons == ["Undo"]


async def test_a_die_given_on_last_rounds_card_gets_a_receipt(world):
    await mira_goes_down(world)
    old = (await world.gm("battle start"))[0]
    await world.gm("battle next")
    world.dice.show(WAVA, IVRIS, IVRIS, IVRIS)
    assert "**Kael** gives Mira a die" in await world.kael.press_late(old, "Give Wava")


async def test_receipts_are_struck_out_updated_and_offered_again(world):
    hit = (await world.gm("damage", target="Oren", amount="3"))[0]
    wound = (await world.gm("wound add", target="Kael"))[0]
    await world.restart()
    await world.gm("undo", entry=5)
    assert hit.text.startswith("↩️ Undone: ~~") and not hit.buttons
    await world.gm.pick(wound, "Speed")
    assert "(Speed −1)" in wound.text and "no effect" not in wound.text and wound.options == []

    await world.gm("battle start")
    roll = (await world.kael("roll", dice="5"))[0]
    await world.gm.submit(await world.gm.press(roll, "Apply as damage"), target=["Oren"])
    assert roll.buttons == []
    await world.gm("undo")
    assert roll.buttons == ["Apply as damage"]


async def test_where_the_bot_cannot_see_a_receipt_stands_in_for_the_edit_and_the_gm_learns_the_cure(world):
    world.deny(world.bot.user, world.channel, view_channel=True)
    assert "mention me once" in await world.gm("party create", name="Hidden")
    await world.kael("character create", name="Kael", hp=9, affinity="Wava")
    card = (await world.gm("battle start"))[0]
    world.dice.show(LUMIR, IVRIS, IVRIS, IVRIS)
    await world.kael.press(card, "Roll Flux")
    spent = await world.kael.pick((await world.kael.press(card, "Spend"))[0], "🌟 Lumir")
    assert "**Kael** spends 🌟 Lumir" in spent and not spent[0].private
    assert "**View Channel**" in await world.gm("tension add")


async def test_an_edit_that_discord_fails_is_tried_again_with_a_back_off(world):
    card = await mira_goes_down(world)
    world.env.inject_error("PATCH", EDIT, status=500, times=3)
    await world.gm("kill", target="Mira")
    await world.wait(seconds=20)
    assert "is down" in card.text and len(channel_calls(world)) == 2
    await world.wait(seconds=40)
    assert "died" in card.text


async def test_a_change_that_a_restart_interrupts_is_still_drawn(world):
    card = await mira_goes_down(world)
    world.env.inject_error("PATCH", EDIT, status=500)
    await world.gm("kill", target="Mira")
    await world.restart()
    assert "died" in card.text


async def test_the_messages_of_a_deleted_channel_are_forgotten(world):
    await world.gm("party board")
    await mira_goes_down(world)
    await world.settle()
    world.env.inject_error("*", "/channels/*", status=404, code=10003, times=None)
    await world.gm("damage", target="Kael", amount="99")
    await world.settle()
    calls = len(channel_calls(world))
    await world.kael.tries("me reminders", on=True)
    assert "channel is gone" in await world.gm("tension add")
    await world.wait(hours=1)
    assert len(channel_calls(world)) == calls


async def test_a_board_in_a_voice_channels_chat_is_not_pinned_and_says_so(world):
    voice = world.gm.at(world.guild.create_voice_channel("tavern"))
    assert "has no pins" in await voice("party board")
    await voice("damage", target="Oren", amount="1")
    assert [call.method for call in channel_calls(world)] == ["POST", "PATCH"]


async def test_a_burst_of_hits_is_one_edit_of_the_round_card_and_then_one_move(world):
    await world.gm("battle start")
    for _ in range(10):
        await world.gm("damage", target="Oren", amount="1")
    await world.settle()
    assert [call.method for call in channel_calls(world)] == ["PATCH", "POST", "PATCH"]
    assert "15/25" in world.posts()[-1].text and "Done" in world.posts()[-1].buttons


def subject_of(post):
    routes = [Route.parse(control["custom_id"]) for control in post.first_controls]
    return next((route.on for route in routes if route.on), None)


def controls_of(message):
    rows = ([row] if isinstance(row, Menu) else row for row in message.rows)
    return [control.route for row in rows for control in row]


async def assert_all_is_current(world, posts):
    loaded = await world.loaded()
    live = {post: subject_of(post) for post in posts if subject_of(post)}
    facts, still_open = await subjects.facts_for(loaded, live.values()), Opened.within(loaded.party)
    for post, subject in live.items():
        fresh, routes = drawings.draw(subject, facts), [Route.parse(each["custom_id"]) for each in post.controls]
        if "posted again" in post.text or re.fullmatch(r"⚔️ \*\*(Round|The battle) .*", post.text):
            newer = [each for each in posts if each.id > post.id and each.controls]
            assert (
                fresh.live.is_open and not routes and any(isinstance(live.get(each), type(subject)) for each in newer)
            )
        elif isinstance(subject, subjects.CollapseCard | subjects.RoundCard):
            assert (post.text, routes) == ((await to_edit(fresh, {}))["content"], controls_of(fresh))
        assert set(routes) <= set(controls_of(fresh)), post
        for route in routes:
            is_open = {
                **dict.fromkeys(("give", "care", "leave"), still_open.collapses),
                **dict.fromkeys(("flux", "spend", "done", "next"), (still_open.round,)),
                **dict.fromkeys(("continue", "break"), (loaded.party.scene.rest and loaded.party.scene.rest.id,)),
                "effect": still_open.wounds,
                "undo": [seq for seq, entry in facts.entries.items() if not (entry.undone_by or entry.dropped)],
            }
            assert route.action not in is_open or route.ids[0] in is_open[route.action], post
    return len(live)


@pytest.mark.parametrize("seed", range(4))
async def test_after_any_play_every_card_equals_a_fresh_drawing_and_no_button_is_dead(world, seed):
    play, posts = RandomPlay(world, 400 + seed, undoing=True), {}
    for _ in range(30):
        for _ in range(4):
            posts |= {post.id: post for post in (await play.move()).posts}
        if play.chance.random() < 0.15:
            await world.restart()
        await world.settle()
        checked = await assert_all_is_current(world, [posts.setdefault(post.id, post) for post in world.posts()])
    assert checked > 20
