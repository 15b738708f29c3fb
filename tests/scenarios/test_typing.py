"""Targets, amounts and durations as GMs write them, in every place that reads one."""

import json

import pytest


@pytest.fixture
async def field(world):
    await world.gm("enemy add", name="Wolf", hp=50, count=2)
    await world.gm("enemy add", name="Goblin", hp=50, count=3, attack="1")
    return world


async def hurt(world):
    export = await world.export()
    return [each["name"] for each in (*export["characters"], *export["enemies"]) if each["hp"] < each["max_hp"]]


def enemies(text):
    return {"file": ("enemies.csv", text.encode())}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Goblin 1, 2", "Goblin 1,Goblin 2"),
        ("Goblins 1 and 3", "Goblin 1,Goblin 3"),
        ("Wolf 2, Goblin 1, 2", "Wolf 2,Goblin 1,Goblin 2"),
        ("gob 2", "Goblin 2"),
        ("gobs", "Goblin 1,Goblin 2,Goblin 3"),
        ("all goblins except 2", "Goblin 1,Goblin 3"),
        ("enemies but the goblins", "Wolf 1,Wolf 2"),
        ("both wolves", "Wolf 1,Wolf 2"),
        ("party but Mira", "Kael,Oren"),
        ("party (not Mira)", "Kael,Oren"),
        ("party w/o Mira", "Kael,Oren"),
        ("goblins besides 2.", "Goblin 1,Goblin 3"),
        ("the whole party, except Mira and Oren", "Kael"),
        ("Kael, Mira, and Oren", "Kael,Mira,Oren"),
    ],
)
async def test_targets(field, typed, meant):
    await field.gm("damage", target=typed, amount="1 direct")
    assert await hurt(field) == meant.split(",")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Wolf 1, 3", "nobody called “Wolf 3”"),
        ("Kael, 3", "nobody called “Kael 3”"),
        ("party, 3", "Give its name too"),
        ("everyone", "Write party, or enemies"),
        ("Goblins except 2, Kael", "Kael is not among them"),
        ("Kael but Kael", "That leaves nobody"),
        ("party but Mira, and the wolves", "“the wolves” is not among them"),
        ("party except", "does not say who is left out"),
    ],
)
async def test_targets_that_are_refused(field, typed, cause):
    assert cause in await field.gm.is_refused("damage", target=typed, amount="1")


async def test_everyone_is_the_party_while_no_enemy_is_in_play_and_a_name_is_never_taken_apart(world):
    await world.gm("character create", name="Salt and Pepper", hp=9, affinity="Wava")
    await world.gm("damage", target="everyone but salt and pepper and Kael", amount="1 direct")
    assert await hurt(world) == ["Mira", "Oren"]


async def test_attackers_take_the_targets_as_typed(field):
    await field.gm("attack", by="Goblins", target="Oren, Mira, Mira")
    assert ((await field.sheet("Oren"))["hp"], (await field.sheet("Mira"))["fhp"]) == (24, 4)
    await field.gm("attack", by="Goblin 1", target="Oren, Oren")
    assert (await field.sheet("Oren"))["hp"] == 22


REFUSED = [
    ("8 Voltic", "meant to be Voltik"),
    ("8 voltaic", "meant to be Voltik"),
    ("8 Vol", "meant to be Voltik"),
    ("8 fennel", "meant to be Fenil"),
    ("8 peircing", "meant to be Piercing"),
    ("1d8+3 plus 1d6[Ivris]", "different kinds"),
    ("1d6 Ivris + 1d8", "different kinds"),
    ("3-18", "Write 3d6"),
    ("2 to 7", "Write 1d6+1"),
    ("3~18", "Write 3d6"),
    ("(3-18)", "Write 3d6"),
    ("1d10/1d8", "a choice of dice"),
    ("1d4+1 /2", "write (1d4+1)/2"),
    ("2d6+4 ÷ 2", "write (2d6+4)/2"),
    ("3x 1d4+1", "write 3*(1d4+1)"),
    ("1d8+2/19-20", "write 1d8+2."),
    ("1d8/1d10", "write 1d8."),
    ("1d4+1 x3", "write (1d4+1)*3"),
    ("12 // 2", "Write it with one /"),
    ("20 (2d4+2)", "not the average"),
    ("1d8+3 (1d6)", "is 3 a bonus, or the average"),
]


@pytest.mark.parametrize(("amount", "cause"), REFUSED)
async def test_an_amount_that_would_be_misread_is_refused_everywhere(world, amount, cause):
    await world.gm("damage", target="Oren", amount="1")
    for command, options in (
        ("damage", {"target": "Oren", "amount": amount}),
        ("attack", {"target": "Oren", "by": "Kael", "dice": amount}),
        ("correct", {"amount": amount}),
        ("condition add", {"target": "Oren", "name": "Hex", "damage": amount}),
        ("enemy add", {"name": "Rat", "hp": 5, "attack": amount}),
        ("enemy import", enemies(f"name,hp,attack\nRat,5,{amount}")),
    ):
        assert cause in (await world.gm.is_refused(command, **options)).replace("\\", "")


