"""One press: what was chosen with it, and what becomes of the message that was pressed."""

from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from discord import Interaction

from bot.actions.base import Action
from bot.campaign.permissions import Who
from bot.errors import Refusal, Stale
from bot.frontend.answer.dispatcher import Dispatcher
from bot.frontend.answer.requests import request_of
from bot.service.load.loading import LoadedParty
from bot.service.load.lookup import Choose
from bot.service.run.runner import Build
from bot.service.threads import off_the_loop
from bot.service.views import subjects
from bot.service.views.subjects import CollapseCard, Receipt, RoundCard
from bot.store import live_messages
from bot.store.database import StoreError
from bot.ui import receipts, replies
from bot.ui import subjects as drawings
from bot.ui.cards import news, prompts
from bot.ui.controls import ButtonAction, Route
from bot.ui.message import Message, Reply
from bot.ui.posted import rows_of
from bot.ui.steps import narrate

_ON_A_QUESTION = {
    *(ButtonAction.SPEND_DICE, ButtonAction.TREAT_HELP, ButtonAction.TREAT_WOUND),
    *(ButtonAction.REST_NOW, ButtonAction.REST_TOMORROW, ButtonAction.CONFIRM),
}
_WORKS_ONCE = {
    *(ButtonAction.APPLY_FORM, ButtonAction.FUMBLE, ButtonAction.EFFECT, ButtonAction.NEXT_ROUND),
    *(ButtonAction.CONTINUE, ButtonAction.BREAK, ButtonAction.GIVE_BACK, ButtonAction.APPLY_ALL),
}


class Press:
    def __init__(self, dispatcher: Dispatcher, interaction: Interaction, route: Route) -> None:
        self.dispatcher, self.route = dispatcher, route
        self.request = request_of(interaction, route.party)
        self.client = interaction.client
        self._data: dict[str, Any] = dict(interaction.data or {})
        self._message = interaction.message
        self._on_a_question = bool(route.origin) or route.action in _ON_A_QUESTION
        # Format 1 named no subject on an Undo, which always sat on the entry's own message.
        self._subject = route.on or (Receipt(*route.ids) if route.action is ButtonAction.UNDO else None)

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

    async def look(self, who: Who) -> LoadedParty:
        return await self.dispatcher.runner.look(self.request, who)

    async def run(self, kind: type[Action], build: Build) -> Reply:
        """Carries out the action. A small one shows on a card, and anything larger gets a receipt as well."""
        reply = await self.dispatcher.run(self.request, kind, build)
        entry = reply.outcome and reply.outcome.entry
        if not entry:
            return self.ask(reply.messages[0])
        if self._on_a_question:
            reply.redraw = Message(narrate(entry.steps)[-1] if news.is_small(entry) else receipts.headline(entry))
            if news.is_small(entry):
                reply.unless_on_a_card = reply.messages.pop(0)
            await self._remember_origin()
        elif self._subject:
            reply.redraw = await self._drawn_afresh()
            live = reply.redraw and reply.redraw.live
            if news.is_small(entry) and live and live.is_open and isinstance(live.subject, RoundCard | CollapseCard):
                del reply.messages[0]
        elif self.route.action in _WORKS_ONCE:
            reply.redraw = self._without_the_pressed()
        return reply

    def ask(self, question: Message) -> Reply:
        """A question that follows another takes its place."""
        return Reply(redraw=question) if self._on_a_question else Reply([question])

    async def handle(self, handling: Awaitable[Reply]) -> Reply:
        """Asks whom an unclear press is for, and mends a message that has offered what is over."""
        try:
            return await handling
        except Choose as choice:
            origin = self.route.origin or (self._message.id if self._message else 0)
            return self.ask(prompts.which_character(replace(self.route, origin=origin), choice.candidates))
        except Stale as stale:
            reply = replies.refusal(stale)
            drawn = await self._drawn_afresh() if self._subject and not self._on_a_question else None
            reply.redraw = drawn or self._without_the_pressed()
            return reply

    async def _drawn_afresh(self) -> Message | None:
        """It may follow a commit, so it never raises. The worker redraws whatever this could not."""
        if self._message is None or self._subject is None:
            return None
        with suppress(StoreError, Refusal):
            loaded, is_private = await self.look(Who.ANYONE), self._message.flags.ephemeral
            facts = await subjects.facts_for(loaded, [self._subject], with_secrets=is_private and loaded.actor.is_gm)
            drawn = await off_the_loop(partial(drawings.draw, self._subject, facts), when=facts.is_large)
            return drawn and replace(drawn, private=is_private)
        return None

    async def _remember_origin(self) -> None:
        """A card from before cards were remembered starts to follow the state once it is pressed."""
        route = self.route
        if route.origin and isinstance(route.on, RoundCard | CollapseCard):
            adopting = live_messages.adopting(route.party, route.origin, self.request.channel, str(route.on))
            with suppress(StoreError):
                await self.dispatcher.runner.db.write([adopting])

    def _without_the_pressed(self) -> Message | None:
        """A message with no subject cannot be drawn again, but it can lose a control that is spent."""
        if self._message is None:
            return None
        action, ids = self.route.action, self.route.ids
        spent = {ButtonAction.APPLY} if action is ButtonAction.APPLY_FORM else {action}
        if action in (ButtonAction.CONTINUE, ButtonAction.BREAK):
            spent = {ButtonAction.CONTINUE, ButtonAction.BREAK}
        return Message(None, rows_of(self._message, but=lambda route: route.action in spent and route.ids == ids))
