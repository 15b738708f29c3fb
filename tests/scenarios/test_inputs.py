"""Amounts, names and files as people really type and save them."""

import json

import pytest

EMOJI = "<:flux_fire:123456789012345678>"


def roster(text):
    return "roster.csv", text.encode()


@pytest.mark.parametrize(
    ("amount", "words"),
    [
        ("10 pDMG", "takes 10 pDMG"),
        ("4 dDMG", "takes 4 dDMG"),
        ("4 piercing damage", "takes 4 pDMG"),
        ("4 piercing ivris", "takes 8 pDMG · 🔥 Ivris"),
        ("4 🔥", "takes 6 DMG · 🔥 Ivris"),
        ("3 slashing + 2 cold", "takes 3 DMG"),
    ],
)
async def test_a_type_or_a_flux_in_an_amount_counts(world, amount, words):
    assert words in await world.gm("damage", target="Kael", amount=amount)


@pytest.mark.parametrize("options", [{"amount": "4 pDMG", "type": "Direct"}, {"amount": "4 🔥", "flux": "Wava"}])
async def test_an_option_that_says_otherwise_is_refused(world, options):
    assert "an option says" in await world.gm.is_refused("damage", target="Kael", **options)


async def test_words_after_an_amount_are_shown_with_the_note_and_a_servers_emoji_stays(world):
    hit = await world.gm("damage", target="Kael", amount="4 from above", note=f"a_rock {EMOJI} <@1>")
    assert f"📝 from above · a\\_rock {EMOJI} \\<\\@1\\>" in hit


async def test_a_match_never_ends_inside_a_number(world):
    await world.gm("enemy add", name="Goblin", hp=5, count=10)
    await world.gm("enemy remove", target="Goblin 1")
    for typed in ("Goblin 1", "gob1", "1"):
        assert "nobody called" in await world.gm.is_refused("damage", target=typed, amount="1")


@pytest.mark.parametrize(("one", "other"), [("ガイ", "カイ"), ("Майя", "Маия"), ("ไม้", "ไม่"), ("पर्त", "परत")])
async def test_a_mark_that_makes_another_letter_makes_another_name(world, one, other):
    for name in (one, other):
        await world.gm("character create", name=name, hp=9, affinity="Wava")
    assert f"**{other}** takes" in await world.gm("damage", target=other, amount="1")


@pytest.mark.parametrize(
    ("name", "typed"),
    [("Zoë", "zoe"), ("Nguyễn", "nguyen"), ("Алёна", "алена"), ("Ελένη", "ελενη"), ("ガイ", "ｶﾞｲ"), ("דָּוִד", "דוד")],
)
async def test_an_accent_may_be_left_out(world, name, typed):
    await world.gm("character create", name=name, hp=9, affinity="Wava")
    assert "takes 1 DMG" in await world.gm("damage", target=typed, amount="1")


@pytest.mark.parametrize(
    ("sheet", "typed", "words"),
    [
        ("DEX +3", "dexterity", "+3 DEX"),
        ("Dexterity +4", "dex", "+4 DEX ="),
        ("Wisdom +3", "wis", "+3 WISDOM"),
        ("Stärke +2", "starke", "+2 STÄRKE"),
        ("DEX +3", "intimidation", "+0 INTIMIDATION (not on the sheet)"),
        ("Intimidation +3", "int", "+0 INT "),
    ],
)
async def test_an_attribute_is_found_by_its_long_or_its_short_name(world, sheet, typed, words):
    await world.oren("character edit", attributes=sheet)
    assert words in await world.oren("check", attribute=typed)


async def test_an_attribute_that_fits_two_is_refused(world):
    await world.oren("character edit", attributes="Perception +1, Persuasion +2")
    assert "PERCEPTION or PERSUASION" in await world.oren.is_refused("check", attribute="per")
    assert "Say which" in await world.gm.is_refused("wound add", target="Oren", effect="Attribute", detail="per")


