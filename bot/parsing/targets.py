"""Finding creatures by the names people type."""

import re
from collections.abc import Sequence

from bot.errors import Refusal
from bot.parsing.text import quoted
from bot.rules.names import key
from bot.rules.play import C

_MENTION = re.compile(r"<@!?([0-9]{1,19})>")
_ONLY_MENTIONS = re.compile(rf"(\s*{_MENTION.pattern})+\s*")
_CANDIDATES_SHOWN = 12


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
    words = re.split(r"(?<=[\s\-“\"(])", name)
    return any(key("".join(words[start:])).startswith(key(typed)) for start in range(len(words)))


def find(typed: str, creatures: Sequence[C]) -> C:
    if creature := exact(typed, creatures):
        return creature
    candidates = [creature for creature in creatures if begins(typed, creature.name)]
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
