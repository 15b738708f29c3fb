"""Creating, editing and choosing characters by command."""


async def checker(person):
    """The name on the receipt of a check that names no character."""
    receipt = await person("check")
    return [name for name in ("Kael", "Hawk") if name in receipt]


async def test_a_new_character_has_the_options_given_and_belongs_to_whoever_typed_them(world):
    kael = await world.sheet("Kael")
    assert [kael[key] for key in ("hp", "fhp", "defense", "affinities")] == [20, 5, 2, ["fenil"]]
    assert kael["player"] == str(world.kael.id)


async def test_a_sheet_that_is_refused(world):
    for options, reason in [
        ({"name": "KAËL"}, "both be called"),
        ({"name": "Kael, the Bold"}, "comma"),
        ({"name": "x" * 65}, "64"),
        ({"name": "\u200b"}, "blank"),
        ({"hp": 0}, "from 1 to 1,000,000"),
        ({"focus": 51}, "from 0 to 50"),
        ({"affinity": "none"}, "at least one affinity"),
    ]:
        sheet = {"name": "Sefa", "hp": 9, "affinity": "Wava"} | options
        assert reason in await world.stranger.is_refused("character create", **sheet), options


async def test_status_and_the_sheet_show_every_pool(world):
    await world.kael("heal", target="me", amount="3", pool="THP")
    for command in ("status", "character sheet"):
        shown = await world.kael(command)
        assert all(pool in shown for pool in ("HP 20/20", "FHP 5/5", "THP 3")), command


async def test_everyone_sees_what_an_edit_changed(world):
    edit = await world.kael("character edit", hp=30, fhp=2)
    kael = await world.sheet("Kael")
    assert [kael[key] for key in ("hp", "max_hp", "fhp", "max_fhp")] == [20, 30, 2, 2]
    assert not edit[0].private and "20 → 30" in edit and "5 → 2" in edit


async def test_hp_set_to_zero_opens_a_rescue_and_set_back_ends_it(world):
    card = (await world.gm("character edit", character="Kael", current_hp=0))[1]
    assert "Give Fenil" in card.buttons
    await world.gm("character edit", character="Kael", current_hp=4)
    kael = await world.sheet("Kael")
    assert (kael["status"], kael["hp"], kael["wounds"]) == ("ok", 4, [])


async def test_raising_a_full_maximum_shows_the_pools_and_offers_to_fill_it(world):
    await world.stranger("character create", name="Sefa", hp=2, affinity="Wava")
    edit = (await world.stranger("character edit", hp=20))[0]
    assert "2/20" in edit.text
    assert (await world.kael.press(edit, "Fill HP")).refused
    await world.stranger.press(edit, "Fill HP")
    assert (await world.sheet("Sefa"))["hp"] == 20 and "Fill HP" not in edit.buttons

    await world.gm("enemy add", name="Ogre", hp=3)
    await world.gm.press((await world.gm("enemy edit", target="Ogre", hp=30))[0], "Fill HP")
    assert (await world.sheet("Ogre"))["hp"] == 30


async def test_a_pool_that_was_not_full_or_was_made_full_is_not_a_players_to_fill(world):
    await world.gm("damage", target="Oren", amount="5")
    assert "Fill HP" not in (await world.oren("character edit", hp=30))[0].buttons
    await world.oren("character edit", hp=20)
    assert "Only a GM" in await world.oren.press((await world.oren("character edit", hp=25))[0], "Fill HP")
    assert (await world.sheet("Oren"))["hp"] == 20


async def test_a_player_with_several_characters_picks_the_one_they_act_as(world):
    assert "/character use" in await world.kael("character create", name="Hawk", hp=4, affinity="Voltik")
    assert await checker(world.kael) == ["Kael"]
    await world.kael("character use", character="hawk")
    assert await checker(world.kael) == ["Hawk"]
    await world.gm("damage", target=world.kael.mention, amount="1")
    assert (await world.sheet("Hawk"))["hp"] == 3


async def test_a_gm_who_uses_a_players_character_acts_as_it_and_changes_nothing_for_the_player(world):
    await world.kael("character create", name="Hawk", hp=4, affinity="Voltik")
    await world.gm("character use", character="Hawk")
    assert await checker(world.gm) == ["Hawk"]
    assert await checker(world.kael) == ["Kael"]
    assert "A GM now acts as" in await world.mira("log")
    await world.gm("character use", character="nobody")
    assert "which character" in await world.gm.is_refused("check")


async def test_creating_someone_elses_character_again_says_how_to_take_them_over(world):
    refusal = await world.stranger.is_refused("character create", name="kael", hp=9, affinity="Wava")
    assert "player option of `/character edit`" in refusal