@pytest.mark.parametrize(
    ("amount", "words"),
    [
        ("7 (2d4+2) piercing damage", "takes 5 pDMG"),
        ("Hit: 7 (2d4 + 2)", "takes 5 DMG"),
        ("2d4+2 (7)", "takes 5 DMG"),
        ("7 (2d4+2)*2", "takes 10 DMG"),
        ("7 (2d4+2) x2", "takes 10 DMG"),
        ("7 (2d4+2)/2", "takes 2 DMG"),
        ("2d4+2 (7)/2", "takes 2 DMG"),
        ("12 - 7 (2d4+2)", "takes 7 DMG"),
        ("7 (2d4+2 piercing)", "takes 5 pDMG"),
        ("7 [2d4+2]", "takes 5 DMG"),
        ("2d4+2 (7 piercing)", "takes 5 pDMG"),
        ("3 (1d4+1) + 3 (1d6)", "takes 4 DMG"),
        ("(1d4+1)*3", "takes 6 DMG"),
        ("1d4+1d4 Wava", "takes 6 DMG"),
        ("1d4[Wava]+2", "takes 6 DMG"),
        ("10-2", "takes 8 DMG"),
        ("3*1d4+1", "takes 4 DMG"),
        ("(1d4+5)/(1d4)", "takes 3 DMG"),
        ("2/rd", "takes 2 DMG"),
        ("2 a turn of the screw", "a turn of the screw"),
        ("(2d4+5)/2", "takes 4 DMG"),
    ],
)
async def test_amounts(world, amount, words):
    world.dice.show(1, 2)
    assert words in await world.gm("damage", target="Oren", amount=amount)


async def test_an_element_stays_a_note_and_only_its_sender_hears_of_the_flux(world):
    receipt, remark = (await world.gm("damage", target="Kael", amount="2 fire")).posts
    assert "takes 0 DMG" in receipt.text and remark.private and "🔥 Ivris is the type" in remark.text
    assert len((await world.gm("damage", target="Kael", amount="2 Ivris fire")).posts) == 1


async def test_hit_dice_are_rolled_or_refused_as_a_range(world):
    assert "Write 3d6" in await world.gm.is_refused("enemy add", name="Rat", hp_dice="3-18")
    assert "Write 3d6" in await world.gm.is_refused("enemy import", **enemies("name,hp\nRat,3-18"))
    world.dice.show(1, 2, 4, 4)
    await world.gm("enemy add", name="Rat", hp_dice="7 (2d4+2)")
    await world.gm("enemy import", **enemies("name,hp\nBat,7 (2d4+2)"))
    assert [each["hp"] for each in (await world.export())["enemies"]] == [5, 10]


@pytest.mark.parametrize(("typed", "dice"), [("1d6+2 slashing", "1d6+2"), ("2 per round", "2"), ("1d4/round", "1d4")])
async def test_a_conditions_and_an_enemys_damage_read_as_a_hit_does(world, typed, dice):
    await world.gm("condition add", target="Oren", name="Bleeding", damage=typed)
    await world.gm("enemy add", name="Rat", hp=5, attack=typed)
    assert (await world.sheet("Oren"))["conditions"][0]["damage"]["dice"] == dice
    assert (await world.sheet("Rat"))["latest_attack"]["dice"] == dice


