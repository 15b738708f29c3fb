"""Commands that a message names. The bot writes each as code, and sends it as a mention that can be tapped."""

import re
from collections.abc import Mapping

from bot.errors import COMMAND_MARK
from bot.ui.kit.text import escape

GROUPS = (
    *("battle", "character", "condition", "enemy", "flux", "item"),
    *("me", "party", "skill", "tension", "time", "wound"),
)
_MARKED = re.compile(f"{COMMAND_MARK}(/.*?){COMMAND_MARK}")
# A user's own backticks are escaped, so their text never matches.
_AS_CODE = re.compile(r"(?<!\\)`/([a-z]+)(?: ([^`\n]*))?`")


def advice(words: str) -> str:
    """Escapes a rule's plain words, such as a refusal, and sets the commands that it marked as code."""
    return _MARKED.sub(r"`\1`", escape(words))


def mentioned(words: str, ids: Mapping[str, int]) -> str:
    """Turns commands into mentions, given Discord's ids. A mention takes no options, so those stay as code."""

    def mention(found: re.Match[str]) -> str:
        name, options = found[1], found[2] or ""
        if name in GROUPS:
            subcommand, _, options = options.partition(" ")
            name = f"{name} {subcommand}"
        return f"</{name}:{ids[name]}>" + (f" `{options}`" if options else "") if name in ids else found[0]

    return _AS_CODE.sub(mention, words)
