async def test_a_wound_is_given_changed_and_removed(world):
    async def orens_wounds():
        return [(each["severity"], each["effect"], each["name"]) for each in (await world.sheet("Oren"))["wounds"]]

    await world.gm("wound add", target="Oren", effect="Max HP", name="Broken ribs")
    await world.gm("wound add", target="Oren")
    assert await orens_wounds() == [("minor", "max_hp", "Broken ribs"), ("major", None, "")]
    assert (await world.sheet("Oren"))["hp"] == 25 - 2

    await world.gm("wound edit", target="Oren", severity="Major", effect="Speed")
    await world.gm("wound remove", target="Oren", severity="Minor")
    assert await orens_wounds() == [("major", "speed", "")]


async def test_the_menu_of_effects_has_an_attribute_that_is_named_like_a_category_once(world):
    await world.gm("character edit", character="Oren", attributes="Physical +1")
    card = (await world.gm("damage", target="Oren", amount="99"))[1]
    values = [option["value"] for control in card.controls for option in control.get("options", ())]
    assert values.count("attribute:PHYSICAL") == 1
