"""Several campaigns, and which one a channel belongs to."""

from collections import Counter

import discord

from tests.loaded_dice import IVRIS, WAVA
from tests.posts import pings_in


async def second_party(world, channel):
    """Kael's player runs it, and the first party's GM and Mira's player are in it."""
    await world.kael.at(channel)("party create", name="Deepdelvers")
    await world.gm.at(channel)("character create", name="Brannoch", hp=30, affinity="Ivris")
    await world.mira.at(channel)("character create", name="Sefa", hp=12, affinity="Wava")


async def party_at(person, channel):
    return (await person.at(channel).tries("status")).text.splitlines()[0]


async def test_a_party_made_in_one_forum_post_points_to_the_forum(empty_world):
    world = empty_world
    forum = world.guild.create_forum_channel("campaign")
    first, second = world.thread(forum), world.thread(forum)
    assert f"<#{forum.id}>" in await world.gm.at(first)("party create", name="Skyfarers")
    joining = {"name": "Kael", "hp": 9, "affinity": "Wava"}
    assert "with the forum as its channel" in await world.kael.at(second).is_refused("character create", **joining)
    await world.gm.at(first)("party link", channel=forum)
    await world.kael.at(second)("character create", **joining)


async def test_a_channel_wins_over_a_threads_parent_which_wins_over_the_category(world):
    category = world.guild.create_category("campaigns")
    inside, own = (world.guild.create_text_channel(name, category=category) for name in ("inside", "own"))
    forum, outside = world.guild.create_forum_channel("scenes"), world.guild.create_text_channel("outside")
    await second_party(world, own)
    await world.gm("party link", channel=category)
    await world.kael.at(own)("party link", channel=forum)
    side_story = world.thread(own)
    admin = world.person("admin", manages_server=True)
    await world.gm("party gm", user=admin)
    await admin.at(side_story)("party link")

    places = [inside, world.thread(inside), side_story, own, world.thread(own), world.thread(forum)]
    parties = [(await party_at(world.mira, place)).strip("🧭 *") for place in places]
    assert parties == ["Skyfarers"] * 3 + ["Deepdelvers"] * 3
    assert "Skyfarers" in await party_at(world.oren, outside)
    assert "you are in several" in await party_at(world.mira, outside)
    await world.gm("party unlink", channel=category)
    assert "you are in several" in await party_at(world.mira, inside)


async def test_a_place_with_a_party_is_taken_only_by_its_gm_or_manage_server(world):
    elsewhere = world.guild.create_text_channel("elsewhere")
    await second_party(world, elsewhere)
    await world.kael.is_refused("party create", name="Usurpers")
    await world.kael.at(world.thread(world.channel)).is_refused("party create", name="Usurpers")
    await world.kael.at(elsewhere).is_refused("party link", channel=world.channel)
    await world.kael.at(elsewhere).is_refused("party unlink", channel=world.channel)
    await world.gm("party create", name="Second act")
    assert "Second act" in await party_at(world.gm, world.channel)
    await world.gm("party link", party="skyfarers")
    assert "Skyfarers" in await party_at(world.gm, world.channel)


async def test_nothing_crosses_servers(world):
    abroad = world.other_server()
    gm = type(world.gm)(world, abroad.guild.add_member(world.gm.actor.user), abroad)
    assert "No party" in await gm.is_refused("status")
    await gm("party create", name="Skyfarers")
    assert "no longer exists" in await gm.press_id(world.posts(abroad)[0], "fw:undo:1:4::")


async def test_a_server_holds_two_hundred_parties(empty_world):
    for number in range(200):
        await empty_world.gm("party create", name=f"Party {number}")
    assert "200 parties" in await empty_world.gm.is_refused("party create", name="One more")


