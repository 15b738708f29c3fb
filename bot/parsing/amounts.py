"""The one reader of amounts of damage and healing: dice, and the words that say of which kind."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from bot.errors import Refusal
from bot.parsing import notation, slips, text
from bot.parsing.flux import ELEMENTS
from bot.rules.names import key
from bot.rules.state import Skill
from bot.rules.terms import DamageType, Flux, Pool, Term

T = TypeVar("T", bound=Term)
_SYMBOLS = "".join(flux.symbol for flux in Flux)
_WORD = re.compile(rf"[{_SYMBOLS}]|[^\W_]+")
_JOINED_TO_ITS_NUMBER = re.compile(r"(?<=\d)(?=[pd]?dmg\b|[ft]?hp\b)", re.IGNORECASE)
_POOL_IN_WORDS = re.compile(r"\b(?:temp(?:orary)?\.? ?|flux )(?:hp|hit points?|health)\b|\btemp\b", re.IGNORECASE)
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

    @property
    def skill(self) -> Skill:
        """The amount as an attack, or a condition's damage. Those keep no note."""
        return Skill(dice=self.dice, type=self.type, flux=self.flux)

    @property
    def remarks(self) -> list[str]:
        """What its sender should be told in private."""
        named = [(word, type) for word in _WORD.findall(self.note) if (type := ELEMENTS.get(key(word)))]
        words = "“{}” is only a note, so that damage has no Flux. {} {} is the type for it: write that after the dice."
        return [] if self.flux else [words.format(word, type.symbol, type.label) for word, type in named[:1]]


def is_full(typed: str) -> bool:
    return key(typed) in ("full", "max", "all")


def damage(typed: str, type: DamageType | None = None, flux: Flux | None = None, note: str | None = None) -> Amount:
    """`type`, `flux` and `note` are what other options say."""
    expression, terms, words = _read(typed, _DAMAGE_WORDS | {"fhp": Pool.FHP, "thp": Pool.THP}, (type, flux))
    if pool := _one(Pool, terms, None):
        raise Refusal(f"Damage takes THP, then FHP, then HP, so it can’t be aimed at {pool.label}. Leave that out.")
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


def _read(typed: str, known: Mapping[str, Term], given: tuple[Term | None, ...]) -> tuple[str, set[Term], str]:
    """The dice, the terms that their labels begin with, and the words that are left."""
    body, mark, comment = typed.partition("#")
    body = _POOL_IN_WORDS.sub(lambda found: f"{found[0][0]}HP".upper(), body)
    expression = notation.read(_JOINED_TO_ITS_NUMBER.sub(" ", body + mark + comment))
    labels = [_leading_terms(label, known) for label in expression.labels]
    terms = {term for leading, _ in labels for term in leading}
    if any(leading != terms for leading, _ in labels) or (terms and expression.is_partly_labelled):
        raise Refusal(f"{text.quoted(typed)} has parts of different kinds. Send each kind by itself.")
    for _, rest in labels:
        if (found := _PAST_DEFENSE.search(rest)) and not {DamageType.PIERCING, DamageType.DIRECT} & {*terms, *given}:
            raise Refusal(f"For {text.quoted(found[0])}, write piercing. If it is only a comment, put a # before it.")
        for place, word in enumerate(_WORD.findall(rest)):
            meant = key(word) not in (*known, *_FILLER, "hp") and slips.meant_by(
                key(word), filter(str.isalpha, known), follows_the_dice=not place
            )
            if meant and not (known[meant] in (*terms, *given) and isinstance(known[meant], Flux)):
                raise Refusal(
                    f"Is {text.quoted(word)} in {text.quoted(typed)} meant to be {known[meant].label}? If so, write "
                    "that. If it is only a comment, put a # before it."
                )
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
    rest = label[end:].lstrip(" .,:)\ufe0f")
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
