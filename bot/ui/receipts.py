"""The receipt of a journal entry: what happened, and the buttons of whatever it opened that is open still."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.actions.imports import Imported
from bot.actions.revisions import Corrected, Redone, Undone
from bot.rules.combat.pending_attacks import AttackRolled
from bot.rules.healing import Healed
from bot.rules.health.checks import RolledInSecret
from bot.rules.health.damage import Hit
from bot.rules.health.wounds import Wounded
from bot.rules.play import Step
from bot.rules.survival import treatment
from bot.rules.survival.nights import Rested
from bot.rules.table.orders import OrdersFollowed
from bot.service.journal import blows
from bot.service.journal.entries import Entry
from bot.service.views.subjects import Receipt
from bot.service.views.view import View
from bot.ui.cards import receipt_controls
from bot.ui.kit import bars, people, text
from bot.ui.kit.controls import ROWS, in_rows
from bot.ui.kit.message import Live, Message
from bot.ui.kit.text import escape
from bot.ui.steps import first_line, narrate, outcomes, summary
from bot.ui.steps.rest import settled_pause

_BLOWS_STRUCK_OUT = 3


def draw(view: View, entry: Entry, settled_in: Mapping[int, Entry] | None = None) -> Message:
    """An entry's receipt as things stand. It stays open for as long as later play can change it.

    `settled_in` has the entry that settled each of its pending attacks, by the attack's id.
    """
    subject = Receipt(entry.seq)
    if not entry.counts:
        words = f"{_why_struck_out(entry)}: ~~{summary(entry.steps)}~~"
        return Message(words, live=Live.of(view, subject, is_open=False))
    if RolledInSecret() in entry.steps:
        user = view.user_of(entry.by)
        roller = f"<@{user}>" if user else "Someone"
        return Message(secret_roll_by(roller), live=Live.of(view, subject, is_open=False))

    menus = receipt_controls.open_menus(view, entry, subject)
    open_buttons = receipt_controls.open_buttons(view, entry, subject)
    rows = menus + in_rows(open_buttons + receipt_controls.lasting_buttons(view, entry, subject))
    asked = _what_is_asked_now(view, entry)
    return Message(
        people.mentioned(view, "\n".join([_text(view, entry), *_fates(view, entry, settled_in or {}), *asked])),
        rows[-ROWS:],
        mentions=view.to_ping((), gms=True) if _calls_the_gm(view, entry) else (),
        live=Live.of(view, subject, is_open=bool(menus or open_buttons or asked)),
    )


def secret_roll_by(who: str) -> str:
    """All that the channel is told of a secret roll."""
    return f"🤫 {who} makes a secret roll"


def told(entry: Entry) -> str:
    """An entry in full, as its receipt and the log both show it."""
    lines = narrate(entry.steps)
    only_adds = any(isinstance(step, Corrected) and step.only_adds for step in entry.steps)
    if entry.undone_steps and not only_adds:
        revised = summary(entry.undone_steps)
        lines.insert(1, revised if entry.has(Redone) else f"~~{revised}~~")
    first = entry.first_if_different
    if first and narrate(first.steps) != lines:
        lines.append(_footnote_on_its_revision(entry, first))
    if entry.note:
        lines.append(f"📝 {escape(entry.note)}")
    if entry.stand_in_for:
        lines.append(f"-# 🎭 A GM stood in for {escape(entry.stand_in_for)}")
    return "\n".join(lines)


def headline(entry: Entry) -> str:
    return first_line(entry.steps)


def _why_struck_out(entry: Entry) -> str:
    if entry.has(Undone):
        return "↪️ Taken back"
    return "↩️ Undone" if entry.undone_by else f"✂️ Dropped after entry {entry.revised_by}"


def _footnote_on_its_revision(entry: Entry, first: Entry) -> str:
    """Says why an entry reads differently from how it was first written, and what it said then."""
    if entry.corrected_by:
        footnote = f"-# ✏️ Corrected by entry {entry.corrected_by}"
    else:
        footnote = f"-# ✏️ Played again after entry {entry.revised_by}"
    if gone := _what_has_gone(first.steps, entry.steps):
        footnote += f". It first read: ~~{gone}~~"
    return footnote


def _what_has_gone(first_steps: Sequence[Step], steps: Sequence[Step]) -> str:
    """What an entry first said and no longer does: the blows that changed. If it had none, its first line to go."""
    lines = narrate(steps)
    gone = [line for line in narrate(first_steps) if line not in lines]
    changed = blows.that_changed(first_steps, steps)
    their_lines = [_first_of_its_lines(blow, gone) for blow in changed]
    has_blows = bool(blows.that_changed(first_steps, now=()))
    struck_out = list(filter(None, their_lines)) if has_blows else gone[:1]
    if len(changed) == 1 and isinstance(changed[0], Hit | Healed):
        # A single blow leaves room for what it did to the pools.
        pools = bars.pool_changes(changed[0].before, changed[0].after)
        struck_out += [line for line in gone if line == pools and line not in struck_out]
    shown = [line.removeprefix("-# ") for line in struck_out[:_BLOWS_STRUCK_OUT]]
    more = len(struck_out) - len(shown)
    return text.dotted(*shown, more and f"{more} more")


def _first_of_its_lines(step: Step, lines: Sequence[str]) -> str:
    """The first of a step's own lines that is among `lines`, or nothing.

    Only the beginning must match, since a receipt may add to a step's line, as it does for a save.
    """
    for own_line in narrate([step]):
        if any(line.startswith(own_line) for line in lines):
            return own_line
    return ""


def _text(view: View, entry: Entry) -> str:
    """An entry in full, with what has since become of its wounds and its pause."""
    if entry.opened.wounds or entry.has(Rested):
        entry = _brought_up_to_date(view, entry)
    words = told(entry)
    pause = next((step for step in entry.steps if isinstance(step, Rested) and step.ending == "paused"), None)
    if pause is None:
        return words
    its_line = first_line([pause])
    if receipt_controls.is_still_paused(view, entry):
        # A card has a heading, in place of its headline's bold.
        as_a_card = words.replace(its_line, f"### {its_line.replace('**', '')}")
        return f"{as_a_card}\nGM: deal with it, then continue the rest or break camp."
    ending = view.endings.get(entry.opened.pause)
    by_an_import = ending is not None and ending.how == "imported"
    return words.replace(its_line, settled_pause(pause, by_an_import=by_an_import))


def _what_is_asked_now(view: View, entry: Entry) -> list[str]:
    """The line that ends a receipt for a while: a call to the GM, or the deadline for treating wounds."""
    if _hands_the_table_over(view, entry):
        return ["### 🔔 GM, the table is yours"]
    deadlines = [time for key, time in view.deadlines.items() if key.startswith("treatment")]
    if deadlines and receipt_controls.offers_treatment(view, entry):
        return [text.deadline(min(deadlines))]
    return []


def _hands_the_table_over(view: View, entry: Entry) -> bool:
    """Whether this is the latest play, and the bot did it or followed orders in it."""
    return view.last_played == entry.seq and (entry.by is None or entry.has(OrdersFollowed))


def _calls_the_gm(view: View, entry: Entry) -> bool:
    """Whether the table waits for a GM who may not be looking. In battle, the round's card calls them."""
    if entry.by is None:
        return _hands_the_table_over(view, entry)
    if view.party.scene.battle or entry.by in view.gms:
        return False
    return view.settings.chases_players and bool(receipt_controls.still_pending(view, entry))


