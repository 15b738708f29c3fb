"""Each value of the ruleset changes the outcome of some play."""

import tomllib
from dataclasses import replace
from fractions import Fraction
from operator import attrgetter

import pytest

from bot.errors import Refusal
from bot.rules import overrides, stats
from bot.rules.combat import attacks, battle, definitions
from bot.rules.health import checks, conditions, damage, death, falls, hands, rescue, wounds
from bot.rules.state import Condition, Duration, Hand, Skill
from bot.rules.survival import clock, rations, rest, tension, treatment
from bot.rules.table import house_rules, sheets
from bot.rules.terms import DamageType, Effect, Flux, WoundKind
from tests.rules.tabletop import Tabletop, flat, foe, hero, wound

IVRIS, WAVA, VOLTIK, FENIL, NIRUM, LUMIR = Flux
# These have scenarios, in tests/scenarios/table/test_house_rules.py.
READ_OUTSIDE_THE_RULES = {"clock.dawn", "clock.dusk", "orders.rescue_rolls"}


def do(rule, *arguments):
    return lambda table: rule(table, *arguments)


def to_kael(rule, *arguments, **options):
    return lambda table: rule(table, table["Kael"], *arguments, **options)


def given(name="Kael", **fields):
    return lambda table: table.put(replace(table[name], **fields))


def wounded(effect=Effect.NONE, detail="", **fields):
    return given(wounds=(wound("minor", effect, detail, **fields),))


def hit(amount, flux=None, **options):
    return to_kael(damage.hit, flat(amount), DamageType.NORMAL, flux, **options)


def attack(name=""):
    return lambda table: attacks.attack(table, [table["Ogre"]], [table["Kael"]], Skill(name=name, dice="5"))


def condition(**fields):
    return lambda table: conditions.add(table, [table["Kael"]], Condition(name="Hex", **fields))


def fall(metres):
    return lambda table: falls.fall(table, [table["Kael"]], falls.Height(Fraction(metres)))


def passing(hours):
    return do(clock.pass_time, hours * 60)


def camp(**options):
    return lambda table: rest.begin(table, rest.plan(table.rules, **options))


def wait_for_night(table):
    clock.pass_time(table, clock.minutes_to_nightfall(table.scene.clock, table.rules))


def give(table):
    rescue.give(table, table["Mira"], table["Kael"], FENIL)


def show_a_1(table):
    table.dice.faces.appendleft(1)


def kaels(field, then=lambda value: value):
    return lambda table: then(attrgetter(field)(table["Kael"]))


def kaels_wound(field):
    return lambda table: getattr(table["Kael"].wounds[0], field)


def stat(of):
    return lambda table: of(table["Kael"], table.rules)


def told(kind, field):
    return lambda table: [attrgetter(field)(step) for step in table.told(kind)]


def time(table):
    return str(table.scene.clock)


def ogres_band(table):
    return stats.band(table["Ogre"], table.rules)


NEW = do(sheets.create_character, {"name": "Sefa", "max_hp": 9, "affinities": (WAVA,)})
BATTLE, NEXT, ROLL_THE_POOL = battle.start, battle.next_round, tension.roll_pool
DOWN, WAKE, TREAT = to_kael(rescue.collapse), to_kael(rescue.wake), to_kael(treatment.treat)
HURT, HUNGRY, SLEEPLESS = given(hp=1), given(without_food=True), given(without_sleep=True)
PADDED, TALENTED = given(thp=1, defense=2), given(attributes={"STR": 16, "WIS": 16}, attempts=1)
HP, STATUS, POOLS, FATIGUE = kaels("hp"), kaels("status"), Tabletop.pools, stat(stats.fatigue)
DICE, TENSION, CHECKS = attrgetter("dice.rolled"), attrgetter("scene.tension"), told(checks.Checked, "total")

