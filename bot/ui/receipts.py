"""The receipt of a journal entry: what happened, and the buttons of whatever it opened that is open still."""

from collections.abc import Sequence

import msgspec

from bot.actions.imports import Imported
from bot.actions.party import Founded
from bot.actions.revisions import Redone, Undone
from bot.rules.combat.pending_attacks import AttackRolled
from bot.rules.healing import Healed
from bot.rules.health.checks import DiceRolled, RolledInSecret
from bot.rules.health.damage import Hit
from bot.rules.health.wounds import Wounded
from bot.rules.play import Step
from bot.rules.survival import treatment
from bot.rules.survival.nights import Rested
from bot.rules.table import sheets
from bot.rules.table.orders import OrdersFollowed
from bot.rules.table.sheets import Edited
from bot.rules.terms import Pool
from bot.service.journal import blows
from bot.service.journal.entries import Entry
from bot.service.views.subjects import Receipt, Subject
from bot.service.views.view import View
from bot.ui.cards import collapse, round
from bot.ui.kit import buttons, people, text
from bot.ui.kit.controls import ROWS, Button, ButtonAction, Option, Route, Row, in_menus, in_rows
from bot.ui.kit.message import Live, Message
from bot.ui.kit.text import escape
from bot.ui.steps import first_line, narrate, summary
from bot.ui.steps.attacks import attack_in_brief
from bot.ui.steps.rest import settled_pause

_BLOWS_STRUCK_OUT = 3
_FATES = {
    "applied": "Applied",
    "dismissed": "Dismissed",
    "skipped": "Skipped: its target was gone",
    "imported": "Replaced by an import",
}


def draw(view: View, entry: Entry) -> Message:
    subject = Receipt(entry.seq)
    if entry.undone_by or entry.dropped:
        mark = "↩️ Undone" if entry.undone_by else f"✂️ Dropped after entry {entry.revised_by}"
        mark = "↪️ Taken back" if entry.has(Undone) else mark
        return Message(f"{mark}: ~~{summary(entry.steps)}~~", live=Live.of(view, subject, is_open=False))
    if RolledInSecret() in entry.steps:
        who = f"<@{user}>" if (user := view.user_of(entry.by)) else "Someone"
        return Message(secret_roll_by(who), live=Live.of(view, subject, is_open=False))
    menus = [*_effect_menus(view, entry, subject), *_dismiss_menus(view, entry, subject)]
    waiting = _waiting_buttons(view, entry, subject)
    undo = [buttons.undo(view, entry.seq, subject)] if entry.is_undoable else []
    undo += [Button("Redo", Route(ButtonAction.REDO, view.id, (entry.seq,), subject))] if entry.has(Undone) else []
    join = [buttons.join(view.id)] if entry.has(Founded) else []
    rows = [*menus, *in_rows([*waiting, *join, *undo])][-ROWS:]
    for_now = _what_is_asked_now(view, entry)
    words = people.mentioned(view, "\n".join([_text(view, entry), *for_now]))
    mentions = view.to_ping((), gms=True) if _calls_the_gm(view, entry) else ()
    return Message(
        words, rows, mentions=mentions, live=Live.of(view, subject, is_open=bool(menus or waiting or for_now))
    )


def secret_roll_by(who: str) -> str:
    return f"🤫 {who} makes a secret roll"


def told(entry: Entry) -> str:
    """An entry in full, as its receipt and the log both show it."""
    lines = narrate(entry.steps)
    if entry.undone_steps:
        revised, is_back = summary(entry.undone_steps), entry.has(Redone)
        lines.insert(1, revised if is_back else f"~~{revised}~~")
    if entry.first and entry.first.steps != entry.steps and narrate(entry.first.steps) != lines:
        how = (
            f"Corrected by entry {entry.corrected_by}"
            if entry.corrected_by
            else f"Played again after entry {entry.revised_by}"
        )
        gone = _what_has_gone(entry.first.steps, entry.steps)
        lines.append(f"-# ✏️ {how}" + (f". It first read: ~~{gone}~~" if gone else ""))
    if entry.note:
        lines.append(f"📝 {escape(entry.note)}")
    if entry.stand_in_for:
        lines.append(f"-# 🎭 A GM stood in for {escape(entry.stand_in_for)}")
    return "\n".join(lines)


