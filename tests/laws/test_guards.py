"""Guards that random play seldom reaches: of permissions, ids, absence and redrawing."""

from bot.store import live_messages


async def test_a_check_that_is_dropped_takes_its_fumbles_wound_with_it(world):
    await world.gm("damage", target="Oren", amount="1")
    hit = await world.last_entry()
    world.dice.show(1)
    check = (await world.oren("check"))[0]
    await world.gm.press(check, next(label for label in check.buttons if label.startswith("Inflict a wound")))

    corrected = await world.gm.confirms(await world.gm("correct", entry=hit, amount="25"))
    assert [wound["severity"] for wound in (await world.sheet("Oren"))["wounds"]] == ["minor"]
    assert "DROPPED" in (await world.gm("log", file=True))[0].everything.split(f"Entry {hit + 2} ")[1]

    await world.gm.confirms(await world.gm.press(corrected[0], "Undo"))
    oren = await world.sheet("Oren")
    assert (oren["hp"], len(oren["wounds"])) == (24, 1)


async def test_an_id_that_a_correction_gave_out_is_never_given_again(world):
    await world.gm("damage", target="Oren", amount="1")
    await world.gm.confirms(await world.gm("correct", amount="25"))
    await world.gm("damage", target="Mira", amount="20")
    await world.gm("enemy add", name="Goblin", hp=7, count=3)
    party = (await world.loaded()).party
    things = [*party.creatures, *(thing for each in party.characters[1:] for thing in (each.rescue, *each.wounds))]
    assert len({each.id for each in things}) == len(things) == 10


async def test_a_player_cannot_replace_a_condition_that_a_gm_added(world):
    await world.gm("condition add", target="Kael", name="Curse", defense=-2)
    before = await world.sheet("Kael")
    assert "GM" in await world.kael.is_refused("condition add", target="Kael", name="curse", defense=3)
    assert await world.sheet("Kael") == before


async def test_a_player_cannot_redo_once_something_else_has_been_played(world):
    await world.kael("heal", target="Kael", amount="4", pool="THP")
    undone = (await world.kael("undo"))[0]
    await world.gm("damage", target="Oren", amount="1")
    await world.settle()
    assert (await world.kael.press(undone, "Redo")).refused and (await world.sheet("Kael"))["thp"] == 0
    await world.gm.confirms(await world.gm.press(undone, "Redo"))
    assert (await world.sheet("Kael"))["thp"] == 4


async def test_conditions_neither_act_on_someone_away_nor_run_down(world):
    await world.gm("battle start")
    await world.gm("condition add", target="Mira, Oren", name="Poison", damage="3", lasts="2 rounds")
    await world.gm("character edit", character="Oren", away=True)
    before = await world.sheet("Oren")
    await world.gm("battle next")
    assert await world.sheet("Oren") == before and (await world.sheet("Mira"))["fhp"] == 3


async def test_a_redrawing_of_an_older_version_leaves_the_party_to_be_redrawn_after_a_restart(world):
    await world.gm("party board")
    await world.settle()
    board, drawn = next(post for post in world.posts() if post.pinned), (await world.loaded()).stored
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=500)
    await world.gm("damage", target="Oren", amount="8")
    await world.wait(seconds=1)
    await world.bot.db.write([live_messages.mark_current(drawn.id, drawn.version)])
    assert "17/25" not in board.text

    await world.restart()
    await world.settle()
    assert "17/25" in board.text


async def test_a_collapse_that_one_correction_removed_is_not_the_one_that_another_brings_about(world):
    await world.gm("damage", target="Oren", amount="1")
    scratch = await world.last_entry()
    card = (await world.gm("damage", target="Oren", amount="30"))[1]
    blow = await world.last_entry()
    await world.gm.pick(card, card.options[0])
    assert (await world.sheet("Oren"))["wounds"][0]["effect"]

    await world.gm.confirms(await world.gm("correct", entry=blow, amount="2"))
    await world.gm.confirms(await world.gm("correct", entry=scratch, amount="40"))
    assert [wound["effect"] for wound in (await world.sheet("Oren"))["wounds"]] == [None]


async def test_pending_attacks_keep_their_order_when_a_revision_gives_an_old_one_a_new_id(world):
    await world.gm("enemy add", name="Ogre", hp=30, defense=5)
    await world.gm("skill add", owner="Kael", name="Sunder", test="CON 10", defense=-5)
    await world.gm("condition add", target="Kael", name="Shaken", checks=-5)
    penalty = await world.last_entry()
    await world.gm("battle start")
    world.dice.show(12)
    await world.kael("use", name="Sunder", target="Ogre")
    await world.mira("attack", target="Ogre", dice="8")

    await world.gm.confirms(await world.gm("undo", entry=penalty))
    await world.gm("damage", target="Oren", amount="1")
    await world.gm.confirms(await world.gm("correct", amount="2"))
    await world.gm.confirms(await world.gm("undo"))
    await world.gm("battle next")
    assert (await world.sheet("Ogre"))["hp"] == 22
