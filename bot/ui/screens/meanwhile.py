"""What happened to everyone else: notes, and turning points."""

from collections.abc import Collection, Sequence

from bot.rules.health.damage import Hit
from bot.rules.health.falls import Fell
from bot.rules.health.rescue import WentDown
from bot.rules.health.wounds import Wounded
from bot.rules.play import Step
from bot.rules.survival.rations import WentWithout
from bot.rules.table.orders import OrdersFollowed
from bot.service.journal import milestones
from bot.service.journal.entries import Entry
from bot.ui.kit import text
from bot.ui.kit.text import dotted, escape
from bot.ui.screens.story import OF_THE_WHOLE_PARTY
from bot.ui.steps import first_line, headline_of


def line(entry: Entry, own_ids: Collection[int], *, is_told_already: bool) -> str:
    """An entry's turning points for others, with its note. It leaves out what the reader's own story has told."""
    others = [step for step in entry.steps if not _is_only_about(step, own_ids)]
    if is_told_already:
        others = [step for step in others if not isinstance(step, OF_THE_WHOLE_PARTY | OrdersFollowed | WentWithout)]
    turns = _without_the_wounds_of_collapses([step for step in others if milestones.is_a_turning_point(step)])
    collapses = [step for step in turns if isinstance(step, WentDown)]
    parts = [_collapses(collapses, entry) if collapses and step is collapses[0] else _alone(step) for step in turns]
    if is_told_already or not entry.note:
        return dotted(*parts)
    return dotted(*(parts or [first_line(entry.steps).removeprefix("-# ")]), f"“{escape(entry.note)}”")


def _is_only_about(step: Step, ids: Collection[int]) -> bool:
    return bool(step.about) and all(id in ids for id in step.about) and not isinstance(step, OF_THE_WHOLE_PARTY)


def _without_the_wounds_of_collapses(steps: Sequence[Step]) -> list[Step]:
    """A collapse always wounds, and how the others now differ has been said already."""
    fallen = {step.name for step in steps if isinstance(step, WentDown)}
    return [step for step in steps if not (isinstance(step, Wounded) and step.name in fallen)]


def _alone(step: Step) -> str:
    return "" if isinstance(step, WentDown) else headline_of(step)


def _collapses(collapses: Sequence[WentDown], entry: Entry) -> str:
    """All who went down in an entry, with what brought them down if it names that."""
    names = [step.name for step in collapses]
    last_hits = {step.name: step for step in entry.steps if isinstance(step, Hit) and step.before.hp}
    causes = dict.fromkeys(text.source(last_hits[name].source) for name in names if name in last_hits)
    cause = "a fall" if entry.has(Fell) else ", ".join(filter(None, causes))
    words = f"🩸 **{text.names(names)}** {'goes' if len(names) == 1 else 'go'} down"
    return f"{words} from {cause}" if cause else words
