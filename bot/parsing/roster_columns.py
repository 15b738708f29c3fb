"""What the titles of a roster's columns stand for."""

import re
from collections.abc import Sequence

from bot.errors import Refusal, slash
from bot.parsing import sheets
from bot.parsing.text import quoted
from bot.rules.names import key

LONGEST_TITLE = 40

_OF_A_CHARACTER = ("character", "characters", "charactername", "pc", "hero")
_OF_AN_ENEMY = ("enemy", "enemies", "enemyname", "monster", "monsters", "monstername")
_PLAIN_HP = ("hp", "hitpoints", "health")


def _with_a_word(words: Sequence[str], titles: Sequence[str]) -> tuple[str, ...]:
    """Each title with each word before it or after it, as in `maxhp` and `hpmax`."""
    return tuple(each for title in titles for word in words for each in (word + title, title + word))


def _as_a_maximum(*titles: str) -> tuple[str, ...]:
    return _with_a_word(("max", "maximum", "total"), titles)


_ALIASES = {
    "name": ("names", "creature", "creaturename", *_OF_A_CHARACTER, *_OF_AN_ENEMY),
    "hp": (*_PLAIN_HP, *_as_a_maximum(*_PLAIN_HP)),
    "fhp": _as_a_maximum("fhp"),
    "affinity": ("affinities", "flux", "fluxaffinity", "element"),
    "current_hp": _with_a_word(("current",), _PLAIN_HP),
    "current_fhp": _with_a_word(("current",), ("fhp",)),
    "defense": ("defence", "def"),
    "con": ("constitution",),
    "int": ("intelligence",),
    "armor": ("armour",),
    "current_thp": ("thp",),
    "evade": ("evasion",),
    "resist": ("resists", "resistance", "resistances"),
    "immune": ("immunity", "immunities"),
    "hp_dice": ("hitdice",),
    "player": ("player", "players", "playername", "playerid", "discordid"),
    "count": ("count", "number", "quantity", "qty"),
}
_OPTION_BY_TITLE = {
    **{option.replace("_", ""): option for option in sheets.OPTIONS},
    **{alias: option for option, aliases in _ALIASES.items() for alias in aliases},
}
_ONLY_FOR_ENEMIES = {"hp_dice", "attack", "group", "count"}
_ONLY_FOR_CHARACTERS = {"con", "int", "focus", "speed", "refreshes_fhp", "away", "npc", "player"}

Column = tuple[str, str | None]
"""A title, and the option that it stands for, if any."""


def options_among(titles: Sequence[str]) -> set[str]:
    return set(filter(None, _options(titles)))


def read(header: Sequence[str], *, enemies: bool) -> list[Column]:
    """Says what each title stands for. Two that stand for the same are refused."""
    if not enemies:
        _refuse_enemies(header)
    for_the_other_kind = _ONLY_FOR_CHARACTERS if enemies else _ONLY_FOR_ENEMIES
    options = [None if option in for_the_other_kind else option for option in _options(header)]
    columns = list(zip(header, options, strict=True))
    doubled = [quoted(title) for title, option in columns if option and options.count(option) > 1]
    if doubled:
        raise Refusal(f"The columns {' and '.join(doubled[:4])} mean the same. Keep one of them.")
    return columns


def _options(header: Sequence[str]) -> list[str | None]:
    """The option for each title, in the light of the others.

    Beside a maximum, a plain `HP` is the current HP. With no column of names, `Players` has them.
    """
    titles = [_squeezed(title) for title in header]
    by_title = dict(_OPTION_BY_TITLE)
    for pool, plain_titles in (("hp", _PLAIN_HP), ("fhp", ("fhp",))):
        if any(title in _as_a_maximum(*plain_titles) for title in titles):
            by_title |= dict.fromkeys(plain_titles, f"current_{pool}")
    if "name" not in map(by_title.get, titles):
        by_title |= dict.fromkeys(("player", "players", "playername"), "name")
    return [by_title.get(title) for title in titles]


def _squeezed(title: str) -> str:
    return re.sub(r"[^a-z0-9]", "", key(title[:LONGEST_TITLE]))


def _refuse_enemies(header: Sequence[str]) -> None:
    """Refuses a header that calls its rows enemies, or has their columns and nothing that says otherwise."""
    titles = set(map(_squeezed, header))
    options = options_among(header)
    is_of_characters = titles & set(_OF_A_CHARACTER) or options & _ONLY_FOR_CHARACTERS
    # A table of characters may well have a column for an attack, which is listed and left out.
    has_their_columns = "count" in options or (options & _ONLY_FOR_ENEMIES and "affinity" not in options)
    if not is_of_characters and (titles & set(_OF_AN_ENEMY) or has_their_columns):
        raise Refusal(
            f"That looks like a list of enemies, which {slash('enemy import')} takes. "
            "If they are characters, call the column of their names Character."
        )
