"""Telling the bot's kinds of file apart, so that one sent to the wrong command is pointed to the right one."""

import re

from bot.errors import Refusal, slash
from bot.rules import overrides

_START_OF_JSON = re.compile(r'\s*(\{\s*("|\}|$)|\[\s*[\[{])')
"""`{"`, `{}`, `[{` or `[[`. Not `[Draft] Our party`, since a roster's title can begin with a bracket too."""
_SECTIONS = "|".join(sorted({key.partition(".")[0] for key in overrides.values_of(overrides.DEFAULT)}))
_LINE_OF_HOUSE_RULES = re.compile(
    rf"^[ \t]*(\[(?:{_SECTIONS})\][ \t\r]*$|(?:{_SECTIONS})\.\w+ *=)", re.MULTILINE | re.IGNORECASE
)
"""`[rest]`, or `rest.heal_percent =`."""
# No other thread runs during a search, and one through a whole upload would hold up every party.
_CHARACTERS_SEARCHED = 20_000


def looks_like_json(file: str) -> bool:
    """Whether a file begins as JSON does, and so is no roster."""
    return bool(_START_OF_JSON.match(file))


def refuse_an_export(file: str) -> None:
    if looks_like_json(file):
        raise Refusal(f"That looks like an export. Send it to {slash('party import')}.")


def refuse_house_rules(file: str) -> None:
    if _LINE_OF_HOUSE_RULES.search(file[:_CHARACTERS_SEARCHED]):
        raise Refusal(f"That looks like house rules. Send it as the file of {slash('party rules')}.")
