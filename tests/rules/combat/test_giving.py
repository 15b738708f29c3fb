"""Handing items on."""

from dataclasses import replace

import pytest

from bot.errors import Refusal
from bot.rules.combat import giving
from bot.rules.state import Skill
from tests.rules.tabletop import Tabletop, foe, hero

POTION = Skill(name="Potion", heal="2", count=3)


def give(table, giver, count, name="Potion"):
    giving.give(table, table[giver], table["Mira"], name, count)
    return table.told(giving.ItemGiven)[0]


@pytest.mark.parametrize(("theirs", "holds"), [([], 2), ([replace(POTION, name="Potions", count=4)], 6)])
def test_what_one_loses_the_other_gains(theirs, holds):
    table = Tabletop(hero(knows=[POTION]), hero("Mira", knows=theirs))
    step = give(table, "Kael", 2).for_players()
    assert [[item.count for item in each.items] for each in table.party.characters] == [[1], [holds]]
    assert (step.giver, step.left, step.holds) == ("Kael", 1, holds)


@pytest.mark.parametrize(
    ("giver", "item", "theirs", "count", "reason"),
    [
        ("Kael", POTION, [], 4, "from 1 to 3"),
        ("Kael", replace(POTION, count=0), [], 1, "no Potion left"),
        ("Kael", POTION, [replace(POTION, heal="9")], 1, "item remove"),
        ("Kael", POTION, [replace(POTION, count=None)], 1, "skill remove"),
        ("Kael", replace(POTION, dice="1", on_hit="Venom"), [], 1, "names Venom"),
        ("Mira", POTION, [POTION], 1, "someone else"),
    ],
)
def test_a_gift_that_is_refused(giver, item, theirs, count, reason):
    with pytest.raises(Refusal, match=reason):
        give(Tabletop(hero(knows=[item]), hero("Mira", knows=theirs)), giver, count)


@pytest.mark.parametrize(("known", "named"), [(True, "Ogre"), (False, "")])
def test_players_learn_nothing_of_what_an_enemy_keeps(known, named):
    seen = give(Tabletop(hero("Mira"), foe(knows=[POTION], known=known)), "Ogre", 1).for_players()
    assert (seen.giver, seen.left) == (named, None)