def headline(entry: Entry) -> str:
    return first_line(entry.steps)


def _what_has_gone(first: Sequence[Step], now: Sequence[Step]) -> str:
    """What an entry first said and no longer does: the blows that changed, or else the first line that has gone."""
    lines_now = narrate(now)
    gone = [line for line in narrate(first) if line not in lines_now]
    changed = blows.that_changed(first, now)
    struck = [line for step in changed if (line := _first_of_its_lines(step, gone))] or gone[:1]
    if len(changed) == 1 and isinstance(only := changed[0], Hit | Healed):
        pools = text.pool_changes(only.before, only.after)
        struck += [line for line in gone if line == pools and line not in struck]
    more = len(struck[_BLOWS_STRUCK_OUT:])
    return text.dotted(*(line.removeprefix("-# ") for line in struck[:_BLOWS_STRUCK_OUT]), more and f"{more} more")


def _first_of_its_lines(step: Step, lines: Sequence[str]) -> str:
    """The first of some lines that tells this step. A receipt may add to a step's line, as it does for a save."""
    return next((own for own in narrate([step]) if any(line.startswith(own) for line in lines)), "")


def _text(view: View, entry: Entry) -> str:
    if entry.opened.wounds or entry.has(Rested):
        steps = tuple(_as_it_now_stands(view, step) for step in entry.steps)
        first = entry.first if entry.first and entry.first.steps != entry.steps else None
        entry = msgspec.structs.replace(entry, steps=steps, first=first)
    words, paused = told(entry), view.party.scene.rest
    if entry.opened.attacks and entry.has(AttackRolled):
        words += _fate_of_its_attacks(view, entry)
    if paused and paused.id == entry.opened.pause:
        return f"### {words.replace('**', '', 2)}\nGM: deal with it, then continue the rest or break camp."
    for step in entry.steps:
        if isinstance(step, Rested) and step.ending == "paused":
            is_replaced = (ending := view.endings.get(entry.opened.pause)) is not None and ending.how == "imported"
            words = words.replace(first_line([step]), settled_pause(step, by_an_import=is_replaced))
    return words


def _what_is_asked_now(view: View, entry: Entry) -> list[str]:
    if _hands_the_table_over(view, entry):
        return ["### 🔔 GM, the table is yours"]
    times = [time for key, time in view.deadlines.items() if key.startswith("treatment")]
    return [text.deadline(min(times))] if times and _offers_treatment(view, entry) else []


def _hands_the_table_over(view: View, entry: Entry) -> bool:
    """Whether this is the latest play, and the bot did it or followed orders in it."""
    return view.last_played == entry.seq and (entry.by is None or entry.has(OrdersFollowed))


def _calls_the_gm(view: View, entry: Entry) -> bool:
    """Whether the table waits for a GM who may not be looking. In battle, the round's card calls them."""
    if entry.by is None:
        return _hands_the_table_over(view, entry)
    is_outside_battle = not view.party.scene.battle and bool(_still_pending(view, entry))
    return is_outside_battle and view.settings.chases_players and entry.by not in view.gms


def _offers_treatment(view: View, entry: Entry) -> bool:
    rested = any(isinstance(step, Rested) and step.ending != "paused" for step in entry.steps)
    return rested and any(treatment.holds_an_attempt(character) for character in view.party.characters)


def _fate_of_its_attacks(view: View, entry: Entry) -> str:
    if _still_pending(view, entry):
        return "" if _hands_the_table_over(view, entry) else "\n### ⏸️ Waiting for the GM"
    fates = {ending.how for id in entry.opened.attacks if (ending := view.endings.get(id))}
    return f"\n-# ☑️ {_FATES.get(fates.pop() if len(fates) == 1 else '', 'No longer pending')}"


def _still_pending(view: View, entry: Entry) -> list[int]:
    its_own = entry.has(AttackRolled, Imported)
    return [attack.id for attack in view.party.pending if its_own and attack.id in entry.opened.attacks]


