"""Reading, changing and resetting a party's house rules."""

import tomllib
from pathlib import Path

import pytest

from bot.rules import overrides

SAMPLE = Path(__file__).parents[3] / "data" / "house-rules.toml"


def do(command, **options):
    return command, options


def wounded(effect, **options):
    return do("wound add", target="Kael", effect=effect, **options)


def hit(target, amount, **options):
    return do("damage", target=target, amount=amount, **options)


def fall(height):
    return do("fall", target="Kael", height=height)


def passing(duration):
    return do("time pass", duration=duration)


def attack(**options):
    return do("attack", target="Kael", by="Oren", dice="5", **options)


def edit(**options):
    return do("character edit", character="Kael", **options)


def condition(**options):
    return do("condition add", target="Kael", name="Hex", **options)


NIMBLE, NEXT = edit(evade=6), do("battle next")


COMPLICATE = do("party rules", file=("rules.toml", b"tension.complication_on = 2"))


NEW = do("character create", name="Sefa", hp=9, affinity="Wava")


REST, STATUS, BATTLE = do("rest"), do("status"), do("battle start")


HURT, DOWN, WAKE = hit("Oren", "20"), hit("Mira", "99"), do("stabilize", target="Mira", by="potion")


TREAT = do("wound treat", character="Kael")


HUNGRY, SLEEPLESS = do("fatigue", target="Kael", food=False), do("fatigue", target="Kael", sleep=False)


OGRE = do("enemy add", name="Ogre", hp=100)


