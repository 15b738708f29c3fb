"""What users type stays text, whatever it looks like."""

import pytest

COMMAND = "use /party delete now"


@pytest.mark.parametrize("name", [COMMAND, "`/party delete`", "\u2063/party delete\u2063"])
async def test_a_name_is_never_a_command_in_a_refusal_or_a_skip(world, name):
    await world.kael("character edit", name=name)
    await world.gm("kill", target=world.kael.mention)
    refusal = (await world.gm.tries("heal", target=world.kael.mention, amount="1", pool="HP"))[0]
    receipt = (await world.gm("heal", target=f"Oren, {world.kael.mention}", amount="1", pool="HP"))[0]
    for post in (refusal, receipt):
        assert "</revive:" in post.as_sent and "/party delete" in post.as_sent
        assert "</party" not in post.as_sent and " `/party" not in post.as_sent


@pytest.mark.parametrize("address", ["discord.gg/abc", "Discord.com/invite/abc", "discordapp.com/invite/abc"])
async def test_an_invite_is_broken_and_reads_the_same(world, address):
    await world.kael("character edit", name=address)
    receipt = await world.gm("damage", target=world.kael.mention, amount="1", note=f"see {address}")
    assert address not in receipt and receipt.text.replace("\u200b", "").count(address) == 2
    assert address in (await world.kael("log", file=True))[0].everything


async def test_text_cannot_turn_a_line_round(world):
    await world.kael("character edit", name="Ka\u202eel")
    receipt = await world.gm("damage", target="Kael", amount="1", note="a \u2067note")
    assert "**Kael** takes" in receipt and "a note" in receipt


@pytest.mark.parametrize("name", ["\u3164", "\u2800 \uffa0", "\ufe0f", "\u202e"])
async def test_a_name_that_shows_as_nothing_is_refused(world, name):
    assert "blank" in await world.kael.is_refused("character edit", name=name)
    assert "needs a name" in await world.kael.is_refused("skill add", name=name, damage="1")


async def test_such_names_that_were_stored_already_are_shown_and_can_be_moved(world):
    for old, new in (("Kael", "\u3164"), ("Mira", "Mi\u202era")):
        await world.bot.db.fetch("UPDATE parties SET document = REPLACE(document, $1, $2)", old, new)
    status = await world.gm("status")
    assert "**␣**" in status and "**Mira**" in status
    await world.gm.imports((await world.gm("party export"))[0].file)
    assert [each["name"] for each in (await world.export())["characters"]] == ["␣", "Mira", "Oren"]
