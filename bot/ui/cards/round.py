"""The one message that a round of battle needs."""

from functools import partial

from bot.actions.imports import Imported
from bot.rules import stats
from bot.rules.ability import can_act, is_stunned, takes_part
from bot.rules.combat import battle
from bot.rules.combat.battle import RoundBegan
from bot.rules.state import Character, Hand, Party
from bot.rules.table.waiting import waits
from bot.rules.terms import Band, Flux, Status
from bot.service.journal.entries import Entry
from bot.service.views import secrets
from bot.service.views.subjects import MovedRoundCard, RoundCard, Subject
from bot.service.views.view import View
from bot.ui.cards import collapse, news, panel, rescue_lines
from bot.ui.kit import bars, buttons, text
from bot.ui.kit.controls import OPTIONS_IN_A_MENU, ROWS, Button, ButtonAction, Menu, Option, Route, Row, in_rows
from bot.ui.kit.message import Live, Message
from bot.ui.kit.text import bold, dotted, escape
from bot.ui.steps import narrate
from bot.ui.steps.attacks import attack_in_brief
from bot.ui.steps.conditions import conditions_line


def draw(view: View, card: RoundCard, began: Entry | None, latest: Entry | None) -> Message:
    """A round's card, or its heading once the round is over. `began` is the entry that began it."""
    current = view.party.scene.battle
    if current is None or current.id != card.round_id:
        return Message(_over(began, latest), live=Live.of(view, card, is_open=False))
    lines = [
        f"### ⚔️ Round {current.round}",
        _who_is_awaited(view.party, current.round),
        text.deadline(view.deadlines.get(f"round:{current.id}")),
        *_party_lines(view.party),
        *enemy_lines(view),
        *pending_lines(view.party),
        *news.lines(latest),
    ]
    wait = next(wait for wait in waits(view.party) if wait.kind == "round")
    return Message(
        text.stacked(lines),
        _rows(view, card, current.round),
        mentions=view.to_ping(wait.characters, gms=wait.gm) if view.settings.chases_players else (),
        live=Live.of(view, card, is_open=True),
    )


def posted_again(view: View, latest: Entry | None) -> Message:
    """The open round's card, to go further down the channel."""
    assert view.party.scene.battle
    round_id = view.party.scene.battle.id
    last_round_begun, its_entry = view.round_began
    card = MovedRoundCard(round_id, its_entry if last_round_begun == round_id else 0)
    return draw(view, card, None, secrets.public_entry(latest) if latest else None)


def heading(began: Entry) -> str:
    """What is left of a round's first card, which marks where in the channel the round began."""
    return "".join(narrate([step for step in began.steps if isinstance(step, RoundBegan)])) or "⚔️ A round begins"


def mark_of(hand: Hand) -> int:
    """A number that changes with the hand, so that a menu spends from the hand it showed."""
    # Two dice spent, and dice of the first and third types held, make 2013. The modulus keeps a large hand's id short.
    faces = "".join(str(die.position + 1) for die in hand.dice)
    return int(f"{len(hand.spent)}0{faces}") % 2_147_483_647


def player_buttons(view: View, on: Subject | None) -> list[Button]:
    """Those of the players' buttons that can do something now."""
    party = view.party
    able = [character for character in party.characters if can_act(character)]
    is_tracked = party.rules.flux.dice == "tracked"
    may_roll = is_tracked and not party.is_victorious and any(not each.hand.rolled for each in able)
    may_use_a_skill = any(panel.offered(party, each) for each in able)
    may_finish = not party.is_victorious and any(takes_part(each) and not each.hand.done for each in able)

    route = partial(buttons.in_this_round, view, on=on)
    row = []
    if may_roll or may_use_a_skill:
        row.append(Button("Roll Flux" if is_tracked else "Skills", route(ButtonAction.ROLL_FLUX), "🎲", "primary"))
    if any(each.hand.dice for each in able):
        row.append(Button("Spend", route(ButtonAction.SPEND)))
    if able and party.standing_enemies:
        row.append(Button("Attack", route(ButtonAction.ATTACK), "⚔️", "primary"))
    if may_finish:
        row.append(Button("Done", route(ButtonAction.DONE), style="success"))
    return row


def gm_buttons(view: View, on: Subject | None) -> list[Button]:
    """Those of the GM's buttons that can do something now."""
    party = view.party
    unfinished = battle.unfinished(party)
    has_a_target = any(character.is_standing for character in party.characters)

    route = partial(buttons.in_this_round, view, on=on)
    row = []
    if party.an_enemy_has_yet_to_act and has_a_target:
        row.append(Button("Enemies attack", route(ButtonAction.PLAN), "👹", "secondary" if unfinished else "primary"))
    if party.is_victorious:
        row.append(buttons.end_battle(view, on))
    row.append(buttons.next_round(view, on))
    row += buttons.apply_all(view, on)
    if party.scene.battle and unfinished:
        row.append(buttons.act_for_them(view, party.scene.battle.id, on))
    return row