def _single_attack(view: View, entry: Entry) -> int | None:
    """The one pending attack that the receipt tells of, for which plain Apply and Dismiss are clear."""
    pending = _still_pending(view, entry)
    return pending[0] if len(pending) == 1 and not entry.has(Imported) else None


def _dismiss_menus(view: View, entry: Entry, subject: Subject) -> Sequence[Row]:
    pending = [] if _single_attack(view, entry) else _still_pending(view, entry)
    options = [
        Option(text.plain(attack_in_brief(each)), str(each.id)) for each in view.party.pending if each.id in pending
    ]
    return in_menus("GM: dismiss an attack", Route(ButtonAction.DISMISS_ATTACK, view.id, (), subject), options)


def _as_it_now_stands(view: View, step: Step) -> Step:
    """A step brought up to date: a wound with the effect picked later, a rest less the attempts since used."""
    if isinstance(step, Rested):
        holders = {each.name for each in view.party.characters if treatment.holds_an_attempt(each)}
        recoveries = (
            each if each.name in holders else msgspec.structs.replace(each, may_treat=False) for each in step.recoveries
        )
        return msgspec.structs.replace(step, recoveries=tuple(recoveries))
    if isinstance(step, Wounded) and (ending := view.endings.get(step.suffering.wound.id)) and ending.wound:
        return msgspec.structs.replace(step, suffering=ending.wound)
    return step


def _effect_menus(view: View, entry: Entry, subject: Subject) -> Sequence[Row]:
    """Menus for the entry's new wounds. Those that come with a collapse are on its card instead."""
    if entry.opened.collapses or not entry.opened.wounds:
        return []
    menus = collapse.effect_menus(view, entry.opened.wounds.__contains__, subject)
    return menus if len(menus) < ROWS else []


def _waiting_buttons(view: View, entry: Entry, subject: Subject) -> list[Button]:
    party, found = view.party, []
    if party.scene.rest and party.scene.rest.id == entry.opened.pause:
        found += buttons.settle_pause(view, subject)
    if attack := _single_attack(view, entry):
        found.append(Button("Apply", Route(ButtonAction.APPLY_ATTACK, view.id, (attack,), subject), style="primary"))
        found.append(Button("Dismiss", Route(ButtonAction.DISMISS_ATTACK, view.id, (attack,), subject)))
    elif _still_pending(view, entry):
        found += buttons.apply_all(view, subject)
    rounds = [step.round_id for step in entry.steps if isinstance(step, OrdersFollowed)]
    if party.scene.battle and party.scene.battle.id in rounds:
        found += [each for each in round.gm_buttons(view, subject) if each.route.action is not ButtonAction.APPLY_ALL]
    if _offers_treatment(view, entry):
        found.append(buttons.treat(view, subject))
    if entry.has(DiceRolled) and _in_this_battle(view, entry):
        found.append(buttons.apply_roll(view, entry, subject))
    if unfilled := _unfilled(view, entry):
        label = f"Fill {' and '.join(dict.fromkeys(pool.label for _, pool in unfilled))}"
        found.append(Button(label, Route(ButtonAction.FILL, view.id, (entry.seq,), subject), "💚"))
    for step in entry.steps[:1]:
        if isinstance(step, Edited) and (lost := sheets.still_lost(party, step)):
            label = "Keep " + ", ".join(f"{name} {text.signed(value)}" for name, value in lost.items())
            found.append(Button(label, Route(ButtonAction.KEEP_ATTRIBUTES, view.id, (entry.seq,), subject)))
    return found + buttons.wounds_for_fumbles(view, entry, subject)


def _in_this_battle(view: View, roll: Entry) -> bool:
    return view.party.scene.battle is not None and roll.seq > view.battle_began and not roll.answered_by


def _unfilled(view: View, entry: Entry) -> list[tuple[int, Pool]]:
    """The pools that an edit left short of a new maximum. An enemy's are checked only when Fill is pressed."""
    edits = [step for step in entry.steps if isinstance(step, Edited) and step.was_full and not entry.answered_by]
    return [
        (step.creature, pool)
        for step in edits
        if step.enemy or sheets.is_as_edited(view.party, step)
        for pool in step.was_full
    ]
