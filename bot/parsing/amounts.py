"""The one reader of amounts of damage and healing: dice, and the words that say of which kind.

In `2d6+3 piercing Ivris from above`, the words after the dice are a label. Its first two are terms of the game, and
count. The rest is a note, and is refused if it looks as though it was meant to count too.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import TypeVar

from bot.errors import Refusal
from bot.parsing import notation, slips, text
from bot.parsing.flux import ELEMENTS, SYMBOLS
from bot.rules.names import key
from bot.rules.state import Skill
from bot.rules.terms import DamageType, Flux, Pool, Term

T = TypeVar("T", bound=Term)

_WORD = re.compile(rf"[{SYMBOLS}]|[^\W_]+")
"""A run of letters and digits, or the symbol of one Flux type."""
_JOINED_TO_ITS_NUMBER = re.compile(r"(?<=\d)(?=[pd]?dmg\b|[ft]?hp\b)", re.IGNORECASE)
"""The place where a space is missing in `5dmg` or `2d4thp`."""
_POOL_IN_WORDS = re.compile(r"\b(?:temp(?:orary)?\.? ?|flux )(?:hp|hit points?|health)\b|\btemp\b", re.IGNORECASE)
"""THP or FHP spelled out: `temp`, `temporary hit points`, `flux health`."""
_PAST_DEFENSE = re.compile(r"\b(?:ignor\w+|bypass\w*|no) (?:\w+ )?(?:def(?:en[cs]e)?|armou?r)\b", re.IGNORECASE)
"""Words that describe piercing damage without naming it: `ignores their armor`, `no defense`."""

_FILLER = ("damage", "dmg", "flux", "healing")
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

    @property
    def skill(self) -> Skill:
        """The amount as an attack, or a condition's damage. Those keep no note."""
        return Skill(dice=self.dice, type=self.type, flux=self.flux)

    @property
    def remarks(self) -> list[str]:
        """What its sender should be told in private: that a word such as `fire` gave it no Flux."""
        if self.flux:
            return []
        for word in _WORD.findall(self.note):
            if flux := ELEMENTS.get(key(word)):
                return [
                    f"“{word}” is only a note, so that damage has no Flux. "
                    f"{flux.symbol} {flux.label} is the type for it: write that after the dice."
                ]
        return []


def is_full(typed: str) -> bool:
    """Whether the text asks for a pool to be filled, in place of giving an amount."""
    return key(typed) in ("full", "max", "all")


def damage(typed: str, type: DamageType | None = None, flux: Flux | None = None, note: str | None = None) -> Amount:
    """Reads an amount of damage. `type`, `flux` and `note` are what the command's other options say."""
    dice, terms, other_words = _read(typed, _DAMAGE_WORDS | _POOLS_THAT_DAMAGE_CANNOT_NAME, options=(type, flux))
    if pool := _only_one(Pool, terms, None):
        raise Refusal(f"Damage takes THP, then FHP, then HP, so it can’t be aimed at {pool.label}. Leave that out.")
    return Amount(
        dice,
        note=_whole_note(other_words, note),
        type=_only_one(DamageType, terms, type),
        flux=_only_one(Flux, terms, flux),
    )


def healing(typed: str, pool: Pool | None = None, note: str | None = None) -> Amount:
    """Reads an amount of healing. `pool` and `note` are what the command's other options say."""
    dice, terms, other_words = _read(typed, _POOL_WORDS, options=(pool,))
    return Amount(dice, note=_whole_note(other_words, note), pool=_only_one(Pool, terms, pool))


def damage_or_healing(typed: str, type: DamageType | None, flux: Flux | None, pool: Pool | None) -> Amount:
    """Reads an amount that may be of damage or of healing, as in a correction."""
    dice, terms, other_words = _read(typed, _DAMAGE_WORDS | _POOL_WORDS, options=(type, flux, pool))
    return Amount(
        dice,
        note=_whole_note(other_words, None),
        type=_only_one(DamageType, terms, type),
        flux=_only_one(Flux, terms, flux),
        pool=_only_one(Pool, terms, pool),
    )


