"""One press: what was chosen with it, and what becomes of the message that was pressed."""

from collections.abc import Awaitable
from dataclasses import replace
from typing import Any

from discord import Interaction

from bot.cogs.desk import Desk, request_of
from bot.errors import Stale
from bot.rules.battle import Finished
from bot.rules.hands import FocusRolled, Spent
from bot.rules.rescue import DieGiven, NoMatch
from bot.service.service import Action
from bot.service.table import Choose, Table, Who
from bot.ui import cards, receipts
from bot.ui.cards import prompts
from bot.ui.controls import Do, Route
from bot.ui.message import Message, Reply
from bot.ui.posted import rows_of
from bot.ui.steps import narrate

_SHOWN_ON_THE_CARD = (FocusRolled, Spent, Finished, DieGiven, NoMatch)
_UNDONE = "↩️ Undone:"
_ONE_TIME_QUESTIONS = (Do.SPEND_DICE, Do.TREAT_HELP, Do.TREAT_WOUND, Do.REST_NOW, Do.REST_TOMORROW)


class Press:
    def __init__(self, desk: Desk, interaction: Interaction, route: Route) -> None:
        self.desk, self.route = desk, route
        self.request = request_of(interaction, route.party)
        self._data: dict[str, Any] = dict(interaction.data or {})
        self._message = interaction.message
        self._card_at = (self.request.channel, route.origin or (self._message.id if self._message else 0))
        self._on_a_question = bool(route.origin) or route.do in _ONE_TIME_QUESTIONS

    @property
    def values(self) -> list[str]:
        return list(self._data.get("values", ()))

    @property
    def picked(self) -> int | None:
        """The character chosen from a private menu, if this press is that choice."""
        return int(self.values[0]) if self.route.origin else None

    def field(self, id: str) -> str:
        inputs = (row.get("component", {}) for row in self._data.get("components", ()))
        found: dict[str, Any] = next((each for each in inputs if each.get("custom_id") == id), {})
        return found.get("value") or ", ".join(found.get("values") or ())

    async def look(self, who: Who) -> Table:
        return await self.desk.service.look(self.request, who)

    async def act(self, who: Who, action: Action) -> Reply:
        return await self.desk.change(self.request, who, action, self._reply)

    def ask(self, question: Message) -> Reply:
        """A question that follows another takes its place."""
        return Reply(redraw=question) if self._on_a_question else Reply([question])

    async def handle(self, handling: Awaitable[Reply]) -> Reply:
        try:
            return await handling
        except Choose as choice:
            return self.ask(prompts.which_character(replace(self.route, origin=self._card_at[1]), choice.candidates))
        except Stale as stale:
            reply = receipts.refusal(stale)
            if self.route.card:
                reply.table = await self.look(Who.ANYONE)
                self._put_card(reply, cards.draw(reply.table.view, self.route.card))
            else:
                reply.redraw = self._struck_out() if self.route.do is Do.UNDO else self._without_the_pressed()
            return reply

    def _reply(self, table: Table) -> Reply:
        """Small things show on the card itself. Anything larger gets a receipt as well."""
        reply, card = receipts.receipt(table), self.route.card
        small = all(isinstance(step, _SHOWN_ON_THE_CARD) for step in table.steps)
        on_round_card = self.route.do is Do.SPEND_DICE and reply.edits
        if small and (card or on_round_card):
            del reply.messages[0]
        if card:
            news = narrate(table.steps) if small else []
            if news and table.stand_in_for:
                news[-1] += " · 🎭 by a GM"
            self._put_card(reply, cards.draw(table.view, card, news))
        if self._on_a_question:
            reply.redraw = Message(narrate(table.steps)[-1 if small else 0])
        elif not card:
            reply.redraw = self._spent_receipt(table)
        return reply

    def _put_card(self, reply: Reply, drawn: Message) -> None:
        reply.edits.pop(self._card_at, None)
        if self.route.origin:
            reply.edits[self._card_at] = drawn
        else:
            reply.redraw = drawn

    def _spent_receipt(self, table: Table) -> Message | None:
        """A receipt that is undone says so, and a roll that is applied loses its button."""
        if table.undoes:
            return self._struck_out()
        return Message(None) if self._message and self.route.do is Do.APPLY_FORM else None

    def _struck_out(self) -> Message | None:
        if self._message is None or self._message.content.startswith(_UNDONE):
            return None
        return Message(f"{_UNDONE} ~~{self._message.content.partition(chr(10))[0]}~~")

    def _without_the_pressed(self) -> Message | None:
        """A message that is no card cannot be drawn again, but it can lose a control that has had its day."""
        if self._message is None:
            return None
        pressed = (self.route.do, self.route.ids)
        return Message(None, rows_of(self._message, but=lambda route: (route.do, route.ids) == pressed))
