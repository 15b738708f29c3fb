"""Cards and receipts follow the state, however the state came to change."""

import re

import pytest

from bot.service.journal.entries import Opened
from bot.service.views import subjects
from bot.ui import subjects as drawings
from bot.ui.controls import Menu, Route
from bot.ui.message import to_edit
from tests.loaded_dice import IVRIS, WAVA
from tests.random_play import RandomPlay
from tests.scenarios.steps import boards, edits, highlighted, mira_goes_down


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


async def test_those_still_awaited_stay_mentioned_and_are_not_pinged_again(world):
    await world.gm("party settings", remind_after=24)
    card = (await world.gm("battle start"))[0]
    done = await world.kael.press(card, "Done")
    assert highlighted(done.calls) == {world.mira.id, world.oren.id} and done.pings == []
    await world.settle()
    hit = await world.gm("damage", target="Oren", amount="1")
    assert highlighted(hit.calls) == {world.mira.id, world.oren.id} and hit.pings == []


async def test_a_rescue_card_keeps_its_helpers_mentioned_until_it_is_over(world):
    card = (await world.gm("damage", target="Mira", amount="30"))[1]
    world.dice.show(WAVA, WAVA, IVRIS, IVRIS)
    await world.kael.press(card, "Give Wava")
    assert world.oren.mention in card.text
    await world.kael.press(card, "Give Wava")
    assert "<@" not in card.text


async def test_only_the_newest_status_is_kept_true_and_the_board_comes_first(world):
    await world.gm("party board")
    card = (await world.gm("battle start"))[0]
    *older, newest = [(await world.kael("status"))[0] for _ in range(8)]
    await world.wait(seconds=30)
    before = edits(world)
    hit = await world.gm("damage", target="Oren", amount="1")
    await world.wait(seconds=30)
    edited = [int(call.path.rpartition("/")[2]) for call in hit.calls if call.method == "PATCH"]
    assert edited == [boards(world)[0].id, card.id, newest.id] and edits(world) - before == 3
    assert all("no longer kept up" in each.text and not each.buttons for each in older)


async def test_deleting_a_party_closes_its_cards(world):
    await world.gm("enemy add", name="Ogre", hp=30)
    cards = [(await world.gm("battle start"))[0], (await world.gm("damage", target="Mira", amount="30"))[1]]
    pending = (await world.kael("attack", target="Ogre", dice="3"))[0]
    await world.gm.submit(await world.gm("party delete"), name="Skyfarers")
    await world.settle()
    assert all("has been deleted" in card.text and not card.controls for card in cards) and not pending.controls


async def test_a_card_that_is_posted_again_takes_over_the_mentions_with_no_ping(world):
    await world.gm("party settings", remind_after=24)
    await world.kael.press((await world.gm("battle start"))[0], "Done")
    await world.gm("battle next")
    undone = await world.gm("undo")
    on_the_copy = [call for call in undone.calls if call.path.endswith(f"/{undone[1].id}")]
    assert highlighted(on_the_copy) == {world.mira.id, world.oren.id} and undone.pings == []


async def test_an_older_card_comes_back_when_the_newest_copy_is_deleted(world):
    card = (await world.gm("damage", target="Mira", amount="30"))[1]
    copy = (await world.kael("stabilize", target="Mira"))[0]
    await world.settle()
    assert "posted again" in card.text
    copy.delete()
    await world.gm("character edit", character="Oren", focus=9)
    await world.wait(seconds=10)
    assert "Give Wava" in card.buttons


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


async def test_a_paused_rest_that_is_settled_elsewhere_closes(world):
    world.dice.show(1)
    camp = (await world.gm("rest", danger=1))[0]
    await world.gm.press((await world.gm("recap"))[0], "Break camp")
    assert "That is settled" in camp.text and "pauses" not in camp.text and camp.buttons == ["Undo"]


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
