"""The buttons of a round card, each bound to its own round."""

from collections.abc import Sequence

from bot.errors import Refusal, Stale
from bot.rules import battle, hands
from bot.rules.play import require_awake
from bot.rules.state import Character
from bot.service.table import Table


def roll_flux(table: Table, round_id: int, picked: int | None) -> None:
    able = [character for character in _fighters(table, round_id) if not character.hand.rolled]
    hands.roll_focus(table.play, table.presser(able, picked))


def spender(table: Table, round_id: int, picked: int | None) -> Character:
    character = table.presser([each for each in _fighters(table, round_id) if each.hand.dice], picked)
    require_awake(character)
    if not character.hand.dice:
        way_on = "The next round brings more." if character.hand.rolled else "Press Roll Flux first."
        raise Refusal(f"{character.name} holds no dice. {way_on}")
    return character


def spend(table: Table, round_id: int, character_id: int, hand_mark: int, positions: Sequence[int]) -> None:
    character = spender(table, round_id, character_id)
    if mark_of(character) != hand_mark:
        raise Refusal(f"{character.name}’s hand has changed since that menu opened. Press Spend again.")
    hands.spend(table.play, character, [character.hand.dice[position] for position in positions])


def mark_of(character: Character) -> int:
    """Differs between any two hands in one round, so that a menu spends from the hand it showed."""
    hand = character.hand
    faces = "".join(str(die.position + 1) for die in hand.dice)
    return int(f"{len(hand.spent)}0{faces}") % 2_147_483_647


def finish(table: Table, round_id: int, picked: int | None) -> None:
    require_round(table, round_id)
    battle.finish(table.play, table.presser(battle.unfinished(table.party), picked))


def next_round(table: Table, round_id: int) -> None:
    require_round(table, round_id)
    battle.next_round(table.play)


def require_round(table: Table, round_id: int) -> None:
    current = table.party.scene.battle
    if current is None or current.id != round_id:
        raise Stale("That card was out of date: its round is over. /recap has the buttons for now.")


def _fighters(table: Table, round_id: int) -> list[Character]:
    require_round(table, round_id)
    return [character for character in table.party.characters if character.acts]
