"""Telling a slip of one letter from an ordinary word."""

import re
from collections.abc import Iterable

_ORDINARY_ANYWHERE = {
    *("dire", "norm", "nor", "pie", "pier", "formal", "fierce", "piece", "pierced", "pierces", "piecing"),
    *("lava", "java", "kava"),
    *("the", "tip", "top", "tap", "up", "he", "hi", "ha", "hip", "hop"),
}
"""Everyday words that begin a type, a Flux or a pool, or are one letter away from one."""
_ORDINARY_LATER = {"wave", "wavy", "iris"}
"""A phone makes these of a Flux, so straight after the dice they are doubted."""


def meant_by(word: str, known: Iterable[str], *, follows_the_dice: bool) -> str | None:
    """The known word that this one nearly is, or begins. Straight after the dice, a looser likeness is enough."""
    if word in _ORDINARY_ANYWHERE:
        return None
    if word in _ORDINARY_LATER and not follows_the_dice:
        return None
    alike = [candidate for candidate in known if _is_like(word, candidate, follows_the_dice=follows_the_dice)]
    with_the_same_letters = [candidate for candidate in alike if sorted(candidate) == sorted(word)]
    return next(iter(with_the_same_letters or alike), None)


def is_one_slip(word: str, known: str) -> bool:
    """Whether one letter is wrong, missing, extra, or swapped with the next."""
    if word == known:
        return False
    while word[:1] == known[:1]:
        word = word[1:]
        known = known[1:]
    is_wrong = word[1:] == known[1:]
    is_missing = word == known[1:]
    is_extra = word[1:] == known
    is_swapped = word == known[1:2] + known[:1] + known[2:]
    return is_wrong or is_missing or is_extra or is_swapped


def _is_like(word: str, known: str, *, follows_the_dice: bool) -> bool:
    if is_one_slip(word, known):
        return True
    shortest_beginning = 3 if follows_the_dice else 4
    if len(word) >= shortest_beginning and known.startswith(word):
        return True
    return follows_the_dice and len(known) > 4 and _sound(word) == _sound(known)


def _sound(word: str) -> str:
    """A word's start and its other consonants, which survive when a phone makes “fennel” of Fenil. Both give `fenl`."""
    consonants = re.sub("[aeiouy]", "", word[3:]).replace("c", "k")
    return _without_doubled_letters(word[:3] + consonants)


def _without_doubled_letters(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", word)
