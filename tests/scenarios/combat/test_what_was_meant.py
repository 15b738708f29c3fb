"""Skills and items as people type them: each does what was meant, or is refused with the ways to type it."""

import json
import re

from tests.scenarios.steps import conditions_of, enemies_hp, hp_of, join, mira_goes_down, plan_of, public_text, revise


async def items_of(world, name):
    return {each["name"]: each["count"] for each in (await world.sheet(name))["items"]}


async def test_a_definition_that_could_mean_two_things_is_refused_with_the_way_on(world):
    for command, name, options, advice in (
        ("skill", "Blind", {"condition": "Blinded"}, "targets:1 enemy"),
        ("skill", "Rage", {"bonus": "+2", "defense": -2}, "targets:me"),
        ("skill", "Brew", {"heal": "5 HP", "checks": -2}, "targets:me"),
        ("skill", "Sleep", {"lasts": "2 rounds", "targets": "1 enemy"}, "stuns:True"),
        ("skill", "Bless", {"damage": "+1d4", "lasts": "3 rounds"}, "bonus"),
        ("skill", "Mend", {"damage": "1d8+3 healing"}, "heal"),
        ("skill", "Mend", {"damage": "-1d8"}, "heal"),
        ("skill", "Burn", {"damage": "2d6 persistent fire damage"}, "round\\_damage"),
        ("skill", "Burn", {"damage": "2d6", "lasts": "3 rounds"}, "round\\_damage"),
        ("skill", "Nova", {"damage": "2d6 to all enemies"}, "targets"),
        ("skill", "Nova", {"damage": "2d6", "targets": "3 creatures"}, "3 enemies"),
        ("skill", "Gift", {"damage": "2", "heal": "9 HP", "targets": "1 ally"}, "two skills"),
        ("skill", "Club", {"damage": "1d6+STR"}, "has no STR"),
        ("skill", "Hunter’s Mark", {"bonus": "1d6"}, "would help that enemy"),
        ("skill", "Frost Nova", {"damage": "2d6 cold", "condition": "Frozen"}, "stuns:True"),
        ("skill", "Elixir", {"heal": "full"}, "999 HP"),
        ("item", "Longsword", {"damage": "1d8+STR"}, "has no STR"),
        ("skill", "Feed", {"cures": "hunger"}, "/rations"),
        ("item", "Rations", {"count": 5}, "/rations"),
        ("item", "Flame sword", {"damage": "1d10"}, "reusable:True"),
        ("item", "Arrows (20)", {}, "count"),
    ):
        assert advice in await world.kael.is_refused(f"{command} add", name=name, **options), options


async def test_a_drain_says_who_gets_what_and_does_so_once_applied(duel):
    await duel.gm("damage", target="Oren", amount="15")
    defined = await duel.oren("skill add", name="Drain", damage="6", heal="3 hit points")
    assert "One enemy takes 6 damage, and Oren regains 3 HP." in defined
    await duel.gm.press((await duel.oren("use", name="Drain"))[0], "Apply")
    assert await hp_of(duel, "Oren", "Imp") == [13, 34]


async def test_the_arithmetic_shows_an_attribute_and_a_bonus(duel):
    await duel.gm("condition add", target="Oren", name="Rage", bonus="2")
    hit = await duel.gm("attack", by="Oren", target="Kael", dice="4 + dex")
    assert "4+DEX (DEX +3) = 7 · +2 Rage = 9 · −2 Defense = 7" in hit
    duel.dice.show(5)
    assert "1d20+DEX (5; DEX +3) = 8" in await duel.oren("roll", dice="1d20+DEX")


async def test_players_never_see_an_enemys_attribute_even_after_a_correction(skirmish):
    await skirmish.gm("skill add", owner="Ogre", name="Jab", damage="2+DEX")
    await skirmish.gm("use", by="Ogre", name="Jab", target="Oren")
    await revise(skirmish, "correct", amount="3+DEX")
    assert await hp_of(skirmish, "Oren") == [25 - 7]
    assert not re.search(r"\+DEX|DEX \+4", public_text(skirmish) + (await skirmish.kael("log")).text)


async def test_a_stun_by_name_stops_an_enemy_and_the_plan_says_why(skirmish):
    await skirmish.kael("skill add", name="Daze", condition="Stunned", lasts="Up to 1 minute")
    await skirmish.gm.press((await skirmish.kael("use", name="Daze"))[0], "Apply")
    plan = await plan_of(skirmish)
    assert "Ogre is stunned" in plan.text
    assert "Ogre is stunned" in await skirmish.gm.press(plan, "Attack as planned")
    assert "Ogre’s" not in public_text(skirmish)