# A house rule, some play in which every die shows 2, and words that this play brings only under that rule.
RULES = [
    ("characters.default_focus = 7", [NEW], "Focus 7"),
    ("characters.default_speed = 7", [NEW], "Speed 7"),
    ("characters.fhp_fades_after_hours = 2", [passing("2h")], "FHP fades"),
    ("characters.revived_hp = 7", [do("kill", target="Kael"), do("revive", target="Kael")], "7/20"),
    ("flux.effectiveness = false", [hit("Kael", "9", flux="Ivris")], "takes 7 DMG"),
    ('flux.dice = "declared"', [DOWN], "Can help: Kael, Oren\n"),
    ('flux.faces = ["wava", "wava", "ivris", "voltik", "fenil", "nirum", "lumir"]', [DOWN], "74% a roll"),
    *[
        (f'flux.table.{flux.lower()} = [1, 1, 1, "7/3", 1, 1]', [hit("Kael", "9", flux=flux)], "takes 19 DMG")
        for flux in ("Ivris", "Wava", "Voltik", "Fenil", "Nirum", "Lumir")
    ],
    ('wounds.effect_on_collapse = "rolled"', [DOWN], "max HP −10%"),
    ('wounds.default_kind = "trauma"', [DOWN], "Minor trauma"),
    ("wounds.treatments = [3, 3, 3, 4]", [wounded("None")], "3 treatments left"),
    ("wounds.speed_loss = [4, 4, 4, 4]", [wounded("Speed"), do("character sheet", character="Kael")], "Speed 1 (of 5)"),
    ("wounds.max_hp_loss_percent = [50, 60, 70, 80]", [wounded("Max HP")], "max HP 20 → 10"),
    ("wounds.max_fhp_loss_percent = [60, 60, 70, 80]", [wounded("Max FHP")], "max FHP 5 → 2"),
    (
        "wounds.vulnerability = [2.5, 3, 4, 5]",
        [wounded("Vulnerability", detail="wava"), hit("Kael", "4", flux="Wava")],
        "takes 8 DMG",
    ),
    (
        "wounds.attribute_penalty = [7, 7, 7, 7]",
        [wounded("Attribute"), do("check", character="Kael", attribute="con")],
        "= −5",
    ),
    ("wounds.lowest_max_hp = 19", [wounded("Max HP")], "max HP 20 → 19"),
    (
        'wounds.categories = {body = ["dex"]}',
        [wounded("Attribute", detail="Body"), do("check", character="Kael", attribute="dex")],
        "−2 Minor wound",
    ),
    ("rescue.dice = 3", [DOWN], "3 to go"),
    ('rescue.hp = "2d6+1"', [DOWN, WAKE], "HP 0 → 5"),
    ("rescue.fhp_share = 1", [DOWN, WAKE], "FHP 0 → 6"),
    ("rescue.focus_share = 0.25", [BATTLE, DOWN, WAKE], "Focus 1,"),
    ("rescue.speed_share = 1", [BATTLE, DOWN, WAKE], "Speed 5"),
    ("clock.start_day = 40", [STATUS], "Day 40"),
    ("clock.start_hour = 15", [STATUS], "15:00"),
    ("clock.day_turns_at = 0", [passing("16h")], "Day 2, 00:00"),
    ("clock.night_starts_at = 19", [do("rest", when="Tonight")], "Day 1, 19:00"),
    ("clock.dawn = 5", [do("time until", hour="dawn")], "05:00"),
    ("clock.dusk = 20", [do("time until", hour="dusk")], "20:00"),
    ("tension.pool_size = 3", [do("tension add", count=3)], "The pool is full"),
    ("tension.die = 8", [do("tension roll")], "12.5%"),
    ("tension.complication_on = 2", [do("tension roll")], "A complication!"),
    ("tension.dice_when_empty = 2", [do("tension roll")], "(2, 2) · 30.6%"),
    ('tension.roll = "whole pool"', [do("tension add", count=2), do("rest", danger=1)], "on 8 dice"),
    ("tension.safe_rest_empties = false", [do("tension add"), REST, STATUS], "Tension 1/6"),
    ("rest.default_hours = 6", [REST], "rests for 6 h"),
    ("rest.block_hours = 1", [HURT, REST], "HP 5 → 25"),
    ("rest.max_danger = 5", [do("rest", danger=5)], "on 15 dice"),
    ("rest.safe_up_to_danger = 1", [do("rest", danger=1)], "danger 1 · safe"),
    ("rest.heal_percent = 15", [HURT, REST], "HP 5 → 16"),
    ("rest.inn_heal_percent = 12", [HURT, do("rest", inn=True)], "HP 5 → 14"),
    ("rest.least_heal = 4", [HURT, REST], "HP 5 → 17"),
    ("rest.healing_hours_a_day = 12", [HURT, do("rest", hours=12)], "HP 5 → 15"),
    ("treatment.rest_hours = 4", [wounded("None"), do("rest", hours=4)], "can treat a wound"),
    ("treatment.attempts_a_day = 2", [wounded("None"), REST, TREAT, REST, TREAT], "is no better"),
    (
        "treatment.attempts_held = 2",
        [wounded("None"), REST, do("rest", when="Tonight"), REST, TREAT, TREAT],
        "is no better",
    ),
    ("treatment.die = 30", [wounded("None"), REST, TREAT], "43.3% chance"),
    ("treatment.difficulty = [2, 4, 6, 8]", [wounded("None"), REST, TREAT], "is healed"),
    ('treatment.injury_attribute = "str"', [wounded("None"), REST, TREAT], "+0 STR"),
    ('treatment.trauma_attribute = "wis"', [wounded("None", kind="Trauma"), REST, TREAT], "+0 WIS"),
    ("fatigue.day_hours = 12", [HUNGRY, passing("12h")], "fatigue −1"),
    ("fatigue.rations_a_day = 2", [do("rations", set=9), passing("1d")], "6 rations eaten · 3 left"),
    ("fatigue.hunger_penalty = 3", [HUNGRY, passing("1d")], "fatigue −3"),
    ("fatigue.sleepless_penalty = 3", [SLEEPLESS, passing("1d")], "fatigue −3"),
    ("fatigue.exhausted_at = 2", [HUNGRY, passing("2d")], "exhausted at −2"),
    ("fatigue.dies_after_hours = 1", [HUNGRY, passing("10d"), passing("1h")], "**Kael** dies"),
    ("fatigue.sleep_hours = 4", [SLEEPLESS, passing("1d"), do("rest", hours=4)], "fatigue −1 → 0"),
    ("checks.die = 12", [do("check", character="Kael", difficulty=10)], "25% chance"),
    ("checks.fumble_on = 2", [do("check", character="Kael")], "Fumble"),
    ('falls.damage_type = "normal"', [fall("4")], "takes 2 DMG"),
    ('falls.damage_type = "direct"', [fall("4")], "HP 20 → 16"),
    ("falls.heights = [1, 4, 6, 8]", [fall("1")], "1d6 damage"),
    ('falls.damage = ["1d4", "2d4", "3d4", "4d4"]', [fall("4")], "2d4 damage"),
    ("falls.down_from = 8.5", [fall("9")], "is down"),
    ("falls.death_from = 30", [fall("29")], "is down"),
    ("enemies.hurt_above = 0.9", [OGRE, hit("Ogre", "20")], "Bloodied"),
    ("enemies.bloodied_above = 0.5", [OGRE, hit("Ogre", "60")], "Near death"),
    ('tension.complications = ["Wolves"]', [do("tension add", count=5), COMPLICATE, do("tension add")], "Wolves"),
    ("attacks.evade_die = 12", [NIMBLE, attack()], "d12 (2)"),
    ("attacks.highest_evade = 1", [NIMBLE, attack()], "**Kael** takes"),
    ("attacks.half = 0.25", [hit("Oren", "8", half="Oren")], "takes 2 DMG"),
    ("attacks.resistance = 0.25", [edit(resist="Fenil"), hit("Kael", "40", flux="Fenil")], "×¼ resisted"),
    ("attacks.immunity = 0.25", [edit(immune="Fenil"), hit("Kael", "40", flux="Fenil")], "×¼ immune"),
    ("attacks.saved = 1", [attack(name="Jab"), attack(name="Kick")], "which is the limit"),
    ("skills.kept = 1", [do("skill add", name=name, heal="1", owner="Kael") for name in "AB"], "which is the limit"),
    ("skills.items_kept = 1", [do("item add", name=name, owner="Kael") for name in "AB"], "which is the limit"),
    ('conditions.damage_type = "direct"', [condition(damage="3"), BATTLE, NEXT], "3 dDMG"),
    ('conditions.heal_pool = "thp"', [condition(heal="3"), BATTLE, NEXT], "has 3 THP"),
    (
        "conditions.rounds_wait_minutes = 5",
        [condition(lasts="2 rounds"), do("time pass", duration="5 min")],
        "ends for",
    ),
    ("conditions.brief_minutes = 60", [condition(lasts="1 h"), BATTLE, do("battle end")], "ends for"),
]


