"""Finding creatures by the names people type."""

import re
from collections.abc import Sequence

from bot.errors import Refusal
from bot.parsing.text import plain_signs, quoted
from bot.rules.names import key, without_its_number
from bot.rules.play import C

_MENTION = re.compile(r"<@!?([0-9]{1,19})>")
_ONLY_MENTIONS = re.compile(rf"(\s*{_MENTION.pattern})+\s*")
_RANGE = re.compile(r"(.*?[^\s0-9]) ?([0-9]{1,6}) ?(?:-|\.\.|to) ?([0-9]{1,6})")
_CANDIDATES_SHOWN = 12
ALL, NOBODY = ("all", "true", "yes"), ("none", "nobody", "false", "no")


def split(typed: str) -> list[str]:
    """Targets are separated by commas, which a row of mentions can do without."""
    parts = []
    for part in typed.split(","):
        parts += part.replace("><", "> <").split() if _ONLY_MENTIONS.fullmatch(part) else [part.strip()]
    return [part for part in parts if key(part)]


def in_plain_words(typed: str) -> list[str]:
    """`Kael and Mira`, `all the goblins` and `Goblin #2`, for when no name begins that way."""
    parts = re.split(r" (?:and|&) ", typed.replace("#", ""), flags=re.IGNORECASE)
    return [re.sub(r"^(?:all )?(?:the )?", "", part, flags=re.IGNORECASE) for part in parts]


def mentioned(typed: str) -> int | None:
    found = _MENTION.fullmatch(typed.strip())
    return int(found[1]) if found else None


def exact(typed: str, creatures: Sequence[C]) -> C | None:
    return next((creature for creature in creatures if key(creature.name) == key(typed)), None)


def begins(typed: str, name: str) -> bool:
    """Whether the name, or one of its words, starts this way."""
    return bool(_rests_after(typed, name))


def several(typed: str, creatures: Sequence[C]) -> list[C]:
    """`Goblin 2-4`, or `Goblins` for all that stand. Empty if it is neither."""
    numbered = [(creature, *without_its_number(creature.name)) for creature in creatures]
    if not (found := _RANGE.fullmatch(plain_signs(typed))):
        kin = [creature for creature, kind, _ in numbered if key(typed) in _plurals(kind)]
        return [creature for creature in kin if creature.hp] or kin
    kin_by_number = {n: each for each, kind, n in numbered if n and key(found[1]) in (key(kind), *_plurals(kind))}
    first, last = sorted(map(int, found.groups()[1:]))
    if kin_by_number and (missing := next((n for n in range(first, last + 1) if n not in kin_by_number), None)):
        raise Refusal(
            f"{quoted(typed)} takes in number {missing}, and there is none. Choose from {_listed(creatures)}."
        )
    return [each for n, each in sorted(kin_by_number.items()) if first <= n <= last]


def _plurals(name: str) -> set[str]:
    one = key(name)
    endings = (("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men"), ("ouse", "ice"), ("", "s"), ("", "es"))
    return {one.removesuffix(old) + new for old, new in endings if one.endswith(old)}


def _stands_for(typed: str, name: str) -> bool:
    """As `begins`, except that a match never ends inside a number."""
    return any(not (key(typed)[-1:].isdigit() and rest[:1].isdigit()) for rest in _rests_after(typed, name))


def _rests_after(typed: str, name: str) -> list[str]:
    start, words = key(typed), re.split(r"(?<=[\s\-“\"(])", name)
    endings = (key("".join(words[place:])) for place in range(len(words)))
    return [ending.removeprefix(start) for ending in endings if ending.startswith(start)]


def find(typed: str, creatures: Sequence[C]) -> C:
    if creature := exact(typed, creatures):
        return creature
    candidates = [creature for creature in creatures if _stands_for(typed, creature.name)]
    if len(candidates) == 1:
        return candidates[0]
    if candidates:
        raise Refusal(f"{quoted(typed)} could be {_listed(candidates)}. Type more of the name.")
    if not creatures:
        raise Refusal(f"There is nobody called {quoted(typed)}. /character create or /enemy add brings them in.")
    raise Refusal(f"There is nobody called {quoted(typed)}. Choose from {_listed(creatures)}.")


def _listed(creatures: Sequence[C]) -> str:
    names = [creature.name for creature in creatures[:_CANDIDATES_SHOWN]]
    if len(creatures) > len(names):
        names.append(f"{len(creatures) - len(names)} more")
    return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
