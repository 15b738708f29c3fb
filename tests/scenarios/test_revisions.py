"""Histories in which a revision once did more or less than it said, each with its right result."""

import pytest


async def revise(world, command, **options):
    return await world.gm.confirms(await world.gm(command, **options))


async def hp(world, *names):
    return [(await world.sheet(name))["hp"] for name in names]


def public(world):
    return "\n".join(post.everything for post in world.posts())


async def three_cleaves(world, **first):
    """Entries 7 to 9 deal 10, 5 and 15 to an Ogre of 100 HP."""
    await world.gm("enemy add", name="Ogre", hp=100, affinity="Ivris")
    await world.gm("battle start")
    world.dice.show(3, 4, 1, 1, 6, 6)
    for options in ({"dice": "2d6+3", **first}, first, {}):
        await world.gm("attack", target="Ogre", by="Kael", **options)


@pytest.mark.parametrize("first", [{"name": "Cleave"}, {}])
@pytest.mark.parametrize(("change", "left"), [({"amount": "4"}, 76), ({"flux": "Wava"}, 60), ({"type": "Direct"}, 70)])
async def test_correcting_an_attack_changes_only_that_blow(world, first, change, left):
    await three_cleaves(world, **first)
    before = await world.sheet("Kael")
    await revise(world, "correct", entry=7, **change)
    assert await hp(world, "Ogre") == [left] and await world.sheet("Kael") == before


async def test_undoing_the_attack_that_saved_a_name_leaves_its_later_uses(world):
    await three_cleaves(world, name="Cleave")
    await revise(world, "undo", entry=7)
    assert await hp(world, "Ogre") == [80]
    assert [(each["name"], each["dice"]) for each in (await world.sheet("Kael"))["attacks"]] == [("Cleave", "2d6+3")]


async def test_later_uses_of_a_remembered_name_keep_what_it_meant(world):
    await world.gm("condition add", target="Kael", name="Ward", defense=3)
    await world.gm("enemy add", name="Rat", hp=4)
    await world.gm("condition add", target="Oren", name="Ward")
    await world.gm("enemy add", name="Rat")
    for entry in (5, 6):
        await revise(world, "undo", entry=entry)
    assert (await world.sheet("Oren"))["conditions"][0]["defense"] == 3 and await hp(world, "Rat") == [4]


async def test_a_correction_of_orders_stays_with_its_attacker(world):
    await world.gm("party settings", players_damage=True)
    await world.gm("enemy add", name="Ogre", hp=100)
    await world.gm("battle start")
    for person, dice in ((world.kael, "3"), (world.mira, "5")):
        await person("attack", target="Ogre", dice=dice, name="Jab")
        await person("character orders", attack="Jab")
    card = (await world.gm("battle next"))[0]
    await world.mira("attack", target="Ogre", dice="7")
    await world.gm.press(card, "Act for them")
    await revise(world, "correct", amount="40")
    await revise(world, "undo", entry=13)
    assert await hp(world, "Ogre") == [100 - 8 - 40 - 5]
    assert "Say whose attack" in await world.gm.is_refused("correct", entry=14, amount="1")
    await revise(world, "correct", entry=14, amount="1", by="Mira")
    assert await hp(world, "Ogre") == [100 - 8 - 40 - 1]


async def test_by_picks_one_blow_of_several_even_after_the_battle(world):
    await world.gm("enemy add", name="Goblin", hp=5, count=2, attack="1d6")
    world.dice.show(2, 5)
    await world.gm("attack", target="Oren", by="Goblins")
    await world.gm("battle start")
    await world.gm("battle end")
    await revise(world, "correct", entry=6, by="Goblin 2", target="Mira", amount="1d6+4")
    assert await hp(world, "Oren", "Mira") == [23, 11]
    assert "made no attack" in await world.gm.is_refused("correct", entry=6, by="Kael", amount="1")


async def test_a_conditions_die_stays_with_its_creature(world):
    await world.gm("battle start")
    await world.gm("condition add", target="Mira", name="Poison", damage="1d12")
    await world.gm("condition add", target="Oren", name="Burn", damage="1d12")
    world.dice.show(12, 1)
    await world.gm("battle next")
    await revise(world, "undo", entry=6)
    assert await hp(world, "Mira", "Oren") == [14, 24]


