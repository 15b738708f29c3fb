"""The one message that a round of battle needs."""

from bot.actions.imports import Imported
from bot.rules import stats
from bot.rules.ability import can_act, takes_part
from bot.rules.combat import battle
from bot.rules.combat.battle import RoundBegan
from bot.rules.state import Character, Hand, Party
from bot.rules.table.waiting import waits
from bot.rules.terms import Band, Flux, Status
from bot.service.journal.entries import Entry
from bot.service.views import secrets
from bot.service.views.subjects import MovedRoundCard, RoundCard, Subject
from bot.service.views.view import View
from bot.ui.cards import collapse, news
from bot.ui.kit import buttons, text
from bot.ui.kit.controls import OPTIONS_IN_A_MENU, ROWS, Button, ButtonAction, Menu, Option, Route, Row, Style, in_rows
from bot.ui.kit.message import Live, Message
from bot.ui.kit.text import bold, dotted, escape
from bot.ui.steps import narrate
from bot.ui.steps.attacks import attack_in_brief, conditions_line


def draw(view: View, card: RoundCard, began: Entry | None, latest: Entry | None) -> Message:
    party, current = view.party, view.party.scene.battle
    if current is None or current.id != card.round_id:
        return Message(_over(began, latest), live=Live.of(view, card, is_open=False))
    waiting = [character.name for character in battle.unfinished(party)]
    others = [each.name for each in party.characters if each.present and each.sits_out]
    lines = [
        f"### ⚔️ Round {current.round}",
        f"Waiting for {text.few(waiting)}" if waiting else _why_the_gm(party, current.round),
        text.deadline(view.deadlines.get(f"round:{current.id}")),
        *(line for character in party.characters if character.in_the_scene for line in _fighter(party, character)),
        text.small(f"Not in this fight: {text.few(others)}") if others else "",
        *enemy_lines(view),
        *pending_lines(party),
        *news.lines(latest),
    ]
    undo = [buttons.undo(view, card.entry, card, f"Undo round {current.round}")] if card.entry else []
    rows = [
        row for row in (player_buttons(view, card), *_rescue_rows(view, card), [*gm_buttons(view, card), *undo]) if row
    ]
    wait = next(each for each in waits(party) if each.kind == "round")
    mentions = view.to_ping(wait.characters, gms=wait.gm) if view.settings.chases_players else ()
    return Message("\n".join(filter(None, lines)), rows, mentions=mentions, live=Live.of(view, card, is_open=True))


def posted_again(view: View, latest: Entry | None) -> Message:
    """The open round's card, to go further down the channel."""
    assert view.party.scene.battle
    id, (latest_round, entry) = view.party.scene.battle.id, view.round_began
    return draw(
        view, MovedRoundCard(id, entry if latest_round == id else 0), None, latest and secrets.public_entry(latest)
    )


def heading(began: Entry) -> str:
    """What is left of a round's first card, which marks where in the channel the round began."""
    return "".join(narrate([step for step in began.steps if isinstance(step, RoundBegan)])) or "⚔️ A round begins"


def mark_of(hand: Hand) -> int:
    """A number that differs between any two hands in one round, so that a menu spends from the hand it showed."""
    faces = "".join(str(die.position + 1) for die in hand.dice)
    return int(f"{len(hand.spent)}0{faces}") % 2_147_483_647


def player_buttons(view: View, on: Subject | None) -> list[Button]:
    """Those of the players' buttons that can do something now."""
    party, is_tracked = view.party, view.party.rules.flux.dice == "tracked"
    able = [each for each in party.characters if can_act(each)]
    may_roll = is_tracked and not party.is_victorious and any(not each.hand.rolled for each in able)
    may_use = any(each.skills_and_items for each in able)
    return _those_with_a_use(
        view,
        on,
        (may_roll or may_use, "Roll Flux" if is_tracked else "Skills", ButtonAction.ROLL_FLUX, "🎲", "primary"),
        (any(each.hand.dice for each in able), "Spend", ButtonAction.SPEND, None, "secondary"),
        (able and party.standing_enemies, "Attack", ButtonAction.ATTACK, "⚔️", "primary"),
        (
            not party.is_victorious and any(takes_part(each) and not each.hand.done for each in able),
            "Done",
            ButtonAction.DONE,
            None,
            "success",
        ),
    )


def gm_buttons(view: View, on: Subject | None) -> list[Button]:
    """Those of the GM's buttons that can do something now."""
    party, current = view.party, view.party.scene.battle
    may_attack = any(not each.has_acted for each in party.standing_enemies) and any(
        each.is_standing for each in party.characters
    )
    first = _those_with_a_use(
        view,
        on,
        (may_attack, "Enemies attack", ButtonAction.PLAN, "👹", "secondary" if battle.unfinished(party) else "primary"),
        (party.is_victorious, "End battle", ButtonAction.END_BATTLE, "🏁", "primary"),
    )
    act = [buttons.act_for_them(view, current.id, on)] if current and battle.unfinished(party) else []
    return [*first, buttons.next_round(view, on), *buttons.apply_all(view, on), *act]