def _read(typed: str, known: Mapping[str, Term], options: Collection[Term | None]) -> tuple[str, set[Term], str]:
    """Splits an amount into its dice, the terms that their labels begin with, and the words that are left."""
    expression = notation.read(_in_standard_words(typed))
    labels = [_split_label(label, known) for label in expression.labels]
    terms = {term for label_terms, _ in labels for term in label_terms}

    labels_disagree = any(label_terms != terms for label_terms, _ in labels)
    if labels_disagree or (terms and expression.is_partly_labelled):
        raise Refusal(f"{text.quoted(typed)} has parts of different kinds. Send each kind by itself.")

    notes = [note for _, note in labels]
    for note in notes:
        _require_only_a_note(note, typed, known, counted={*terms, *options})

    marked_comment = expression.comment.removeprefix(", ".join(expression.labels)).removeprefix(", ")
    return expression.text, terms, ", ".join(filter(None, [*notes, marked_comment]))


def _in_standard_words(typed: str) -> str:
    """Turns `5 temp hp` into `5 THP`, and `5dmg` into `5 dmg`."""
    body, mark, comment = typed.partition("#")
    body = _POOL_IN_WORDS.sub(_abbreviated_pool, body)
    return _JOINED_TO_ITS_NUMBER.sub(" ", body + mark + comment)


def _abbreviated_pool(spelled_out: re.Match[str]) -> str:
    initial = spelled_out[0][0]
    return f"{initial.upper()}HP"


def _split_label(label: str, known: Mapping[str, Term]) -> tuple[set[Term], str]:
    """The terms that a label begins with, and the note that follows them."""
    terms: set[Term] = set()
    end = 0
    for match in _WORD.finditer(label):
        word = key(match[0])
        if word in known:
            terms.add(known[word])
        elif word not in _FILLER:
            break
        end = match.end()
    note = label[end:].lstrip(" .,:)\ufe0f")
    if note and not terms:
        # With no term beside it, a filler belongs to the note, as in “healing potion”.
        return terms, label
    return terms, note


def _require_only_a_note(note: str, typed: str, known: Mapping[str, Term], counted: set[Term | None]) -> None:
    """Refuses a note that seems meant to count. `counted` has the terms that do."""
    skips_defense = DamageType.PIERCING in counted or DamageType.DIRECT in counted
    past_defense = _PAST_DEFENSE.search(note)
    if past_defense and not skips_defense:
        raise Refusal(
            f"For {text.quoted(past_defense[0])}, write piercing. If it is only a comment, put a # before it."
        )

    for place, word in enumerate(_WORD.findall(note)):
        if meant := _misspelt_term(key(word), known, follows_the_dice=place == 0):
            repeats_the_flux = isinstance(meant, Flux) and meant in counted
            if not repeats_the_flux:
                raise Refusal(
                    f"Is {text.quoted(word)} in {text.quoted(typed)} meant to be {meant.label}? If so, write "
                    "that. If it is only a comment, put a # before it."
                )
        term = known.get(key(word))
        if term and term not in counted:
            raise Refusal(
                f"Is {text.quoted(word)} in {text.quoted(typed)} meant to count? If so, put it straight after "
                "the dice. If it is only a comment, put a # before it."
            )


def _misspelt_term(word: str, known: Mapping[str, Term], *, follows_the_dice: bool) -> Term | None:
    """The term that the word is a slip for, if it is one."""
    if word in known or word in _FILLER or word == "hp":
        return None
    meant = slips.meant_by(word, filter(str.isalpha, known), follows_the_dice=follows_the_dice)
    return known[meant] if meant else None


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


def _whole_note(after_the_dice: str, option: str | None) -> str:
    """Joins the words after the dice to the note option. If they are the same, they come once."""
    distinct = dict.fromkeys([text.one_line(after_the_dice), text.note(option)])
    return " · ".join(filter(None, distinct))
