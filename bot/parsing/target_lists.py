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
_BUT = "but not|but|except for|except|other than|apart from|excluding|besides|without|w/o|minus|not"
_EXCEPTIONS_IN_BRACKETS = re.compile(rf"\(((?:{_BUT}) [^()]*)\)$", re.IGNORECASE)
_JOINTS = re.compile(rf"(?:^| )(and|plus|{_BUT})(?= |$)| ?([&+;]) ?", re.IGNORECASE)


def read(typed: str, names: Sequence[str], find: Callable[[str], Sequence[Creature]]) -> list[Creature]:
    """The creatures in the order typed. One that is named by itself several times comes that often.

    `find` says what one part of the list names. A part is not taken apart if one of the `names` begins that way.
    """
    chosen: list[Creature] = []
    times, is_leaving_out, latest = Counter[int](), False, list[Creature]()
    parts = list(_parts(_without_punctuation(typed, names), names))
    if parts and parts[-1] is None:
        raise Refusal(f"{quoted(typed)} does not say who is left out. Name them at the end.")
    before = ""
    for part in parts:
        if part is None:
            is_leaving_out = True
            continue
        if targets.is_only_numbers(part) and (latest or is_leaving_out) and key(part) not in map(key, names):
            part = f"{_kind_of(before, latest, part, names)} {part}"
        before, latest = part, list(find(part))
        if is_leaving_out:
            chosen = _without(part, latest, chosen)
            continue
        for creature in latest:
            if creature not in chosen or (len(latest) == 1 and times[creature.id]):
                chosen.append(creature)
            times[creature.id] += len(latest) == 1
    if not chosen:
        raise Refusal(
            "That leaves nobody. " * is_leaving_out + "Name a target: a character, an enemy, me, party or enemies."
        )
    return chosen


def _without_punctuation(typed: str, names: Sequence[str]) -> str:
    """A last full stop and brackets round the exceptions mean nothing, unless a name has them."""
    if not any(name.endswith(".") for name in names):
        typed = typed.rstrip(". ")
    return typed if any(map(_EXCEPTIONS_IN_BRACKETS.search, names)) else _EXCEPTIONS_IN_BRACKETS.sub(r" \1", typed)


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


def _kind_of(before: str, found: Sequence[Creature], number: str, names: Sequence[str]) -> str:
    """A bare number belongs to the name before it, which may be that of a group such as `Wave 2`."""
    numbered = {key(name): kind for name in names if (kind := without_its_number(name)[0]) != name}
    kinds = {numbered[key(before)]} if key(before) in numbered else {without_its_number(each.name)[0] for each in found}
    if len(kinds) != 1:
        raise Refusal(f"Which {quoted(number)}? Give its name too, such as Goblin {number}.")
    if key(kind := kinds.pop()) not in map(key, numbered.values()):
        raise Refusal(f"There is nobody called {quoted(f'{kind} {number}')}. Give the number its own name.")
    return kind


def _without(part: str, found: Sequence[Creature], chosen: Sequence[Creature]) -> list[Creature]:
    """An exception that leaves out nobody was more likely meant as a target, unless all of them have fallen."""
    left = [each for each in chosen if each not in found]
    if len(left) == len(chosen) and (len(found) == 1 or any(each.hp for each in found)):
        who = found[0].name if len(found) == 1 else quoted(part)
        raise Refusal(f"{who} is not among them, and so can’t be left out. Put the exceptions last.")
    return left