async def test_two_campaigns_over_three_weeks(world):
    deep = world.thread(world.guild.create_forum_channel("deep"), "chapter one")
    await second_party(world, deep)
    sky_gm, deep_gm, brannoch, sefa = world.gm, world.kael.at(deep), world.gm.at(deep), world.mira.at(deep)
    world.deny(world.bot.user, world.channel, pin_messages=True)
    for gm in (sky_gm, deep_gm):
        await gm("party settings", remind_after=48)
    assert "Pin Messages" in await sky_gm("party board")
    await deep_gm("party board")
    sky_board = world.posts()[-1]
    await brannoch.is_refused("damage", target="Sefa", amount="1")
    await deep_gm.is_refused("damage", target="Mira", amount="1")

    # Week one: a rescue in one party, and a battle in the other. Oren's player has vanished.
    first_call = len(world.env.http_requests)
    rescue = (await sky_gm("damage", target="Mira", amount="30"))[1]
    await deep_gm("enemy add", name="Troll", hp=40)
    round = (await deep_gm("battle start"))[0]
    await sefa.press(round, "Done")
    await world.wait(days=1)
    await world.restart(down_for_hours=3)
    world.dice.show(WAVA, IVRIS, IVRIS, IVRIS)
    await world.kael.press(rescue, "Give Wava")
    await world.wait(days=6)

    # Week two: the board is deleted, the thread is archived, and the GM stands in for Oren.
    sky_board.delete()
    await world.restart()
    world.dice.show(WAVA, IVRIS, IVRIS, IVRIS, 2)
    await sky_gm.press_for("Oren", rescue, "Give Wava")
    await world.wait(seconds=10)
    world.env.inject_error("PATCH", f"/channels/{deep.id}/messages/*", status=400, code=50083)
    await brannoch.press(round, "Done")
    await deep_gm("damage", target="Brannoch", amount="11")
    await world.wait(days=7)

    # Week three: a rest, whose treatment nobody uses.
    await deep_gm("battle end")
    await sky_gm("rest")
    await world.restart(down_for_hours=50)
    await world.wait(days=5)

    def health(export):
        return {each["name"]: each["hp"] for each in export["characters"]}

    assert health(await world.export(sky_gm)) == {"Kael": 20, "Mira": 6, "Oren": 25}
    assert health(await world.export(deep_gm)) == {"Brannoch": 19, "Sefa": 12}
    for channel, latest, foreign in (
        (world.channel, "HP 6/14", ("Deepdelvers", "Brannoch", "Sefa", "Troll")),
        (deep, "HP 19/30", ("Skyfarers", "Kael", "Mira", "Oren")),
    ):
        (board,) = [post for post in world.posts(channel) if "My sheet" in post.buttons]
        assert latest in board.text
        assert not [word for word in foreign for post in world.posts(channel) if word in post.text]
    assert Counter(pings_in(world.env.http_requests[first_call:])) == {
        world.oren.id: 1 + 2,  # The collapse, and two reminders.
        world.kael.id: 1 + 2 + 2,  # The same, and as GM for a last reminder and a finished round.
        world.mira.id: 1 + 1 + 2,  # Her collapse, Sefa's round, and her unused treatment.
        world.gm.id: 1 + 2 + 2,  # Brannoch's round, two reminders, and as GM two last reminders.
    }


async def test_a_gm_cannot_link_a_channel_that_is_hidden_from_them(world, monkeypatch):
    hidden = world.guild.create_text_channel("moderators")
    # The simulator would not let them name it, so only the bot is made to believe it hidden.
    none = property(lambda _: discord.Permissions.none(), lambda *_: None)
    monkeypatch.setattr(discord.app_commands.AppCommandChannel, "permissions", none)
    assert "that you can see" in await world.gm.is_refused("party link", channel=hidden)


async def test_an_unlinked_channel_names_the_servers_party(world):
    lost = world.stranger.at(world.guild.create_text_channel("general"))
    refusal = await lost.is_refused("character create", name="Sefa", hp=9, affinity="Wava")
    assert "Skyfarers" in refusal and "`/party link`" in refusal and "/party create" not in refusal
    assert "Once there is a party" not in await lost("help")


async def test_creating_a_party_where_one_plays_says_so_and_offers_the_channel_back(world):
    created = (await world.gm("party create", name="Oops"))[0]
    assert "**Skyfarers** played here until now" in created.text
    assert (await world.kael.press(created, "Give the channel back to Skyfarers")).refused
    await world.gm.press(created, "Give the channel back to Skyfarers")
    assert "**Kael**" in await world.kael("status") and created.buttons == ["Join"]


async def test_unlinking_the_last_place_takes_its_board_down_and_says_what_stops(world):
    await world.gm("party board")
    unlinked = await world.gm("party unlink")
    assert "board is taken down" in unlinked and "no reminders or deadlines" in unlinked
    assert "no reminders or deadlines" in await world.gm("party settings", deadline=2)
    assert "has no linked place" in await world.gm.is_refused("party unlink")
    await world.gm("damage", target="Oren", amount="1")
    await world.wait(seconds=15)
    assert not [post for post in world.posts() if post.pinned]
