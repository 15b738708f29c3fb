"""What the table waits for, as lines and as buttons, away from the card of each wait."""

from collections.abc import Sequence

from bot.rules.health import rescue
from bot.rules.state import Character, Party
from bot.rules.table.waiting import Wait, waits
from bot.service.views.subjects import Subject
from bot.service.views.view import View
from bot.ui.cards import collapse, round
from bot.ui.kit import buttons, text
from bot.ui.kit.controls import BUTTONS_IN_A_ROW, ROWS, Button, ButtonAction, Row, in_rows

_FOR_THE_FALLEN = (ButtonAction.GIVE, ButtonAction.WAKE, ButtonAction.CARE)


def active(view: View) -> list[Wait]:
    """The waits that someone can do something about now."""
    return [wait for wait in waits(view.party) if wait.active]


def line(view: View, wait: Wait, whom: Sequence[Character] | None = None) -> str:
    """Who is awaited, and for what. `whom` narrows it to some of the wait's characters."""
    awaited = wait.characters if whom is None else whom
    deadline = view.deadlines.get(wait.key)
    return text.dotted(_task(view.party, wait, awaited), deadline and f"orders act <t:{deadline}:R>")


def _task(party: Party, wait: Wait, awaited: Sequence[Character]) -> str:
    who = text.few([character.name for character in awaited]) if awaited else "the GM"
    patient = text.escape(wait.patient.name) if wait.patient else ""
    match wait.kind:
        case "rescue":
            means = " with `/stabilize`" if _is_beyond_dice(party, wait) else ""
            return f"🆘 {who}: bring {patient} back{means}"
        case "care":
            return f"🥣 {who}: care for {patient}"
        case "round":
            their_part = "finish this round" if awaited else _the_gms_part(party)
            return f"⚔️ {who}: {their_part}"
        case "rest":
            return f"⚠️ {who}: continue the rest, or break camp"
        case "treatment":
            return f"🩹 {who}: treat a wound"
        case "pending":
            return _to_apply(party)


def pending_line(view: View) -> list[str]:
    """What is pending in a battle, where it is part of the round and no wait of its own."""
    return [_to_apply(view.party)] if view.party.pending and view.party.scene.battle else []


def _to_apply(party: Party) -> str:
    all_attack = all(blow.skill.deals_damage for each in party.pending for blow in each.blows)
    return f"🎯 the GM: apply {text.count(len(party.pending), 'pending attack' if all_attack else 'pending use')}"


def rows(
    view: View, open_waits: Sequence[Wait], on: Subject | None, *, for_gm: bool, also: Sequence[Button] = ()
) -> list[Row]:
    """The buttons of some waits. If those of all who have fallen will not fit, a menu opens each one's card."""
    offered = [button for wait in open_waits for button in _buttons(view, wait, on)]
    if for_gm and view.party.scene.battle:
        offered += round.gm_buttons(view, on)
    distinct = list(dict.fromkeys([*offered, *also]))
    if len(distinct) <= ROWS * BUTTONS_IN_A_ROW:
        return in_rows(distinct)

    fallen = {wait.patient.id: wait.patient for wait in open_waits if wait.patient and wait.kind != "treatment"}
    menus = collapse.open_menus(view, list(fallen.values()), on)
    others = [button for button in distinct if button.route.action not in _FOR_THE_FALLEN]
    return [*menus, *in_rows(others)][:ROWS]


def _the_gms_part(party: Party) -> str:
    if party.is_victorious:
        return "end the battle"
    return "take the enemies’ turn" if party.an_enemy_has_yet_to_act else "start the next round"


def _is_beyond_dice(party: Party, wait: Wait) -> bool:
    """Whether a rescue is left to the GM, and there is nobody for whom even they could give a die."""
    if wait.kind != "rescue" or not wait.gm or wait.patient is None:
        return False
    return not rescue.helpers(party, wait.patient, by_gm=True)


def _buttons(view: View, wait: Wait, on: Subject | None) -> list[Button]:
    patient = wait.patient
    if wait.kind == "rescue" and patient:
        give = [] if _is_beyond_dice(view.party, wait) else collapse.give_buttons(view, patient, on)
        return [*give, *collapse.wake_buttons(view, patient, on)]
    if wait.kind == "care" and patient and patient.exhaustion:
        return [collapse.care_button(view, patient.exhaustion.id, on, f"Care: {patient.name}")]
    if wait.kind == "pending":
        return buttons.apply_all(view, on)
    if wait.kind == "round":
        return round.player_buttons(view, on)
    if wait.kind == "rest":
        return buttons.settle_pause(view, on)
    return [buttons.treat(view, on)]
