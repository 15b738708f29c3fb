import pytest

from bot.errors import Refusal
from bot.rules.combat import battle
from bot.rules.overrides import DEFAULT
from bot.rules.state import Allowance, Battle, Camp
from bot.rules.survival import rest
from bot.rules.survival.nights import Rested
from tests.rules.survival.camping import DAY, HOUR, at, camp, exhausted, hurt
from tests.rules.tabletop import Tabletop, hero, wound

HAD_TODAYS_HOURS = Allowance(day=1, blocks=3)


def paused_in_the_second_block():
    table = Tabletop(hurt(), tension=3, dice=[6, 6, 6, 6, 6, 6, 1, 6, 6])
    assert camp(table, danger=2, safe=True, thp=3).ending == "paused"
    return table


def test_a_rest_is_nine_safe_hours_in_the_open_unless_more_is_said():
    assert rest.plan(DEFAULT) == Camp(hours=9, danger=0, safe=True, inn=False, thp=0, help=0, nights=None)


@pytest.mark.parametrize(
    "options", [{"hours": 1, "nights": 1}, {"hours": 24, "danger": 3, "inn": True, "thp": 4, "help": 5, "nights": 30}]
)
def test_a_plan_keeps_what_was_asked_for(options):
    plan = rest.plan(DEFAULT, **options)
    assert {name: getattr(plan, name) for name in options} == options


@pytest.mark.parametrize(
    ("options", "house_rules", "safe"),
    [
        ({"danger": 0}, {}, True),
        ({"danger": 1}, {}, False),
        ({"danger": 0, "safe": False}, {}, False),
        ({"danger": 3, "safe": True}, {}, True),
        ({"danger": 1}, {"rest.safe_up_to_danger": 1}, True),
        ({"danger": 2}, {"rest.safe_up_to_danger": 1}, False),
    ],
)
def test_a_rest_is_safe_at_danger_0_unless_the_gm_decides_otherwise(options, house_rules, safe):
    assert rest.plan(Tabletop(house_rules=house_rules).rules, **options).safe is safe


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("hours", 0),
        ("hours", 25),
        ("danger", -1),
        ("danger", 4),
        ("thp", -1),
        ("help", -1),
        ("nights", 0),
        ("nights", 31),
    ],
)
def test_a_plan_that_is_out_of_bounds_is_refused(option, value):
    with pytest.raises(Refusal, match=f"(?i){option} must be"):
        rest.plan(DEFAULT, **{option: value})


def test_everyone_rests_but_the_away_the_dead_and_those_left_out():
    others = hero("Away", away=True), hero("Dead", hp=0, dead=True), hero("Watch")
    table = Tabletop(hero(), hero("Down", hp=0), exhausted("Spent"), *others)
    assert [each.name for each in rest.who_rests(table.party, [table["Watch"].id])] == ["Kael", "Down", "Spent"]


@pytest.mark.parametrize(
    ("party", "scene", "reason"),
    [
        ([hero()], {"battle": Battle()}, "during a battle"),
        ([hero(away=True)], {}, "Bring someone back"),
        ([], {}, "Add a character"),
        ([hero(hp=0, dead=True)], {}, "Add a character"),
        ([hero(hp=0, dead=True, away=True)], {}, "Add a character"),
    ],
)
def test_a_rest_that_cannot_begin(party, scene, reason):
    with pytest.raises(Refusal, match=reason):
        camp(Tabletop(*party, **scene))


@pytest.mark.parametrize(("inn", "hungry_minutes"), [(True, DAY), (False, 2 * DAY + 13 * HOUR)])
def test_an_inn_removes_the_food_mark_before_any_wait_for_night(inn, hungry_minutes):
    table = Tabletop(hero(without_food=True, hungry_minutes=2 * DAY - HOUR))
    camp(table, tonight=True, hours=1, inn=inn)
    assert (table["Kael"].without_food, table["Kael"].hungry_minutes) == (not inn, hungry_minutes)


def test_an_inn_cares_for_the_exhausted_on_arrival():
    table = Tabletop(exhausted(uncared=71 * HOUR, without_food=True))
    camp(table, tonight=True, inn=True)
    assert table["Kael"].status == "ok"


def test_a_complication_halts_the_rest_before_its_block_heals():
    table = paused_in_the_second_block()
    assert (table.pools(), table.scene.clock, table.scene.rest.blocks_done) == ((0, 0, 7), at(1, 11), 1)


def test_breaking_camp_keeps_the_finished_blocks_and_the_pool_and_grants_no_thp():
    table = paused_in_the_second_block()
    rest.break_camp(table, table.scene.rest)
    assert (table.pools(), table.scene.clock, table.scene.rest, table.scene.tension) == ((0, 0, 7), at(1, 11), None, 3)
    report = table.told(Rested)[-1]
    assert (report.ending, report.hours_rested, report.dice) == ("broken", 3, 0)


@pytest.mark.parametrize(("faces", "attempts", "without_sleep"), [([6, 6, 1], 0, True), ([6, 6, 6, 1], 1, False)])
def test_the_finished_blocks_of_a_broken_rest_count_as_sleep_and_toward_an_attempt(faces, attempts, without_sleep):
    table = Tabletop(hero(wounds=(wound("minor"),), without_sleep=True), dice=faces)
    camp(table, hours=12, danger=1, safe=True)
    rest.break_camp(table, table.scene.rest)
    assert (table["Kael"].attempts, table["Kael"].without_sleep) == (attempts, without_sleep)


def test_continuing_does_not_roll_that_block_again():
    table = paused_in_the_second_block()
    rest.resume(table, table.scene.rest)
    assert (table.pools(), table.scene.clock, table.scene.rest) == ((3, 0, 12), at(1, 17), None)
    assert len(table.dice.rolled) == 9
    report = table.told(Rested)[-1]
    assert (report.ending, report.hours_before_the_pause, report.hours_rested, report.dice) == ("finished", 3, 9, 2)


def test_a_paused_rest_blocks_another_and_a_battle_keeps_it_from_continuing():
    table = paused_in_the_second_block()
    with pytest.raises(Refusal, match="already paused"):
        camp(table)
    battle.start(table)
    with pytest.raises(Refusal, match="battle"):
        rest.resume(table, table.scene.rest)


@pytest.mark.parametrize(
    ("mira", "hours", "used"),
    [
        (hero("Mira"), 9, True),
        (hero("Mira"), 3, True),
        (hero("Mira"), 2, False),
        (hurt("Mira", hp=0), 9, True),
        (hurt("Mira", away=True), 9, True),
        (hurt("Mira", allowance=HAD_TODAYS_HOURS), 9, True),
        (hurt("Mira", allowance=Allowance(day=1, blocks=2)), 9, False),
        (hurt("Mira"), 9, False),
    ],
)
def test_the_days_hours_are_used_once_all_whom_a_rest_could_heal_have_had_them(mira, hours, used):
    table = Tabletop(hurt(allowance=HAD_TODAYS_HOURS), mira)
    assert rest.hours_are_used(table.party, Camp(hours=hours), ()) is used


@pytest.mark.parametrize(
    "table",
    [
        Tabletop(hero(allowance=HAD_TODAYS_HOURS)),
        Tabletop(hurt(allowance=HAD_TODAYS_HOURS), clock=at(2, 6)),
        Tabletop(hurt(), house_rules={"rest.healing_hours_a_day": 2}),
    ],
    ids=["nobody is hurt", "it is a new day", "no block ever heals"],
)
def test_the_days_hours_are_not_blamed_when_they_are_not_the_cause(table):
    assert not rest.hours_are_used(table.party, Camp(hours=9), ())
