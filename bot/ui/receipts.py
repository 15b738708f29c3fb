"""The answer to an action: its receipt, and a card for whatever it has opened."""

from dataclasses import replace

from bot.errors import Refusal
from bot.rules import battle, rescue, treatment
from bot.rules.battle import BattleEnded, RoundBegan
from bot.rules.checks import Checked, DiceRolled
from bot.rules.damage import Hit, Struck
from bot.rules.names import key
from bot.rules.rest import Rested
from bot.rules.sheets import Joined
from bot.rules.state import Character
from bot.rules.terms import DamageType, Flux
from bot.service import journal
from bot.service.campaign import Card
from bot.service.exports import Imported
from bot.service.journal import Entry
from bot.service.running import Appointed, Founded
from bot.service.table import Table
from bot.service.undo import Blocked
from bot.service.view import View
from bot.ui import cards
from bot.ui.cards import collapse, pause, shared
from bot.ui.controls import Button, Do, Route, Row
from bot.ui.message import Message, Reply, private
from bot.ui.steps import narrate
from bot.ui.text import escape


def receipt(table: Table) -> Reply:
    entry, view = table.entry, table.view
    assert entry is not None
    public, new_cards = journal.for_players(entry), _opened(table, view, entry)
    rows = _rows(table, view, entry, has_collapse_card=any(m.card and m.card.kind == "collapse" for m in new_cards))
    secret_roll = any(isinstance(step, Checked | DiceRolled) and step.secret for step in entry.steps)

    if public is None or secret_roll:
        saved = Message(f"☑️ That was saved, as entry {entry.seq} in `/log`.")
        fallback = _rolled_in_secret(table.request.user) if secret_roll else saved
        messages = [Message(_text(table, entry), rows if table.is_gm else (), private=True)]
        messages += [fallback] if secret_roll else []
    else:
        fallback = Message(_text(table, public), rows)
        messages = [] if isinstance(entry.steps[0], RoundBegan) else _with_gm_copy(table, entry, fallback)
    messages += new_cards
    if table.notice:
        messages.append(Message(f"📌 {table.notice}", private=True))

    return Reply(messages, edits=_card_edits(table, view), fallback=fallback)


def loose_roll(step: DiceRolled, user: int) -> Reply:
    """A roll made outside any party, and so kept nowhere."""
    result = Message("\n".join(narrate([step])), private=step.secret)
    return Reply([result, _rolled_in_secret(user)] if step.secret else [result])


def told(entry: Entry) -> str:
    """An entry in full, as its receipt and the log both show it."""
    lines = narrate(entry.steps)
    if entry.undone_steps:
        lines.insert(1, f"~~{narrate(entry.undone_steps)[0]}~~")
    if entry.note:
        lines.append(f"📝 {escape(entry.note)}")
    if entry.stand_in_for:
        lines.append(f"-# 🎭 A GM stood in for {escape(entry.stand_in_for)}")
    return "\n".join(lines)


def headline(entry: Entry) -> str:
    return narrate(entry.steps)[0]


def refusal(error: Refusal) -> Reply:
    later = [f"`{entry.seq}` {headline(entry)}" for entry in error.later] if isinstance(error, Blocked) else []
    return private("🚫 " + "\n".join(map(escape, str(error).splitlines())), *later)


def _with_gm_copy(table: Table, entry: Entry, public: Message) -> list[Message]:
    """Anyone can read a command's options from its first answer, so a secret among them is answered privately."""
    if isinstance(entry.steps[0], Imported) and table.party.enemies:
        return [Message("📥 Imported. The file stays private, since it holds enemies’ numbers.", private=True), public]
    if not (table.is_gm and journal.has_secrets(entry)):
        return [public]
    numbers = Message(f"{told(entry)}\n-# Only you see these numbers.", private=True)
    typed_a_secret = any(step.for_players() is not step for step in entry.steps if not isinstance(step, Hit))
    return [numbers, public] if typed_a_secret else [public, numbers]


def _rolled_in_secret(user: int) -> Message:
    return Message(f"🤫 <@{user}> makes a secret roll")


def _text(table: Table, entry: Entry) -> str:
    return "\n".join(filter(None, [told(entry), _next_step(table, entry)]))


