"""Flux types by name or symbol: affinities, armor, and dice to spend."""

import re

from bot import limits
from bot.errors import Refusal
from bot.parsing.text import plain_signs, quoted, whole_number
from bot.rules.names import key
from bot.rules.state import Armor
from bot.rules.terms import Flux

_SYMBOLS = "".join(flux.symbol for flux in Flux)
_TOKEN = re.compile(rf"[0-9]{{1,9}}|[{_SYMBOLS}]|[^\s,;/+&|()×*\ufe0f0-9{_SYMBOLS}]+")
_FILLER = ("and", "x", "of", "type", "flux", "die", "dice")
_NOTHING = ("none", "-", "0", "0.0")
ELEMENTS = {
    word: flux
    for flux, words in {
        Flux.IVRIS: "fire flame flames",
        Flux.WAVA: "water",
        Flux.VOLTIK: "lightning electric electricity shock",
        Flux.FENIL: "nature plant plants",
        Flux.NIRUM: "dark darkness shadow",
        Flux.LUMIR: "light radiant",
    }.items()
    for word in words.split()
}
"""What people call each type, going by its symbol."""


def flux_type(typed: str) -> Flux:
    found = affinities(typed)
    if len(found) != 1:
        raise _unknown(typed)
    return found[0]


def affinities(typed: str) -> tuple[Flux, ...]:
    if plain_signs(typed).lower() in _NOTHING:
        return ()
    return tuple(dict.fromkeys(map(_one, _tokens(typed))))


def armor(typed: str) -> Armor | None:
    text = plain_signs(typed)
    if text.lower() in _NOTHING:
        return None
    found = re.fullmatch(r"([^-+\d]*)([-+]?[\d.,]*\d)(\D*)", text)
    if not found:
        raise Refusal(f"I can’t read {quoted(typed)} as armor. Try 4, or 4 Wava for typed armor.")
    points, type = limits.within("Armor", whole_number(found[2])), (found[1] + found[3]).strip()
    return Armor(points, flux_type(type) if type else None)


def dice_to_spend(typed: str) -> list[Flux]:
    """`2 ivris, wava` is three dice, and so is `ivris x2, wava`."""
    if not (dice := list(map(_one, _counted(typed)))):
        raise Refusal("Name the dice to spend, like this: 2 ivris, wava.")
    return dice


def cost(typed: str) -> tuple[Flux | None, ...]:
    """A skill's cost, such as `1 Ivris, 1 any`, with None for a die of any type."""
    if plain_signs(typed).lower() in (*_NOTHING, "free"):
        return ()
    return tuple(None if key(word) in ("any", "anything", "wild") else _one(word) for word in _counted(typed))


def _counted(typed: str) -> list[str]:
    """Each word, as many times as the number beside it says."""
    dice: list[str] = []
    for part in re.split(r"[,;]", typed):
        tokens, count = _tokens(part), None
        if len(tokens) == 2 and _is_count(tokens[1]):
            tokens.reverse()
        for token in tokens:
            if _is_count(token) and count is None:
                count = limits.within("A number of dice", int(token), 1, limits.FOCUS)
            else:
                dice += [token] * (count or 1)
                count = None
        if count is not None:
            raise Refusal(f"{count} of which type? Name the dice like this: 2 ivris, wava.")
    return dice


def _tokens(typed: str) -> list[str]:
    # Autocomplete and pasted sheets write a type twice over, as in “💧 Wava”.
    for flux in Flux:
        typed = re.sub(rf"{flux.symbol}\ufe0f? ?{flux}", f" {flux}", typed, flags=re.IGNORECASE)
    return [token for token in _TOKEN.findall(typed) if token.lower() not in _FILLER]


def _is_count(token: str) -> bool:
    return token.isascii() and token.isdigit()


def _one(token: str) -> Flux:
    for flux in Flux:
        if (
            token == flux.symbol
            or ELEMENTS.get(key(token)) is flux
            or (len(key(token)) >= 3 and flux.startswith(key(token)))
        ):
            return flux
    raise _unknown(token)


def _unknown(typed: str) -> Refusal:
    return Refusal(f"{quoted(typed)} is not a Flux type. They are {', '.join(f'{f.symbol} {f.label}' for f in Flux)}.")
