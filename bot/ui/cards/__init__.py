"""A card holds no state of its own. It is drawn afresh from the party each time."""

from collections.abc import Sequence

from bot.rules.state import Party
from bot.service.campaign import Card
from bot.service.view import View
from bot.ui.cards import collapse, pause, round
from bot.ui.message import Message


def draw(view: View, card: Card, news: Sequence[str] = ()) -> Message:
    """`news` is what the latest press did, where that gets no message of its own."""
    match card.kind:
        case "collapse":
            return collapse.draw(view, card, news)
        case "round":
            return round.draw(view, card, news)
        case "pause":
            return Message(None, pause.rows(view, card), card=card)


def is_open(party: Party, card: Card) -> bool:
    """Whether the round or a rescue that it was posted for is still going on."""
    if card.kind == "round":
        return party.scene.battle is not None and party.scene.battle.id == card.first
    return any(each.rescue and card.first <= each.rescue.id <= card.second for each in party.characters)