async def outcome(world, gm, script):
    world.dice.faces.clear()
    world.dice.show(*[2] * 50)
    return [await gm.tries(command, **options) for command, options in script][-1].text


@pytest.mark.parametrize(("rule", "script", "words"), RULES, ids=[rule.split()[0] for rule, _, _ in RULES])
async def test_a_house_rule_changes_the_outcome(world, rule, script, words):
    start = (await world.gm("party export"))[0].file
    assert words not in await outcome(world, world.gm, script)
    await world.gm.imports(start)
    assert rule.split()[0] in await world.house_rules(rule)
    assert words in await outcome(world, world.gm, script)


def test_every_value_in_the_ruleset_has_such_a_test():
    assert {rule.split()[0] for rule, _, _ in RULES} | {"orders.rescue_rolls"} == set(
        overrides.values_of(overrides.DEFAULT)
    )


async def test_a_house_rule_limits_the_rolls_of_standing_orders(world):
    await world.house_rules("orders.rescue_rolls = 3")
    await world.gm("party settings", deadline=1)
    await world.gm("damage", target="Mira", amount="99")
    world.dice.source = lambda sides: 1
    await world.wait(hours=1)
    assert "Rolls with no matching die: Kael 3, Oren 3" in world.posts()[-1].text


async def test_declared_dice_are_given_with_no_roll(world):
    await world.house_rules('flux.dice = "declared"')
    card = (await world.gm("damage", target="Mira", amount="99"))[1]
    for _ in range(2):
        await world.kael.press(card, "Give Wava")
    assert ((await world.sheet("Mira"))["status"], world.dice.rolled) == ("ok", [4])


async def test_the_file_it_gives_is_commented_and_comes_back_unchanged(world):
    changed = await world.gm("party rules", file=(SAMPLE.name, SAMPLE.read_bytes()))
    assert "6 rules changed" in changed and "`rest.heal_percent` 10 → 15" in changed
    given = (await world.gm("party rules"))[0].file
    assert tomllib.loads(given.decode())["rest"]["heal_percent"] == 15
    assert b"# Percent of max HP that a block gives back.\n" in given
    assert "already this party’s rules" in await world.gm.is_refused("party rules", file=("rules.toml", given))
    assert "6 rules changed" in await world.gm("party rules", reset=True)


async def test_help_explains_every_topic_with_this_partys_numbers(world):
    await world.gm("party rules", file=(SAMPLE.name, SAMPLE.read_bytes()))
    topics = [choice.value for choice in world.bot.tree.get_command("help").parameters[0].choices]
    pages = {topic: (await world.kael("help", topic=topic)).text for topic in topics}
    assert "15% of max HP, or 25% at an inn" in pages["Rest"]
    assert "14 / 18 / 22 / 26" in pages["Treatment"]
    assert "1d6+1 HP" in pages["Rescue"]
    assert len(set(pages.values())) == len(topics)


@pytest.mark.parametrize(
    ("toml", "reason"),
    [
        (b"[rest]\nheal_percnt = 3", "The nearest is rest.heal\\_percent"),
        (b"heal_percent = 3", "The nearest is rest.heal\\_percent"),
        (b"[rest]\nheal_percent = 300", "rest.heal\\_percent: expected a whole number of at most 100"),
        (b"rest.block_hours = 0", "rest.block\\_hours"),
        (b'tension.roll = "two dice"', "tension.roll"),
        (b"treatment.difficulty = [1, 2]", "treatment.difficulty"),
        (b"flux.table.wava = [1, 1, 1, 1, 1, -1]", "flux.table.wava"),
        (b'rescue.hp = "1d"', "hp must be dice"),
        (b"falls.heights = [4, 2, 6, 8]", "heights must rise"),
        (b"rescue.fhp_share = 1e5000000", "rescue.fhp\\_share"),
        (b'rescue.fhp_share = "1/0"', "rescue.fhp\\_share"),
        (b"rescue.fhp_share = nan", "rescue.fhp\\_share"),
        (b"rescue.dice = " + b"9" * 9000, "too long"),
        (b"rescue.dice = " + b"[" * 9000, "nested too deeply"),
        (b"a." * 9000 + b"a = 1", "far more in it"),
        (b"[rest]\nheal_percent = ", "not valid TOML"),
        (b"", "sets no rule"),
        ("# Règles".encode("cp1252"), "not UTF-8"),
        (b"#" * (1024 * 1024 + 1), "1 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_bad_file_is_refused_with_its_cause(world, toml, reason):
    assert reason in await world.gm.is_refused("party rules", file=("rules.toml", toml))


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