def _next_step(table: Table, entry: Entry) -> str:
    """From invite to first hit, each reply names the command that follows."""
    match entry.steps[0]:
        case Founded():
            return f"<@{table.request.user}> is its GM. Next, each player joins with `/character create`."
        case Appointed(member=member, gm=gm):
            return f"<@{table.users[member]}> is {'now' if gm else 'no longer'} a GM."
        case Hit() | Struck() if option := _option_typed_as_a_note(table):
            return f"-# That was only a note. If it should count, undo this and use the `{option}` option."
        case Joined(enemy=True) if not table.party.scene.battle:
            return "-# Players learn of enemies at `/battle start`, or at the first hit."
        case Joined(enemy=False) if len(table.party.characters) == 1:
            return "-# Next, the GM lands a first hit with `/damage`. `/status` shows the party."
        case Joined(enemy=False) if len(table.characters_of(table.party.characters[-1].player)) == 2:
            return "-# With several characters, `/character use` picks the one you act as."
    return ""


def _option_typed_as_a_note(table: Table) -> str:
    """What follows the dice is a comment, so `2d6 piercing` is a Normal hit."""
    hit, note = table.steps[0], key(table.note)
    if not (note and isinstance(hit, Hit)):
        return ""
    return "type" if note in set(DamageType) - {hit.type} else "flux" if note in set(Flux) - {hit.flux} else ""


def _rows(table: Table, view: View, entry: Entry, *, has_collapse_card: bool) -> list[Row]:
    scene, first = view.party.scene, entry.steps[0]
    newly_paused = scene.rest and (scene.rest != table.before.scene.rest or isinstance(first, BattleEnded))
    if scene.rest and newly_paused and journal.undoable(entry):
        return pause.rows(view, Card("pause", scene.rest.id, entry.seq))

    buttons = pause.buttons(view, None) if newly_paused else []
    if any(isinstance(step, Rested) for step in entry.steps) and _patients(view):
        buttons.append(shared.treat(view))
    if isinstance(first, DiceRolled) and scene.battle:
        buttons.append(Button("Apply as damage", Route(Do.APPLY, view.id, (entry.seq,)), "⚔️"))
    buttons += shared.wounds_for_fumbles(view, entry)
    if journal.undoable(entry):
        buttons.append(shared.undo(view, entry.seq))
    new = [id for _, id in _newly_open(table) if journal.undoable(entry) and not has_collapse_card]
    menus = collapse.effect_menus(view, collapse.covering(new), on=None) if new else []
    return [*(menus if len(menus) <= 4 else []), *([buttons] if buttons else [])]


def _opened(table: Table, view: View, entry: Entry) -> list[Message]:
    """Cards follow the state and not the steps, so that an undo or an import brings them back too."""
    messages, party = [], view.party
    pinging = journal.undoable(entry) and not table.is_barrier
    chasing = pinging and view.settings.remind_after > 0
    new = _newly_open(table)
    fallen = [c for c, id in new if id in (c.rescue and c.rescue.id, c.exhaustion and c.exhaustion.id)]
    if fallen:
        card = cards.draw(view, collapse.covering([id for _, id in new]))
        helpers = [helper for patient in fallen for helper in _who_can_help(view, patient)]
        messages.append(replace(card, pings=view.to_ping([*fallen, *helpers]) if pinging else ()))
    if party.scene.battle and party.scene.battle != table.before.scene.battle:
        seq = entry.seq if journal.undoable(entry) else 0
        card = cards.draw(view, Card("round", party.scene.battle.id, seq))
        messages.append(replace(card, pings=view.to_ping(battle.unfinished(party)) if chasing else ()))
    elif party.scene.battle and chasing and battle.unfinished(table.before) and not battle.unfinished(party):
        gms = [user for user in view.to_ping((), gms=True) if user != table.request.user]
        if gms:
            messages.append(Message(f"🔔 Round {party.scene.battle.round} waits only for the GM", pings=gms))
    return messages


def _newly_open(table: Table) -> list[tuple[Character, int]]:
    if table.before.characters is table.party.characters:
        return []
    earlier = {id for character in table.before.characters for id in collapse.open_ids(character)}
    return [(c, id) for c in table.party.characters for id in collapse.open_ids(c) if id not in earlier]


def _who_can_help(view: View, patient: Character) -> list[Character]:
    if patient.rescue:
        return rescue.helpers(view.party, patient)
    return [character for character in view.party.characters if character.acts]


def _patients(view: View) -> list[Character]:
    return [character for character in view.party.characters if treatment.may_treat(view.party, character)]


def _card_edits(table: Table, view: View) -> dict[tuple[int, int], Message]:
    """While a round or a rescue is open, its card follows every action, wherever that was made."""
    edits = {}
    for posted in table.campaign.latest_cards.values():
        if cards.is_open(view.party, posted.card) and cards.is_open(table.before, posted.card):
            drawn = cards.draw(view, posted.card)
            if drawn != cards.draw(table.view_of(table.before), posted.card):
                edits[posted.channel, posted.message] = drawn
    return edits
