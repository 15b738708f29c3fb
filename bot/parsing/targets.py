"""Finding creatures by the names people type. `target_lists` reads whole lists of them.

A creature's kind is its name without its number: `Goblin 2` and `Goblin 3` are of the kind `Goblin`.
"""

import re
from collections.abc import Sequence

from bot.errors import Refusal, slash
from bot.parsing.text import plain_signs, quoted
from bot.rules.names import key, plurals, without_its_number
from bot.rules.play import C

ALL = ("all", "everyone", "true", "yes")
NOBODY = ("none", "nobody", "false", "no")

_MENTION = re.compile(r"<@!?([0-9]{1,19})>")
"""A user as Discord sends one: `<@123>`, `<@!123>`."""
_ONLY_MENTIONS = re.compile(rf"(\s*{_MENTION.pattern})+\s*")
"""`<@123> <@456><@789>`."""
_NUMBER_OR_RANGE = r"#?[0-9]{1,6}(?: ?(?:-|\.\.|to|through) ?#?[0-9]{1,6})?"
"""`2`, `#2`, `2-4`, `2 through 4`."""
_NUMBERS = rf"{_NUMBER_OR_RANGE}(?: {_NUMBER_OR_RANGE})*"
"""`1 3 5-7`."""
_KIND_AND_NUMBERS = re.compile(rf"(?P<kind>.*?[^\s0-9#]) ?(?P<numbers>{_NUMBERS})")
"""`Goblin 2-4`, `gob2`, `Rats 1 3`."""
_START_OF_A_WORD = re.compile(r"(?<=[\s\-“\"(])")
"""The place after a space, a hyphen, or an opening quote or bracket, as before each word of `Half-Orc (“Tiny”)`."""

_CANDIDATES_SHOWN = 12


def split(typed: str) -> list[str]:
    """Splits a list of targets at its commas, which a row of mentions can do without."""
    parts = []
    for part in typed.split(","):
        if _ONLY_MENTIONS.fullmatch(part):
            parts += part.replace("><", "> <").split()
        else:
            parts.append(part.strip())
    return [part for part in parts if key(part)]


def mentioned(typed: str) -> int | None:
    """The Discord id of the user that the text mentions, if a mention is all it is."""
    mention = _MENTION.fullmatch(typed.strip())
    return int(mention[1]) if mention else None


def exact(typed: str, creatures: Sequence[C]) -> C | None:
    """The creature whose whole name this is."""
    return next((creature for creature in creatures if key(creature.name) == key(typed)), None)


def find(typed: str, creatures: Sequence[C]) -> C:
    """The one creature that the text names, in whole or by a beginning. None or several are refused."""
    if named_in_full := exact(typed, creatures):
        return named_in_full
    candidates = [creature for creature in creatures if stands_for(typed, creature.name)]
    if len(candidates) == 1:
        return candidates[0]
    if candidates:
        raise _could_be_any_of(typed, candidates)
    if not creatures:
        way_in = f"{slash('character create')} or {slash('enemy add')} brings them in."
        raise Refusal(f"There is nobody called {quoted(typed)}. {way_in}")
    raise _nobody_called(typed, creatures)


def several(typed: str, creatures: Sequence[C], *, all_of_them: bool = False) -> list[C]:
    """The creatures of one kind that the text names: `Goblin 2-4`, `gob 2`, or `Goblins` for all that stand.

    With `all_of_them`, `Goblin` is as good as `Goblins`. The list is empty if the text names no kind.
    """
    if numbered := _KIND_AND_NUMBERS.fullmatch(plain_signs(typed)):
        kin = _of_one_kind(numbered["kind"], creatures, must_be_plural=False)
        return _with_numbers(numbered["numbers"], kin) if kin else []
    kin = _of_one_kind(typed, creatures, must_be_plural=not all_of_them)
    standing = [creature for creature in kin if creature.hp]
    return standing or kin


def begins(typed: str, name: str) -> bool:
    """Whether the name, or one of its words, starts this way."""
    return bool(_what_follows(typed, name))


