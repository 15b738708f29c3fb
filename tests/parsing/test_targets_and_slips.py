"""Seeded properties of the readers: nobody is chosen who was not meant, and no slip passes for a note."""

import random
import string
from types import SimpleNamespace

import pytest

from bot.errors import Refusal
from bot.parsing import amounts
from bot.rules.state import Enemy, Party
from bot.service.load.lookup import Lookup
from tests.rules.tabletop import hero

KINDS = {
    "Goblin": "Goblins",
    "Cave Goblin": "Cave Goblins",
    "Wolf": "Wolves",
    "Dire Wolf": "Dire Wolves",
    "Rat": "Rats",
}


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
        find = Lookup(SimpleNamespace(actor=SimpleNamespace(is_gm=True), party=party))
        verdicts.add(is_whole := set(meant) <= set(present))
        if is_whole:
            assert [each.name for each in find.creatures(typed)] == [name for name in meant if name != left_out], typed
        else:
            with pytest.raises(Refusal, match="nobody called"):
                find.creatures(typed)
    assert verdicts == {True, False}


TERMS = {
    amounts.damage: ("ivris", "wava", "voltik", "fenil", "nirum", "lumir", "piercing", "direct", "normal"),
    amounts.healing: ("hp", "fhp", "thp"),
}
ORDINARY = "slashing|from the trap|lava|potion|a wave of bats|arrow|fierce bite|the tip of a spear|to the top|fall|nick"


def a_slip(chance, word):
    at, letter = chance.randrange(len(word)), chance.choice(string.ascii_lowercase)
    start, rest = word[:at], word[at + 1 :]
    return chance.choice(
        [start + rest, start + letter + rest, start + letter + word[at:], start + rest[:1] + word[at] + rest[1:]]
    )


@pytest.mark.parametrize("read", TERMS)
def test_one_slip_of_a_letter_is_never_a_note_unless_it_makes_an_everyday_word(read):
    chance, notes = random.Random(0), set()
    for _ in range(4000):
        slip = a_slip(chance, chance.choice(TERMS[read]))
        try:
            notes.add(read(chance.choice(["8 {}", "2d6+1 {} damage", "1d6[{}]"]).format(slip.title())).note.lower())
        except Refusal:
            continue
    everyday = {
        "lava",
        "java",
        "kava",
        "formal",
        "piecing",
        "the",
        "tip",
        "top",
        "tap",
        "up",
        "he",
        "hi",
        "ha",
        "hip",
        "hop",
    }
    assert {note.removesuffix(" damage") for note in notes} <= {"", *everyday}


@pytest.mark.parametrize("read", TERMS)
@pytest.mark.parametrize("words", ORDINARY.split("|"))
def test_ordinary_words_are_still_a_note(read, words):
    assert read(f"8 {words}").note == words
