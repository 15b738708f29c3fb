"""The limit of uses in a skill's cost, such as the end of `1 Wava, once a rest`."""

import re

from bot import limits
from bot.errors import Refusal
from bot.parsing import durations, text
from bot.rules.renewals import RECHARGE_DIE
from bot.rules.state import Limit

_SO_OFTEN = re.compile(
    r"\b(?:(?:(?P<uses>\d{1,9})(?: ?(?:x|×|times?|uses?))?|(?P<word>once|twice|thrice))"
    r"(?: ?/ ?| (?:a|an|per|each|every) )"
    r"(?:long |short )?(?P<per>day|battle|fight|combat|encounter|rest)|(?:once )?(?P<daily>daily))\b"
)
"""`once a day`, `2 per fight`, `3/day`, `daily`."""
_RECHARGE = re.compile(r"\(?\brecharges?(?: on)?(?: a)? (?P<lowest>\d)(?:\+|(?: ?- ?| to | or )(?P<highest>\d))?\)?")
"""`recharge 5-6`, `(Recharge 6)`, `recharges on 4+`."""
_SPEAKS_OF_A_LIMIT = re.compile(r"\b(?:recharg\w+|once|twice|per|day|rest|round|turn|cooldown|week|battle)\b")
_ANOTHER_GAMES_COST = re.compile(r"\b(?:slots?|mana|mp|ki|stamina|actions?)\b")
_USES_IN_WORDS = {"once": 1, "twice": 2, "thrice": 3}
_MOST_USES = 100


def split(typed: str) -> tuple[Limit | None, str]:
    """A cost's limit, if it has one, and the words that are left for its Flux Dice."""
    words = durations.in_figures(text.plain_signs(typed).lower())
    limit = None
    if match := _RECHARGE.search(words):
        limit = _recharge(match)
    elif match := _SO_OFTEN.search(words):
        limit = _so_often(match)
    rest = words.replace(match[0], " ", 1) if match else words
    if _SPEAKS_OF_A_LIMIT.search(rest):
        raise Refusal(
            f"I can’t read {text.quoted(typed)} as one limit of uses. Write once a day, 2 a battle, once a rest or "
            "recharge 5-6, after any Flux Dice."
        )
    if _ANOTHER_GAMES_COST.search(rest):
        raise Refusal(
            f"I count no {text.quoted(typed)}. Give Flux Dice such as 1 any, or a limit such as 2 a day, or no cost."
        )
    return limit, rest.strip(" ,;()")


def _recharge(match: re.Match[str]) -> Limit:
    lowest = int(match["lowest"])
    if not 1 <= lowest <= RECHARGE_DIE or match["highest"] not in (None, str(RECHARGE_DIE)):
        raise Refusal("A recharge is the top faces of a d6, such as recharge 5-6 or recharge 6.")
    if lowest < RECHARGE_DIE and not match["highest"] and "+" not in match[0]:
        raise Refusal(
            f"For a {lowest} or more on a d6, write recharge {lowest}-6. Nothing comes back by counting rounds."
        )
    return Limit("recharge", lowest_face=lowest)


def _so_often(match: re.Match[str]) -> Limit:
    uses = int(match["uses"]) if match["uses"] else _USES_IN_WORDS.get(match["word"], 1)
    limits.within("The uses", uses, 1, _MOST_USES)
    if match["daily"] or match["per"] == "day":
        return Limit("day", uses)
    return Limit("rest" if match["per"] == "rest" else "battle", uses)
