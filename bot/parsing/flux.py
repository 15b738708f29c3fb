"""Flux types by name or symbol: affinities, armor, and dice to spend."""

import re

from bot import limits
from bot.errors import Refusal
from bot.parsing.text import plain_signs, quoted, whole_number
from bot.rules.names import key
from bot.rules.state import Armor
from bot.rules.terms import Flux

SYMBOLS = "".join(flux.symbol for flux in Flux)
ELEMENTS = {
    **dict.fromkeys(("fire", "flame", "flames"), Flux.IVRIS),
    "water": Flux.WAVA,
    **dict.fromkeys(("lightning", "electric", "electricity", "shock"), Flux.VOLTIK),
    **dict.fromkeys(("nature", "plant", "plants"), Flux.FENIL),
    **dict.fromkeys(("dark", "darkness", "shadow"), Flux.NIRUM),
    **dict.fromkeys(("light", "radiant"), Flux.LUMIR),
}
"""What people call each type, going by its symbol."""

_TOKEN = re.compile(rf"[0-9]{{1,9}}|[{SYMBOLS}]|[^\s,;/+&|()×*\ufe0f0-9{SYMBOLS}]+")
"""A number, a type's symbol or a word. `2ivris/💧` has the three tokens `2`, `ivris` and `💧`."""
_ARMOR = re.compile(r"(?P<before>[^-+\d]*)(?P<points>[-+]?[\d.,]*\d)(?P<after>\D*)")
"""One number, with any words on either side: `4`, `4 Wava`, `Wava 4`."""
_FILLER = ("and", "x", "of", "type", "flux", "die", "dice")
_NOTHING = ("none", "-", "0", "0.0")
_ANY_TYPE = ("any", "anything", "wild")
_SHORTEST_ABBREVIATION = 3


def flux_type(typed: str) -> Flux:
    """Reads exactly one type."""
    types = affinities(typed)
    if len(types) != 1:
        raise _not_a_type(typed)
    return types[0]


def affinities(typed: str) -> tuple[Flux, ...]:
    """Reads a list of types, such as `Ivris/Wava` or `none`. Each comes once."""
    if plain_signs(typed).lower() in _NOTHING:
        return ()
    types = [_type_named(token) for token in _tokens(typed)]
    return tuple(dict.fromkeys(types))


def armor(typed: str) -> Armor | None:
    """Reads `4`, `4 Wava` or `none`."""
    plain = plain_signs(typed)
    if plain.lower() in _NOTHING:
        return None
    match = _ARMOR.fullmatch(plain)
    if not match:
        raise Refusal(f"I can’t read {quoted(typed)} as armor. Try 4, or 4 Wava for typed armor.")
    points = limits.within("Armor", whole_number(match["points"]))
    words = (match["before"] + match["after"]).strip()
    return Armor(points, flux_type(words) if words else None)


def dice_to_spend(typed: str) -> list[Flux]:
    """Reads a list of Flux Dice. `2 ivris, wava` is three dice, and so is `ivris x2, wava`."""
    dice = [_type_named(word) for word in _a_word_for_each_die(typed)]
    if not dice:
        raise Refusal("Name the dice to spend, like this: 2 ivris, wava.")
    return dice


def cost(typed: str) -> tuple[Flux | None, ...]:
    """Reads a skill's cost, such as `1 Ivris, 1 any`, with None for a die of any type."""
    if plain_signs(typed).lower() in (*_NOTHING, "free"):
        return ()
    return tuple(None if key(word) in _ANY_TYPE else _type_named(word) for word in _a_word_for_each_die(typed))


def _a_word_for_each_die(typed: str) -> list[str]:
    """Each word, as many times as the number beside it says."""
    words: list[str] = []
    for part in re.split(r"[,;]", typed):
        tokens = _tokens(part)
        ends_in_its_count = len(tokens) == 2 and _is_count(tokens[1])
        if ends_in_its_count:
            tokens.reverse()
        count = None
        for token in tokens:
            if _is_count(token) and count is None:
                count = limits.within("A number of dice", int(token), 1, limits.FOCUS)
            else:
                words += [token] * (count or 1)
                count = None
        if count is not None:
            raise Refusal(f"{count} of which type? Name the dice like this: 2 ivris, wava.")
    return words


def _tokens(typed: str) -> list[str]:
    # Autocomplete and pasted sheets write a type twice over, as in “💧 Wava”.
    for flux in Flux:
        typed = re.sub(rf"{flux.symbol}\ufe0f? ?{flux}", f" {flux}", typed, flags=re.IGNORECASE)
    return [token for token in _TOKEN.findall(typed) if token.lower() not in _FILLER]


def _is_count(token: str) -> bool:
    return token.isascii() and token.isdigit()


def _type_named(token: str) -> Flux:
    """The type that a token names by its symbol, its element, or the start of its name."""
    word = key(token)
    for flux in Flux:
        begins_its_name = len(word) >= _SHORTEST_ABBREVIATION and flux.startswith(word)
        if token == flux.symbol or ELEMENTS.get(word) is flux or begins_its_name:
            return flux
    raise _not_a_type(token)


def _not_a_type(typed: str) -> Refusal:
    types = ", ".join(f"{flux.symbol} {flux.label}" for flux in Flux)
    return Refusal(f"{quoted(typed)} is not a Flux type. They are {types}.")