# A house rule, some play, what to read after it, and that reading under the standard rules and under the house rule.
# Kael is of Fenil, with 40 HP and 0 of 10 FHP. Every die shows 2.
# fmt: off
RULES = [
    ("characters.default_focus = 7", [NEW], lambda table: table["Sefa"].focus, 4, 7),
    ("characters.default_speed = 7", [NEW], lambda table: table["Sefa"].speed, 5, 7),
    ("characters.fhp_fades_after_hours = 2", [given(fhp=5), passing(2)], kaels("fhp"), 5, 0),
    ("characters.revived_hp = 7", [to_kael(death.kill), to_kael(death.revive)], HP, 1, 7),
    ("flux.effectiveness = false", [hit(9, IVRIS)], HP, 22, 31),
    ('flux.dice = "declared"', [DOWN, give], kaels("rescue.gifts", len), 0, 1),
    ('flux.faces = ["wava", "ivris", "voltik", "fenil", "nirum", "lumir"]',
        [to_kael(hands.roll_focus)], kaels("hand.dice", set), {WAVA}, {IVRIS}),
    *[(f'flux.table.{flux} = [1, 1, 1, "7/3", 1, 1]', [hit(6, flux)], HP, standard, 26)
        for flux, standard in {IVRIS: 28, WAVA: 34, VOLTIK: 37, FENIL: 37, NIRUM: 28, LUMIR: 37}.items()],
    ('wounds.effect_on_collapse = "rolled"', [DOWN], kaels_wound("effect"), None, "max_hp"),
    ('wounds.default_kind = "trauma"', [DOWN], kaels_wound("kind"), "injury", "trauma"),
    ("wounds.treatments = [3, 3, 3, 4]", [DOWN], kaels_wound("treatments_left"), 1, 3),
    ("wounds.speed_loss = [4, 4, 4, 4]", [wounded(Effect.SPEED)], stat(stats.speed), 4, 1),
    ("wounds.max_hp_loss_percent = [50, 60, 70, 80]",
        [to_kael(wounds.inflict, wounds.WoundChoices(effect=Effect.MAX_HP))], HP, 36, 20),
    ("wounds.max_fhp_loss_percent = [60, 60, 70, 80]", [wounded(Effect.MAX_FHP)], stat(stats.max_fhp), 9, 4),
    ("wounds.vulnerability = [2.5, 3, 4, 5]", [wounded(Effect.VULNERABILITY, "wava"), hit(4, WAVA)], HP, 34, 30),
    ("wounds.attribute_penalty = [7, 7, 7, 7]",
        [wounded(Effect.ATTRIBUTE, "CON"), to_kael(checks.check, "con")], CHECKS, [0], [-5]),
    ("wounds.lowest_max_hp = 39", [wounded(Effect.MAX_HP)], stat(stats.max_hp), 36, 39),
    ('wounds.categories = {body = ["dex"]}',
        [wounded(Effect.ATTRIBUTE, "BODY"), to_kael(checks.check, "dex")], CHECKS, [2], [0]),
    ("rescue.dice = 1", [DOWN, given("Mira", hand=Hand(dice=(FENIL,))), give], STATUS, "down", "ok"),
    ('rescue.hp = "2d6+1"', [DOWN, WAKE], HP, 2, 5),
    ("rescue.fhp_share = 1", [DOWN, WAKE], kaels("fhp"), 5, 10),
    ("rescue.focus_share = 0.25", [BATTLE, DOWN, WAKE], stat(stats.focus), 2, 1),
    ("rescue.speed_share = 1", [BATTLE, DOWN, WAKE], stat(stats.speed), 2, 5),
    ("clock.start_day = 40", [], time, "Day 1, 08:00", "Day 40, 08:00"),
    ("clock.start_hour = 15", [], time, "Day 1, 08:00", "Day 1, 15:00"),
    ("clock.day_turns_at = 0", [passing(16)], time, "Night 1, 00:00", "Day 2, 00:00"),
    ("clock.night_starts_at = 19", [wait_for_night], time, "Day 1, 21:00", "Day 1, 19:00"),
    ("tension.pool_size = 3", [do(tension.add, 3)], TENSION, 3, 0),
    ("tension.die = 8", [ROLL_THE_POOL], DICE, [6], [8]),
    ("tension.complication_on = 2", [ROLL_THE_POOL], told(tension.PoolRolled, "dice.complication"), [False], [True]),
    ("tension.dice_when_empty = 2", [ROLL_THE_POOL], DICE, [6], [6, 6]),
    ('tension.roll = "whole pool"', [do(tension.add, 2), camp(danger=1)], DICE, [6] * 5, [6] * 8),
    ("tension.safe_rest_empties = false", [do(tension.add, 1), camp()], TENSION, 0, 1),
    ('tension.complications = ["Rain", "Wolves"]',
        [show_a_1, ROLL_THE_POOL], told(tension.ComplicationDrawn, "text"), [], ["Wolves"]),
    ("rest.default_hours = 6", [camp()], time, "Day 1, 17:00", "Day 1, 14:00"),
    ("rest.block_hours = 1", [HURT, camp()], HP, 13, 37),
    ("rest.max_danger = 5", [camp(danger=5)], DICE, Refusal, [6] * 15),
    ("rest.safe_up_to_danger = 1", [do(tension.add, 1), camp(danger=1)], TENSION, 1, 0),
    ("rest.heal_percent = 15", [HURT, camp()], HP, 13, 19),
    ("rest.inn_heal_percent = 25", [HURT, camp(inn=True)], HP, 25, 31),
    ("rest.least_heal = 5", [HURT, camp()], HP, 13, 16),
    ("rest.healing_hours_a_day = 12", [HURT, camp(hours=12)], HP, 13, 17),
    ("treatment.rest_hours = 4", [wounded(), camp(hours=4)], kaels("attempts"), 0, 1),
    ("treatment.attempts_a_day = 2", [wounded(), camp(), TREAT, camp()], kaels("attempts"), 0, 1),
    ("treatment.attempts_held = 2", [wounded(), camp(), passing(24), camp()], kaels("attempts"), 1, 2),
    ("treatment.die = 30", [wounded(), camp(), TREAT], DICE, [20], [30]),
    ("treatment.difficulty = [2, 4, 6, 8]", [wounded(), camp(), TREAT], kaels("wounds", len), 1, 0),
    ('treatment.injury_attribute = "str"', [TALENTED, wounded(), TREAT], kaels("wounds", len), 1, 0),
    ('treatment.trauma_attribute = "wis"',
        [TALENTED, wounded(kind=WoundKind.TRAUMA), TREAT], kaels("wounds", len), 1, 0),
    ("fatigue.day_hours = 12", [HUNGRY, passing(12)], FATIGUE, 0, -1),
    ("fatigue.rations_a_day = 2", [do(rations.restock, 9), passing(24)], attrgetter("scene.rations"), 7, 5),
    ("fatigue.hunger_penalty = 3", [HUNGRY, passing(24)], FATIGUE, -1, -3),
    ("fatigue.sleepless_penalty = 3", [SLEEPLESS, passing(24)], FATIGUE, -1, -3),
    ("fatigue.exhausted_at = 2", [HUNGRY, passing(48)], STATUS, "ok", "exhausted"),
    ("fatigue.dies_after_hours = 1", [HUNGRY, passing(240), passing(1)], STATUS, "exhausted", "dead"),
    ("fatigue.sleep_hours = 4", [SLEEPLESS, passing(24), camp(hours=4)], FATIGUE, -1, 0),
    ("checks.die = 12", [to_kael(checks.check)], DICE, [20], [12]),
    ("checks.fumble_on = 2", [to_kael(checks.check)], told(checks.Checked, "fumble"), [False], [True]),
    ('falls.damage_type = "normal"', [PADDED, fall(4)], POOLS, (0, 0, 37), (0, 0, 39)),
    ('falls.damage_type = "direct"', [PADDED, fall(4)], POOLS, (0, 0, 37), (1, 0, 36)),
    ("falls.heights = [1, 4, 6, 8]", [fall(1)], HP, 40, 38),
    ('falls.damage = [1, 7, "3d4", "4d4"]', [fall(4)], HP, 36, 33),
    ("falls.down_from = 8.5", [fall(9)], STATUS, "ok", "down"),
    ("falls.death_from = 30", [fall(29)], STATUS, "dead", "down"),
    ("enemies.hurt_above = 0.9", [given("Ogre", hp=80)], ogres_band, "hurt", "bloodied"),
    ("enemies.bloodied_above = 0.5", [given("Ogre", hp=40)], ogres_band, "bloodied", "near_death"),
    ("attacks.evade_die = 12", [given(evade=6), attack()], DICE, [20], [12]),
    ("attacks.highest_evade = 1", [given(evade=6), attack()], HP, 40, 35),
    ("attacks.half = 0.25", [hit(8, half=True)], HP, 36, 38),
    ("attacks.resistance = 0.25", [given(resist=(WAVA,)), hit(8, WAVA)], HP, 36, 38),
    ("attacks.immunity = 0.25", [given(immune=(WAVA,)), hit(8, WAVA)], HP, 40, 38),
    ("attacks.saved = 1", [attack("Jab"), attack("Kick")], HP, 30, Refusal),
    ("skills.kept = 1",
        [to_kael(definitions.define, name, {"heal": "1"}) for name in "AB"], kaels("skills", len), 2, Refusal),
    ("skills.items_kept = 1",
        [to_kael(definitions.define, name, {}, more=1) for name in "AB"], kaels("items", len), 2, Refusal),
    ('conditions.damage_type = "direct"',
        [PADDED, BATTLE, condition(damage=Skill(dice="3")), NEXT], POOLS, (0, 0, 38), (1, 0, 37)),
    ('conditions.heal_pool = "thp"', [BATTLE, condition(heal="3"), NEXT], POOLS, (0, 3, 40), (3, 0, 40)),
    ("conditions.rounds_wait_minutes = 5",
        [condition(lasts=Duration(rounds=2)), do(clock.pass_time, 5)], kaels("conditions", len), 1, 0),
    ('conditions.stunning = ["hex"]', [condition()], kaels("conditions", lambda its: its[0].stuns), None, True),
    ("conditions.brief_minutes = 60",
        [condition(lasts=Duration(minutes=60)), BATTLE, battle.end], kaels("conditions", len), 1, 0),
]
# fmt: on
KEYS = [rule.split()[0] for rule, *_ in RULES]


def outcome(moves, reading):
    table = Tabletop(hero(hp=40, max_fhp=10), hero("Mira"), foe(hp=100), dice=[2] * 20)
    try:
        for move in moves:
            move(table)
    except Refusal:
        return Refusal
    return reading(table)


@pytest.mark.parametrize(("rule", "moves", "reading", "standard", "changed"), RULES, ids=KEYS)
def test_a_house_rule_changes_the_outcome(rule, moves, reading, standard, changed):
    values = overrides.checked(overrides.flatten(tomllib.loads(rule, parse_float=str)))
    assert outcome(moves, reading) == standard
    assert outcome([do(house_rules.adopt, values), *moves], reading) == changed != standard


def test_every_value_in_the_ruleset_has_such_a_test():
    assert set(KEYS) | READ_OUTSIDE_THE_RULES == set(overrides.values_of(overrides.DEFAULT))
