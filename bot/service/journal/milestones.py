"""The entries that a story is told from first: those with a note, and turning points."""

from bot.actions.imports import Imported
from bot.rules.battle import BattleEnded, RoundBegan
from bot.rules.death import Died, Revived
from bot.rules.fatigue import CameRound, Exhausted
from bot.rules.nights import Rested
from bot.rules.orders import OrdersFollowed
from bot.rules.play import Step
from bot.rules.rations import WentWithout
from bot.rules.rescue import WentDown, Woke
from bot.rules.treatment import Treated
from bot.rules.wounds import Wounded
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