async def test_standing_orders_pass_over_the_stunned_and_fill_a_skills_room(goblins, world):
    await world.kael("skill add", name="Sweep", damage="4", targets="two enemies")
    await world.kael("character orders", attack="Sweep")
    await world.gm("condition add", target="Mira", name="Asleep", lasts="until the start of my next turn")
    assert "Mira is stunned by Asleep" in await world.gm.press(world.round_card(), "Act for them")
    await world.gm("battle next")
    assert await enemies_hp(world) == [6, 6, 10, 10] and await conditions_of(world, "Mira") == []


async def test_each_of_a_group_takes_its_own_targets(goblins, world):
    await world.gm("skill add", owner="Goblins", name="Lick wounds", heal="2 HP", targets="me")
    await world.gm("damage", target="Goblin 2-3", amount="5")
    await world.gm("use", by="Goblins", name="Lick wounds")
    assert await enemies_hp(world) == [10, 7, 7, 10]


async def test_a_save_may_negate(duel):
    duel.dice.show(19)
    assert "passes the WILL save" in await duel.gm(
        "attack", by="Imp", target="Oren", dice="9", save="DC 15 Will negates"
    )
    assert await hp_of(duel, "Oren") == [25]


async def test_an_item_is_added_to_only_by_a_count_or_its_name_alone(world):
    await world.kael("item add", name="Potion of healing", heal="2d4")
    await world.kael("item add", name="Potions of healing", count=2)
    await world.kael("item add", name="Potion of healing", heal="2d4 HP")
    assert await items_of(world, "Kael") == {"Potion of healing": 3}
    await world.kael("item add", name="potions of healing")
    assert await items_of(world, "Kael") == {"Potion of healing": 4}


async def test_an_item_is_handed_over_in_one_action(world):
    await world.kael("item add", name="Potion", count=3, heal="2d4 HP")
    await world.oren("item add", name="Potion", heal="1 THP")
    assert "**Kael** gives **Potion** ×2 to **Mira**" in await world.kael(
        "item give", name="Potions", to="Mira", count=2
    )
    assert [await items_of(world, name) for name in ("Kael", "Mira")] == [{"Potion": 1}, {"Potion": 2}]
    for person, options, reason in (
        (world.kael, {"to": "Oren"}, "a different Potion"),
        (world.kael, {"to": "Mira", "count": 2}, "from 1 to 1"),
        (world.kael, {"to": "me"}, "someone else"),
        (world.oren, {"to": "Mira", "owner": "Kael"}, "Only a GM"),
    ):
        assert reason in await person.is_refused("item give", name="Potion", **options)
    await world.kael("undo")
    assert [await items_of(world, name) for name in ("Kael", "Mira")] == [{"Potion": 3}, {}]


async def test_loot_from_a_hidden_enemy_names_neither_it_nor_what_it_has_left(world):
    await world.gm("enemy add", name="Lich", hp=9)
    await world.gm("item add", owner="Lich", name="Gem", count=77)
    await world.gm("item give", owner="Lich", name="Gem", to="Mira")
    assert "**Mira** gets **Gem** ×1" in public_text(world) and not re.search(r"Lich|\b76\b", public_text(world))


async def test_stabilize_by_an_item_uses_it_and_other_words_spend_nothing(world):
    await world.kael("item add", name="Salts", wakes=True)
    await mira_goes_down(world)
    assert "back up" in await world.kael("stabilize", target="Mira", by="salts")
    assert await items_of(world, "Kael") == {"Salts": 0}
    await mira_goes_down(world)
    assert "none left" in await world.kael.is_refused("stabilize", target="Mira", by="Salts")
    await world.gm("party settings", players_heal="Nothing")
    assert "Only a GM" in await world.kael.is_refused("stabilize", target="Mira", by="a slap")
    assert "Nothing was spent" in await world.gm("stabilize", target="Mira", by="a slap")


async def test_dice_are_not_saved_under_the_name_of_a_healing(duel):
    await duel.kael("skill add", name="Mend", heal="2d4")
    form = await duel.kael.press(duel.round_card(), "Attack")
    assert "deals no damage" in await duel.kael.sends(form, dice="1d6", name="Mend")


async def test_a_note_is_on_the_receipt_and_in_the_log(world):
    await world.kael("skill add", name="Mend", heal="2")
    for command, options in (
        ("use", {"by": "Kael", "name": "Mend"}),
        ("attack", {"by": "Kael", "target": "Oren", "dice": "1"}),
        ("fall", {"target": "Oren", "height": "1"}),
        ("time pass", {"duration": "1h"}),
        ("time pass", {"duration": "until dusk"}),
        ("rest", {}),
    ):
        note = f"Story of {await world.last_entry()}"
        assert note in await world.gm(command, note=note, **options)
        assert note in await world.mira("log")


async def test_the_panel_takes_several_targets_for_a_skill_with_room(goblins, world):
    await world.kael("item add", name="Bomb", count=1, damage="4", targets="2 enemies")
    await world.kael("item add", name="Rope")
    (panel,) = await world.kael("use")
    assert "→ Goblin 1 and Goblin 2" in panel.text and "Rope" not in panel.everything
    await world.kael.pick(panel, "Goblin 2", "Goblin 4")
    await world.restart()
    await world.gm.press((await world.kael.uses(panel, "Bomb"))[0], "Apply")
    assert await enemies_hp(world) == [10, 6, 10, 6]


