"""Which definitions are asked about, and which are clear."""

import pytest

from bot.errors import Refusal
from bot.rules.combat import doubts
from bot.rules.overrides import DEFAULT
from bot.rules.state import Challenge, Condition, Reach, Skill
from bot.rules.terms import Pool
from tests.rules.tabletop import Tabletop, foe, hero

ME, ALLY, ENEMY = Reach("me", 1), Reach("allies", 1), Reach("enemies", 1)
SAVE = Challenge("CON", 12)
MARKED = Condition(name="Marked")
RAGE = Condition(name="Rage", bonus="+2", defense=-2)
SLEEP = Condition(name="Sleep")


@pytest.mark.parametrize(
    ("parts", "doubt"),
    [
        ({"condition": MARKED}, "changes no number"),
        ({"condition": MARKED, "targets": ENEMY}, ""),
        ({"condition": MARKED, "save": SAVE}, ""),
        ({"condition": MARKED, "dice": "1"}, ""),
        ({"condition": MARKED, "cures": "Fear"}, ""),
        ({"condition": Condition(name="Stunned")}, ""),
        ({"condition": Condition(name="Ward", defense=2)}, ""),
        ({"condition": RAGE}, "both helps and harms"),
        ({"condition": RAGE, "targets": ME}, ""),
        ({"condition": Condition(name="Drunk", checks=-1), "heal": "2"}, "both helps and harms"),
        ({"condition": SLEEP, "save": SAVE}, "stuns:False."),
        ({"condition": SLEEP, "dice": "1"}, "stuns:False."),
        ({"condition": SLEEP, "targets": ENEMY}, "stuns:False."),
        ({"condition": Condition(name="Sleep", stuns=False), "save": SAVE}, ""),
        ({"condition": Condition(name="It"), "dice": "1"}, "round_damage"),
        ({"condition": Condition(name="It"), "heal": "1"}, "round_heal"),
        ({"condition": Condition(name="It", defense=-1), "dice": "1"}, ""),
        ({"condition": Condition(name="It"), "targets": ME}, ""),
        ({"dice": "1", "heal": "1", "targets": ALLY}, "two skills"),
        ({"dice": "1", "heal": "1", "targets": ENEMY}, ""),
        ({"heal": "1", "targets": ALLY}, ""),
        ({"condition": Condition(name="Hex", bonus="+2")}, "would help that enemy"),
        ({"condition": Condition(name="Might", bonus="+2"), "targets": ENEMY}, "would help that enemy"),
        ({"condition": Condition(name="Hex", bonus="+2"), "targets": ME}, ""),
        ({"condition": Condition(name="Hex", bonus="-2")}, ""),
        ({"condition": Condition(name="Hex", bonus="+2"), "dice": "1"}, ""),
        ({"cures": "Hunger"}, "/rations"),
        ({"cures": "Fear"}, ""),
    ],
)
def test_a_doubt_about_a_new_skill(parts, doubt):
    raised = doubts.about_a_change(None, Skill(name="It", **parts), DEFAULT)
    assert [doubt in each for each in raised] == ([True] if doubt else [])


def test_a_stored_skill_that_was_in_doubt_can_still_be_changed():
    old = Skill(name="It", condition=MARKED)
    assert doubts.about_a_change(old, Skill(name="It", condition=MARKED, cost=(None,)), DEFAULT) == []
    assert doubts.about_a_change(Skill(name="It", cures="Fear"), old, DEFAULT) != []


@pytest.mark.parametrize(
    ("item", "counted", "reusable", "doubt"),
    [
        (Skill(name="Trail rations"), True, False, "/rations"),
        (Skill(name="Meal", heal="1"), False, False, ""),
        (Skill(name="Arrows x20"), False, False, "how many"),
        (Skill(name="10 foot pole"), True, False, ""),
        (Skill(name="Axe", dice="1"), False, False, "reusable"),
        (Skill(name="Net", condition=MARKED), False, False, "reusable"),
        (Skill(name="Axe", dice="1"), False, True, ""),
        (Skill(name="Axe", dice="1"), True, False, ""),
    ],
)
def test_a_doubt_about_a_new_item(item, counted, reusable, doubt):
    raised = doubts.about_a_new_item(item, says_how_many=counted, says_if_reusable=reusable)
    assert [doubt in each for each in raised] == ([True] if doubt else [])


HEAL = {"heal": "2", "pool": None}
EACH_ROUND = {"round_heal": "2", "round_pool": None}


@pytest.mark.parametrize(
    ("owner", "parts", "outcome"),
    [
        ("Kael", HEAL, "remark"),
        ("Kael", HEAL | {"targets": ME}, "Kael has none"),
        ("Kael", HEAL | {"dice": "1"}, "refusal"),
        ("Mira", HEAL | {"dice": "1"}, "remark"),
        ("Kael", {"heal": "2", "pool": Pool.FHP, "dice": "1"}, ""),
        ("Kael", {"dice": "1"}, ""),
        ("Kael", EACH_ROUND, ""),
        ("Ogre", HEAL, "Ogre’s side has none"),
        ("Ogre", EACH_ROUND, "refusal"),
        ("Ogre", EACH_ROUND | {"round_pool": Pool.HP}, ""),
    ],
)
def test_healing_that_names_no_pool(owner, parts, outcome):
    table = Tabletop(hero(), hero("Mira", fhp=5), foe())
    if outcome == "refusal":
        with pytest.raises(Refusal, match="2 HP"):
            doubts.about_its_pool(table.party, table[owner], parts)
        return
    remarks = doubts.about_its_pool(table.party, table[owner], parts)
    assert [("otherwise." if outcome == "remark" else outcome) in each for each in remarks] == (
        [True] if outcome else []
    )