async def test_an_evade_is_its_own_targets_and_a_new_one_is_previewed(world):
    for name in ("Kael", "Mira", "Oren"):
        await world.gm("character edit", character=name, evade=10)
    await world.gm("enemy add", name="Ogre", hp=9)
    world.dice.show(2, 19)
    await world.gm("attack", target="Kael, Oren", by="Ogre", dice="5")
    await revise(world, "correct", target="Oren")
    assert await hp(world, "Oren") == [20] and world.dice.rolled == [20, 20]
    world.dice.show(3)
    preview = await world.gm("correct", target="Mira")
    assert (
        "1 new die" in preview
        and "**Mira**: nothing → evades" in preview
        and preview[0].buttons == ["Confirm", "Cancel"]
    )


@pytest.mark.parametrize(
    ("command", "options"),
    [("wound edit", {"target": "Mira", "name": "Bruise"}), ("wound remove", {"target": "Mira"}), ("wound treat", {})],
)
async def test_an_action_on_a_wound_that_is_gone_is_dropped(world, command, options):
    await world.gm("damage", target="Mira", amount="30")
    await world.gm("stabilize", target="Mira", by="Salts")
    await world.gm("wound add", target="Mira", name="Broken ribs")
    await world.gm("rest")
    world.dice.show(20)
    await (world.gm if options else world.mira)(command, severity="Minor", **options)
    await revise(world, "correct", entry=5, amount="1")
    assert [(each["name"], each["treatments_left"]) for each in (await world.sheet("Mira"))["wounds"]] == [
        ("Broken ribs", 1)
    ]


async def test_a_collapse_that_moves_and_moves_back_keeps_its_effect_and_its_one_card(world):
    await world.gm("damage", target="Mira", amount="3")
    card = (await world.gm("damage", target="Mira", amount="25"))[1]
    await world.gm.pick(card, "Speed")
    before, shown = await world.export(), (card.text.partition("\n<@")[0], card.buttons)
    preview = await world.gm("correct", entry=5, amount="30")
    assert "3 → 30 DMG" in preview and "**Mira** goes down sooner" in preview and "no longer" not in preview
    await world.gm.confirms(preview)
    await revise(world, "undo")
    await world.settle()
    assert await world.export() == before and (card.text.partition("\n<@")[0], card.buttons) == shown
    assert [post.id for post in world.posts() if "Give Wava" in post.buttons] == [card.id]


async def test_a_collapse_that_comes_later_keeps_its_effect(world):
    card = (await world.gm("damage", target="Mira", amount="30"))[1]
    await world.gm("damage", target="Mira", amount="25")
    await world.gm.pick(card, "Speed")
    assert "goes down later" in await revise(world, "correct", entry=5, amount="3")
    assert (await world.sheet("Mira"))["wounds"][0]["effect"] == "speed"


async def test_a_corrected_amount_names_the_dice_that_were_used_and_the_new_result(world):
    await three_cleaves(world, name="Cleave")
    preview = await world.gm("correct", entry=8, amount="2d6+6")
    assert "amount 2d6+3 → 2d6+6" in preview and "**Ogre**: 5 → 8 DMG" in preview
    await world.gm.confirms(preview)
    assert "8 DMG" not in public(world)


async def test_a_target_who_was_not_there_is_refused(world):
    await world.gm("damage", target="Oren", amount="5")
    await world.stranger("character create", name="Sefa", hp=9, affinity="Wava")
    assert "Sefa was not there at entry 5" in await world.gm.is_refused("correct", entry=5, target="Oren, Sefa")


async def test_half_follows_a_swapped_target_and_can_be_corrected(world):
    await world.gm("damage", target="Kael, Mira", amount="10", type="Direct", half="Kael")
    preview = await world.gm("correct", target="Oren, Mira")
    assert "half damage: Kael → Oren" in preview and preview[0].private
    await world.gm.confirms(preview)
    assert await hp(world, "Kael", "Mira", "Oren") == [20, 4, 20]
    await revise(world, "correct", half="all")
    assert await hp(world, "Mira", "Oren") == [9, 20]
    assert "half damage: Oren, Mira → nobody" in await revise(world, "correct", half="none")
    assert await hp(world, "Mira", "Oren") == [4, 15]
    assert "Only a target can take half" in await world.gm.is_refused("correct", half="Kael")


@pytest.mark.parametrize("change", [{"pool": "FHP"}, {"amount": "5 FHP"}])
async def test_a_healings_pool_is_corrected(world, change):
    await world.gm("damage", target="Mira", amount="6")
    await world.gm("heal", target="Mira", amount="5", pool="THP")
    await revise(world, "correct", **change)
    mira = await world.sheet("Mira")
    assert (mira["fhp"], mira["thp"]) == (5, 0)
    assert "Only a healing has a pool" in await world.gm.is_refused("correct", entry=5, **change)


