"""Starting a rest, asking first if it would heal nobody, and the buttons of a paused one."""

from bot.errors import Stale
from bot.rules import clock, rest
from bot.rules.state import Camp, Rest
from bot.service.campaign import AskedRest
from bot.service.table import Table


def make_camp(table: Table, camp: Camp, without: str | None, *, tonight: bool) -> None:
    """If the GM must confirm first, this tells no steps and leaves the question in the campaign."""
    sitting_out = tuple(character.id for character in table.characters(without)) if without else ()
    table.about.clear()
    asked = AskedRest(table.play.new_id(), camp, sitting_out, tonight or bool(camp.nights), table.party.scene.clock)
    if not camp.nights and rest.hours_are_used(table.party, camp, sitting_out):
        table.steps.clear()
        table.campaign.asked_rest = asked
    else:
        _begin(table, asked, days_ahead=0 if asked.tonight else None)


def confirm(table: Table, asked_id: int, *, tomorrow: bool) -> None:
    asked = table.campaign.asked_rest
    if asked is None or asked.id != asked_id or asked.clock != table.party.scene.clock:
        raise Stale("That question is out of date: it was answered, or time has moved on. Use /rest again.")
    _begin(table, asked, days_ahead=1 if tomorrow else 0 if asked.tonight else None)


def paused(table: Table, pause_id: int) -> Rest:
    if (current := table.party.scene.rest) and current.id == pause_id:
        return current
    raise Stale("That card was out of date: the rest has moved on. /status shows where things stand.")


def _begin(table: Table, asked: AskedRest, days_ahead: int | None) -> None:
    """`days_ahead` says which night to wait for. Without it the rest starts now."""
    now, rules = table.party.scene.clock, table.party.rules
    wait = 0 if days_ahead is None else clock.minutes_to_nightfall(now, rules, days_ahead)
    table.campaign.asked_rest = None
    rest.begin(table.play, asked.camp, asked.without, wait)
