"""The buttons and menus under a receipt: those of whatever its entry opened that is open still, and Undo."""

from collections.abc import Mapping

from bot.actions.imports import Imported
from bot.actions.party import Founded
from bot.actions.revisions import Undone
from bot.rules.combat.enemies_turn import EnemiesTurnBegan
from bot.rules.combat.pending_attacks import AttackRolled
from bot.rules.health.checks import DiceRolled
from bot.rules.state import PendingAttack
from bot.rules.survival import treatment
from bot.rules.survival.nights import Rested
from bot.rules.table import edits
from bot.rules.table.orders import OrdersFollowed
from bot.rules.table.sheets import Edited
from bot.rules.terms import Pool
from bot.service.journal.entries import Entry
from bot.service.views.subjects import Subject
from bot.service.views.view import View
from bot.ui.cards import collapse, round
from bot.ui.kit import buttons, text
from bot.ui.kit.controls import ROWS, Button, ButtonAction, Option, Route, Row, in_menus
from bot.ui.steps.attacks import attack_in_brief


def open_menus(view: View, entry: Entry, on: Subject) -> list[Row]:
    """The menus that wait for a GM: the effects of new wounds, and attacks to dismiss."""
    return _effect_menus(view, entry, on) + _dismiss_menus(view, entry, on)


def open_buttons(view: View, entry: Entry, on: Subject) -> list[Button]:
    """The buttons that later play can take away."""
    row = []
    if is_still_paused(view, entry):
        row += buttons.settle_pause(view, on)
    row += _attack_buttons(view, entry, on)
    if _has_in_this_round(view, entry, OrdersFollowed):
        row += [button for button in round.gm_buttons(view, on) if button.route.action is not ButtonAction.APPLY_ALL]
    if _has_in_this_round(view, entry, EnemiesTurnBegan):
        row.append(buttons.end_battle(view, on) if view.party.is_victorious else buttons.next_round(view, on))
    if offers_treatment(view, entry):
        row.append(buttons.treat(view, on))
    if _is_a_roll_to_apply(view, entry):
        row.append(buttons.apply_roll(view, entry, on))
    row += _edit_buttons(view, entry, on)
    row += buttons.wounds_for_fumbles(view, entry, on)
    return row


def lasting_buttons(view: View, entry: Entry, on: Subject) -> list[Button]:
    """The buttons that stay for as long as the entry stands."""
    row = []
    if entry.has(Founded):
        row.append(buttons.join(view.id))
    if entry.is_undoable:
        row.append(buttons.undo(view, entry.seq, on))
    if entry.has(Undone):
        row.append(Button("Redo", Route(ButtonAction.REDO, view.id, (entry.seq,), on)))
    return row


def is_still_paused(view: View, entry: Entry) -> bool:
    """Whether the entry paused a rest that still waits for the GM."""
    rest = view.party.scene.rest
    return rest is not None and rest.id == entry.opened.pause


def offers_treatment(view: View, entry: Entry) -> bool:
    """Whether the entry ended a rest, and someone still holds an attempt at treatment."""
    ended_a_rest = any(isinstance(step, Rested) and step.ending != "paused" for step in entry.steps)
    return ended_a_rest and any(treatment.holds_an_attempt(character) for character in view.party.characters)


def still_pending(view: View, entry: Entry) -> list[PendingAttack]:
    """The attacks that the entry rolled or imported, and that still wait for the GM."""
    if not entry.has(AttackRolled, Imported):
        return []
    return [attack for attack in view.party.pending if attack.id in entry.opened.attacks]


def _only_attack(view: View, entry: Entry) -> PendingAttack | None:
    """The one pending attack that the receipt tells of, for which plain Apply and Dismiss are clear."""
    pending = still_pending(view, entry)
    return pending[0] if len(pending) == 1 and not entry.has(Imported) else None


def _attack_buttons(view: View, entry: Entry, on: Subject) -> list[Button]:
    if attack := _only_attack(view, entry):
        return [
            Button("Apply", Route(ButtonAction.APPLY_ATTACK, view.id, (attack.id,), on), style="primary"),
            Button("Dismiss", Route(ButtonAction.DISMISS_ATTACK, view.id, (attack.id,), on)),
        ]
    return buttons.apply_all(view, on) if still_pending(view, entry) else []


def _dismiss_menus(view: View, entry: Entry, on: Subject) -> list[Row]:
    if _only_attack(view, entry):
        return []
    options = [Option(text.plain(attack_in_brief(attack)), str(attack.id)) for attack in still_pending(view, entry)]
    return in_menus("GM: dismiss an attack", Route(ButtonAction.DISMISS_ATTACK, view.id, (), on), options)


def _effect_menus(view: View, entry: Entry, on: Subject) -> list[Row]:
    """Menus for the entry's new wounds. Those that come with a collapse are on its card instead."""
    if entry.opened.collapses or not entry.opened.wounds:
        return []
    menus = collapse.effect_menus(view, lambda id: id in entry.opened.wounds, on)
    return menus if len(menus) < ROWS else []


def _has_in_this_round(view: View, entry: Entry, kind: type[OrdersFollowed | EnemiesTurnBegan]) -> bool:
    battle = view.party.scene.battle
    return battle is not None and any(isinstance(step, kind) and step.round_id == battle.id for step in entry.steps)


def _is_a_roll_to_apply(view: View, entry: Entry) -> bool:
    """Whether the entry is a roll that was made in this battle, and has not been used as damage."""
    is_in_this_battle = view.party.scene.battle is not None and entry.seq > view.battle_began
    may_be_damage = any(isinstance(step, DiceRolled) and not step.heals for step in entry.steps)
    return is_in_this_battle and may_be_damage and not entry.answered_by


def _edit_buttons(view: View, entry: Entry, on: Subject) -> list[Button]:
    """What an edit to a sheet may have left undone: pools to fill, and attributes to keep."""
    row = []
    if pools := _unfilled_pools(view, entry):
        label = "Fill " + " and ".join(pool.label for pool in pools)
        row.append(Button(label, Route(ButtonAction.FILL, view.id, (entry.seq,), on), "💚"))
    if lost := _lost_attributes(view, entry):
        label = "Keep " + ", ".join(f"{name} {text.signed(value)}" for name, value in lost.items())
        row.append(Button(label, Route(ButtonAction.KEEP_ATTRIBUTES, view.id, (entry.seq,), on)))
    return row


def _unfilled_pools(view: View, entry: Entry) -> list[Pool]:
    """The pools that an edit left short of a new maximum. An enemy's are checked only when Fill is pressed."""
    if entry.answered_by:
        return []
    pools: list[Pool] = []
    for step in entry.steps:
        if isinstance(step, Edited) and step.was_full and (step.enemy or edits.is_as_edited(view.party, step)):
            pools += step.was_full
    return list(dict.fromkeys(pools))


def _lost_attributes(view: View, entry: Entry) -> Mapping[str, int]:
    """The attributes that an edit's new list left out, and that have not been given back."""
    if entry.steps and isinstance(entry.steps[0], Edited):
        return edits.still_lost(view.party, entry.steps[0])
    return {}