async def test_the_panel_says_why_a_pick_does_not_suit_and_forgets_an_ally_after_a_use(world):
    await world.kael("skill add", name="Mend", heal="2 THP")
    await mira_goes_down(world)
    (panel,) = await world.kael("use")
    await world.kael.pick(panel, "Mira")
    assert "Mira is down" in panel.text
    await world.kael.pick(panel, "Oren")
    await world.kael.uses(panel, "Mend")
    assert (await world.sheet("Oren"))["thp"] == 2 and "**Mend** → Kael" in panel.text


async def test_a_redefinition_puts_a_panel_out_of_date(duel):
    await duel.kael("skill add", name="Jab", damage="1")
    (panel,) = await duel.kael("use")
    await duel.kael("skill add", name="Jab", damage="9")
    assert "out of date" in await duel.kael.uses(panel, "Jab")
    assert (await duel.export())["pending"] == []


async def test_the_plan_offers_every_skill_and_item(duel):
    await duel.gm("enemy edit", target="Imp", attack="3")
    names = [f"Trick {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWX"]
    for place, name in enumerate(names):
        await duel.gm("skill add" if place % 2 else "item add", owner="Imp", name=name, heal="1 HP")
    plan = await plan_of(duel)
    await duel.gm.pick(plan, "Imp")
    assert set(names) < set(plan.options)


async def test_the_new_parts_survive_an_export(duel):
    await duel.oren("item add", name="Maul", damage="4+DEX", reusable=True, targets="2 enemies", stuns=True)
    await duel.gm("condition add", target="Oren", name="Rage", bonus="+2")
    await duel.oren("use", name="Maul")
    exported = await duel.export()
    await duel.gm.imports(json.dumps(exported).encode())
    assert await duel.export() == exported
    await duel.gm("battle next")
    assert await hp_of(duel, "Imp") == [40 - 9] and await conditions_of(duel, "Imp") == ["Maul"]


async def test_the_examples_in_help_work_for_a_character_with_the_forms_defaults(world):
    await join(world, fhp="", stats="")
    await world.gm("enemy add", name="Imp", hp=99)
    await world.gm("battle start")
    await world.gm("damage", target="Sefa", amount="15")
    examples = re.findall(r"`/(skill add|item add) (name:[^`]+)`", (await world.stranger("help", topic="Skills")).text)
    assert len(examples) == 6
    for command, typed in examples:
        options = dict(re.findall(r"(\w+):(.+?)(?= \w+:|$)", typed))
        options = {
            name: True if value == "True" else int(value) if name == "count" else value
            for name, value in options.items()
        }
        await world.stranger(command, **options)
        await world.stranger("use", name=options["name"])
    await world.gm("battle next")
    sefa, imp = await hp_of(world, "Sefa", "Imp")
    assert sefa >= 1 + 3 + 2 and imp <= 99 - 1 - 6 - 1


async def test_one_refusal_names_every_fault_of_a_definition(world):
    refusal = await world.kael.is_refused(
        "item add", name="Bomb", damage="3d6 to all", targets="all", lasts="until hit"
    )
    assert all(words in refusal for words in ("would do nothing", "whom it is for", "until removed", "reusable:True"))
    await world.kael("skill add", name="Cheer", heal="2 THP", targets="party")
    await world.kael("use", name="Cheer")
    assert (await world.sheet("Oren"))["thp"] == 2


async def test_a_potion_with_no_pool_is_not_spent_on_full_fhp_while_hp_is_missing(world):
    await world.kael("item add", name="Potion", heal="2d4+2")
    await world.gm("damage", target="Kael", amount="8 direct")
    assert "heal:2d4+2 HP" in await world.kael.is_refused("use", name="Potion")


async def test_a_drain_whose_user_has_fallen_says_why_it_heals_nobody(duel):
    await duel.mira("skill add", name="Drain", damage="6", heal="3 HP")
    (receipt,) = await duel.mira("use", name="Drain")
    await mira_goes_down(duel)
    assert "Mira is down, and nothing heals them" in await duel.gm.press(receipt, "Apply")


async def test_a_roll_of_an_attribute_with_no_sheet_says_so(world):
    assert "no sheet to take STR" in await world.gm.is_refused("roll", dice="1d10+STR")


async def test_healing_that_names_no_pool_tells_its_author_how_to_mean_hp(world):
    receipt, remark = (await world.kael("skill add", name="Cure", heal="1d8+3")).posts
    assert "regains 1d8+3 FHP" in receipt.text and remark.private and "heal:1d8+3 HP" in remark.text
    assert len((await world.kael("skill add", name="Cure", heal="1d8+3 FHP")).posts) == 1
