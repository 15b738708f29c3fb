"""The one message that a round of battle needs."""

from collections.abc import Sequence

from bot.rules import battle, stats
from bot.rules.battle import RoundBegan
from bot.rules.state import Character, Hand, Party
from bot.rules.terms import Flux, Status
from bot.service.entries import Entry
from bot.service.subjects import RoundCard, Subject
from bot.service.view import View
from bot.ui import buttons, text
from bot.ui.cards import collapse, news
from bot.ui.controls import OPTIONS_IN_A_MENU, ROWS, Button, ButtonAction, Menu, Option, Route, Row, in_rows
from bot.ui.message import Live, Message
from bot.ui.text import bold, dotted, escape


def draw(view: View, card: RoundCard, began: Entry | None, latest: Entry | None) -> Message:
    party, current = view.party, view.party.scene.battle
    if current is None or current.id != card.round_id:
        return Message(_over(began), live=Live.of(view, card, is_open=False))
    waiting = [character.name for character in battle.unfinished(party)]
    lines = [
        dotted(f"⚔️ **Round {current.round}**", f"waiting for {_few(waiting)}" if waiting else "over to the GM"),
        *(_fighter(party, character) for character in party.characters if character.present),
        *enemy_lines(view),
        *news.lines(latest),
    ]
    next_round = Route(ButtonAction.NEXT_ROUND, view.id, (card.round_id,), card)
    gm_buttons = [Button("Next round", next_round, style="secondary" if waiting else "primary")]
    if card.entry:
        gm_buttons.append(buttons.undo(view, card.entry, card, f"Undo round {current.round}"))
    rows = [player_buttons(view, card), *_rescue_rows(view, card), gm_buttons]
    return Message("\n".join(lines), rows, live=Live.of(view, card, is_open=True))


def mark_of(hand: Hand) -> int:
    """Differs between any two hands in one round, so that a menu spends from the hand it showed."""
    faces = "".join(str(die.position + 1) for die in hand.dice)
    return int(f"{len(hand.spent)}0{faces}") % 2_147_483_647


def player_buttons(view: View, card: Subject | None) -> list[Button]:
    ids = (view.party.scene.battle.id,) if view.party.scene.battle else ()
    done = Button("Done", Route(ButtonAction.DONE, view.id, ids, card), style="success")
    if view.party.rules.flux.dice == "declared":
        return [done]
    roll = Button("Roll Flux", Route(ButtonAction.ROLL_FLUX, view.id, ids, card), "🎲", "primary")
    return [roll, Button("Spend", Route(ButtonAction.SPEND, view.id, ids, card)), done]


def enemy_lines(view: View) -> list[str]:
    bands: dict[str, list[str]] = {}
    for enemy in view.enemies:
        bands.setdefault(text.band(enemy.band), []).append(escape(enemy.name))
    return ["**Enemies**", *(f"{band}: {', '.join(names)}" for band, names in bands.items())] if bands else []


def spend_menu(view: View, round_id: int, character: Character) -> Message:
    hand = character.hand.dice
    crowded = len(hand) > OPTIONS_IN_A_MENU
    of_each_type = OPTIONS_IN_A_MENU // len(Flux) if crowded else len(hand)
    dice = [(position, die) for position, die in enumerate(hand) if hand[:position].count(die) < of_each_type]
    options = [Option(text.flux(die), str(position)) for position, die in sorted(dice, key=lambda d: d[1].position)]
    route = Route(ButtonAction.SPEND_DICE, view.id, (round_id, character.id, mark_of(character.hand)))
    more = "\nTo spend more at once than the menu holds, use `/flux spend`." if crowded else ""
    words = f"✋ {bold(character.name)} holds {text.flux_dice(character.hand.dice)}{more}"
    return Message(words, [Menu("Pick the dice to spend", route, options, most=len(options))], private=True)


def _over(began: Entry | None) -> str:
    numbers = [step.round for step in began.steps if isinstance(step, RoundBegan)] if began else []
    which = f"Round {numbers[0]}" if numbers else "This round"
    return f"↩️ {which} was taken back." if began and began.undone_by else f"☑️ {which} is over."


def _fighter(party: Party, character: Character) -> str:
    hand, name = character.hand, bold(character.name)
    if character.rescue:
        return dotted(f"🆘 {name} is down", collapse.dice_needed(party, character))
    if character.status is Status.EXHAUSTED:
        return f"😵 {name} is exhausted"
    pools = stats.pools(character, party.rules)
    dice = text.flux_dice(hand.dice) or ("no dice left" if hand.rolled else "not rolled")
    return dotted(
        f"{'✅' if hand.done else '⏳'} {name} {pools.hp}/{pools.max_hp} HP",
        party.rules.flux.dice == "tracked" and dice,
        hand.spent and f"spent {text.flux_dice(hand.spent)}",
        hand.just_woken and f"just woken: Focus {stats.focus(character, party.rules)}",
    )


def _rescue_rows(view: View, card: RoundCard) -> list[Row]:
    downed = [character for character in view.party.characters if character.rescue and character.present]
    rows = in_rows(
        [button for each in downed for button in collapse.give_buttons(view, each, card, named=len(downed) > 1)]
    )
    return rows if len(rows) <= ROWS - 2 else collapse.open_menus(view, downed, card)


def _few(names: Sequence[str]) -> str:
    return text.names(names) if len(names) <= 6 else f"{len(names)} characters"
