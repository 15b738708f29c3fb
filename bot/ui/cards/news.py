"""Small actions, which show at the foot of a card in place of a receipt."""

from bot.rules.combat.battle import Finished
from bot.rules.health.hands import FocusRolled, Spent
from bot.rules.health.rescue import DieGiven, NoMatch
from bot.service.journal.entries import Entry
from bot.ui.kit import text
from bot.ui.steps import narrate


def is_small(entry: Entry) -> bool:
    """Whether someone did this, and it is slight enough to be told on a card."""
    small = FocusRolled | Spent | Finished | DieGiven | NoMatch
    return entry.by is not None and all(isinstance(step, small) for step in entry.steps)


def lines(latest: Entry | None) -> list[str]:
    """The latest entry in small type, if it is a small action."""
    if latest is None or not is_small(latest):
        return []
    told = [text.small(line.removeprefix("-# ")) for line in narrate(latest.steps)]
    if latest.stand_in_for:
        told[-1] += " · 🎭 by a GM"
    return told
