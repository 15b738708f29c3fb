"""No ordinary slip is final."""


async def test_creating_a_party_where_one_plays_says_so_and_offers_the_channel_back(world):
    created = (await world.gm("party create", name="Oops"))[0]
    assert "**Skyfarers** played here until now" in created.text
    assert (await world.kael.press(created, "Give the channel back to Skyfarers")).refused
    await world.gm.press(created, "Give the channel back to Skyfarers")
    assert "**Kael**" in await world.kael("status") and created.buttons == ["Join"]


async def test_the_only_gm_is_asked_before_being_forgotten_and_the_party_then_says_who_can_appoint_one(world):
    question = (await world.gm("me forget"))[0]
    assert "only GM of Skyfarers" in question.text and "takes" in await world.gm("damage", target="Oren", amount="1")
    await world.gm.press(question, "Forget me anyway")
    assert "is erased" in question.text
    assert "someone with Manage Server can appoint one" in await world.kael.is_refused("rest")


async def test_the_gm_is_told_whom_the_end_of_a_battle_or_an_import_removed(world):
    export = (await world.gm("party export"))[0].file
    await world.gm("enemy add", name="Ogre", hp=9)
    await world.gm("battle start")
    assert "Removed undefeated: Ogre" in await world.gm("battle end")
    await world.gm("enemy add", name="Lurker", hp=9)
    await world.gm("character create", name="Sefa", hp=9, affinity="Wava")
    own, public = (await world.gm.imports(export)).posts
    assert "removed: Sefa and Lurker" in own.text and "removed: Sefa." in public.text


async def test_raising_a_full_maximum_shows_the_pools_and_offers_to_fill_it(world):
    await world.stranger("character create", name="Sefa", hp=2, affinity="Wava")
    edit = (await world.stranger("character edit", hp=20))[0]
    assert "Now at HP 2/20" in edit.text and (await world.kael.press(edit, "Fill HP")).refused
    await world.stranger.press(edit, "Fill HP")
    assert (await world.sheet("Sefa"))["hp"] == 20 and edit.buttons == ["Undo"]

    await world.gm("enemy add", name="Ogre", hp=3)
    await world.gm.press((await world.gm("enemy edit", target="Ogre", hp=30))[0], "Fill HP")
    assert (await world.sheet("Ogre"))["hp"] == 30


async def test_a_pool_that_was_not_full_or_was_made_full_is_not_a_players_to_fill(world):
    await world.gm("damage", target="Oren", amount="5")
    assert (await world.oren("character edit", hp=30))[0].buttons == ["Undo"]
    await world.oren("character edit", hp=20)
    assert "Only a GM" in await world.oren.press((await world.oren("character edit", hp=25))[0], "Fill HP")


async def test_a_gm_who_uses_a_players_character_acts_as_it_and_changes_nothing_for_the_player(world):
    await world.kael("character create", name="Hawk", hp=4, affinity="Voltik")
    await world.gm("character use", character="Hawk")
    assert "**Hawk** rolls" in await world.gm("check") and "**Kael** rolls" in await world.kael("check")
    assert "A GM now acts as **Hawk**" in await world.mira("log")
    await world.gm("character use", character="nobody")
    assert "Say which character" in await world.gm.is_refused("check")
