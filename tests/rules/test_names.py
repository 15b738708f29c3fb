"""When two names count as the same, and which names a party may hold."""

import random

import pytest

from bot.errors import Refusal
from bot.rules import names
from bot.rules.state import Party
from tests.rules.tabletop import foe, hero


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Kael", "KAEL", True),
        ("Éowyn", "eowyn", True),
        ("Søren", "soren", True),
        ("Straße", "STRASSE", True),
        ("D’Arcy", "d'arcy", True),
        ("Old  Tom", "oldtom", True),
        ("Ka\u200bel", "Kael", True),
        ("Пётр", "петр", True),
        ("Άρης", "αρης", True),
        ("Kael", "Kaela", False),
        ("Goblin 1", "Goblin 2", False),
        ("Май", "Маи", False),
        ("ガイ", "カイ", False),
    ],
)
def test_case_accents_spacing_and_quotes_do_not_tell_names_apart(one, other, same):
    assert (names.key(one) == names.key(other)) is same


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("DEX", "dex", True),
        ("DEX", "dexterity", True),
        ("INT", "intel", True),
        ("INT", "intimidation", False),
        ("STR", "stealth", False),
        ("DEX", "STR", False),
        ("per", "perception", True),
        ("pe", "perception", False),
        ("pe", "PE", True),
        ("luck", "perception", False),
        ("力", "力量", True),
    ],
)
def test_an_attribute_is_the_same_as_its_short_form(one, other, same):
    assert names.same_attribute(one, other) is names.same_attribute(other, one) is same


def test_the_usual_attributes_are_six_however_they_are_written():
    assert all(map(names.is_a_usual_attribute, ["STR", "dexterity", "Con", "INT", "wisdom", "CHA"]))
    assert not any(map(names.is_a_usual_attribute, ["luck", "intimidation", "charm"]))


@pytest.mark.parametrize(
    ("name", "kind", "number"),
    [("Goblin 3", "Goblin", 3), ("Mark 2 Golem 12", "Mark 2 Golem", 12), ("R2", "R2", None), ("7", "7", None)],
)
def test_a_name_is_a_kind_and_perhaps_a_number(name, kind, number):
    assert names.without_its_number(name) == (kind, number)


@pytest.mark.parametrize(
    ("name", "there", "given"),
    [
        ("Goblin", ["Ogre 4"], ["Goblin"]),
        ("Goblin", ["Ogre 4"], ["Goblin 1", "Goblin 2", "Goblin 3"]),
        ("Goblin", ["GOBLIN"], ["Goblin 2"]),
        ("Goblin", ["Goblin 2", "Goblin 5"], ["Goblin 6"]),
        ("Goblin 2", ["Goblin 2", "Goblin 5"], ["Goblin 6"]),
        ("Goblin 3", ["Goblin 2", "Goblin 5"], ["Goblin 3"]),
        ("Goblin", ["Goblin", "Goblin2"], ["Goblin 3"]),
    ],
)
def test_a_lone_free_name_is_kept_and_any_other_is_numbered_on(name, there, given):
    assert list(names.numbered_on(name, len(given), [foe(each) for each in there])) == given


def test_numbering_never_doubles_a_name():
    rng = random.Random(1)
    enemies = []
    for _ in range(25):
        how_many = rng.randint(1, 3)
        given = names.numbered_on(rng.choice(["Rat", "rat 2", "Rat2", "Rat 2 1", "Bat"]), how_many, enemies)
        assert len(given) == how_many
        enemies += map(foe, given)
    assert len({each.name.lower().replace(" ", "") for each in enemies}) == len(enemies)


@pytest.mark.parametrize(
    ("allowed", "refused", "reason"),
    [
        ("K" * 64, "K" * 65, "up to 64"),
        ("K", "", "blank"),
        ("🐉", " \u200b", "blank"),
        ("Kael the Bold", "Kael, the Bold", "comma"),
        ("Mel", "Me", "as a target"),
        ("Party Animal", "PARTY", "as a target"),
        ("Enemy", "enemies", "as a target"),
    ],
)
def test_a_name_that_is_allowed_and_one_that_is_not(allowed, refused, reason):
    names.check_name(allowed)
    with pytest.raises(Refusal, match=reason):
        names.check_name(refused)


@pytest.mark.parametrize(("side", "creature", "most"), [("characters", hero, 50), ("enemies", foe, 100)])
def test_a_party_holds_50_characters_and_100_enemies(side, creature, most):
    crowd = tuple(creature(f"Extra {number}") for number in range(most + 1))
    names.check_party(Party(**{side: crowd[:most]}))
    with pytest.raises(Refusal, match=f"up to {most} {side}"):
        names.check_party(Party(**{side: crowd}))


def test_a_character_and_an_enemy_cannot_share_a_name():
    with pytest.raises(Refusal, match="both be called"):
        names.check_party(Party(characters=(hero("Zoë"),), enemies=(foe("zoe"),)))
