"""Attributes, as people type them."""


async def test_an_attribute_is_found_by_its_long_or_its_short_name(world):
    for sheet, typed, words in (
        ("DEX +3", "dexterity", "+3 DEX"),
        ("Dexterity +4", "dex", "+4 DEX ="),
        ("Wisdom +3", "wis", "+3 WISDOM"),
        ("Stärke +2", "starke", "+2 STÄRKE"),
        ("DEX +3", "intimidation", "+0 INTIMIDATION (not on the sheet)"),
        ("Intimidation +3", "int", "+0 INT "),
    ):
        await world.oren("character edit", attributes=sheet)
        assert words in await world.oren("check", attribute=typed), (sheet, typed)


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


async def test_a_skills_test_is_read_as_a_stat_block_writes_it(world):
    assert "test DEX 12" in await world.oren("skill add", name="Leap", test="DC 12 dex")


async def test_a_score_is_accepted_and_pointed_out(world):
    answer = await world.stranger("character create", name="Sefa", hp=9, affinity="water, fire", con=14)
    sefa = await world.sheet("Sefa")
    assert "looks like a score" in answer and (sefa["constitution"], sefa["affinities"]) == (14, ["wava", "ivris"])
    assert "🌑 Nirum, 🌟 Lumir" in await world.stranger.is_refused("character edit", affinity="cheese")


async def test_attributes_that_the_edit_form_leaves_out_are_named_and_can_be_kept(world):
    form = await world.oren.press((await world.oren("character sheet"))[0], "Edit")
    receipt = (await world.oren.sends(form, stats="STR +1"))[0]
    assert "they lose DEX" in receipt.text and (await world.kael.press(receipt, "Keep DEX +3")).refused
    await world.oren.press(receipt, "Keep DEX +3")
    assert (await world.sheet("Oren"))["attributes"] == {"DEX": 3, "STR": 1} and receipt.buttons == ["Undo"]


async def test_attributes_in_an_edit_change_only_those_that_it_names(world):
    await world.gm("enemy add", name="Ogre", hp=9, attributes="DEX +3")
    await world.gm("character create", name="Sefa", hp=9, affinity="Wava", attributes="DEX +3")
    for typed, attributes in (
        ("LEVEL 4", {"DEX": 3, "LEVEL": 4}),
        ("dexterity +1", {"DEX": 1, "LEVEL": 4}),
        ("STR +2, DEX none", {"LEVEL": 4, "STR": 2}),
        ("level: None", {"STR": 2}),
        ("none", {}),
    ):
        await world.oren("character edit", attributes=typed)
        await world.gm("enemy edit", target="Ogre", attributes=typed)
        await world.gm("party import", file=("roster.csv", f'name,attributes\nSefa,"{typed}"'.encode()))
        sheets = [await world.sheet(name) for name in ("Oren", "Ogre", "Sefa")]
        assert [each["attributes"] for each in sheets] == [attributes] * 3, typed


async def test_removing_an_attribute_that_is_not_there_is_refused(world):
    assert "no STR to remove" in await world.oren.is_refused("character edit", attributes="STR none")
