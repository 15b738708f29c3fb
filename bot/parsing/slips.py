"""Telling a slip of one letter from an ordinary word."""

import re
from collections.abc import Iterable

# Each is one letter away from a Flux, a type or a pool.
_ORDINARY_ANYWHERE = (
    "dire norm nor pie pier lava java kava formal fierce piece pierced pierces piecing "
    "the tip top tap up he hi ha hip hop"
)
# A phone makes these of a Flux, so straight after the dice they are doubted.
_ORDINARY_LATER = "wave wavy iris"


def meant_by(word: str, known: Iterable[str], *, follows_the_dice: bool) -> str | None:
    """The known word that this one is nearly, or begins."""
    if word in _ORDINARY_ANYWHERE.split() or (word in _ORDINARY_LATER.split() and not follows_the_dice):
        return None
    shortest = 3 if follows_the_dice else 4
    fitting = (
        each
        for each in known
        if is_one_slip(word, each)
        or (len(word) >= shortest and each.startswith(word))
        or (follows_the_dice and len(each) > 4 and _sound(word) == _sound(each))
    )
    return max(fitting, key=lambda each: sorted(each) == sorted(word), default=None)


def _sound(word: str) -> str:
    """Its start and its other consonants, which survive when a phone makes “fennel” of Fenil."""
    return re.sub(r"(.)\1+", r"\1", word[:3] + re.sub("[aeiouy]", "", word[3:]).replace("c", "k"))


def is_one_slip(word: str, known: str) -> bool:
    """Whether one letter is wrong, missing, extra, or swapped with the next."""
    same = next((at for at, pair in enumerate(zip(word, known, strict=False)) if len(set(pair)) == 2), None)
    if same is None:
        return abs(len(word) - len(known)) == 1
    word, known = word[same:], known[same:]
    return word[1:] in (known, known[1:]) or word == known[1:] or word == known[1::-1] + known[2:]