def _fates(view: View, entry: Entry, settled_in: Mapping[int, Entry]) -> list[str]:
    """A line on how each of an entry's pending attacks came out, and one if any still waits for the GM."""
    rolled = [step.attack for step in entry.steps if isinstance(step, AttackRolled)]
    waiting = {attack.id for attack in receipt_controls.still_pending(view, entry)}
    lines = []
    for attack in rolled:
        if attack.id not in waiting:
            whose = f"{text.names(blow.attacker.name for blow in attack.blows)}: " if len(rolled) > 1 else ""
            lines.append(whose + _fate(attack.id, settled_in.get(attack.id)))
    if rolled and waiting and not _hands_the_table_over(view, entry):
        lines.append("### ⏸️ Waiting for the GM")
    return lines


def _fate(attack_id: int, settling: Entry | None) -> str:
    if settling is None:
        return "☑️ No longer pending"
    if settling.has(Imported):
        return "📥 An import came first. If its file had this pending, `/log` has how it came out."
    return outcomes.of_a_use(attack_id, settling.steps) or f"☑️ Settled in entry {settling.seq}"


def _brought_up_to_date(view: View, entry: Entry) -> Entry:
    steps = tuple(_as_it_now_stands(view, step) for step in entry.steps)
    # Unless a revision changed its steps, the first version is let go, or these changes would read as a correction.
    return replace(entry, steps=steps, first=entry.first_if_different)


def _as_it_now_stands(view: View, step: Step) -> Step:
    """A step brought up to date: a wound with the effect picked later, a rest less the attempts since used."""
    if isinstance(step, Rested):
        holders = {each.name for each in view.party.characters if treatment.holds_an_attempt(each)}
        recoveries = (each if each.name in holders else replace(each, may_treat=False) for each in step.recoveries)
        return replace(step, recoveries=tuple(recoveries))
    if isinstance(step, Wounded):
        ending = view.endings.get(step.suffering.wound.id)
        if ending and ending.wound:
            return replace(step, suffering=ending.wound)
    return step