async def test_an_enemy_that_players_would_learn_of_is_previewed(world):
    await world.gm("battle start")
    await world.gm("battle end")
    await world.gm("enemy add", name="Lich", hp=9)
    preview = await world.gm("undo", entry=6)
    await world.settle()
    assert "Players would learn of Lich" in preview and "Lich" not in public(world)


async def test_a_correction_uses_the_name_that_players_knew(world):
    await world.gm("enemy add", name="Old Man", hp=30)
    await world.gm("damage", target="Old Man", amount="3")
    await world.gm("enemy edit", target="Old Man", name="Vecna", group="Finale")
    await revise(world, "correct", entry=6, target="Oren")
    assert "target Old Man → Oren" in public(world)
    answer = await world.gm("correct", entry=6, target="Vecna")
    assert answer[0].private
    await world.gm.confirms(answer)
    await world.settle()
    assert "Vecna" not in public(world) + (await world.kael("log", file=True))[0].everything


async def test_a_correction_never_shows_the_name_that_an_enemy_had_while_hidden(world):
    await world.gm("enemy add", name="Vecna", hp=30)
    await world.gm("damage", target="Oren", amount="3")
    heal = (await world.gm("heal", target="Oren", amount="1", pool="HP"))[0]
    await revise(world, "correct", entry=7, target="Vecna")
    await world.gm("enemy edit", target="Vecna", name="Old Man")
    assert "hidden and called Vecna" in await world.gm.is_refused("correct", entry=6, target="Old Man")
    await world.settle()
    assert "Vecna" not in public(world) and "~~💚 **Oren** regains 1 HP~~" in heal.text


@pytest.mark.parametrize(("target", "sheet"), [("Kael", {"defense": 9000}), ("Kael", {}), ("Ogre", {})])
async def test_a_secret_roll_stays_secret_when_it_is_applied_and_corrected(world, target, sheet):
    await world.gm("character edit", character="Kael", speed=4, **sheet)
    await world.gm("enemy add", name="Ogre", hp=90_000)
    await world.gm("battle start")
    roll = (await world.gm("roll", dice="4321", secret=True))[0]
    await world.gm.submit(await world.gm.press(roll, "Apply as damage"), target=[target])
    await revise(world, "correct", amount="5432")
    await world.settle()
    seen = public(world) + (await world.kael("log", file=True))[0].everything
    assert not {"4321", "4319", "5432", "5430"} & set(seen.split())


async def test_an_enemys_number_gives_no_reserve_away(world):
    for group in ("Cave", "Gate"):
        await world.gm("enemy add", name="Goblin", hp=5, count=2, group=group)
    await world.gm("battle start", group="Gate")
    await world.gm("enemy add", name="Goblin", hp=6)
    enemies = (await world.export())["enemies"]
    assert [each["name"] for each in enemies if each["known"]] == ["Goblin 1", "Goblin 2", "Goblin 3"]
    assert len({each["name"] for each in enemies}) == 5


async def test_a_check_that_was_only_played_again_is_not_called_corrected(world):
    await world.gm("condition add", target="Oren", name="Bless", checks=2)
    world.dice.show(1)
    check = (await world.oren("check"))[0]
    await world.gm.press(check, "Inflict a wound")
    await revise(world, "undo", entry=5)
    await world.settle()
    assert "Played again after entry 8" in check.text and "Corrected" not in check.text


async def test_a_receipt_strikes_out_only_what_has_changed_and_names_the_correction_that_stands(world):
    await world.gm("enemy add", name="Ogre", hp=900)
    first, second = [(await world.gm("damage", target="Ogre", amount="5"))[0] for _ in range(2)]
    for amount in ("6", "7"):
        await revise(world, "correct", entry=6, amount=amount)
    await revise(world, "undo")
    await world.settle()
    assert "Corrected by entry 8" in first.text and "✏️" not in second.text


async def test_a_card_is_mended_however_many_rolls_came_between(world):
    card = (await world.gm("damage", target="Mira", amount="30"))[1]
    await world.gm("party board")
    await world.gm("kill", target="Mira")
    for _ in range(205):
        await world.oren("roll", dice="1")
    await world.settle()
    await revise(world, "correct", entry=5, amount="3")
    await revise(world, "undo", entry=7)
    await world.settle()
    assert "died" not in card.text and "taken back" in card.text


