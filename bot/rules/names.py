"""When two names count as the same, and which names a party may hold."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import count, islice

from bot import limits
from bot.errors import Refusal, slash
from bot.rules.state import Creature, Party

RESERVED = ("me", "party", "enemies")
DIRECTION_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
"""These would reverse the rest of a line, the bot's own words included."""
BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
"""Letters and signs that are drawn as nothing."""
_PLAIN = str.maketrans('’‘ʼ`´‛“”„«»"øłđıħ', "''''''''''''oldih")
# Marks that people leave out when they type: on Latin and Greek letters, on ё, and Hebrew and Arabic vowels.
_ACCENTS = re.compile(
    r"(?<![\u0300-\u036f\u0400-\u052f])[\u0300-\u036f]+"  # é is e, but Cyrillic й is not и
    r"|(?<=\u0435)\u0308"  # ё is е
    r"|(?<=[\u0400-\u052f])\u0301"  # a stress mark on a Cyrillic letter
    r"|[\u0591-\u05c7\u064b-\u0655\u0670]"  # Hebrew and Arabic vowels
)
_USUAL_ATTRIBUTES = {
    name[:3]: name for name in ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
}

_PLURAL_ENDINGS = (("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men"), ("ouse", "ice"), ("", "s"), ("", "es"))
_ENDINGS_OF_A_STATE = ("", "e", "s", "ed", "ned", "ing", "ning", "ness", "sis", "sed", "zed")
_UNSEEN = ("Cf", "Cc", "Zs", "Zl", "Zp")
"""The Unicode categories of spaces, line breaks and controls."""


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """A name without its case, accents, spacing and style of quotes. A mark that makes another letter stays."""
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_PLAIN)).casefold()
    visible = "".join(letter for letter in letters if unicodedata.category(letter) not in _UNSEEN)
    return unicodedata.normalize("NFC", _ACCENTS.sub("", visible))


def same_attribute(one: str, other: str) -> bool:
    """Whether one is the other, or is short for it. INT is short for intelligence, and not for intimidation."""
    short, long = sorted((key(one), key(other)), key=len)
    if short in _USUAL_ATTRIBUTES:
        return long.startswith(short) and _USUAL_ATTRIBUTES[short].startswith(long)
    fewest_letters = 3 if short.isascii() else 1
    return short == long or (long.startswith(short) and len(short) >= fewest_letters)


def is_a_usual_attribute(name: str) -> bool:
    return any(same_attribute(name, each) for each in _USUAL_ATTRIBUTES)


def plurals(name: str) -> set[str]:
    """Each way in which English might make a plural of the name."""
    singular = key(name)
    return {singular.removesuffix(ending) + plural for ending, plural in _PLURAL_ENDINGS if singular.endswith(ending)}


def same_but_for_number(one: str, other: str) -> bool:
    """Whether two names differ by no more than a plural, as `Potions of healing` and `Potion of healing` do."""
    words = one.split()
    other_words = other.split()
    return len(words) == len(other_words) and all(
        key(word) == key(its_pair) or key(word) in plurals(its_pair) or key(its_pair) in plurals(word)
        for word, its_pair in zip(words, other_words, strict=True)
    )


def same_state(one: str, other: str) -> bool:
    """Whether two names are forms of one word, as Poison and Poisoned are, or Paralysis and Paralyzed."""
    return bool(_stems(one) & _stems(other))


def _stems(name: str) -> set[str]:
    return {key(name).removesuffix(ending) for ending in _ENDINGS_OF_A_STATE} - {""}


def without_its_number(name: str) -> tuple[str, int | None]:
    """Splits a name into its kind and its number, if it has one. `Goblin 3` is a Goblin, and number 3."""
    numbered = re.fullmatch(r"(.*\S) ([0-9]{1,6})", name)
    if numbered is None:
        return name, None
    return numbered[1], int(numbered[2])


def numbered_on(name: str, how_many: int, creatures: Sequence[Creature]) -> tuple[str, ...]:
    """Free names for new creatures. A lone one keeps its name, unless that is in use.

    Beside a Goblin and a Goblin 4, two more are Goblin 5 and Goblin 6.
    """
    taken = {key(creature.name) for creature in creatures}
    is_taken = key(name) in taken
    kind = without_its_number(name)[0] if is_taken else name
    numbers = _numbers_in_use(kind, creatures)
    if how_many == 1 and not numbers and not is_taken:
        return (name,)
    candidates = (f"{kind} {number}" for number in count(max(numbers, default=0) + 1))
    free = (candidate for candidate in candidates if key(candidate) not in taken)
    return tuple(islice(free, how_many))


def _numbers_in_use(kind: str, creatures: Sequence[Creature]) -> list[int]:
    """The numbers of the creatures of one kind. One with no number counts as the first."""
    split_names = (without_its_number(creature.name) for creature in creatures)
    return [number or 1 for its_kind, number in split_names if key(its_kind) == key(kind)]


def check_name(name: str) -> None:
    """Refuses a name that is too long or blank, or that could not be typed as a target."""
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(f"A name may have up to {limits.NAME_LENGTH} characters, and that has {len(name)}.")
    if not key(name):
        raise Refusal("A name can’t be blank.")
    if "," in name:
        raise Refusal(f"“{name}” has a comma, and commas separate targets. Choose a name without one.")
    if key(name) in RESERVED:
        raise Refusal(f"“{name}” already means something as a target. Choose another name.")


def check_party(party: Party) -> None:
    """Refuses a party that is too large, or has a name twice. Whatever adds or renames a creature calls this."""
    if len(party.characters) > limits.CHARACTERS:
        raise Refusal(f"A party holds up to {limits.CHARACTERS} characters. {slash('character remove')} makes room.")
    if len(party.enemies) > limits.ENEMIES:
        raise Refusal(f"A party faces up to {limits.ENEMIES} enemies. {slash('enemy remove')} makes room.")
    seen = set()
    for creature in party.creatures:
        if key(creature.name) in seen:
            raise Refusal(f"Two in this party can’t both be called “{creature.name}”. One needs another name.")
        seen.add(key(creature.name))
