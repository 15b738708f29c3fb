"""Where reminders and the receipts of orders go, and what an outage does to a deadline."""

import pytest


@pytest.fixture
async def chased(world):
    await world.gm("party settings", remind_after=24, deadline=72)
    return world


def timed_posts(world, channel=None):
    kinds = {"is waiting for": "reminder", "reminder is over": "reminder", "standing orders for": "orders"}
    return [kind for post in world.posts(channel) for words, kind in kinds.items() if words in post.text]


async def is_done(world):
    return (await world.sheet("Kael"))["hand"]["done"]


async def channel_hidden_in_a_linked_category(world):
    category = world.guild.create_category("campaign")
    await world.gm("party link", channel=category)
    channel = world.guild.create_text_channel("hidden", category=category)
    world.deny(world.kael, channel, view_channel=True)
    await world.env.settle()
    return channel


async def test_they_do_not_follow_a_gm_to_where_players_cannot_read(chased):
    await chased.gm("battle start")
    asides = {
        "unlinked": chased.guild.create_text_channel("unlinked"),
        "private thread": chased.thread(chased.channel, private=True),
        "hidden": await channel_hidden_in_a_linked_category(chased),
    }
    for rounds, (kind, aside) in enumerate(asides.items(), 1):
        await chased.gm.at(aside)("check", character="Oren", secret=True)
        await chased.gm.at(aside)("rations", set=9 + rounds)
        await chased.gm.at(aside)("battle next")
        await chased.wait(hours=73)
        assert timed_posts(chased) == ["reminder", "reminder", "orders"] * rounds, kind
        assert timed_posts(chased, aside) == [], kind


async def test_they_do_not_follow_a_gm_who_gives_the_table_nothing_to_wait_for(chased):
    await chased.gm("battle start")
    aside = chased.guild.create_text_channel("gm-only")
    await chased.gm("party link", channel=aside)
    await chased.gm.at(aside)("check", character="Oren", secret=True)
    await chased.gm.at(aside)("rations", set=9)
    await chased.wait(hours=73)
    assert timed_posts(chased) == ["reminder", "reminder", "orders"]
    assert timed_posts(chased, aside) == []


async def test_they_follow_play_into_a_thread_but_not_a_secret_check(chased):
    scene, other = chased.thread(chased.channel), chased.thread(chased.channel, "other")
    await chased.gm.at(scene)("battle start")
    await chased.gm.at(other)("check", character="Oren", secret=True)
    await chased.wait(hours=25)
    assert [timed_posts(chased, each) for each in (scene, other, None)] == [["reminder"], [], []]


async def test_they_follow_a_player_only_where_the_others_can_read(chased):
    await chased.gm("battle start")
    private, public = chased.thread(chased.channel, private=True), chased.thread(chased.channel, "open")
    for player, thread in ((chased.kael, private), (chased.mira, public)):
        chased.env.backend.add_thread_member(thread.id, player.id)
        await player.at(thread)("flux roll")
        await chased.wait(hours=25)
    assert [timed_posts(chased, each) for each in (private, public, None)] == [[], ["reminder"], ["reminder"]]


async def test_a_private_thread_that_is_linked_itself_gets_them(chased):
    scene = chased.thread(chased.channel, private=True)
    await chased.gm.at(scene)("party link")
    await chased.gm.at(scene)("battle start")
    await chased.wait(hours=25)
    assert timed_posts(chased, scene) == ["reminder"]


@pytest.mark.parametrize(("remind_after", "posts"), [(24, ["reminder", "reminder", "orders"]), (0, ["orders"])])
async def test_they_fall_back_to_a_linked_channel_when_the_thread_is_deleted(chased, remind_after, posts):
    await chased.gm.tries("party settings", remind_after=remind_after)
    await chased.gm("party link", channel=chased.guild.create_category("campaign"))
    scene = chased.thread(chased.channel)
    await chased.gm.at(scene)("battle start")
    await chased.delete(scene)
    await chased.wait(hours=73)
    assert timed_posts(chased) == posts
    orders = next(post for post in chased.posts() if "deadline has passed" in post.text)
    assert f"/{chased.channel.id}/{orders.id}" in await chased.kael("recap")


async def test_the_gm_is_told_when_no_linked_channel_is_left(chased):
    elsewhere = chased.gm.at(chased.guild.create_text_channel("elsewhere"))
    await chased.gm("battle start")
    await chased.delete(chased.channel)
    await chased.wait(hours=25)
    told = await elsewhere("tension add")
    assert "is gone" in told and "/party link" in told


@pytest.mark.parametrize(
    ("remind_after", "deadline", "down_for", "grace"), [(0, 72, 80, 24), (24, 72, 80, 24), (0, 6, 7.1, 6)]
)
async def test_a_deadline_that_an_outage_outlasts_gives_a_reminder_and_grace(
    world, remind_after, deadline, down_for, grace
):
    await world.gm("party settings", remind_after=remind_after, deadline=deadline)
    await world.gm("battle start")
    await world.restart(down_for_hours=down_for)
    await world.wait(hours=grace - 0.1)
    assert timed_posts(world) == ["reminder"] and world.kael.mention in world.posts()[-1].text
    assert not await is_done(world)
    await world.wait(hours=0.2)
    assert timed_posts(world) == ["reminder", "orders"] and await is_done(world)


async def test_a_deadline_under_an_hour_overdue_is_kept(world):
    await world.gm("party settings", deadline=72)
    await world.gm("battle start")
    await world.restart(down_for_hours=72.9)
    await world.settle()
    assert timed_posts(world) == ["orders"] and await is_done(world)
