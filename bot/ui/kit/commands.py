"""Commands that a message names. The bot writes each as code, and sends it as a mention that can be tapped.

The mention is made only as the message is sent, so drawing needs no ids from Discord, and a file reads as plain text.
"""

import re
from collections.abc import Mapping

from bot.errors import COMMAND_MARK
from bot.ui.kit.text import escape

GROUPS = (
    "battle",
    "character",
    "condition",
    "enemy",
    "flux",
    "item",
    "me",
    "party",
    "skill",
    "tension",
    "time",
    "wound",
)
"""The commands that have subcommands."""

_MARKED = re.compile(f"{COMMAND_MARK}(/.*?){COMMAND_MARK}")
# In `/party gm user:Mira`, the name is "party" and the rest is "gm user:Mira".
# A user's own backticks are escaped, so their text never matches.
_AS_CODE = re.compile(r"(?<!\\)`/(?P<name>[a-z]+)(?: (?P<rest>[^`\n]*))?`")


def advice(words: str) -> str:
    """Escapes a rule's plain words, such as a refusal, and sets the commands that it marked as code."""
    return _MARKED.sub(r"`\1`", escape(words))


def mentioned(words: str, ids: Mapping[str, int]) -> str:
    """Turns commands into mentions, given Discord's ids. A mention takes no options, so those stay as code."""

    def as_a_mention(code: re.Match[str]) -> str:
        name = code["name"]
        options = code["rest"] or ""
        if name in GROUPS:
            subcommand, _, options = options.partition(" ")
            name = f"{name} {subcommand}"
        if name not in ids:
            return code[0]
        mention = f"</{name}:{ids[name]}>"
        return f"{mention} `{options}`" if options else mention

    return _AS_CODE.sub(as_a_mention, words)
