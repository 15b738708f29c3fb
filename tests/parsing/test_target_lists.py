"""Lists of targets: all who were meant are chosen, and nobody else."""

import random
from types import SimpleNamespace

import pytest

from bot.errors import Refusal
from bot.rules.state import Enemy, Party
from bot.service.load.lookup import Lookup
from tests.rules.tabletop import Tabletop, foe, hero

GOBLINS = ("Goblin 1", "Goblin 2", "Goblin 3", "Goblin 4")
PACK = ("Wolf 1", "Wolf 2", "Goblin 1", "Goblin 2", "Goblin 3")
KINDS = {
    "Goblin": "Goblins",
    "Cave Goblin": "Cave Goblins",
    "Wolf": "Wolves",
    "Dire Wolf": "Dire Wolves",
    "Rat": "Rats",
}


def facing(*enemies, characters=("Kael", "Mira", "Oren")):
    return Tabletop(*map(hero, characters), *map(foe, enemies)).party


def named(typed, party):
    """Reads a GM's list. The reader leaves it to a `Lookup` to say what each part names."""
    find = Lookup(SimpleNamespace(actor=SimpleNamespace(is_gm=True), party=party))
    return [each.name for each in find.creatures(typed)]


def a_field(chance):
    """Each kind has some of the numbers up to 12, and never none."""
    names = [f"{kind} {n}" for kind in KINDS for n in sorted(chance.sample([1, 2, 3, 4, 11, 12], chance.randint(1, 5)))]
    return tuple(Enemy(id=id, name=name, hp=1, max_hp=1, known=True) for id, name in enumerate(names, 2))


def a_phrase(chance, present):
    """Some words for targets of one kind, and whom they mean."""
    kind, numbers = chance.choice(list(KINDS)), chance.sample(range(1, 5), chance.randint(1, 2))
    word = chance.choice([kind, kind.lower(), KINDS[kind].upper()])
    match chance.randrange(4):
        case 0:
            return "Kael", ["Kael"]
        case 1:
            return f"{word} 1-{numbers[0]}", [f"{kind} {n}" for n in range(1, numbers[0] + 1)]
        case 2:
            return f"all {KINDS[kind]}", [name for name in present if name.rpartition(" ")[0] == kind]
    joint = chance.choice([", ", " and ", " & ", ", and ", ", #", " "])
    return f"{word}{chance.choice([' ', '', ' #'])}{joint.join(map(str, numbers))}", [f"{kind} {n}" for n in numbers]


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [
        ("Goblins", [1, 2, 3, 4]),
        ("all the goblins", [1, 2, 3, 4]),
        ("goblin 2-4", [2, 3, 4]),
        ("Goblin 1, Goblins 3–4", [1, 3, 4]),
        ("Goblin 1 and 2", [1, 2]),
        ("goblin #3", [3]),
    ],
)
def test_one_name_stands_for_several_enemies(typed, numbers):
    assert named(typed, facing(*GOBLINS)) == [f"Goblin {number}" for number in numbers]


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
def test_a_list_is_read_in_plain_words(typed, meant):
    assert named(typed, facing(*PACK)) == meant.split(",")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Wolf 1, 3", "nobody called “Wolf 3”"),
        ("Kael, 3", "nobody called “Kael 3”"),
        ("party, 3", "Give its name too"),
        ("everyone", "Write party, or enemies"),
        ("Goblins except 2, Kael", "Kael is not among them"),
        ("both goblins", "would be 3"),
        ("Kael but Kael", "That leaves nobody"),
        ("party but Mira, and the wolves", "“the wolves” is not among them"),
        ("party except", "does not say who is left out"),
    ],
)
def test_a_refusal_names_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        named(typed, facing(*PACK))


def test_an_exact_name_wins_over_a_plural():
    assert named("Goblins", facing(*GOBLINS, "Goblins")) == ["Goblins"]


@pytest.mark.parametrize("typed", ["Goblin 1", "gob1", "1"])
def test_a_match_never_ends_inside_a_number(typed):
    with pytest.raises(Refusal, match="nobody called"):
        named(typed, facing(*(f"Goblin {number}" for number in range(2, 11))))


def test_a_bare_number_never_reaches_another_kind():
    with pytest.raises(Refusal, match="nobody called “Mira 1”"):
        named("Mira, 1", facing(*PACK, "Miran Guard 1", "Miran Guard 2"))


def test_everyone_is_the_party_while_no_enemy_is_in_play_and_a_name_is_never_taken_apart():
    party = facing(characters=("Kael", "Mira", "Oren", "Salt and Pepper"))
    assert named("everyone but salt and pepper and Kael", party) == ["Mira", "Oren"]


@pytest.mark.parametrize("seed", range(5))
def test_a_list_of_targets_is_read_as_meant_or_refused_for_someone_who_is_missing(seed):
    chance, verdicts = random.Random(seed), set()
    for _ in range(300):
        party = Party(characters=(hero(id=1),), enemies=a_field(chance))
        present = [each.name for each in party.creatures]
        phrases = [a_phrase(chance, present) for _ in range(chance.randint(1, 3))]
        typed = chance.choice([", ", " and ", "; "]).join(words for words, _ in phrases)
        meant = list(dict.fromkeys(name for _, names in phrases for name in names))
        if chance.random() < 0.3 and len(meant) > 1:
            typed += f" {chance.choice(['but', 'except', 'but not'])} {(left_out := chance.choice(meant))}"
        else:
            left_out = None
        verdicts.add(is_whole := set(meant) <= set(present))
        if is_whole:
            assert named(typed, party) == [name for name in meant if name != left_out], typed
        else:
            with pytest.raises(Refusal, match="nobody called"):
                named(typed, party)
    assert verdicts == {True, False}