async def test_a_wound_and_a_house_rule_find_the_sheets_attribute(world):
    await world.house_rules('treatment.injury_attribute = "dexterity"\nwounds.categories = {agility = ["dexterity"]}')
    for detail in ("dexterity", "agility"):
        await world.gm("wound add", target="Oren", effect="Attribute", detail=detail)
    check = await world.oren("check", attribute="DEX")
    assert "Minor wound" in check and "Major wound" in check
    await world.gm("rest")
    assert "+3 DEX" in await world.oren("wound treat", severity="Minor", help=9)


@pytest.mark.parametrize(("hour", "time"), [("nightfall", "21:00"), ("Morning", "06:00")])
async def test_hours_by_name(world, hour, time):
    assert time in await world.gm("time until", hour=hour)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("name,hp,affinity,Player\nSefa,9,Wava,Sam", "player option of `/character edit` assigns one"),
        ("[Season 2] roster\nname,hp,affinity\nSefa,9,Wava", "1 added"),
        ("name,hp,affinity,Constitution\nSefa,9,Wava,15", "looks like a score"),
        ("name,hp,affinity,Hat\nSefa,9,Wava,red", "left out: Hat"),
        ("name,hp,affinity\nSefa,９,Wava\nTotal,9,", "Line 3 is a row of totals"),
    ],
)
async def test_a_roster_is_imported_with_a_word_on_what_is_odd(world, text, words):
    assert words in await world.gm("party import", file=roster(text))
    assert (await world.sheet("Sefa"))["player"] is None


async def test_a_roster_with_no_name_column_is_told_what_was_seen(world):
    refusal = await world.gm.is_refused("party import", file=roster("Players,Health,Affinity\nSefa,9,Wava"))
    assert "“Players”, “Health”, “Affinity”, and need one called name" in refusal


async def test_a_misspelt_key_in_an_export_is_named(world):
    export = await world.export()
    export["characters"][0]["defence"] = 9
    refusal = await world.gm.is_refused("party import", file=("party.json", json.dumps(export).encode()))
    assert "“defence” in “Kael” (the nearest is “defense”)" in refusal


async def test_an_import_leaves_untouched_characters_their_log_and_their_players_choice(world):
    await world.oren("character create", name="Pip", hp=5, affinity="Wava")
    await world.oren("character use", character="Pip")
    await world.gm("damage", target="Mira", amount="3", note="long ago")
    export = await world.export()
    export["characters"][0]["name"] = "Kaelen"
    export["characters"].reverse()
    await world.gm("party import", file=("party.json", json.dumps(export).encode()))
    assert "long ago" in await world.gm("log", character="Mira") and "**Pip**" in await world.oren("character sheet")


async def test_every_export_imports(world):
    await world.house_rules(f'rescue.hp = "1d4{" " * 300}+1"\nclock.start_day = 1000000')
    await world.gm("time pass", duration="365 days")
    export = await world.export() | {"day": 10**9}
    for _ in range(2):
        await world.gm("party import", file=("party.json", json.dumps(export).encode()))
        await world.gm("time pass", duration="2 days")
        export = await world.export()
    assert export["day"] == 10**9 + 4


async def test_house_rules_take_a_number_as_dice(world):
    await world.house_rules("rescue.hp = 5\nfalls.damage = [1, 2, 3, 4]")
    await world.gm("damage", target="Mira", amount="99")
    assert "HP 0 → 5" in await world.gm("stabilize", target="Mira", by="potion")


@pytest.mark.parametrize(
    ("toml", "words"),
    [
        ("rest.heal_percent = 12.5", "expected a whole number."),
        ('rescue.hp = "1d6 r1"', "“r1” is not supported"),
        ('falls.damage = ["1d6 ivris", "2", "3", "4"]', "Ivris after the dice is not supported"),
    ],
)
async def test_house_rules_say_what_is_wrong(world, toml, words):
    assert words in await world.gm.is_refused("party rules", file=("rules.toml", toml.encode()))


@pytest.mark.parametrize("amount", ["2d6 ignoring defense", "1d6 per level"])
async def test_words_that_might_change_a_hit_are_refused(world, amount):
    assert "only a comment" in await world.gm.is_refused("damage", target="Kael", amount=amount)
