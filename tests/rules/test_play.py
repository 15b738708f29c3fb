"""One action in progress: its party, its dice and the steps that it tells."""

import random
from dataclasses import replace

import pytest

from bot.dice import parse
from bot.errors import Refusal
from bot.rules import ability, play
from bot.rules.play import Doing, JoinedTheFight, Play, Skipped
from bot.rules.purposes import Purpose
from bot.rules.state import Exhaustion, Party
from tests.loaded_dice import LoadedDice
from tests.rules.tabletop import Tabletop, foe, hero


def shielding(table):
    """A rule that gives 3 THP and tells of it, and only then refuses whoever is away."""

    def rule(character):
        table.put(replace(character, thp=3))
        table.tell(JoinedTheFight(character.name), character)
        if character.away:
            raise Refusal("Too far off.")

    return rule


def test_dice_are_kept_by_their_purpose_creature_and_size():
    table = Tabletop(dice=[4, 17, 2, 9])
    assert not table.rolled_dice
    evade = table.dice_for(Purpose.EVADE, 7)
    assert [table.roll(6), evade(20), evade(20), table.dice_for(Purpose.EVADE, 8)(20)] == [4, 17, 2, 9]
    assert table.draws == {" d6": [4], "evade of 7 d20": [17, 2], "evade of 8 d20": [9]}
    assert table.rolled_dice


def test_ids_count_on_from_the_last_and_roll_no_dice():
    action = Play(Party(), LoadedDice(), last_id=40)
    assert [action.new_id(), action.new_id(Purpose.ROUND), action.new_id(Purpose.WOUND, 7)] == [41, 42, 43]
    assert (action.draws, action.rolled_dice) == ({"": [41], "round": [42], "wound of 7": [43]}, False)


def test_a_change_leaves_the_party_that_the_action_began_with_as_it_was():
    table = Tabletop(hero())
    began = table.party
    table.put(replace(table["Kael"], hp=5))
    table.scene = replace(table.scene, tension=2)
    assert (table["Kael"].hp, table.party.scene.tension) == (5, 2)
    assert (began.characters[0].hp, began.scene.tension) == (20, 0)


def test_a_creature_is_taken_as_it_stands_now_or_as_given_if_it_has_gone():
    table = Tabletop(hero())
    earlier = table["Kael"]
    table.put(replace(earlier, hp=5))
    assert table.current(earlier).hp == 5
    table.drop(earlier.id)
    assert table.current(earlier).hp == 20


def test_however_creatures_come_and_go_each_is_there_once_in_the_order_of_ids():
    rng = random.Random(1)
    table = Tabletop()
    latest = {}
    for hp in range(1, 150):
        id = rng.randint(1, 10)
        if rng.random() < 0.3:
            table.drop(id)
            latest.pop(id, None)
        else:
            table.put(hero(id=id, hp=hp) if id <= 5 else foe(id=id, hp=hp))
            latest[id] = hp
        assert [(each.id, each.hp) for each in table.party.creatures] == sorted(latest.items())


def test_a_rule_that_refuses_one_target_leaves_no_trace_on_them_and_reaches_the_others():
    table = Tabletop(hero(), hero("Mira", away=True), hero("Oren"))
    table.each(table.party.characters, shielding(table))
    assert [each.thp for each in table.party.characters] == [3, 0, 3]
    assert [table.who(step) for step in table.steps] == [("Kael",), ("Mira",), ("Oren",)]
    assert table.steps[1].reason == "Too far off."


def test_a_rule_that_fits_no_target_is_refused_with_each_reason_once():
    table = Tabletop(hero(away=True), hero("Mira", away=True))
    with pytest.raises(Refusal, match=r"^Too far off\.$"):
        table.each(table.party.characters, shielding(table))


def test_a_shared_roll_shows_its_dice_for_the_first_target_that_it_reaches():
    table = Tabletop(hero(hp=0), hero("Mira"), hero("Oren"), dice=[2, 5])
    rolled = parse("2d6").roll(table.roll)
    given = []

    def rule(character, share):
        play.require_awake(character)
        given.append(share)

    table.each_sharing(table.party.characters, rolled, rule)
    mira, oren = given
    assert (mira, oren.total) == (rolled, 7)
    assert oren != rolled


