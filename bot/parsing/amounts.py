"""Amounts of damage and healing: dice, and the words that say of which kind."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from bot import dice
from bot.errors import Refusal
from bot.parsing import text
from bot.rules.names import key
from bot.rules.state import Move
from bot.rules.terms import DamageType, Flux, Pool, Term

T = TypeVar("T", bound=Term)
_SYMBOLS = "".join(flux.symbol for flux in Flux)
_WORD = re.compile(rf"[{_SYMBOLS}]|[^\W_]+")
_JOINED_TO_ITS_NUMBER = re.compile(r"(?<=\d)(?=[pd]?dmg\b|[ft]?hp\b)", re.IGNORECASE)
_PAST_DEFENSE = re.compile(r"\b(?:ignor\w+|bypass\w*|no) (?:\w+ )?(?:def(?:en[cs]e)?|armou?r)\b", re.IGNORECASE)
_FILLER = ("damage", "dmg", "flux", "healing")
_DAMAGE_WORDS: dict[str, Term] = {
    **{each.value: each for each in (*DamageType, *Flux)},
    **{flux.symbol: flux for flux in Flux},
    "pdmg": DamageType.PIERCING,
    "pierce": DamageType.PIERCING,
    "ddmg": DamageType.DIRECT,
}
_POOL_WORDS: dict[str, Term] = {pool.value: pool for pool in Pool}


@dataclass(frozen=True, slots=True)
class Amount:
    dice: str
    note: str
    type: DamageType | None = None
    flux: Flux | None = None
    pool: Pool | None = None


def is_full(typed: str) -> bool:
    return key(typed) in ("full", "max", "all")


def damage(typed: str, type: DamageType | None = None, flux: Flux | None = None, note: str | None = None) -> Amount:
    """`type`, `flux` and `note` are what other options say."""
    expression, terms, words = _read(typed, _DAMAGE_WORDS, (type, flux))
    return Amount(expression, _notes(words, note), _one(DamageType, terms, type), _one(Flux, terms, flux))


def healing(typed: str, pool: Pool | None = None, note: str | None = None) -> Amount:
    expression, terms, words = _read(typed, _POOL_WORDS, (pool,))
    return Amount(expression, _notes(words, note), pool=_one(Pool, terms, pool))


def of_either(typed: str, type: DamageType | None, flux: Flux | None, pool: Pool | None) -> Amount:
    """An amount that may be of damage or of healing, as in a correction."""
    expression, terms, words = _read(typed, _DAMAGE_WORDS | _POOL_WORDS, (type, flux, pool))
    return Amount(
        expression, _notes(words, None), _one(DamageType, terms, type), _one(Flux, terms, flux), _one(Pool, terms, pool)
    )


def move(typed: str) -> Move:
    """An enemy's attack, or a condition's damage, such as `1d6+2 Ivris`."""
    amount = without_a_note(damage(typed))
    return Move(dice=amount.dice, type=amount.type, flux=amount.flux)


def without_a_note(amount: Amount) -> Amount:
    """For a place that keeps no comment, where words would be lost."""
    if amount.note:
        raise Refusal(f"I don’t know {text.quoted(amount.note)} as a type, Flux or pool. Try 1d6+2 Ivris piercing.")
    return amount


def _read(typed: str, known: Mapping[str, Term], given: tuple[Term | None, ...]) -> tuple[str, set[Term], str]:
    """The dice, the terms that their labels begin with, and the words that are left."""
    expression = dice.parse(_JOINED_TO_ITS_NUMBER.sub(" ", typed))
    labels = [_leading_terms(label, known) for label in expression.labels]
    terms = {term for leading, _ in labels for term in leading}
    if any(leading != terms for leading, _ in labels):
        raise Refusal(f"{text.quoted(typed)} has parts of different kinds. Send each kind by itself.")
    for _, rest in labels:
        if (found := _PAST_DEFENSE.search(rest)) and not {DamageType.PIERCING, DamageType.DIRECT} & {*terms, *given}:
            raise Refusal(f"For {text.quoted(found[0])}, write piercing. If it is only a comment, put a # before it.")
        for word in _WORD.findall(rest):
            if (term := known.get(key(word))) and term not in (*terms, *given):
                raise Refusal(
                    f"Is {text.quoted(word)} in {text.quoted(typed)} meant to count? If so, put it straight after "
                    "the dice. If it is only a comment, put a # before it."
                )
    marked = expression.comment.removeprefix(", ".join(expression.labels)).removeprefix(", ")
    return expression.text, terms, ", ".join(filter(None, [*(rest for _, rest in labels), marked]))


def _leading_terms(label: str, known: Mapping[str, Term]) -> tuple[set[Term], str]:
    terms, end = set(), 0
    for word in _WORD.finditer(label):
        if key(word[0]) not in (*known, *_FILLER):
            break
        terms.add(known.get(key(word[0])))
        end = word.end()
    found = {term for term in terms if term}
    rest = label[end:].lstrip(" ,:)\ufe0f")
    return found, rest if found or not rest else label


def _one(kind: type[T], terms: set[Term], option: T | None) -> T | None:
    said = sorted(term for term in terms if isinstance(term, kind))
    if len(said) > 1:
        raise Refusal(f"The amount says both {said[0].label} and {said[1].label}, and it can be only one.")
    if said and option and said[0] is not option:
        raise Refusal(f"The amount says {said[0].label}, and an option says {option.label}. Give one of them.")
    return said[0] if said else option


def _notes(words: str, note: str | None) -> str:
    return " · ".join(filter(None, dict.fromkeys([text.one_line(words), text.note(note)])))