async def test_a_receipt_that_becomes_secret_is_struck_out(world):
    await world.gm("enemy add", name="Ogre", hp=9)
    await world.gm("battle start")
    receipt = (await world.gm("condition add", target="Ogre", name="Hex"))[-1]
    await revise(world, "undo", entry=6)
    await revise(world, "undo", entry=7)
    await world.settle()
    assert receipt.text.startswith("↩️ Undone") and not receipt.buttons


async def test_a_players_redo_needs_the_permission_that_the_action_needs_now(world):
    await world.kael("heal", target="Kael", amount="4", pool="THP")
    undone = (await world.kael("undo"))[0]
    await world.gm("party settings", players_heal="Nothing")
    assert (await world.kael.press(undone, "Redo")).refused and (await world.sheet("Kael"))["thp"] == 0


@pytest.mark.parametrize("who", ["gm", "kael"])
async def test_a_second_tap_that_lands_on_redo_only_asks(world, who):
    person = getattr(world, who)
    heal = (await person("heal", target="Kael", amount="4", pool="THP"))[0]
    question = await person.press((await person.press(heal, "Undo"))[0], "Redo")
    assert "double tap" in question and (await world.sheet("Kael"))["thp"] == 0
    await person.confirms(question)
    assert (await world.sheet("Kael"))["thp"] == 4


async def test_past_the_limit_on_its_size_a_correction_is_refused_and_the_plain_undo_works(world, monkeypatch):
    await world.gm("damage", target="Oren", amount="5")
    for _ in range(3):
        await world.gm("damage", target="Kael", amount="1")
    monkeypatch.setattr("bot.limits.BYTES_CORRECTED", 2000)
    refusal = await world.gm.is_refused("correct", entry=5, amount="1")
    assert "which is the limit" in refusal and "/undo entry:5" in refusal
    await world.gm("undo", entry=5)
    assert await hp(world, "Oren") == [25]


async def test_of_huge_entries_in_the_way_only_the_latest_are_read_and_the_rest_are_numbered(world, monkeypatch):
    for amount in "1234":
        await world.gm("damage", target="Oren", amount=amount)
    monkeypatch.setattr("bot.limits.BYTES_CORRECTED", 1)
    monkeypatch.setattr("bot.service.journal.reader._CHARACTERS_OF_THE_LATEST", 1)
    refusal = await world.gm.is_refused("undo", entry=5)
    assert refusal.splitlines()[1:] == ["`8` ⚔️ **Oren** takes 4 DMG", "And before those, 2 entries: 6–7"]


async def three_goblins_strike(world):
    """Entry 6: Mira takes 6 and 4, and Oren 2."""
    await world.gm("enemy add", name="Goblin", hp=5, count=3, attack="1d6")
    world.dice.show(6, 2, 4)
    await world.gm("attack", target="Mira, Oren", by="Goblins")


async def test_half_with_by_is_for_that_blow_alone(world):
    await three_goblins_strike(world)
    assert "Only a target can take half" in await world.gm.is_refused("correct", by="Goblin 1", half="Oren")
    await revise(world, "correct", by="Goblin 1", half="Mira")
    assert await hp(world, "Mira", "Oren") == [13, 23]


async def test_correcting_one_blow_tells_of_that_blow(world):
    await three_goblins_strike(world)
    answer = await revise(world, "correct", by="Goblin 2", target="Kael")
    assert "Goblin 2’s attack · target Oren → Kael" in answer and "~~⚔️ **Oren** takes 2" in answer


async def test_an_attacker_who_now_falls_first_leaves_the_others_blows_as_they_were(world):
    await world.gm("enemy add", name="Goblin", hp=5, count=2, attack="4")
    await world.gm("damage", target="Goblin 1", amount="3")
    await world.gm("attack", target="Mira, Oren", by="Goblins")
    assert "Goblin 1 is defeated, and makes no attack" in await revise(world, "correct", entry=6, amount="30")
    assert ((await world.sheet("Mira"))["fhp"], await hp(world, "Oren")) == (6, [21])


async def test_a_preview_names_the_checks_and_treatments_that_now_fail(world):
    await world.gm("condition add", target="party", name="Bless", checks=4)
    await world.gm("wound add", target="Mira", effect="Speed")
    await world.gm("rest")
    world.dice.show(14, 9)
    await world.mira("wound treat")
    await world.kael("check", difficulty=12)
    preview = await world.gm("undo", entry=5)
    for words in (
        "Mira’s treatment no longer works",
        "Kael no longer passes",
        "new Minor wound (Speed, 1 to treat)",
    ):
        assert words in preview
