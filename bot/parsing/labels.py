"""The words among an amount's dice: which are terms of the game, which are a note, and which are in doubt."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from bot.dice import Dice
from bot.errors import Refusal
from bot.parsing import slips, text
from bot.parsing.flux import ELEMENTS, SYMBOLS
from bot.parsing.text import split_comment
from bot.rules.names import key
from bot.rules.terms import DamageType, Flux, Term

_WORD = re.compile(rf"[{SYMBOLS}]|[^\W_]+")
"""A run of letters and digits, or the symbol of one Flux type."""


_JOINED_TO_ITS_NUMBER = re.compile(r"(?<=\d)(?=[pd]?dmg\b|[ft]?hp\b)", re.IGNORECASE)
"""The place where a space is missing in `5dmg` or `2d4thp`."""


_POOL_IN_WORDS = re.compile(r"\b(?:temp(?:orary)?\.? ?|flux )(?:hp|hit points?|health)\b|\btemp\b", re.IGNORECASE)
"""THP or FHP spelled out: `temp`, `temporary hit points`, `flux health`."""


_HP_IN_WORDS = re.compile(
    r"(?<![a-z])(?:hit ?points?|health(?: points?)?(?=\W*$)|life(?=\W*$))(?![a-z])", re.IGNORECASE
)
"""`hit points`, or `health` as the last word, which leaves a health potion alone."""


_PAST_DEFENSE = re.compile(r"\b(?:ignor\w+|bypass\w*|no) (?:\w+ )?(?:def(?:en[cs]e)?|armou?r)\b", re.IGNORECASE)
"""Words that describe piercing damage without naming it: `ignores their armor`, `no defense`."""


_FILLER = ("damage", "dmg", "flux", "healing")


class Words(NamedTuple):
    """What the words of an amount come to."""

    terms: set[Term]
    loose_words: str
    comment: str
    """What follows a #."""

    @property
    def other_words(self) -> str:
        return ", ".join(filter(None, [self.loose_words, self.comment]))


def read(typed: str, expression: Dice, known: Mapping[str, Term], options: Collection[Term | None]) -> Words:
    """Splits an amount's words into the terms that its labels begin with, and those that are left."""
    labels = [_split_label(label, known) for label in expression.labels]
    terms = {term for label_terms, _ in labels for term in label_terms}

    labels_disagree = any(label_terms != terms for label_terms, _ in labels)
    if labels_disagree or (terms and expression.is_partly_labelled):
        raise Refusal(
            f"{text.quoted(typed)} has parts of different kinds. Send each kind by itself. In a skill, make the "
            "second another skill, and name it in on_hit."
        )

    notes = [note for _, note in labels]
    for note in notes:
        _require_only_a_note(note, typed, known, counted={*terms, *options})

    marked_comment = expression.comment.removeprefix(", ".join(expression.labels)).removeprefix(", ")
    return Words(terms, ", ".join(filter(None, notes)), marked_comment)


def in_standard_words(typed: str) -> str:
    """Turns `5 temp hp` into `5 THP`, and `5dmg` into `5 dmg`."""
    body, comment = split_comment(typed)
    body = _POOL_IN_WORDS.sub(_abbreviated_pool, body)
    body = _HP_IN_WORDS.sub("HP", body)
    return _JOINED_TO_ITS_NUMBER.sub(" ", body) + comment


def _abbreviated_pool(spelled_out: re.Match[str]) -> str:
    initial = spelled_out[0][0]
    return f"{initial.upper()}HP"


def _split_label(label: str, known: Mapping[str, Term]) -> tuple[set[Term], str]:
    """The terms that a label begins with, and the note that follows them."""
    if _takes_a_flux(known) and _has_only_terms_and_elements(label, known):
        known = {**known, **ELEMENTS}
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


def _takes_a_flux(known: Mapping[str, Term]) -> bool:
    return any(isinstance(term, Flux) for term in known.values())


def _has_only_terms_and_elements(label: str, known: Mapping[str, Term]) -> bool:
    """Whether an everyday word in it can only be a Flux. It can in `fire damage`, and not in `light crossbow`."""
    words = map(key, _WORD.findall(label))
    return all(word in known or word in ELEMENTS or word in _FILLER for word in words)


def _require_only_a_note(note: str, typed: str, known: Mapping[str, Term], counted: set[Term | None]) -> None:
    """Refuses a note that seems meant to count. `counted` has the terms that do."""
    skips_defense = DamageType.PIERCING in counted or DamageType.DIRECT in counted
    past_defense = _PAST_DEFENSE.search(note)
    if past_defense and not skips_defense:
        raise Refusal(
            f"For {text.quoted(past_defense[0])}, write piercing. If it is only a comment, put a # before it."
        )

    lacks_a_flux = _takes_a_flux(known) and not any(isinstance(term, Flux) for term in counted)
    for place, word in enumerate(_WORD.findall(note)):
        if lacks_a_flux and key(word) in ELEMENTS:
            raise Refusal(
                f"Is {text.quoted(word)} in {text.quoted(typed)} its Flux? If so, write {ELEMENTS[key(word)].label} "
                "straight after the dice. If it is only a comment, put a # before it."
            )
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
