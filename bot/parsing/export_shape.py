"""The shape of an export's file: decoding its JSON, and checking its sizes, types and keys.

People edit these files, so each refusal says where the fault is.
"""

import re
from contextlib import suppress
from difflib import get_close_matches
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from bot import limits
from bot.errors import Refusal, slash
from bot.migrations import FORMAT
from bot.migrations import exports as earlier_exports
from bot.parsing import flux, text
from bot.rules import overrides
from bot.rules.state import Battle, Count, Enemy, PendingAttack, RememberedCondition, Rest

BLOW_SKILL_KEY = "move"
"""The key under which a file has the skill of a pending blow."""

_LARGEST_NUMBER = 10**15
_DEEPEST = 14
_MOST_VALUES = 500_000
_MOST_LISTS = 280_000
_KEYS_OF_TERMS = {
    "affinities",
    "resist",
    "immune",
    "flux",
    "spent",
    "type",
    "pool",
    "severity",
    "kind",
    "effect",
    "cost",
    "paid",
}
"""The keys whose values are words of the game's, which may be typed in any case."""
_PLACE_OF_AN_ERROR = re.compile(r"\(byte (\d+)\)")
"""The end of msgspec's `JSON is malformed: invalid character (byte 17)`."""

_PLAIN_WORDS = (
    (r"^Expected int >= (\S+)", r"must be \1 or more"),
    (r"^Expected int <= (\S+)", r"must be \1 or less"),
    (r"^Expected array of length <= (\S+)", r"may hold up to \1"),
    (r"^Expected int\b.*", "must be a whole number"),
    (r"^Expected str\b.*", "must be text in quotes"),
    (r"^Expected bool\b.*", "must be true or false"),
    (r"^Expected array\b.*", "must be a list in [ ]"),
    (r"^Expected object\b.*", "must be keys and values in { }"),
    (r"^Invalid enum value", "is wrong: there is no such thing as"),
    (r"^Object missing required field", "lacks the key"),
)
"""The beginnings of msgspec's errors, and what each becomes."""


class Document(Struct, kw_only=True):
    """The top level of an export. Characters stay plain JSON, since the file gives them keys that a sheet lacks."""

    format: int
    name: str = ""
    day: Annotated[int, Meta(ge=1, le=limits.LAST_DAY)]
    time: str
    tension: Count = 0
    rations: Annotated[int, Meta(ge=0, le=limits.STAT)] | None = None
    battle: Battle | None = None
    rest: Rest | None = None
    house_rules: overrides.Overrides = msgspec.field(default_factory=dict)
    characters: Annotated[list[dict[str, Any]], Meta(max_length=limits.CHARACTERS)]
    enemies: Annotated[tuple[Enemy, ...], Meta(max_length=limits.ENEMIES)] = ()
    pending: Annotated[tuple[PendingAttack, ...], Meta(max_length=limits.PENDING_ATTACKS)] = ()
    remembered_enemies: Annotated[tuple[Enemy, ...], Meta(max_length=limits.REMEMBERED)] = ()
    remembered_conditions: Annotated[tuple[RememberedCondition, ...], Meta(max_length=limits.REMEMBERED)] = ()


def read(file: str) -> Document:
    """Decodes an export, brings it up to date, and checks its shape."""
    written = _decode(file)
    _check_format(written)
    written = _tidied(written, _DEEPEST)
    earlier_exports.upgrade(written)
    try:
        document = msgspec.convert(written, Document)
    except msgspec.ValidationError as error:
        raise damaged(_with_names(in_plain_words(error), written)) from None
    check_keys(written, msgspec.to_builtins(document), "the file")
    return document


def check_keys(written: object, understood: Any, where: str) -> None:
    """Refuses any key that was written and not understood. A misspelt one would leave its field at the default."""
    if isinstance(written, list):
        for item, understood_item in zip(written, understood, strict=True):
            check_keys(item, understood_item, where)
    elif isinstance(written, dict) and written is not understood:
        is_the_top_level = "format" in written
        if isinstance(written.get("name"), str) and not is_the_top_level:
            where = text.quoted(written["name"])
        for key, value in written.items():
            if key in understood:
                check_keys(value, understood[key], where)
            # A throw from which no die was dropped is written back without that key.
            elif key != "dropped":
                nearest = get_close_matches(key[:80], understood, n=1)
                advice = f" (the nearest is “{nearest[0]}”)" if nearest else ""
                raise damaged(f"I don’t know the key {text.quoted(key)} in {where}{advice}")