@pytest.mark.parametrize(("target", "is_heard"), [(hero(), True), (foe(), True), (foe(known=False), False)])
def test_players_hear_of_a_skip_unless_it_names_a_hidden_enemy(target, is_heard):
    table = Tabletop()
    table.skip(target, "Out of reach.")
    (step,) = table.told(Skipped)
    assert (step.reason, step.for_players()) == ("Out of reach.", step if is_heard else None)


@pytest.mark.parametrize(
    ("doer", "target", "is_for_players", "is_heard"),
    [
        ("Mira", hero(), False, True),
        ("Rat", hero(), False, False),
        ("Rat", hero(), True, True),
        ("Mira", foe(), False, False),
        ("Mira", foe(), True, True),
        ("Mira", foe(known=False), True, False),
    ],
)
def test_only_gms_hear_of_a_refusal_that_concerns_an_enemy(doer, target, is_for_players, is_heard):
    table = Tabletop(hero("Mira"), foe("Rat"))
    with table.group(Doing.USE, table[doer].id):
        table.pass_over(target, Refusal("No dice.", is_for_players=is_for_players), "Stab: ")
    (step,) = table.told(Skipped)
    assert (step.reason, step.for_players()) == ("Stab: No dice.", step if is_heard else None)


def test_a_step_knows_its_groups_and_a_heading_comes_first_in_its_own():
    table = Tabletop(hero())
    table.tell(Skipped("before"))
    with table.group(Doing.ROUND):
        with table.group(Doing.USE, doer=1, pending=9):
            table.tell(Skipped("inner"))
        table.tell_first(Skipped("heading"))
    table.tell_first(Skipped("title"))
    assert [(step.reason, len(step.groups), step.doer, step.pending) for step in table.steps] == [
        ("title", 0, 0, 0),
        ("before", 0, 0, 0),
        ("heading", 1, 0, 0),
        ("inner", 2, 1, 9),
    ]


def test_steps_are_equal_if_they_say_the_same_wherever_they_stand():
    assert len({Skipped("a", about=(1,)), Skipped("a", doer=2)}) == 1
    assert Skipped("a") != Skipped("b") != JoinedTheFight("b")


def test_someone_who_sat_out_joins_the_fight_once_and_in_public():
    table = Tabletop(hero(sits_out=True))
    earlier = table["Kael"]
    for _ in range(2):
        assert not play.bring_into_the_fight(table, earlier).sits_out
    assert not table["Kael"].sits_out
    assert [step.for_players().name for step in table.told(JoinedTheFight)] == ["Kael"]


@pytest.mark.parametrize("creature", [hero(), foe(sits_out=True)])
def test_a_fighter_and_an_enemy_in_reserve_do_not_join_it(creature):
    table = Tabletop(creature)
    before = table.party
    play.bring_into_the_fight(table, table[creature.name])
    assert (table.party, table.steps) == (before, [])


@pytest.mark.parametrize(
    ("require", "allowed", "refused", "reason"),
    [
        (ability.require_alive, hero(hp=0), hero(hp=0, dead=True), "is dead"),
        (ability.require_alive, foe(hp=1, group="Cave"), foe(hp=0), "defeated"),
        (ability.require_in_play, hero(hp=0), hero(hp=0, dead=True), "is dead"),
        (ability.require_in_play, foe(known=False), foe(group="Cave"), "in reserve"),
        (ability.require_in_play, hero(sits_out=True), foe(sits_out=True), "in reserve"),
        (play.require_awake, hero(away=True), hero(hp=0, dead=True), "is dead"),
        (play.require_awake, hero(hp=1), hero(hp=0), "is down"),
        (play.require_awake, hero(without_food=True), hero(exhaustion=Exhaustion()), "is exhausted"),
    ],
)
def test_who_is_alive_in_play_and_awake(require, allowed, refused, reason):
    require(allowed)
    with pytest.raises(Refusal, match=reason):
        require(refused)


def test_players_may_be_told_that_an_enemy_is_defeated():
    with pytest.raises(Refusal, check=lambda refusal: refusal.is_for_players):
        ability.require_alive(foe(hp=0))