@pytest.mark.parametrize(
    ("options", "lasts"),
    [
        ({"lasts": "two rounds"}, {"rounds": 2}),
        ({"lasts": "end of round"}, {"rounds": 1}),
        ({"lasts": "until the end of the next round"}, {"rounds": 2}),
        ({"lasts": "1d4 rounds"}, {"rounds": 3}),
        ({"lasts": "1d4 hours"}, {"minutes": 180}),
        ({"lasts": "half an hour"}, {"minutes": 30}),
        ({"lasts": "a half-hour"}, {"minutes": 30}),
        ({"lasts": "an hour and a half"}, {"minutes": 90}),
        ({"lasts": "two and a half hours"}, {"minutes": 150}),
        ({"lasts": "forty-five minutes"}, {"minutes": 45}),
        ({"lasts": "1d6 x 10 min"}, {"minutes": 30}),
        ({"lasts": "(1d4) h"}, {"minutes": 180}),
        ({"lasts": "1d 4 h"}, {"minutes": 28 * 60}),
        ({"lasts": "1d4h"}, {"minutes": 28 * 60}),
        ({"lasts": "’til noon"}, {"minutes": 240}),
        ({"lasts": "until the end of its next turn"}, {"rounds": 2}),
        ({"lasts": "rest of the fight"}, {"battle": True}),
        ({"lasts": "until dawn"}, {"minutes": 22 * 60}),
        ({"name": "Stunned (2 rounds)"}, {"rounds": 2}),
        ({"name": "Stunned for three rounds"}, {"rounds": 3}),
        ({"name": "Stunned - until noon"}, {"minutes": 240}),
        ({"name": "Stunned two rounds"}, {"rounds": 2}),
        ({"name": "Stunned — 2 rounds"}, {"rounds": 2}),
        ({"name": "Stunned (2 rounds)."}, {"rounds": 2}),
        ({"name": "Stunned this round"}, {"rounds": 1}),
        ({"name": "Stunned til noon"}, {"minutes": 240}),
        ({"name": "Stunned (twenty-four hours)"}, {"minutes": 24 * 60}),
    ],
)
async def test_durations(world, options, lasts):
    world.dice.show(3)
    await world.gm("condition add", **{"target": "Oren", "name": "Stunned"} | options)
    (condition,) = (await world.sheet("Oren"))["conditions"]
    assert (condition["name"], {key: value for key, value in condition["lasts"].items() if value}) == ("Stunned", lasts)


@pytest.mark.parametrize(("typed", "time"), [("two hours", "10:00"), ("1d4 hours", "11:00"), ("until noon", "12:00")])
async def test_time_passes_by_the_same_reader(world, typed, time):
    world.dice.show(3)
    assert f"Day 1, {time}" in await world.gm("time pass", duration=typed)


async def test_rounds_that_wait_an_hour_for_a_battle_end(world):
    assert "It ends if 1 h passes first" in await world.gm(
        "condition add", target="Oren", name="Ward", lasts="3 rounds"
    )
    assert "Ward" not in await world.gm("time pass", duration="59 min")
    assert "09:00: Ward ends" in await world.gm("time pass", duration="3 h")


async def test_ten_minutes_or_less_end_with_the_battle(world):
    await world.gm("battle start")
    assert "Rounds don’t move the clock" in await world.gm("condition add", target="Oren", name="Haste", lasts="10 min")
    await world.gm("condition add", target="Oren", name="Ward", lasts="11 min")
    await world.gm("battle end")
    assert [each["name"] for each in (await world.sheet("Oren"))["conditions"]] == ["Ward"]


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


@pytest.mark.parametrize(
    ("typed", "attributes"),
    [
        ("LEVEL 4", {"DEX": 3, "LEVEL": 4}),
        ("dexterity +1", {"DEX": 1}),
        ("STR +2, DEX none", {"STR": 2}),
        ("dex: None", {}),
        ("none", {}),
    ],
)
async def test_attributes_in_an_edit_change_only_those_that_it_names(world, typed, attributes):
    await world.gm("enemy add", name="Ogre", hp=9, attributes="DEX +3")
    await world.gm("character create", name="Sefa", hp=9, affinity="Wava", attributes="DEX +3")
    await world.oren("character edit", attributes=typed)
    await world.gm("enemy edit", target="Ogre", attributes=typed)
    await world.gm("party import", file=("roster.csv", f'name,attributes\nSefa,"{typed}"'.encode()))
    assert [(await world.sheet(name))["attributes"] for name in ("Oren", "Ogre", "Sefa")] == [attributes] * 3


async def test_removing_an_attribute_that_is_not_there_is_refused(world):
    assert "no STR to remove" in await world.oren.is_refused("character edit", attributes="STR none")


async def test_an_id_that_a_spreadsheet_has_rounded_is_refused(world):
    def roster(player):
        return "roster.csv", f"name,hp,affinity,player\nSefa,9,Wava,{player}".encode()

    assert "looks rounded" in await world.gm.is_refused("party import", file=roster("123456789012345000"))
    await world.gm("party import", file=roster("<@123456789012345000>"))
    assert (await world.sheet("Sefa"))["player"] == "123456789012345000"


@pytest.mark.parametrize(
    ("text", "words", "hp"),
    [
        ("name,hp,attack\nRat,5,+3", "looks like a bonus to hit", [5]),
        ("name,hit dice\nRat,4", "For dice, write 4d8", [4]),
        ("name,HP,HPDice\nRat,7,2d6", "I used the HP of 7", [7]),
        ("```csv\nname,hp\nRat,5\n```", "1 enemy imported", [5]),
        ("name,hp,count\nRat,5,1d4", "3 enemies imported", [5, 5, 5]),
    ],
)
async def test_a_file_of_enemies(world, text, words, hp):
    world.dice.show(3)
    assert words in await world.gm("enemy import", **enemies(text))
    assert [each["hp"] for each in (await world.export())["enemies"]] == hp


