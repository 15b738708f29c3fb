"""The one reader of a list of targets, such as `Goblins 1 and 3`, `Oren, Mira, Mira` or `party but Mira`."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from bot import limits
from bot.errors import Refusal
from bot.parsing import targets
from bot.parsing.text import one_line, quoted
from bot.rules.names import key, without_its_number
from bot.rules.state import Creature

_MOST_PARTS = 2 * (limits.CHARACTERS + limits.ENEMIES)
_BUT = "but not|but|except for|except|other than|apart from|excluding|without|minus|not"
_JOINTS = re.compile(rf"(?:^| )(and|plus|{_BUT})(?= |$)| ?([&+;]) ?", re.IGNORECASE)


def read(typed: str, names: Sequence[str], find: Callable[[str], Sequence[Creature]]) -> list[Creature]:
    """The creatures in the order typed. One that is named by itself several times comes that often.

    `find` says what one part of the list names. A part is not taken apart if one of the `names` begins that way.
    """
    chosen: list[Creature] = []
    times, is_leaving_out, latest = Counter[int](), False, list[Creature]()
    for part in _parts(typed, names):
        if part is None:
            is_leaving_out = True
            continue
        if targets.is_only_numbers(part) and (latest or is_leaving_out) and key(part) not in map(key, names):
            part = f"{_kind_of(latest, part)} {part}"
        latest = list(find(part))
        for creature in latest:
            if is_leaving_out:
                chosen = _without(creature, chosen, is_one_of_several=len(latest) > 1)
            elif creature not in chosen or (len(latest) == 1 and times[creature.id]):
                chosen.append(creature)
            times[creature.id] += len(latest) == 1
    if not chosen:
        raise Refusal(
            "That leaves nobody. " * is_leaving_out + "Name a target: a character, an enemy, me, party or enemies."
        )
    return chosen


def _parts(typed: str, names: Sequence[str]) -> Iterator[str | None]:
    """Each part of a list, with None where its exceptions begin."""
    for piece in targets.split(typed)[:_MOST_PARTS]:
        words = _JOINTS.split(one_line(piece)[:400])
        start = 0
        while start < len(words):
            # The split gives a part and then two groups for each joint. The longest run that begins a name is one part.
            end = next(end for end in range(min(len(words), start + 10), start, -3) if _is_one(words[start:end], names))
            if key(part := " ".join(filter(None, words[start:end]))):
                yield part.strip()
            if end < len(words) and re.fullmatch(_BUT, words[end] or "", re.IGNORECASE):
                yield None
            start = end + 2


def _is_one(words: Sequence[str], names: Sequence[str]) -> bool:
    joined = " ".join(filter(None, words))
    return len(words) == 1 or any(targets.begins(joined, name) for name in names)


def _kind_of(before: Sequence[Creature], number: str) -> str:
    """A bare number belongs to the name before it."""
    kinds = {without_its_number(each.name)[0] for each in before}
    if len(kinds) != 1:
        raise Refusal(f"Which {quoted(number)}? Give its name too, such as Goblin {number}.")
    return kinds.pop()


def _without(creature: Creature, chosen: Sequence[Creature], *, is_one_of_several: bool) -> list[Creature]:
    if creature not in chosen and not is_one_of_several:
        raise Refusal(f"{creature.name} is not among them, and so can’t be left out. Put the exceptions last.")
    return [each for each in chosen if each.id != creature.id]
