"""Finding creatures by the names people type. `target_lists` reads whole lists of them."""

import re
from collections.abc import Sequence

from bot.errors import Refusal, slash
from bot.parsing.text import plain_signs, quoted
from bot.rules.names import key, without_its_number
from bot.rules.play import C

_MENTION = re.compile(r"<@!?([0-9]{1,19})>")
_NUMBERS = r"#?[0-9]{1,6}(?: ?(?:-|\.\.|to|through) ?#?[0-9]{1,6})?"
_NUMBERED = re.compile(rf"(.*?[^\s0-9#]) ?({_NUMBERS}(?: {_NUMBERS})*)")
_ONLY_MENTIONS = re.compile(rf"(\s*{_MENTION.pattern})+\s*")
_CANDIDATES_SHOWN = 12
ALL, NOBODY = ("all", "everyone", "true", "yes"), ("none", "nobody", "false", "no")


def split(typed: str) -> list[str]:
    """Targets are separated by commas, which a row of mentions can do without."""
    parts = []
    for part in typed.split(","):
        parts += part.replace("><", "> <").split() if _ONLY_MENTIONS.fullmatch(part) else [part.strip()]
    return [part for part in parts if key(part)]


def mentioned(typed: str) -> int | None:
    found = _MENTION.fullmatch(typed.strip())
    return int(found[1]) if found else None


def exact(typed: str, creatures: Sequence[C]) -> C | None:
    return next((creature for creature in creatures if key(creature.name) == key(typed)), None)


def begins(typed: str, name: str) -> bool:
    """Whether the name, or one of its words, starts this way."""
    return bool(_rests_after(typed, name))


def is_only_numbers(typed: str) -> bool:
    return bool(re.fullmatch(rf"{_NUMBERS}(?: {_NUMBERS})*", plain_signs(typed)))


def several(typed: str, creatures: Sequence[C], *, all_of_them: bool = False) -> list[C]:
    """`Goblin 2-4`, `gob 2`, or `Goblins` for all that stand. It is empty if the text names no kind of creature."""
    if not (found := _NUMBERED.fullmatch(plain_signs(typed))):
        kin = _of_one_kind(typed, creatures, plural=not all_of_them)
        return [creature for creature in kin if creature.hp] or kin
    kin = _of_one_kind(found[1], creatures, plural=False)
    by_number = {number: each for each in kin if (number := without_its_number(each.name)[1]) is not None}
    chosen = []
    for numbers in re.findall(_NUMBERS, found[2]) if kin else ():
        ends = sorted(map(int, re.findall("[0-9]+", numbers)))
        for number in range(ends[0], ends[-1] + 1):
            if number not in by_number:
                name = f"{without_its_number(kin[0].name)[0]} {number}"
                raise Refusal(f"There is nobody called {quoted(name)}. Choose from {_listed(kin)}.")
            chosen.append(by_number[number])
    return chosen


def _of_one_kind(typed: str, creatures: Sequence[C], *, plural: bool) -> list[C]:
    """All who share the kind that a word names, in whole or by its beginning. With `plural`, it must be a plural."""
    kinds: dict[str, list[C]] = {}
    for creature in creatures:
        kinds.setdefault(without_its_number(creature.name)[0].casefold(), []).append(creature)
    word = key(typed)
    fitting = [kind for kind in kinds if word in _plurals(kind) or (word == key(kind) and not plural)]
    if not fitting and not (plural and any(begins(typed, each.name) for each in creatures)):
        stems = [*([] if plural else [word]), *([word[:-1]] if word.endswith("s") and len(word) > 3 else [])]
        fitting = [kind for kind in kinds if any(begins(stem, kind) for stem in stems)]
    if len(fitting) > 1 and not (same := [kind for kind in fitting if key(kind) == word]):
        raise Refusal(
            f"{quoted(typed)} could be {_listed([kinds[each][0] for each in fitting])}. Type more of the name."
        )
    return kinds[fitting[0] if len(fitting) == 1 else same[0]] if fitting else []


def _plurals(name: str) -> set[str]:
    one = key(name)
    endings = (("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men"), ("ouse", "ice"), ("", "s"), ("", "es"))
    return {one.removesuffix(old) + new for old, new in endings if one.endswith(old)}


def stands_for(typed: str, name: str) -> bool:
    """As `begins`, except that a match never ends inside a number."""
    return any(not (key(typed)[-1:].isdigit() and rest[:1].isdigit()) for rest in _rests_after(typed, name))


def _rests_after(typed: str, name: str) -> list[str]:
    start, words = key(typed), re.split(r"(?<=[\s\-“\"(])", name)
    endings = (key("".join(words[place:])) for place in range(len(words)))
    return [ending.removeprefix(start) for ending in endings if ending.startswith(start)]


def find(typed: str, creatures: Sequence[C]) -> C:
    if creature := exact(typed, creatures):
        return creature
    candidates = [creature for creature in creatures if stands_for(typed, creature.name)]
    if len(candidates) == 1:
        return candidates[0]
    if candidates:
        raise Refusal(f"{quoted(typed)} could be {_listed(candidates)}. Type more of the name.")
    if not creatures:
        way_in = f"{slash('character create')} or {slash('enemy add')} brings them in."
        raise Refusal(f"There is nobody called {quoted(typed)}. {way_in}")
    raise Refusal(f"There is nobody called {quoted(typed)}. Choose from {_listed(creatures)}.")


def _listed(creatures: Sequence[C]) -> str:
    names = [creature.name for creature in creatures[:_CANDIDATES_SHOWN]]
    if len(creatures) > len(names):
        names.append(f"{len(creatures) - len(names)} more")
    return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
