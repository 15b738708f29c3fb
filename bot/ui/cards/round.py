"""The one message that a round of battle needs."""

from bot.actions.imports import Imported
from bot.rules import battle, stats
from bot.rules.battle import RoundBegan
from bot.rules.state import Character, Hand, Party
from bot.rules.terms import Band, Flux, Status
from bot.service.journal.entries import Entry
from bot.service.views.subjects import RoundCard, Subject
from bot.service.views.view import View
from bot.ui import buttons, text
from bot.ui.cards import collapse, news
from bot.ui.controls import OPTIONS_IN_A_MENU, ROWS, Button, ButtonAction, Menu, Option, Route, Row, in_rows
from bot.ui.message import Live, Message
from bot.ui.steps.attacks import attack_in_brief, conditions_line
from bot.ui.text import bold, dotted, escape


def draw(view: View, card: RoundCard, began: Entry | None, latest: Entry | None) -> Message:
    party, current = view.party, view.party.scene.battle
    if current is None or current.id != card.round_id:
        return Message(_over(began, latest), live=Live.of(view, card, is_open=False))
    waiting = [character.name for character in battle.unfinished(party)]
    lines = [
        f"### ⚔️ Round {current.round}",
        f"Waiting for {text.few(waiting)}" if waiting else "Over to the GM",
        text.deadline(view.deadlines.get(f"round:{current.id}")),
        *(line for character in party.characters if character.present for line in _fighter(party, character)),
        *enemy_lines(view),
        *pending_lines(party),
        *news.lines(latest),
    ]
    undo = [buttons.undo(view, card.entry, card, f"Undo round {current.round}")] if card.entry else []
    rows = [player_buttons(view, card), *_rescue_rows(view, card), [*gm_buttons(view, card), *undo]]
    mentions = view.to_ping(battle.unfinished(party)) if view.settings.chases_players else ()
    return Message("\n".join(filter(None, lines)), rows, mentions=mentions, live=Live.of(view, card, is_open=True))


def mark_of(hand: Hand) -> int:
    """A number that differs between any two hands in one round, so that a menu spends from the hand it showed."""
    faces = "".join(str(die.position + 1) for die in hand.dice)
    return int(f"{len(hand.spent)}0{faces}") % 2_147_483_647


def player_buttons(view: View, on: Subject | None) -> list[Button]:
    ids = (view.party.scene.battle.id,) if view.party.scene.battle else ()
    attack = Button("Attack", Route(ButtonAction.ATTACK, view.id, ids, on), "⚔️", "primary")
    done = Button("Done", Route(ButtonAction.DONE, view.id, ids, on), style="success")
    if view.party.rules.flux.dice == "declared":
        skills = Button("Skills", Route(ButtonAction.ROLL_FLUX, view.id, ids, on), "✋", "primary")
        return [skills, attack, done] if any(each.attacks for each in view.party.characters) else [attack, done]
    roll = Button("Roll Flux", Route(ButtonAction.ROLL_FLUX, view.id, ids, on), "🎲", "primary")
    return [roll, Button("Spend", Route(ButtonAction.SPEND, view.id, ids, on)), attack, done]


def gm_buttons(view: View, on: Subject | None) -> list[Button]:
    current = view.party.scene.battle
    act = [buttons.act_for_them(view, current.id, on)] if current and battle.unfinished(view.party) else []
    return [buttons.next_round(view, on), *buttons.apply_all(view, on), *act]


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
    numbers = [step.round for step in began.steps if isinstance(step, RoundBegan)] if began else []
    which = f"Round {numbers[0]}" if numbers else "This round"
    return f"↩️ {which} was taken back." if began and began.undone_by else f"☑️ {which} is over."


def _fighter(party: Party, character: Character) -> list[str]:
    hand, name, conditions = character.hand, bold(character.name), conditions_line(character.conditions)
    if character.rescue:
        return [dotted(f"🆘 {name} is down", collapse.dice_needed(party, character)), text.small(conditions)]
    if character.status is Status.EXHAUSTED:
        return [f"😵 {name} is exhausted", text.small(conditions)]
    symbol = "🤝" if character.npc else "✅" if hand.done else "⏳"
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