def stands_for(typed: str, name: str) -> bool:
    """As `begins`, except that a match never ends inside a number: `Rat 1` does not stand for `Rat 12`."""
    ends_in_a_digit = key(typed)[-1:].isdigit()
    return any(not (ends_in_a_digit and rest[:1].isdigit()) for rest in _what_follows(typed, name))


def is_only_numbers(typed: str) -> bool:
    """Whether the text is numbers or ranges with no name, such as `3` or `2-4`."""
    return bool(re.fullmatch(_NUMBERS, plain_signs(typed)))


def _what_follows(typed: str, name: str) -> list[str]:
    """The rest of the name, for each of its words at which the text fits. `dr` in `Cinder Drake 2` leaves `ake2`."""
    beginning = key(typed)
    words = _START_OF_A_WORD.split(name)
    from_each_word = (key("".join(words[place:])) for place in range(len(words)))
    return [ending.removeprefix(beginning) for ending in from_each_word if ending.startswith(beginning)]


def _with_numbers(numbers: str, kin: Sequence[C]) -> list[C]:
    """Those of one kind that have numbers such as `1 3-5`. A number that none has is refused."""
    by_number = {without_its_number(creature.name)[1]: creature for creature in kin}
    chosen = []
    for number_or_range in re.findall(_NUMBER_OR_RANGE, numbers):
        ends = [int(digits) for digits in re.findall("[0-9]+", number_or_range)]
        for number in range(min(ends), max(ends) + 1):
            if number not in by_number:
                kind, _ = without_its_number(kin[0].name)
                raise _nobody_called(f"{kind} {number}", kin)
            chosen.append(by_number[number])
    return chosen


def _of_one_kind(typed: str, creatures: Sequence[C], *, must_be_plural: bool) -> list[C]:
    """All who share the kind that a word names, in whole or by its beginning."""
    by_kind: dict[str, list[C]] = {}
    for creature in creatures:
        kind, _ = without_its_number(creature.name)
        by_kind.setdefault(kind.casefold(), []).append(creature)

    word = key(typed)
    fitting = [kind for kind in by_kind if word in plurals(kind) or (word == key(kind) and not must_be_plural)]
    if not fitting:
        # “Cass” begins the name Cassia, so it is not taken as short for “Casters”.
        if must_be_plural and any(begins(typed, creature.name) for creature in creatures):
            return []
        stems = _stems(word, must_be_plural=must_be_plural)
        fitting = [kind for kind in by_kind if any(begins(stem, kind) for stem in stems)]

    if not fitting:
        return []
    if len(fitting) == 1:
        return by_kind[fitting[0]]
    for kind in fitting:
        if key(kind) == word:
            return by_kind[kind]
    raise _could_be_any_of(typed, [by_kind[kind][0] for kind in fitting])


def _stems(word: str, *, must_be_plural: bool) -> list[str]:
    """The beginnings of a kind that a short word may stand for, as `gobs` does for `gob`."""
    stems = []
    if not must_be_plural:
        stems.append(word)
    if word.endswith("s") and len(word) > 3:
        stems.append(word.removesuffix("s"))
    return stems


def _could_be_any_of(typed: str, candidates: Sequence[C]) -> Refusal:
    return Refusal(f"{quoted(typed)} could be {_listed(candidates)}. Type more of the name.")


def _nobody_called(name: str, others: Sequence[C]) -> Refusal:
    return Refusal(f"There is nobody called {quoted(name)}. Choose from {_listed(others)}.")


def _listed(creatures: Sequence[C]) -> str:
    """`Kael, Mira or Oren`. A long list ends in `or 5 more`."""
    names = [creature.name for creature in creatures[:_CANDIDATES_SHOWN]]
    if len(creatures) > _CANDIDATES_SHOWN:
        names.append(f"{len(creatures) - _CANDIDATES_SHOWN} more")
    *others, last = names
    return f"{', '.join(others)} or {last}" if others else last
