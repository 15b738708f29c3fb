"""After random play, every posted message is as a fresh drawing of it would be."""

import re
from functools import cache

import pytest

from bot.service.journal.entries import Opened
from bot.service.views import subjects
from bot.ui import subjects as drawings
from bot.ui.kit.controls import Menu, Route
from bot.ui.kit.message import to_edit
from tests.random_play import RandomPlay

route_of = cache(Route.parse)


def subject_of(post):
    routes = (route_of(control["custom_id"]) for control in post.first_controls)
    return next((route.on for route in routes if route.on), None)


def routes_of(message):
    rows = ([row] if isinstance(row, Menu) else row for row in message.rows)
    return [control.route for row in rows for control in row]


def is_an_older_copy(post):
    return "posted again" in post.text or re.fullmatch(r"⚔️ \*\*(Round|The battle) .*", post.text)


def open_ids(party, entries):
    """For each kind of button, the ids that it can still act on."""
    still_open = Opened.within(party)
    return {
        **dict.fromkeys(("give", "care", "leave"), still_open.collapses),
        **dict.fromkeys(("flux", "spend", "done", "next"), (still_open.round,)),
        **dict.fromkeys(("continue", "break"), (party.scene.rest and party.scene.rest.id,)),
        "effect": still_open.wounds,
        "undo": [seq for seq, entry in entries.items() if not (entry.undone_by or entry.dropped)],
    }


async def assert_all_is_current(world, posts):
    """Compares each post that has a subject with a fresh drawing, and returns how many there were."""
    loaded = await world.loaded()
    live = {post: subject for post in posts if (subject := subject_of(post))}
    facts = await subjects.facts_for(loaded, live.values())
    still_open = open_ids(loaded.party, facts.entries)
    for post, subject in live.items():
        fresh = drawings.draw(subject, facts)
        routes = [route_of(each["custom_id"]) for each in post.controls]
        if is_an_older_copy(post) and fresh.live.is_open:
            newer = [each for each in live if each.id > post.id and each.controls]
            assert not routes, post
            assert any(isinstance(live[each], type(subject)) for each in newer), post
        elif isinstance(subject, subjects.CollapseCard | subjects.RoundCard):
            assert post.text == (await to_edit(fresh, {}))["content"]
            assert routes == routes_of(fresh)
        assert set(routes) <= set(routes_of(fresh)), post
        for route in routes:
            assert route.action not in still_open or route.ids[0] in still_open[route.action], post
    return len(live)


@pytest.mark.parametrize("seed", range(2))
async def test_after_any_play_every_card_equals_a_fresh_drawing_and_no_button_is_dead(world, seed):
    play = RandomPlay(world, 400 + seed, undoing=True)
    posts = {}
    for _ in range(30):
        for _ in range(4):
            posts |= {post.id: post for post in (await play.move()).posts}
        if play.chance.random() < 0.15:
            await world.restart()
        await world.settle()
        checked = await assert_all_is_current(world, [posts.setdefault(post.id, post) for post in world.posts()])
    assert checked > 20
