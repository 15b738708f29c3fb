"""Standing orders, and what was done by them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bot.rules.combat.battle import Finished
from bot.rules.health.hands import FocusRolled
from bot.rules.health.rescue import NoMatch
from bot.rules.state import StandingOrders
from bot.rules.table.orders import OrdersFollowed, OrdersSet
from bot.ui.kit import text
from bot.ui.kit.text import bold, dotted, escape
from bot.ui.steps.describe import describe


@dataclass(frozen=True, slots=True)
class _Footnote:
    words: str


def in_words(orders: StandingOrders) -> str:
    """A character's standing orders, in one line."""
    return dotted(
        "Gives dice and care" if orders.give else "Gives nothing",
        "treats wounds" if orders.treat else "leaves wounds untreated",
        f"attacks with {escape(orders.attack)}" if orders.attack else "makes no attack",
    )


def with_routine_folded(steps: Sequence[object]) -> list[object]:
    """Counts the rolls that brought no matching die, and puts those who are done on one line."""
    told: list[object] = []
    misses: Counter[str] = Counter()
    for step in steps:
        if isinstance(step, NoMatch):
            misses[step.helper] += 1
            # The count stands for the roll that missed, too.
            if told and isinstance(told[-1], FocusRolled):
                told.pop()
        elif not isinstance(step, Finished):
            told.append(step)
    done = [step.name for step in steps if isinstance(step, Finished)]
    missed = ", ".join(f"{escape(name)} {count}" for name, count in misses.items())
    footnote = dotted(missed and f"Rolls with no matching die: {missed}", done and f"✅ Done: {text.names(done)}")
    return [*told, _Footnote(footnote)] if footnote else told


@describe.register
def _(step: _Footnote) -> list[str]:
    return [text.small(step.words)]


@describe.register
def _(step: OrdersSet) -> list[str]:
    return [f"📋 {bold(step.name)} has new standing orders", in_words(step.orders)]


@describe.register
def _(step: OrdersFollowed) -> list[str]:
    why = "⏰ **The deadline has passed**" if step.at_deadline else "📋 **At the GM’s word**"
    if not step.names:
        return [f"{why}, but no standing order could help"]
    return [f"{why}: I followed standing orders for {text.names(step.names)}"]
