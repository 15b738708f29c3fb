"""The entries of a recap as one line each, sorted by whom they concern, with repeats folded together."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import msgspec

from bot.rules import battle
from bot.rules.attacks import AttackSaved
from bot.rules.battle import BattleEnded, Finished
from bot.rules.checks import DiceRolled, RolledInSecret
from bot.rules.conditions import ConditionAdded, ConditionEnded
from bot.rules.death import Died, Revived
from bot.rules.fatigue import CameRound, Exhausted
from bot.rules.hands import FocusRolled, Spent
from bot.rules.healing import Healed, Mended
from bot.rules.orders import OrdersFollowed
from bot.rules.play import Skipped, Step
from bot.rules.recovery import FellShort
from bot.rules.rescue import NoMatch, WentDown, Woke
from bot.rules.rest import Rested
from bot.rules.treatment import Treated
from bot.rules.wounds import Wounded, WoundRemoved
from bot.service.journal.entries import Entry
from bot.service.revise.differences import Reworked
from bot.service.views.recaps import Recap
from bot.service.views.view import View
from bot.ui import log, text
from bot.ui.steps import headlines
from bot.ui.steps.rest import recovered
from bot.ui.text import dotted

_TURNING_POINTS = (WentDown, Woke, Died, Revived, Exhausted, CameRound, Wounded)
_LANDMARKS = (Rested, BattleEnded, OrdersFollowed, Reworked)
_ROUTINE = (FocusRolled, Spent, Finished, NoMatch, RolledInSecret, Skipped, FellShort, AttackSaved)
_PARTS_IN_A_LINE = 4


@dataclass(frozen=True, slots=True)
class Happening:
    entry: Entry
    """The latest of the entries that it stands for."""
    words: str
    weight: int
    times: int = 1
    is_always_the_same: bool = True

    @property
    def line(self) -> str:
        if self.times == 1:
            return self.words
        return dotted(self.words, f"{self.times} times" if self.is_always_the_same else f"and {self.times - 1} like it")


def sorted_for(recap: Recap) -> tuple[list[Happening], list[Happening], list[Happening]]:
    """What happened to the reader's characters, the turning points of the others, and the rest."""
    own: dict[object, Happening] = {}
    others: dict[object, Happening] = {}
    rest: dict[object, Happening] = {}
    ids = {character.id for character in recap.own}
    for entry in recap.entries:
        names = {each.name for each in (*recap.own, *entry.before.characters) if each.id in ids}
        steps = [step for step in entry.steps if not isinstance(step, _ROUTINE)]
        turns = [step for step in steps if _is_a_turning_point(step) and step.names_involved()[0] not in names]
        if theirs := _what_befell(names, steps):
            words = dotted(*theirs, _note(entry))
            _fold(own, words, Happening(entry, words, _weight(entry, [each for each in steps if each not in turns])))
        if turns:
            words = dotted(*_few(headlines(turns)), not theirs and _note(entry))
            _fold(others, words, Happening(entry, words, sum(isinstance(step, Died) for step in turns)))
        if steps and not (theirs or turns):
            kind = entry.by, entry.note, *map(_kind_of, steps[:_PARTS_IN_A_LINE])
            _fold(rest, kind, Happening(entry, dotted(in_brief(entry), _note(entry)), _weight(entry, steps)))
    return list(own.values()), list(others.values()), list(rest.values())


def in_brief(entry: Entry) -> str:
    steps = [step for step in entry.steps if not isinstance(step, _ROUTINE)]
    by = f"by {text.member(entry.by)}" if entry.by and isinstance(steps[0], DiceRolled) else ""
    lines = headlines(steps)
    return dotted(*lines[:2], lines[2:] and f"{len(lines) - 2} more in `/log`", by)


def with_its_link(view: View, entry: Entry, words: str) -> str:
    return dotted(words, entry.message and log.link(view, entry, "jump"))


def _is_a_turning_point(step: Step) -> bool:
    return isinstance(step, (*_TURNING_POINTS, WoundRemoved)) or (isinstance(step, Treated) and step.left is None)


def _kind_of(step: Step) -> object:
    """What two steps share if they are repeats, which differ only in their numbers."""
    match step:
        case ConditionAdded():
            return ConditionAdded, step.name, step.condition.name
        case ConditionEnded() | Healed() | Mended():
            return type(step), step.name, step.condition
    return type(step), *step.names_involved()


def _what_befell(names: Collection[str], steps: Sequence[Step]) -> list[str]:
    """The lines for an action, only as far as it touched these characters."""
    lines: list[str] = []
    theirs: list[Step] = []
    for step in steps:
        if isinstance(step, Rested):
            mine = [words for each in step.recoveries if each.name in names and (words := recovered(each, step))]
            lines += [*headlines([step]), *mine] if mine else []
        elif isinstance(step, Reworked):
            creatures = tuple(each for each in step.creatures if each.name in names)
            told = [steps[0], *(Reworked(creatures=(each,)) for each in creatures)]
            lines += headlines(told) if creatures else []
        elif isinstance(step, OrdersFollowed) and any(name in names for name in step.names):
            theirs.append(msgspec.structs.replace(step, names=tuple(each for each in step.names if each in names)))
        elif any(name in names for name in step.names_involved()):
            theirs.append(step)
    return _few([*lines, *headlines(theirs)])


def _few(lines: Sequence[str]) -> list[str]:
    """As many of the lines as fit. The middle gives way, since the end is where things were left."""
    lines = list(dict.fromkeys(lines))
    if len(lines) <= _PARTS_IN_A_LINE:
        return lines
    return [lines[0], f"{len(lines) - _PARTS_IN_A_LINE + 1} more in `/log`", *lines[2 - _PARTS_IN_A_LINE :]]


def _fold(found: dict[object, Happening], kind: object, new: Happening) -> None:
    if old := found.get(kind):
        is_the_same = old.is_always_the_same and old.words == new.words
        new = replace(new, times=old.times + 1, is_always_the_same=is_the_same)
    found[kind] = new


def _weight(entry: Entry, steps: Sequence[Step]) -> int:
    if (
        entry.note
        or battle.begins_in(steps)
        or any(_is_a_turning_point(step) or isinstance(step, _LANDMARKS) for step in steps)
    ):
        return 2
    return int(entry.steps[0].undoable)


def _note(entry: Entry) -> str:
    return entry.note and f"“{text.escape(entry.note)}”"