def _those_with_a_use(
    view: View, on: Subject | None, *offers: tuple[object, str, ButtonAction, str | None, Style]
) -> list[Button]:
    ids = (view.party.scene.battle.id,) if view.party.scene.battle else ()
    return [
        Button(label, Route(action, view.id, ids, on), emoji, style)
        for has_a_use, label, action, emoji, style in offers
        if has_a_use
    ]


def _why_the_gm(party: Party, round: int) -> str:
    reason = "Every enemy is defeated" if party.is_victorious else f"Everyone has finished round {round}"
    return f"{reason}. Over to the GM"


def enemy_lines(view: View) -> list[str]:
    """The enemies as players see them. Those that look the same share a line, and the defeated are counted."""
    alike: dict[tuple[Band, str], list[str]] = {}
    for enemy in view.enemies:
        if enemy.band is not Band.DEFEATED:
            alike.setdefault((enemy.band, conditions_line(enemy.conditions)), []).append(escape(enemy.name))
    defeated = sum(enemy.band is Band.DEFEATED for enemy in view.enemies)
    lines = [
        dotted(f"{text.band(band)}: {', '.join(names)}", conditions) for (band, conditions), names in alike.items()
    ]
    return [dotted("**Enemies**", defeated and f"{defeated} defeated"), *lines] if view.enemies else []


def pending_lines(party: Party) -> list[str]:
    lines = [f"🎯 {attack_in_brief(attack)}" for attack in party.pending]
    return ["**For the GM to apply**", *lines] if lines else []


def spend_menu(view: View, round_id: int, character: Character) -> Message:
    hand = character.hand.dice
    crowded = len(hand) > OPTIONS_IN_A_MENU
    of_each_type = OPTIONS_IN_A_MENU // len(Flux) if crowded else len(hand)
    dice = [(position, die) for position, die in enumerate(hand) if hand[:position].count(die) < of_each_type]
    options = [Option(text.flux(die), str(position)) for position, die in sorted(dice, key=lambda d: d[1].position)]
    route = Route(ButtonAction.SPEND_DICE, view.id, (round_id, character.id, mark_of(character.hand)))
    more = "\nTo spend more at once than the menu holds, use `/flux spend`." if crowded else ""
    words = f"✋ {bold(character.name)} holds {text.flux_counted(character.hand.dice)}{more}"
    return Message(words, [Menu("Pick the dice to spend", route, options, most=len(options))], private=True)


def _over(began: Entry | None, latest: Entry | None) -> str:
    if latest and Imported in map(type, (*latest.steps, *latest.undone_steps)):
        return "📥 An import replaced this round."
    if began and (began.undone_by or began.dropped):
        return f"↩️ {_which(began)} was taken back."
    return f"{heading(began)}\n-# ☑️ {_which(began)} is over." if began else "☑️ This round is over."


def _which(began: Entry | None) -> str:
    numbers = [step.round for step in began.steps if isinstance(step, RoundBegan)] if began else []
    return f"Round {numbers[0]}" if numbers else "This round"


def _fighter(party: Party, character: Character) -> list[str]:
    hand, name, conditions = character.hand, bold(character.name), conditions_line(character.conditions)
    if character.rescue:
        return [dotted(f"🆘 {name} is down", collapse.dice_needed(party, character)), text.small(conditions)]
    if character.status is Status.EXHAUSTED:
        return [f"😵 {name} is exhausted", text.small(conditions)]
    symbol = "🤝" if character.npc else "✅" if hand.done or party.is_victorious else "⏳"
    pools = text.pools_in_brief(stats.pools(character, party.rules))
    details = dotted(
        f"holds {text.flux_counted(hand.dice)}" if hand.dice else hand.rolled and "no dice left",
        hand.spent and f"spent {text.flux_counted(hand.spent)}",
        hand.attacked and "has attacked",
        hand.just_woken and f"just woken: Focus {stats.focus(character, party.rules)}",
        conditions,
    )
    return [dotted(f"{symbol} {name} {pools}", character.npc and "NPC"), text.small(details)]


def _rescue_rows(view: View, card: RoundCard) -> list[Row]:
    downed = [character for character in view.party.characters if character.rescue and character.present]
    rows = in_rows([button for each in downed for button in collapse.give_buttons(view, each, card)])
    return rows if len(rows) <= ROWS - 2 else collapse.open_menus(view, downed, card)
