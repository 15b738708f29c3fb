"""The story in a recap: a line for each entry, with repeats folded together, as far as there is room."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.rules.combat.attacks import AttackSaved
from bot.rules.combat.battle import Finished, RoundBegan
from bot.rules.combat.costs import Used
from bot.rules.combat.definitions import SkillChanged
from bot.rules.combat.enemies_turn import EnemiesTurnBegan
from bot.rules.healing import Healed, Mended
from bot.rules.health.checks import DiceRolled, RolledInSecret
from bot.rules.health.conditions import ConditionAdded, ConditionEnded
from bot.rules.health.hands import FocusRolled, Spent
from bot.rules.health.rescue import NoMatch
from bot.rules.play import Skipped, Step
from bot.rules.state import Character
from bot.rules.survival.clock import FhpFaded, Tired
from bot.rules.survival.nights import Rested
from bot.rules.survival.recovery import FellShort
from bot.rules.table.sheets import Edited
from bot.service.journal import milestones
from bot.service.journal.entries import Entry
from bot.service.views.recaps import Recap
from bot.service.views.view import View
from bot.ui.kit import text
from bot.ui.kit.text import dotted
from bot.ui.screens import log
from bot.ui.steps import headlines
from bot.ui.steps.rest import recovered

_ROUTINE = FocusRolled | Spent | Finished | NoMatch | RolledInSecret | Skipped | FellShort | AttackSaved
_PASSING = Tired | FhpFaded | EnemiesTurnBegan | Used | SkillChanged
_LENGTH_OF_A_LINK = 110
_PARTS_IN_A_LINE = 3


@dataclass(frozen=True, slots=True)
class _Line:
    entry: Entry
    """The latest of the entries that it stands for."""
    words: str
    is_ones_own: bool
    times: int = 1
    is_always_the_same: bool = True

    @property
    def importance(self) -> tuple[int, ...]:
        return milestones.weight(self.entry), self.is_ones_own, self.entry.is_undoable, self.entry.seq

    def __str__(self) -> str:
        repeats = f"{self.times} times" if self.is_always_the_same else f"and {self.times - 1} like it"
        return dotted(self.words, self.times > 1 and repeats)


def lines(view: View, recap: Recap, room: int, letters: int) -> list[str]:
    """The weightiest and latest that fit, in their order, and a pointer to the rest.

    `room` is in lines of a phone. Links to receipts are long, so only as many are given as `letters` has room for.
    """
    found, shown = _folded(recap), list[_Line]()
    for line in sorted(found, key=lambda each: each.importance, reverse=True):
        if (room := room - text.lines_on_a_phone(f"{line} · jump")) < 0 and shown:
            break
        shown.append(line)
    linked = shown[: max(0, letters - sum(len(str(each)) for each in shown)) // _LENGTH_OF_A_LINK]
    shown.sort(key=lambda each: each.entry.seq)
    told = [with_its_link(view, each.entry, str(each)) if each in linked else str(each) for each in shown]
    has_more = len(shown) < len(found) or not recap.is_whole
    return [*told, "-# The rest is in `/log`."] if has_more else told


def in_brief(entry: Entry, own: Sequence[Character] = ()) -> str:
    """An entry's turning points, or else what it did to the reader's `own` characters, or else how it began."""
    steps = _worth_telling(entry)
    theirs = [step for step in steps if _concerns(step, own)]
    turns = [step for step in steps if milestones.is_a_turning_point(step)]
    own_names = [each.name for each in own]
    parts = []
    for rest in (step for step in turns if isinstance(step, Rested)):
        parts += [*headlines([rest]), *(recovered(each, rest) for each in rest.recoveries if each.name in own_names)]
    parts += headlines([step for step in turns or theirs or steps if not isinstance(step, Rested)])
    most, parts = _PARTS_IN_A_LINE if turns else 2, list(filter(None, parts))
    by = f"by {text.member(entry.by)}" if entry.by and isinstance(steps[0], DiceRolled) else ""
    note = entry.note and f"“{text.escape(entry.note)}”"
    return dotted(*(each.removeprefix("-# ") for each in parts[:most]), parts[most:] and "and more", by, note)


def with_its_link(view: View, entry: Entry, words: str) -> str:
    return dotted(words, entry.message and log.link(view, entry, "jump"))


def _worth_telling(entry: Entry) -> list[Step]:
    is_only_a_round = all(isinstance(step, RoundBegan) and step.round > 1 for step in entry.steps)
    is_only_a_use = all(isinstance(step, Used | _ROUTINE) for step in entry.steps)
    left_out = _ROUTINE if is_only_a_use else _ROUTINE | _PASSING
    return [step for step in entry.steps if not (isinstance(step, left_out) or is_only_a_round)]


def _folded(recap: Recap) -> Sequence[_Line]:
    """One line for the entries that differ only in their numbers. A note or a turning point keeps its own."""
    found: dict[object, _Line] = {}
    for entry in recap.entries:
        if not (steps := _worth_telling(entry)):
            continue
        line = _Line(entry, in_brief(entry, recap.own), any(_concerns(step, recap.own) for step in steps))
        alike = line.words if line.is_ones_own else (entry.by, *map(_kind_of, steps[:_PARTS_IN_A_LINE]))
        kind = entry.seq if milestones.weight(entry) else alike
        if old := found.get(kind):
            is_the_same = old.is_always_the_same and old.words == line.words
            line = replace(line, times=old.times + 1, is_always_the_same=is_the_same)
        found[kind] = line
    return list(found.values())


def _kind_of(step: Step) -> object:
    match step:
        case ConditionAdded():
            return ConditionAdded, step.name, step.condition.name
        case ConditionEnded():
            return ConditionEnded, step.name, step.condition
        case Healed() | Mended():
            return type(step), step.name, step.source
        case Edited():
            return Edited, step.name, *(each.after for each in step.changes if each.field == "Away")
    return type(step), step.doer, *step.about


def _concerns(step: Step, characters: Sequence[Character]) -> bool:
    return any(each.id in (step.doer, *step.about) for each in characters)