def enemy_lines(view: View) -> list[str]:
    """The enemies as players see them. Those that look the same share a line, and the defeated are counted."""
    if not view.enemies:
        return []
    names_by_look: dict[tuple[Band, str], list[str]] = {}
    defeated = 0
    for enemy in view.enemies:
        if enemy.band is Band.DEFEATED:
            defeated += 1
        else:
            look = (enemy.band, conditions_line(enemy.conditions))
            names_by_look.setdefault(look, []).append(escape(enemy.name))
    lines = [dotted("**Enemies**", defeated and f"{defeated} defeated")]
    for (band, conditions), names in names_by_look.items():
        lines.append(dotted(f"{text.band(band)}: {', '.join(names)}", conditions))
    return lines


def pending_lines(party: Party) -> list[str]:
    """The attacks that wait for the GM, under a heading."""
    lines = [f"🎯 {attack_in_brief(attack)}" for attack in party.pending]
    return ["**For the GM to apply**", *lines] if lines else []


def spend_menu(view: View, round_id: int, character: Character) -> Message:
    """The private menu from which a character's dice are spent."""
    hand = character.hand.dice
    words = f"✋ {bold(character.name)} holds {text.flux_counted(hand)}"
    most_of_a_type = len(hand)
    if len(hand) > OPTIONS_IN_A_MENU:
        most_of_a_type = OPTIONS_IN_A_MENU // len(Flux)
        words += "\nTo spend more at once than the menu holds, use `/flux spend`."
    options = []
    for flux in Flux:
        places = [place for place, die in enumerate(hand) if die == flux]
        options += [Option(text.flux(flux), str(place)) for place in places[:most_of_a_type]]
    route = Route(ButtonAction.SPEND_DICE, view.id, (round_id, character.id, mark_of(character.hand)))
    return Message(words, [Menu("Pick the dice to spend", route, options, most=len(options))], private=True)


def _over(began: Entry | None, latest: Entry | None) -> str:
    """What a card says once its round is no longer the open one. What happened in the round lies below it."""
    if latest and any(isinstance(step, Imported) for step in (*latest.steps, *latest.undone_steps)):
        return "📥 An import replaced this round."
    if began is None:
        return "⚔️ The battle goes on"
    if not began.counts:
        return f"↩️ {_name_of_the_round(began)} was taken back."
    return heading(began)


def _name_of_the_round(began: Entry) -> str:
    for step in began.steps:
        if isinstance(step, RoundBegan):
            return f"Round {step.round}"
    return "This round"


def _who_is_awaited(party: Party, round: int) -> str:
    if unfinished := battle.unfinished(party):
        return f"Waiting for {text.few([character.name for character in unfinished])}"
    reason = "Every enemy is defeated" if party.is_victorious else f"Everyone has finished round {round}"
    return f"{reason}. Over to the GM"


def _party_lines(party: Party) -> list[str]:
    lines = [line for character in party.characters if character.in_the_scene for line in _fighter(party, character)]
    bystanders = [character.name for character in party.characters if character.present and character.sits_out]
    if bystanders:
        lines.append(text.small(f"Not in this fight: {text.few(bystanders)}"))
    return lines


def _fighter(party: Party, character: Character) -> list[str]:
    """Two lines for one character: their health, and in small type their turn so far."""
    name = bold(character.name)
    conditions = conditions_line(character.conditions)
    if character.rescue:
        return [dotted(f"🆘 {name} is down", rescue_lines.dice_needed(party, character)), text.small(conditions)]
    if character.status is Status.EXHAUSTED:
        return [f"😵 {name} is exhausted", text.small(conditions)]
    hand = character.hand
    pools = bars.pools_in_brief(stats.pools(character, party.rules))
    details = dotted(
        _dice_held(hand),
        hand.spent and f"spent {text.flux_counted(hand.spent)}",
        hand.attacked and "has attacked",
        hand.just_woken and f"just woken: Focus {stats.focus(character, party.rules)}",
        conditions,
    )
    return [dotted(f"{_symbol(party, character)} {name} {pools}", character.npc and "NPC"), text.small(details)]


def _symbol(party: Party, character: Character) -> str:
    if is_stunned(character):
        return "💫"
    if character.npc:
        return "🤝"
    return "✅" if character.hand.done or party.is_victorious else "⏳"


def _dice_held(hand: Hand) -> str:
    if hand.dice:
        return f"holds {text.flux_counted(hand.dice)}"
    return "no dice left" if hand.rolled else ""


def _rows(view: View, card: RoundCard, round: int) -> list[Row]:
    """The players' buttons, those of any rescue, and last the GM's."""
    for_the_gm = gm_buttons(view, card)
    if card.entry:
        for_the_gm.append(buttons.undo(view, card.entry, card, f"Undo round {round}"))
    rows = (player_buttons(view, card), *_rescue_rows(view, card), for_the_gm)
    return [row for row in rows if row]


def _rescue_rows(view: View, card: RoundCard) -> list[Row]:
    """The Give buttons of all who are down, if they fit between the players' row and the GM's. Otherwise a menu."""
    downed = [character for character in view.party.characters if character.rescue and character.present]
    rows = in_rows([button for each in downed for button in collapse.give_buttons(view, each, card)])
    return rows if len(rows) <= ROWS - 2 else collapse.open_menus(view, downed, card)
