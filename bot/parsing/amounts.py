"""The one reader of amounts of damage and healing: dice, and the words that say of which kind.

In `2d6+3 piercing Ivris from above`, the words after the dice are a label. Its first two are terms of the game, and
count. The rest is a note, and is refused if it looks as though it was meant to count too.
"""

import re
from dataclasses import dataclass
from typing import TypeVar

from bot.dice import Dice
from bot.errors import Refusal, slash
from bot.parsing import labels, notation, text
from bot.rules.names import key
from bot.rules.state import Skill
from bot.rules.terms import DamageType, Flux, Pool, Term

T = TypeVar("T", bound=Term)


_OF_HEALING = re.compile(r"\b(?:heal(?:s|ed|ing)?|regain\w*|restor(?:e|es|ed|ing)|regen\w*)\b", re.IGNORECASE)
_DAMAGE_WORDS: dict[str, Term] = {
    **{term.value: term for term in (*DamageType, *Flux)},
    **{flux.symbol: flux for flux in Flux},
    "pdmg": DamageType.PIERCING,
    "pierce": DamageType.PIERCING,
    "ddmg": DamageType.DIRECT,
}
_POOL_WORDS: dict[str, Term] = {pool.value: pool for pool in Pool}
_POOLS_THAT_DAMAGE_CANNOT_NAME: dict[str, Term] = {"fhp": Pool.FHP, "thp": Pool.THP}
"""Read only so as to be refused. HP is not among them, since `5 HP` is a plain way to say 5 damage."""


@dataclass(frozen=True, slots=True)
class Amount:
    """Dice that are yet to be rolled, and their kind. Whatever is None was not said."""

    dice: str
    note: str
    type: DamageType | None = None
    flux: Flux | None = None
    pool: Pool | None = None
    loose_words: str = ""
    """As much of the note as came after the dice with no # before it."""

    @property
    def skill(self) -> Skill:
        """The amount as an attack, or a condition's damage. Those keep no note."""
        return Skill(dice=self.dice, type=self.type, flux=self.flux)


def is_full(typed: str) -> bool:
    """Whether the text asks for a pool to be filled, in place of giving an amount."""
    return key(typed) in ("full", "max", "all")


def speaks_of_healing(words: str) -> bool:
    return bool(_OF_HEALING.search(words))


def damage(
    typed: str,
    type: DamageType | None = None,
    flux: Flux | None = None,
    note: str | None = None,
    *,
    attributes: bool = False,
) -> Amount:
    """Reads an amount of damage. `type`, `flux` and `note` are what the command's other options say.

    With `attributes`, it may name one of its user's, as `1d10+STR` does.
    """
    expression = _expression(typed, attributes=attributes)
    if _is_negative(expression) or any(map(speaks_of_healing, expression.labels)):
        raise Refusal(
            f"{text.quoted(typed)} reads as healing, and this is damage. To heal, use {slash('heal')}, or the heal "
            "option. If it does hurt, give an amount from 0, with a # before any comment."
        )
    words = labels.read(typed, expression, _DAMAGE_WORDS | _POOLS_THAT_DAMAGE_CANNOT_NAME, options=(type, flux))
    if pool := _only_one(Pool, words.terms, None):
        raise Refusal(f"Damage takes THP, then FHP, then HP, so it can’t be aimed at {pool.label}. Leave that out.")
    return Amount(
        expression.text,
        note=whole_note(words.other_words, note),
        type=_only_one(DamageType, words.terms, type),
        flux=_only_one(Flux, words.terms, flux),
        loose_words=words.loose_words,
    )


def attack(typed: str, type: DamageType | None = None, flux: Flux | None = None) -> Amount:
    """Reads the damage of an attack. One that begins with a plus is more likely a bonus, and is refused."""
    amount = damage(typed, type, flux, attributes=True)
    if amount.dice.startswith("+"):
        raise Refusal(
            f"Is {text.quoted(typed)} the damage itself? Then write {amount.dice[1:]}. To add it to someone’s attacks, "
            "give a skill or a condition a bonus. Nobody rolls to hit: targets roll to evade."
        )
    return amount


def bonus(typed: str) -> str:
    """Reads a change to the damage of attacks, such as `+1d4` or `-2`. It is empty for none."""
    if text.is_none(typed) or text.plain_signs(typed) in ("0", "+0"):
        return ""
    expression = _expression(typed, attributes=True)
    if any(key(label) not in ("damage", "dmg") for label in expression.labels):
        raise Refusal(
            f"A bonus only changes the damage of attacks, whatever their type. For {text.quoted(typed)}, write "
            f"{expression.text} alone, or use the defense, evade or checks option."
        )
    return expression.text if expression.text[0] in "+-" else f"+{expression.text}"


def healing(typed: str, pool: Pool | None = None, note: str | None = None, *, attributes: bool = False) -> Amount:
    """Reads an amount of healing. `pool` and `note` are what the command's other options say."""
    expression = _expression(typed, attributes=attributes)
    if _is_negative(expression):
        raise Refusal(f"{text.quoted(typed)} would heal nothing. Give an amount from 0, or deal it as damage.")
    words = labels.read(typed, expression, _POOL_WORDS, options=(pool,))
    return Amount(
        expression.text,
        note=whole_note(words.other_words, note),
        pool=_only_one(Pool, words.terms, pool),
        loose_words=words.loose_words,
    )


def damage_or_healing(typed: str, type: DamageType | None, flux: Flux | None, pool: Pool | None) -> Amount:
    """Reads an amount that may be of damage or of healing, as in a correction."""
    expression = _expression(typed, attributes=True)
    words = labels.read(typed, expression, _DAMAGE_WORDS | _POOL_WORDS, options=(type, flux, pool))
    return Amount(
        expression.text,
        note=whole_note(words.other_words, None),
        type=_only_one(DamageType, words.terms, type),
        flux=_only_one(Flux, words.terms, flux),
        pool=_only_one(Pool, words.terms, pool),
    )


def _expression(typed: str, *, attributes: bool) -> Dice:
    return notation.read(labels.in_standard_words(typed), attributes=attributes)


def _is_negative(expression: Dice) -> bool:
    """Whether it is written with a minus, and can come to nothing above 0."""
    lowest, highest = expression.extremes
    return expression.text.startswith("-") and lowest < 0 and highest <= 0


def _only_one(kind: type[T], terms: set[Term], option: T | None) -> T | None:
    """The term of this kind that the amount or its option gives. Two that differ are refused."""
    said = sorted(term for term in terms if isinstance(term, kind))
    if not said:
        return option
    if len(said) > 1:
        raise Refusal(f"The amount says both {said[0].label} and {said[1].label}, and it can be only one.")
    if option and said[0] is not option:
        raise Refusal(f"The amount says {said[0].label}, and an option says {option.label}. Give one of them.")
    return said[0]


def whole_note(after_the_dice: str, option: str | None) -> str:
    """Joins the words after the dice to the note option. If they are the same, they come once."""
    distinct = dict.fromkeys([text.one_line(after_the_dice), text.note(option)])
    return " · ".join(filter(None, distinct))
