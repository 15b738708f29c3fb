"""Sheets, targets, and what people type into them."""

import pytest

HOSTILE = {
    "@everyone": r"\@everyone",
    "<@&1>": r"\<\@&1\>",
    "**x**": r"\*\*x\*\*",
    "[a](https://b.c)": r"\[a\](https\://b.c)",
    "# big": r"\# big",
    "||hush||": r"\|\|hush\|\|",
    "'; DROP TABLE parties; $1": "'; DROP TABLE parties; $1",
}


async def test_a_new_character_starts_full_with_the_default_focus_and_speed(world):
    kael = await world.sheet("Kael")
    assert [kael[key] for key in ("hp", "fhp", "thp", "focus", "speed", "player")] == [
        20,
        5,
        0,
        4,
        5,
        str(world.kael.id),
    ]


async def test_an_edit_is_public_and_raising_a_maximum_heals_nothing(world):
    edit = await world.kael("character edit", hp=30, fhp=2)
    assert not edit[0].private and "Max HP 20 → 30 · Max FHP 5 → 2 · FHP 5 → 2" in edit
    assert (await world.sheet("Kael"))["hp"] == 20


async def test_hp_set_to_or_from_zero_goes_down_or_wakes_with_no_wound(world):
    assert "Give Fenil" in (await world.gm("character edit", character="Kael", current_hp=0))[1].buttons
    await world.gm("character edit", character="Kael", current_hp=4)
    kael = await world.sheet("Kael")
    assert (kael["status"], kael["hp"], kael["wounds"]) == ("ok", 4, [])


async def test_a_player_with_several_characters_picks_the_one_they_act_as(world):
    assert "/character use" in await world.kael("character create", name="Hawk", hp=4, affinity="Voltik")
    assert "**Kael** rolls" in await world.kael("check")
    await world.kael("character use", character="hawk")
    assert "**Hawk** rolls" in await world.kael("check")
    assert "**Hawk** takes" in await world.gm("damage", target=world.kael.mention, amount="1")


async def test_status_and_the_sheet_show_every_pool(world):
    await world.kael("heal", target="me", amount="3", pool="THP")
    for command in ("status", "character sheet"):
        assert "HP 20/20 · FHP 5/5 · THP 3" in await world.kael(command)


async def test_party_means_the_living_who_are_not_away_and_they_share_one_roll(world):
    await world.oren("character edit", away=True)
    world.dice.show(6)
    await world.gm("damage", target="party, kael", amount="1d6", type="Direct")
    assert ([each["hp"] for each in (await world.export())["characters"]], world.dice.rolled) == ([14, 8, 25], [6])


async def test_one_unclear_target_changes_nothing_for_any(world):
    await world.gm("character create", name="Kara", hp=9, affinity="Wava")
    assert "Kael or Kara" in await world.gm.is_refused("damage", target="Mira, Ka", amount="1d6")
    assert not world.dice.rolled


async def test_where_a_rule_fits_only_some_targets_the_others_proceed(world):
    await world.gm("damage", target="Kael", amount="99")
    healed = await world.gm("heal", target="Kael, Mira", amount="3", pool="THP")
    assert healed.text.startswith("🛡️ **Mira** has 3 THP") and "Kael is down" in healed


async def test_autocomplete_goes_on_after_a_comma(world):
    assert await world.gm.suggestions("damage", "target") == ["Kael", "Mira", "Oren", "party"]
    assert await world.gm.suggestions("damage", "target", "Kael, m") == ["Kael, Mira"]
    assert await world.kael.suggestions("check", "character") == ["Kael"]


@pytest.mark.parametrize("amount", ["1d4-5", "-3"])
async def test_a_negative_amount_counts_as_zero_and_says_so(world, amount):
    assert "a negative amount counts as 0" in await world.gm("damage", target="Oren", amount=amount)
    assert (await world.sheet("Oren"))["hp"] == 25


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"name": "KAËL"}, "can’t both be called"),
        ({"name": "Kael, the Bold"}, "comma"),
        ({"name": "Party"}, "already means something"),
        ({"name": "x" * 65}, "64"),
        ({"name": "\u200b"}, "blank"),
        ({"hp": 0}, "from 1 to 1,000,000"),
        ({"hp": 1_000_001}, "from 1 to 1,000,000"),
        ({"focus": 51}, "from 0 to 50"),
        ({"affinity": "none"}, "at least one affinity"),
    ],
)
async def test_a_sheet_that_is_refused(world, options, reason):
    sheet = {"name": "Sefa", "hp": 9, "affinity": "Wava"} | options
    assert reason in await world.stranger.is_refused("character create", **sheet)


@pytest.mark.parametrize(("typed", "shown"), HOSTILE.items())
async def test_users_text_shows_as_typed_and_pings_nobody(world, typed, shown):
    gm = world.gm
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
        assert shown in answer and not answer.pings
        assert typed not in answer.text.replace(shown, "")
    assert f"📝 {typed}\n" in (await gm("log", file=True))[0].file.decode()


async def test_roll_needs_no_party_and_long_results_are_complete(empty_world):
    empty_world.dice.show(*[100] * 1000)
    for count in (500, 500):
        rolled = await empty_world.stranger("roll", dice=f"{count}d100")
        assert rolled[0].everything.count("100, ") + rolled[0].everything.count("100,\n") >= count - 1
        assert "**50000**" in rolled
