"""Deleting a party, forgetting a person, and leaving a server."""

import sqlite3
from contextlib import closing

import discord

from bot.errors import StoreError


def on_disk(world):
    return b"".join(file.read_bytes() for file in world.database.parent.iterdir())


async def test_a_player_is_asked_before_being_forgotten_and_is_then_not_awaited(world):
    card = (await world.gm("battle start"))[0]
    question = await world.kael("me forget")
    assert "Kael would stay in play" in question and (await world.sheet("Kael"))["player"]
    await world.kael.press(question[0], "Forget me")
    await world.settle()
    assert "Waiting for Mira and Oren" in card.text


async def test_deleting_a_party_asks_for_its_name_and_leaves_nothing_on_disk(world):
    await world.gm("party board")
    hit = await world.gm("damage", target="Kael", amount="3", note="A private joke")
    assert b"A private joke" in on_disk(world)
    assert (await world.gm.submit(await world.gm("party delete"), name="Skyfarer")).refused
    assert "is deleted" in await world.gm.submit(await world.gm("party delete"), name="skyfarers")
    assert b"A private joke" not in on_disk(world) and b"Skyfarers" not in on_disk(world)
    assert not any(post.pinned for post in world.posts())

    await world.form_party()
    await world.gm("damage", target="Kael", amount="3")
    assert "no longer exists" in await world.gm.press(hit[0], "Undo")


async def test_forgetting_someone_erases_their_id_and_keeps_their_character(world):
    traces = (world.kael.id.to_bytes(8), str(world.kael.id).encode())
    await world.kael("me reminders", on=False)
    await world.kael("check")
    await world.gm("damage", target="Kael", amount="9", note=f"Sorry, {world.kael.mention}")
    assert all(trace in on_disk(world) for trace in traces)
    await world.kael.is_forgotten()
    assert not any(trace in on_disk(world) for trace in traces)

    await world.gm.confirms(await world.gm("undo", entry=6))
    kael = await world.sheet("Kael")
    assert (kael["player"], kael["hp"]) == (None, 20)
    assert "someone who has left" in await world.gm("log")
    await world.kael.is_refused("status")
    await world.gm("character edit", character="Kael", player=world.stranger)
    assert "**Kael** rolls" in await world.stranger("check")


async def test_a_server_that_removes_the_bot_is_erased_after_thirty_days(world):
    other_gm = world.person("other", channel=world.other_server())
    await other_gm("party create", name="Elsewhere")
    await world.remove_bot()
    await world.wait(days=15)
    await world.restart()
    await world.wait(days=14, hours=23)
    assert len(await world.stored()) == 2
    await world.wait(hours=1)
    assert len(await world.stored()) == 1 and b"Skyfarers" not in on_disk(world)


async def test_a_removal_while_the_bot_is_off_is_noticed_at_its_next_start(world):
    await world.bot.close()
    await world.remove_bot()
    await world.restart()
    await world.wait(days=30)
    assert await world.stored() == []


async def test_inviting_the_bot_back_keeps_everything(world):
    await world.remove_bot()
    await world.wait(days=29)
    await world.invite_bot_back()
    await world.wait(days=60)
    assert len(await world.stored()) == 1


async def test_an_outage_is_not_a_removal(world):
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id), "unavailable": True})
    await world.wait(days=60)
    assert discord.utils.get(world.bot.guilds, id=world.guild.id).unavailable
    assert len(await world.stored()) == 1


async def test_a_server_that_plays_on_without_the_bot_as_a_member_is_kept(world):
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id)})
    await world.wait(days=20)
    await world.gm("damage", target="Kael", amount="3")
    await world.wait(days=20)
    assert len(await world.stored()) == 1


async def test_a_backup_under_way_does_not_undo_or_hide_an_erasure(world):
    with closing(sqlite3.connect(world.database)) as reader:
        reader.executescript("BEGIN; SELECT * FROM parties")
        assert "is erased" in await world.kael.is_forgotten()
    assert await world.bot.db.fetch("PRAGMA busy_timeout") == [(3000,)]
    assert (await world.sheet("Kael"))["player"] is None


async def test_a_plain_undo_passes_over_what_forgetting_someone_did(world):
    await world.gm("damage", target="Oren", amount="8")
    await world.kael.is_forgotten()
    await world.gm("undo")
    assert (await world.sheet("Oren"))["hp"] == 25 and (await world.sheet("Kael"))["npc"]


async def test_two_who_named_characters_after_their_mentions_and_are_forgotten_jam_nothing(world):
    for player in (world.kael, world.mira):
        await player("character edit", name=player.mention)
    for player in (world.kael, world.mira):
        await player.is_forgotten()
    await world.gm("character edit", character="Oren", hp=30)
    await world.gm("undo")
    await world.gm("party import", file=("party.json", (await world.gm("party export"))[0].file))
    assert len({each["name"] for each in (await world.export())["characters"]}) == 3


async def test_the_only_gm_is_asked_before_being_forgotten_and_the_party_then_says_who_can_appoint_one(world):
    question = (await world.gm("me forget"))[0]
    assert "only GM of Skyfarers" in question.text
    await world.gm("damage", target="Oren", amount="1")
    assert (await world.sheet("Oren"))["hp"] == 24
    await world.gm.press(question, "Forget me anyway")
    assert "is erased" in question.text
    assert "someone with Manage Server can appoint one" in await world.kael.is_refused("rest")


async def test_a_party_that_is_hidden_counts_as_deleted_though_its_rows_must_wait(world, monkeypatch):
    async def locked(db, party):
        raise StoreError("database is locked")
        yield

    card = (await world.gm("battle start"))[0]
    with monkeypatch.context() as patched:
        patched.setattr("bot.store.journal.spans", locked)
        assert "is deleted" in await world.gm.submit(await world.gm("party delete"), name="Skyfarers")
    await world.wait(seconds=15)
    assert not card.buttons
    await world.restart()
    assert not await world.bot.db.fetch("SELECT 1 FROM journal")
