"""The entries that every reader's recap tells: those with a note, and those with a turning point."""

from bot.actions.imports import Imported
from bot.rules.combat.battle import BattleEnded, RoundBegan
from bot.rules.health.damage import Hit, Struck
from bot.rules.health.death import Died, Revived
from bot.rules.health.rescue import WentDown, Woke
from bot.rules.health.wounds import Wounded
from bot.rules.play import Step
from bot.rules.survival.fatigue import CameRound, Exhausted
from bot.rules.survival.nights import Rested
from bot.rules.survival.rations import WentWithout
from bot.rules.survival.treatment import Treated
from bot.rules.table.orders import OrdersFollowed
from bot.rules.terms import Band
from bot.service.journal.entries import Entry
from bot.store.journal import Weight

_OF_A_CHARACTER = WentDown | Woke | Died | Revived | Exhausted | CameRound | Wounded | WentWithout
_OF_THE_PARTY = Rested | BattleEnded | OrdersFollowed | Imported


def is_a_turning_point(step: Step) -> bool:
    """Whether a step changes the story, as a collapse, a rest or the start of a battle does."""
    match step:
        case RoundBegan():
            return step.round == 1
        case Hit() | Struck():
            return step.band is Band.DEFEATED
        case Treated():
            return step.left is None
    return isinstance(step, _OF_A_CHARACTER | _OF_THE_PARTY)


def weight(entry: Entry) -> Weight:
    """How much an entry matters to a recap. It is stored, so that old milestones are found without reading the rest."""
    if entry.note:
        return Weight.NOTE
    if any(is_a_turning_point(step) for step in entry.steps):
        return Weight.TURNING_POINT
    return Weight.SMALL
