"""What users type stays text, whatever it looks like."""

import re

from bot.ui.kit import commands
from bot.ui.screens.help import TOPICS
from tests.every_command import commands_of, options_for

SHOWN_AS = {
    "@everyone": r"\@everyone",
    "<@&1>": r"\<\@&1\>",
    "**x**": r"\*\*x\*\*",
    "[a](https://b.c)": r"\[a\](https\://b.c)",
    "# big": r"\# big",
    "||hush||": r"\|\|hush\|\|",
    "'; DROP TABLE parties; $1": "'; DROP TABLE parties; $1",
}


async def test_users_text_shows_as_typed_and_pings_nobody(world):
    gm = world.gm
    for typed, shown in SHOWN_AS.items():
        answers = [
            await gm("character create", name=typed, hp=9, affinity="Wava"),
            await gm("damage", target="Kael", amount="1", note=typed),
            await gm("wound add", target="Kael", name=typed),
            await gm("roll", dice=f"d6 # {typed}"),
            await gm("kill", target=typed, cause=typed),
            await gm("status"),
            await gm("log"),
            await world.kael("recap"),
            await gm.tries("damage", target=typed, amount="1"),
        ]
        for answer in answers:
            assert shown in answer and not answer.pings, typed
            assert typed not in answer.text.replace(shown, "")
        await gm("wound remove", target="Kael", severity="Minor")
    whole = (await gm("log", file=True))[0].file.decode()
    for typed in SHOWN_AS:
        assert f"📝 {typed}\n" in whole


async def test_an_invite_is_broken_and_reads_the_same(world):
    for address in ("discord.gg/abc", "Discord.com/invite/abc", "discordapp.com/invite/abc"):
        await world.kael("character edit", name=address)
        receipt = await world.gm("damage", target=world.kael.mention, amount="1", note=f"see {address}")
        assert address not in receipt
        assert receipt.text.replace("\u200b", "").count(address) == 2, address
        assert address in (await world.kael("log", file=True))[0].everything


async def test_text_cannot_turn_a_line_round(world):
    await world.kael("character edit", name="Ka\u202eel")
    receipt = await world.gm("damage", target="Kael", amount="1", note="a \u2067note")
    assert "**Kael** takes" in receipt and "a note" in receipt


async def test_a_name_that_shows_as_nothing_is_refused(world):
    for name in ("\u3164", "\u2800 \uffa0", "\ufe0f", "\u202e"):
        assert "blank" in await world.kael.is_refused("character edit", name=name), ascii(name)
        assert "needs a name" in await world.kael.is_refused("skill add", name=name, damage="1"), ascii(name)


async def test_unreadable_names_that_were_stored_already_are_shown_and_can_be_moved(world):
    for old, new in (("Kael", "\u3164"), ("Mira", "Mi\u202era")):
        await world.bot.db.fetch("UPDATE parties SET campaign = REPLACE(campaign, $1, $2)", old, new)
    status = await world.gm("status")
    assert "**␣**" in status and "**Mira**" in status
    await world.gm.imports((await world.gm("party export"))[0].file)
    assert [each["name"] for each in (await world.export())["characters"]] == ["␣", "Mira", "Oren"]


async def test_every_command_that_a_reply_names_is_a_mention_with_discords_id(world):
    await world.restart()
    ids = {each.name: each.id for each in await world.bot.tree.fetch_commands()}
    posts = [(await world.kael("help", topic=topic))[0] for topic in TOPICS]
    for command in commands_of(world.bot):
        if command.name not in ("forget", "delete", "create"):
            for person in (world.stranger, world.gm):
                posts += (await person.tries(command.qualified_name, **options_for(command, world, "Oren"))).posts
    sent = "\n".join(post.as_sent for post in posts)
    mentions = set(re.findall(r"</([a-z ]+):(\d+)>", sent))
    assert len(mentions) > 40 and all(int(id) == ids[name.split()[0]] for name, id in mentions)
    assert {name for name, _ in mentions} <= {each.qualified_name for each in commands_of(world.bot)}
    assert re.findall(r"(?<![<\w/])/[a-z]+.{0,20}", sent) == []
    assert set(commands.GROUPS) == {each.parent.name for each in commands_of(world.bot) if each.parent}


async def test_a_users_text_is_never_made_a_command(world):
    await world.kael("character edit", name="/kill")
    answer = await world.gm("damage", target="/kill", amount="1", note="try `/undo` or /undo or </undo:1>")
    refusal = await world.gm.tries("damage", target="a /undo ” /undo b", amount="1")
    assert not re.search(r"(?<!\\)</", answer[0].as_sent) and "</undo" not in refusal[0].as_sent


async def test_a_name_is_never_a_command_in_a_refusal_or_a_skip(world):
    kael = world.kael.mention
    await world.gm("kill", target=kael)
    for name in ("use /party delete now", "`/party delete`", "\u2063/party delete\u2063"):
        await world.gm("character edit", character=kael, name=name)
        refusal = (await world.gm.tries("heal", target=kael, amount="1", pool="HP"))[0]
        receipt = (await world.gm("heal", target=f"Oren, {kael}", amount="1", pool="HP"))[0]
        for post in (refusal, receipt):
            assert "</revive:" in post.as_sent and "/party delete" in post.as_sent, ascii(name)
            assert "</party" not in post.as_sent and " `/party" not in post.as_sent, ascii(name)
