"""Naming the people in an entry, which knows them only by their member ids."""

import re

from bot.service.views.view import View
from bot.ui.kit import text

_MEMBER = re.compile(r"<member:(\d+)>")
_FORGOTTEN = "someone who has left"


def mentioned(view: View, words: str) -> str:
    """Turns member ids into mentions. Only `Message.mentions` makes one notify."""

    def as_a_mention(placeholder: re.Match[str]) -> str:
        user = view.user_of(int(placeholder[1]))
        return f"<@{user}>" if user else _FORGOTTEN

    return _MEMBER.sub(as_a_mention, words)


def in_full(view: View, member: int) -> str:
    """A member's part in the game and their mention. A client that has not met them shows the mention as a number."""
    user = view.user_of(member)
    return f"{_part_in_the_game(view, member)} <@{user}>" if user else _FORGOTTEN


def described(view: View, words: str) -> str:
    """Turns member ids into parts in the game, such as `the GM`, for a file in which a mention is only a number."""
    return _MEMBER.sub(lambda placeholder: _part_in_the_game(view, int(placeholder[1])), words)


def _part_in_the_game(view: View, member: int) -> str:
    if not view.user_of(member):
        return _FORGOTTEN
    if member in view.gms:
        return "the GM" if len(view.gms) == 1 else f"GM {view.gms.index(member) + 1}"
    theirs = [character.name for character in view.party.characters if character.player == member]
    return f"{text.escape(theirs[0])}’s player" if theirs else "a former member"
