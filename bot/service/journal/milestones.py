"""The entries that a story is told from first: those with a note, and turning points."""

from bot.actions.imports import Imported
from bot.rules.combat.battle import BattleEnded, RoundBegan
from bot.rules.health.death import Died, Revived
from bot.rules.health.rescue import WentDown, Woke
from bot.rules.health.wounds import Wounded
from bot.rules.play import Step
from bot.rules.survival.fatigue import CameRound, Exhausted
from bot.rules.survival.nights import Rested
from bot.rules.survival.rations import WentWithout
from bot.rules.survival.treatment import Treated
from bot.rules.table.orders import OrdersFollowed
from bot.service.journal.entries import Entry
from bot.store.journal import Weight

_OF_A_CHARACTER = WentDown | Woke | Died | Revived | Exhausted | CameRound | Wounded | WentWithout
_OF_THE_PARTY = Rested | BattleEnded | OrdersFollowed | Imported


def is_a_turning_point(step: Step) -> bool:
    match step:
        case RoundBegan():
            return step.round == 1
        case Treated():
            return step.left is None
    return isinstance(step, _OF_A_CHARACTER | _OF_THE_PARTY)


def weight(entry: Entry) -> Weight:
    if entry.note:
        return Weight.NOTE
    return Weight.TURNING_POINT if any(map(is_a_turning_point, entry.steps)) else Weight.SMALL
