"""Amounts of damage and healing: their dice, their kind and their note."""

import random
import string
from contextlib import suppress

import pytest

from bot.errors import Refusal
from bot.parsing import amounts
from bot.parsing.amounts import Amount
from bot.rules.terms import DamageType, Flux, Pool

PIERCING, DIRECT = DamageType.PIERCING, DamageType.DIRECT
TERMS = {
    amounts.damage: ("ivris", "wava", "voltik", "fenil", "nirum", "lumir", "piercing", "direct", "normal"),
    amounts.healing: ("hp", "fhp", "thp"),
}
ORDINARY = "slashing|from the trap|lava|potion|a wave of bats|arrow|fierce bite|the tip of a spear|to the top|fall|nick"
EVERYDAY = "lava|java|kava|formal|piecing|the|tip|top|tap|up|he|hi|ha|hip|hop"


def a_slip(chance, word):
    at, letter = chance.randrange(len(word)), chance.choice(string.ascii_lowercase)
    start, rest = word[:at], word[at + 1 :]
    return chance.choice(
        [start + rest, start + letter + rest, start + letter + word[at:], start + rest[:1] + word[at] + rest[1:]]
    )


@pytest.mark.parametrize(
    ("typed", "dice", "type", "flux"),
    [
        ("10 pDMG", "10", PIERCING, None),
        ("4 dDMG", "4", DIRECT, None),
        ("4 piercing damage", "4", PIERCING, None),
        ("4 piercing ivris", "4", PIERCING, Flux.IVRIS),
        ("4 🔥", "4", None, Flux.IVRIS),
        ("1d4+1d4 Wava", "1d4+1d4", None, Flux.WAVA),
        ("1d4[Wava]+2", "1d4+2", None, Flux.WAVA),
        ("7 (2d4+2) piercing damage", "2d4+2", PIERCING, None),
        ("7 (2d4+2 piercing)", "2d4+2", PIERCING, None),
        ("2d4+2 (7 piercing)", "2d4+2", PIERCING, None),
    ],
)
def test_a_type_or_a_flux_after_the_dice_counts(typed, dice, type, flux):
    assert amounts.damage(typed) == Amount(dice, "", type, flux)


@pytest.mark.parametrize("typed", ["2 temp", "2 temporary hit points"])
def test_temporary_hp_in_words_is_thp(typed):
    assert amounts.healing(typed) == Amount("2", "", pool=Pool.THP)


def test_flux_hp_is_fhp():
    assert amounts.healing("2 flux HP") == Amount("2", "", pool=Pool.FHP)


@pytest.mark.parametrize(
    ("typed", "dice", "note"),
    [
        ("1d6+2 slashing", "1d6+2", "slashing"),
        ("3 slashing + 2 cold", "3+2", "slashing, cold"),
        ("2 a turn of the screw", "2", "a turn of the screw"),
    ],
)
def test_other_words_are_a_note(typed, dice, note):
    assert amounts.damage(typed) == Amount(dice, note, loose_words=note)


@pytest.mark.parametrize("read", TERMS)
@pytest.mark.parametrize("words", ORDINARY.split("|"))
def test_ordinary_words_are_not_taken_for_slips(read, words):
    assert read(f"8 {words}").note == words


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("8 Voltic", "meant to be Voltik"),
        ("8 voltaic", "meant to be Voltik"),
        ("8 Vol", "meant to be Voltik"),
        ("8 fennel", "meant to be Fenil"),
        ("8 peircing", "meant to be Piercing"),
        ("1d8+3 plus 1d6[Ivris]", "different kinds"),
        ("1d6 Ivris + 1d8", "different kinds"),
        ("2d6 ignoring defense", "only a comment"),
        ("1d6 per level", "only a comment"),
    ],
)
def test_words_that_might_change_a_hit_are_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        amounts.damage(typed)


@pytest.mark.parametrize(("typed", "option"), [("4 pDMG", {"type": DIRECT}), ("4 🔥", {"flux": Flux.WAVA})])
def test_an_option_that_says_otherwise_is_refused(typed, option):
    with pytest.raises(Refusal, match="an option says"):
        amounts.damage(typed, **option)


@pytest.mark.parametrize("read", TERMS)
def test_one_slip_of_a_letter_is_never_a_note_unless_it_makes_an_everyday_word(read):
    chance, notes = random.Random(0), set()
    for _ in range(4000):
        slip = a_slip(chance, chance.choice(TERMS[read]))
        with suppress(Refusal):
            notes.add(read(chance.choice(["8 {}", "2d6+1 {} damage", "1d6[{}]"]).format(slip.title())).note.lower())
    assert {note.removesuffix(" damage") for note in notes} <= {"", *EVERYDAY.split("|")}