def damaged(problem: str) -> Refusal:
    """The refusal of an export."""
    return Refusal(
        f"That is not a whole Fluxward export: {problem[:300]}. Nothing changed. {slash('party export')} makes one."
    )


def in_plain_words(error: msgspec.ValidationError) -> str:
    """One of msgspec's errors without its jargon: ``Expected `int` >= 0 - at `$.hp` `` is `hp must be 0 or more`."""
    problem, _, place = str(error)[:300].replace("`", "").partition(" - at $.")
    for jargon, plain in _PLAIN_WORDS:
        problem = re.sub(jargon, plain, problem)
    return f"{place} {problem}".strip()


def _with_names(problem: str, written: dict[str, Any]) -> str:
    """Puts an enemy's name in the place of `enemies[2].`."""

    def named(place: re.Match[str]) -> str:
        name = written[place[1]][int(place[2])].get("name")
        return f"in {text.quoted(name)}, " if isinstance(name, str) else place[0]

    return re.sub(r"^(enemies|remembered_enemies)\[(\d+)\]\.", named, problem)


def _decode(file: str) -> Any:
    """Decodes the JSON, unless its commas and brackets show that it would take too much memory."""
    lists = file.count("[") + file.count("{")
    most_lists = min(_MOST_LISTS, len(file) // 6 + 10_000)
    if file.count(",") > _MOST_VALUES or lists > most_lists:
        raise damaged("it holds far more than any party does, or is nested too deeply")
    try:
        return msgspec.json.decode(file)
    except RecursionError:
        raise damaged("it is nested too deeply") from None
    except msgspec.DecodeError as error:
        raise damaged(_with_its_line(str(error), file)) from None


def _with_its_line(error: str, file: str) -> str:
    """Words one of msgspec's errors with a line number in place of its count of bytes."""
    before_the_error = file.encode()
    if place := _PLACE_OF_AN_ERROR.search(error):
        before_the_error = before_the_error[: int(place[1])]
    line = before_the_error.rstrip().count(b"\n") + 1
    cause = error.partition("(byte")[0].rpartition(": ")[2].strip()
    return f"its JSON is broken at line {line}, or just after: {cause}"


def _check_format(written: object) -> None:
    format = written.get("format") if isinstance(written, dict) else None
    if isinstance(format, bool) or not isinstance(format, int | float) or format < 1:
        raise damaged("it does not say which format it is")
    if format > FORMAT:
        raise Refusal(
            f"That export is format {str(format)[:12]}, from a newer Fluxward. This one reads up to format {FORMAT}: "
            "ask its host to upgrade."
        )


def _tidied(value: Any, levels_left: int) -> Any:
    """The value with each text on one line and each term as it is stored.

    Whatever is far larger than the bot writes is refused.
    """
    if isinstance(value, int | float) and abs(value) > _LARGEST_NUMBER:
        raise damaged(f"it has a number far past the limit of {limits.STAT:,}")
    if isinstance(value, str):
        return _tidied_text(value)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if not isinstance(value, dict | list):
        return value
    if levels_left == 0:
        raise damaged("it is nested too deeply")
    if len(value) > limits.DICE_ROLLED:
        raise damaged("it has a list far too long")
    if isinstance(value, list):
        return [_tidied(item, levels_left - 1) for item in value]
    return _tidied_object(value, levels_left)


def _tidied_text(written: str) -> str:
    line = " ".join(written.split())
    if len(line) > limits.NOTE_LENGTH:
        raise damaged(f"it has text longer than {limits.NOTE_LENGTH} characters")
    return line if line.isprintable() else text.one_line(line)


def _tidied_object(written: dict[str, Any], levels_left: int) -> dict[str, Any]:
    tidy = {key: _tidied(value, levels_left - 1) for key, value in written.items()}
    is_a_blow = "attacker" in tidy and BLOW_SKILL_KEY in tidy
    if is_a_blow:
        tidy["skill"] = tidy.pop(BLOW_SKILL_KEY)
    for key, value in tidy.items():
        is_a_hand = key == "dice" and isinstance(value, list)
        if key in _KEYS_OF_TERMS or is_a_hand:
            tidy[key] = _as_stored(value)
    return tidy


def _as_stored(term: Any) -> Any:
    """A word of the game's, such as `Wava` or `Max HP`, in the spelling that an export has. It takes lists too."""
    if isinstance(term, list):
        return [_as_stored(item) for item in term]
    if not isinstance(term, str):
        return term
    with suppress(Refusal):
        return flux.flux_type(term).value
    return term.lower().replace(" ", "_")