async def test_an_edited_export_takes_the_games_words_and_names_a_broken_line(world):
    export = await world.export()
    export["characters"][0]["affinities"] = ["Wava", "🔥"]
    await world.gm("party import", file=("party.json", json.dumps(export).encode()))
    assert (await world.sheet("Kael"))["affinities"] == ["wava", "ivris"]
    broken = b'{\n"format": 3,\n"day": 1\n"time": "08:00"}'
    assert "line 3, or just after" in await world.gm.is_refused("party import", file=("party.json", broken))


async def test_a_bare_number_never_reaches_another_kind(field):
    await field.gm("enemy add", name="Miran Guard", hp=5, count=2)
    assert "nobody called “Mira 1”" in await field.gm.is_refused("damage", target="Mira, 1", amount="1")
    await field.gm("enemy add", name="Goblin", hp=5, group="Wave 2")
    await field.gm.is_refused("enemy reveal", target="Wave 2, 3")
    await field.gm("enemy add", name="Rat", hp=5, group="Wave 3")
    assert "Goblin 4 and Rat appear" in (await field.gm("enemy reveal", target="Wave 2, 3")).text.replace("*", "")


@pytest.mark.parametrize(
    ("typed", "pool"), [("2 temp", "thp"), ("2 temporary hit points", "thp"), ("2 flux HP", "fhp")]
)
async def test_a_pool_in_words_is_that_pool(world, typed, pool):
    await world.gm("condition add", target="Oren", name="Mending", heal=typed)
    assert (await world.sheet("Oren"))["conditions"][0]["pool"] == pool


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1d4 h", "Write (1d4) h, or 1d 4 h"),
        ("2d30 min", "dice, or days"),
        ("1-4 hours", "Write 1d4"),
        ("until healed", "until removed"),
    ],
)
async def test_durations_that_are_refused(world, typed, cause):
    assert cause in await world.gm.is_refused("condition add", target="Oren", name="Hex", lasts=typed)
    assert cause in await world.gm.is_refused("time pass", duration=typed)


@pytest.mark.parametrize("name", ["Post-battle", "All-round", "Ready for battle", "Poison 2", "Burning (1d6/round)"])
async def test_a_name_that_gives_no_duration_stays_whole(world, name):
    await world.gm("condition add", target="Oren", name=name)
    (condition,) = (await world.sheet("Oren"))["conditions"]
    assert condition["name"] == name and not any(condition["lasts"].values())


@pytest.mark.parametrize(
    "name",
    [
        "Stunned (2 rouds)",
        "Stunned ten minuets",
        "Stunned 1-4 rounds",
        "Stunned 1 – 4 rounds",
        "Stunned 2 or 3 rounds",
        "Stunned (2 rounds, save ends)",
        "Stunned (DC 12, 2 rounds)",
        "Aura 10m",
    ],
)
async def test_a_name_that_may_give_a_duration_needs_the_option(world, name):
    assert "in the lasts option" in await world.gm.is_refused("condition add", target="Oren", name=name)
    await world.gm("condition add", target="Oren", name=name, lasts="3 h")
    assert (await world.sheet("Oren"))["conditions"][0]["name"] == name
    await world.gm("condition remove", target="Oren", name=name)


@pytest.mark.parametrize("options", [{"damage": "2 for 3 rounds"}, {"heal": "2 every other round"}])
async def test_a_conditions_amount_cannot_say_when(world, options):
    assert "can’t say when" in await world.gm.is_refused("condition add", target="Oren", name="Hex", **options)


@pytest.mark.parametrize(
    ("target", "half", "halved"),
    [("Goblins", "2", 1), ("Goblins", "1 and 3", 2), ("party", "all but Mira", 2), ("Kael, Goblin 1", "the party", 1)],
)
async def test_half_is_read_among_the_targets(world, target, half, halved):
    await world.gm("enemy add", name="Goblin", hp=20, count=3)
    await world.gm("enemy add", name="Goblin Archer", hp=20, count=2, group="Ambush")
    await world.gm("damage", target=target, amount="4", half=half)
    assert (await world.gm("log")).text.count("for half") == halved


async def test_everyone_is_the_one_side_that_a_command_takes_and_both_is_two(world):
    await world.gm("enemy add", name="Goblin", hp=20, count=3)
    await world.gm("enemy add", name="Bat", hp=20, group="Ambush")
    assert "**Kael and Oren**" in await world.gm("fatigue", target="everyone but Mira", food=False)
    assert "would be 3" in await world.gm.is_refused("damage", target="both goblins", amount="1")
    await world.gm("enemy reveal", target="the ambush")
    await world.gm("enemy remove", target="all but Bat")
    assert [each["name"] for each in (await world.export())["enemies"]] == ["Bat"]
