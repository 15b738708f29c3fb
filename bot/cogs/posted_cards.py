"""Remembers where each card was posted, and sees that no older drawing has the last word."""

from contextlib import suppress

from bot.cogs.clock import now
from bot.cogs.responder import Responder
from bot.service.campaign import PostedCard
from bot.service.service import NoParty, Service
from bot.service.table import Table, Who
from bot.ui import cards


async def keep_current(service: Service, table: Table, responder: Responder) -> None:
    """Answers reach Discord in any order, so whoever draws a card looks once more when it has arrived."""
    new = [PostedCard(message.card, table.request.channel, id) for message, id in responder.posted if message.card]
    with suppress(NoParty):
        if new:
            by_kind = {posted.card.kind: posted for posted in new}
            await service.amend(table.stored.id, now(), lambda latest: latest.campaign.latest_cards.update(by_kind))
        shown = [*new, *responder.redrawn_cards]
        while shown:
            earlier, table = table, await service.look(table.request, Who.ANYONE)
            if table.party == earlier.party:
                return
            shown = [each for each in shown if cards.draw(table.view, each.card) != cards.draw(earlier.view, each.card)]
            for each in shown:
                await responder.edit(each.channel, each.message, cards.draw(table.view, each.card))
