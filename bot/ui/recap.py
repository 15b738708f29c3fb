"""For someone coming back after days: what changed, what happened, and what waits for them."""

from collections.abc import Sequence

from bot.actions.party import Housekeeping
from bot.rules import stats
from bot.rules.battle import BattleEnded, Finished, RoundBegan
from bot.rules.checks import DiceRolled, RolledInSecret
from bot.rules.death import Died, Revived
from bot.rules.fatigue import Exhausted
from bot.rules.hands import FocusRolled, Spent
from bot.rules.rescue import NoMatch, WentDown, Woke
from bot.rules.rest import Rested
from bot.rules.state import Character, Party
from bot.rules.waiting import Wait, waits
from bot.rules.wounds import Wounded
from bot.service.entries import Entry
from bot.service.history import Recap
from bot.service.view import View
from bot.ui import log, text
from bot.ui.buttons import catch_up, treat, wounds_for_secret_fumbles
from bot.ui.cards import collapse, pause, round
from bot.ui.controls import BUTTONS_IN_A_ROW, ROWS, Button, ButtonAction, Route, Row, in_rows
from bot.ui.message import Message
from bot.ui.status import scene, wait_line
from bot.ui.steps import describe, narrate
from bot.ui.steps.time import summarised
from bot.ui.text import bold, dotted, escape

_EVENTS_SHOWN = 6
_TURNING_POINTS = (WentDown, Woke, Died, Revived, Exhausted, Wounded, Rested, BattleEnded)
_ROUTINE = (FocusRolled, Spent, Finished, NoMatch, DiceRolled, RolledInSecret, Housekeeping)


def recap(view: View, since: Recap, own: Sequence[Character], *, is_gm: bool) -> Message:
    blocks = [f"📰 {bold(view.name)}\n{scene(view.party)}"]
    if changes := _net_changes(since.then, view.party, own):
        blocks.append("\n".join(["**Since you last looked**", *changes]))
    if events := _events(view, since):
        blocks.append("\n".join(["**What happened**", *events]))
    if len(blocks) == 1:
        blocks.append("Nothing has changed since you last looked.")

    buttons = wounds_for_secret_fumbles(view, since.entries)
    lines = ["💥 the GM: wound for a secret Fumble, or let it go"] if buttons else []
    open_waits = [wait for wait in waits(view.party) if wait.active]
    for wait in open_waits:
        mine = [character for character in wait.characters if character in own]
        if mine or is_gm:
            lines.append(wait_line(wait, None if is_gm else mine))
            buttons += [button for button in _buttons(view, wait, open_waits, is_gm) if button not in buttons]
    heading = "**Waiting for**" if is_gm else "**Waiting for you**"
    blocks.append("\n".join([heading, *lines]) if lines else "Nothing is waiting for you.")
    return Message("\n\n".join(blocks), _rows(view, buttons, open_waits), private=True)


def reminder(view: View, due: Sequence[Wait]) -> Message | None:
    """One message for all that is due, or none if it would ping nobody."""
    heard = {wait.key: view.to_ping(wait.characters, gms=wait.gm) for wait in due}
    lines = [wait_line(wait) for wait in due if heard[wait.key]]
    pings = list(dict.fromkeys(user for users in heard.values() for user in users))
    words = "\n".join([f"🔔 {bold(view.name)} is waiting for", *lines, "-# `/me reminders` turns these off."])
    return Message(words, [[catch_up(view)]], pings=pings) if pings else None


def _net_changes(then: Party, now: Party, own: Sequence[Character]) -> list[str]:
    lines = [f"🕰️ {then.scene.clock} → {now.scene.clock}"] if then.scene.clock != now.scene.clock else []
    for character in sorted(now.characters, key=lambda character: character not in own):
        earlier = then.character(character.id)
        if change := _change(earlier, then, character, now) if earlier else "joined":
            lines.append(f"{bold(character.name)} {change}")
    return lines + [f"{bold(gone.name)} left" for gone in then.characters if not now.character(gone.id)]


def _change(before: Character, then: Party, after: Character, now: Party) -> str:
    old, new = ({wound.id: wound for wound in character.wounds} for character in (before, after))
    tired = stats.fatigue(before, then.rules), stats.fatigue(after, now.rules)
    return dotted(
        before.status is not after.status and f"is {'back up' if after.status == 'ok' else after.status}",
        text.pool_changes(stats.pools(before, then.rules), stats.pools(after, now.rules)),
        *(f"new {wound.severity.label} wound" for id, wound in new.items() if id not in old),
        *(f"{wound.severity.label} wound healed" for id, wound in old.items() if id not in new),
        tired[0] != tired[1] and f"fatigue {text.number(tired[0])} → {text.number(tired[1])}",
    )


def _events(view: View, since: Recap) -> list[str]:
    notable = [entry for entry in since.entries if _weight(entry)]
    shown = sorted(notable, key=lambda entry: (_weight(entry), entry.seq))[-_EVENTS_SHOWN:]
    lines = [_event(view, entry) for entry in sorted(shown, key=lambda entry: entry.seq)]
    if lines and since.total > len(shown):
        lines.append(f"-# And {text.count(since.total - len(shown), 'smaller thing')}, in `/log`.")
    return lines


def _weight(entry: Entry) -> int:
    if entry.note or RoundBegan(1) in entry.steps or any(isinstance(step, _TURNING_POINTS) for step in entry.steps):
        return 2
    return 0 if all(isinstance(step, _ROUTINE) for step in entry.steps) else 1


def _event(view: View, entry: Entry) -> str:
    turning_points = [step for step in entry.steps if isinstance(step, WentDown | Woke | Died | Exhausted)]
    told = [step for step in entry.steps if not isinstance(step, _ROUTINE)] or list(entry.steps)
    turns = [describe(step)[0] for step in summarised(turning_points)[:3]]
    lines = dict.fromkeys([narrate(told)[0], *turns])
    note = entry.note and f"“{escape(entry.note)}”"
    return dotted(*lines, note, entry.message and log.link(view, entry, "jump"))


def _buttons(view: View, wait: Wait, open_waits: Sequence[Wait], is_gm: bool) -> list[Button]:
    patient, battle = wait.patient, view.party.scene.battle
    if wait.kind == "rescue" and patient:
        return collapse.give_buttons(view, patient, None)
    if wait.kind == "care" and patient and patient.exhaustion:
        return [
            Button(
                f"Care: {patient.name}", Route(ButtonAction.CARE, view.id, (patient.exhaustion.id,)), "🥣", "primary"
            )
        ]
    if wait.kind == "round" and battle:
        for_gm = [Button("Next round", Route(ButtonAction.NEXT_ROUND, view.id, (battle.id,)))] if is_gm else []
        return round.player_buttons(view, None) + for_gm
    if wait.kind == "rest":
        return pause.buttons(view, None)
    return [treat(view, None)]


def _rows(view: View, buttons: Sequence[Button], open_waits: Sequence[Wait]) -> list[Row]:
    if len(buttons) <= ROWS * BUTTONS_IN_A_ROW:
        return in_rows(buttons)
    fallen = {wait.patient.id: wait.patient for wait in open_waits if wait.patient and wait.kind != "treatment"}
    others = [button for button in buttons if button.route.action not in (ButtonAction.GIVE, ButtonAction.CARE)]
    return [*collapse.open_menus(view, list(fallen.values()), None), *in_rows(others)]
