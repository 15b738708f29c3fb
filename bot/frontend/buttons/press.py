"""One press: which function handles it, what was chosen, and what becomes of the message that was pressed."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import discord
from discord import Interaction

from bot.actions.base import Action
from bot.campaign.permissions import Who
from bot.errors import Refusal, Stale, StoreError
from bot.frontend.answer.dispatcher import Dispatcher
from bot.frontend.answer.requests import request_of
from bot.service.load.loading import LoadedParty
from bot.service.load.lookup import ChooseCharacter
from bot.service.run.runner import Build
from bot.service.threads import in_thread
from bot.service.views import subjects
from bot.service.views.subjects import CollapseCard, RoundCard
from bot.ui import receipts, replies
from bot.ui import subjects as drawings
from bot.ui.cards import news, prompts
from bot.ui.kit.controls import Button, ButtonAction, Menu, Option, Route, Row
from bot.ui.kit.message import Message, Reply
from bot.ui.steps import narrate

H = TypeVar("H", bound=Callable[..., Awaitable[Reply]])


@dataclass(frozen=True, slots=True)
class Handler:
    handle: Callable[..., Awaitable[Reply]]
    """Takes the press, and then the ids in the control's route."""
    is_an_answer: bool
    spends: tuple[ButtonAction, ...]


HANDLERS: dict[ButtonAction, Handler] = {}


def handles(
    *actions: ButtonAction, is_an_answer: bool = False, spends: tuple[ButtonAction, ...] = ()
) -> Callable[[H], H]:
    """Registers a handler.

    With `is_an_answer`, its control sits on a private question, which the result replaces. `spends` are the controls
    that its action uses up, which are taken off a message that cannot be drawn again.
    """

    def register(handle: H) -> H:
        HANDLERS.update(dict.fromkeys(actions, Handler(handle, is_an_answer, spends)))
        return handle

    return register


class Press:
    def __init__(self, dispatcher: Dispatcher, interaction: Interaction, route: Route) -> None:
        self.dispatcher, self.route = dispatcher, route
        self.request = request_of(interaction, route.party)
        self._data: dict[str, Any] = dict(interaction.data or {})
        self._message = interaction.message
        self._handler = HANDLERS[route.action]
        self._on_a_question = bool(route.origin) or self._handler.is_an_answer

    @property
    def values(self) -> list[str]:
        return list(self._data.get("values") or ())

    @property
    def picked(self) -> int | None:
        """The character chosen from a private menu, if this press is that choice."""
        return int(self.values[0]) if self.route.origin else None

    @property
    def pressed_text(self) -> str:
        """The words of the message that was pressed."""
        return self._message.content if self._message else ""

    def field(self, id: str) -> str:
        inputs = (row.get("component", {}) for row in self._data.get("components", ()))
        found: dict[str, Any] = next((each for each in inputs if each.get("custom_id") == id), {})
        return found.get("value") or ", ".join(found.get("values") or ())

    async def load_for_reading(self, who: Who) -> LoadedParty:
        return await self.dispatcher.runner.load_for_reading(self.request, who)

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
        elif self.route.on:
            reply.redraw = await self._drawn_afresh()
            live = reply.redraw and reply.redraw.live
            if news.is_small(entry) and live and live.is_open and isinstance(live.subject, RoundCard | CollapseCard):
                del reply.messages[0]
        elif self._handler.spends:
            reply.redraw = self._without_the_pressed()
        return reply

    async def after_the_commit(self, draw: Callable[[LoadedParty], Message]) -> Message | None:
        """A private message drawn from the party as it now is. The change stands, so this never raises."""
        with suppress(StoreError, Refusal):
            return await in_thread(draw, await self.load_for_reading(Who.MEMBER))
        return None

    def ask(self, question: Message) -> Reply:
        """Puts a private question. One that follows another takes its place."""
        return Reply(redraw=question) if self._on_a_question else Reply([question])

    async def handle(self) -> Reply:
        """Runs the handler. It asks whom an unclear press is for, and mends a message that offered what is over."""
        try:
            return await self._handler.handle(self, *self.route.ids)
        except ChooseCharacter as choice:
            origin = self.route.origin or (self._message.id if self._message else 0)
            return self.ask(prompts.which_character(replace(self.route, origin=origin), choice.candidates))
        except Stale as stale:
            reply = replies.refusal(stale)
            drawn = Message(None) if self._on_a_question else await self._drawn_afresh()
            reply.redraw = drawn or self._without_the_pressed()
            return reply

    async def _drawn_afresh(self) -> Message | None:
        """The pressed message as it should now be. It may follow a commit, so it never raises."""
        if self._message is None or self.route.on is None:
            return None
        with suppress(StoreError, Refusal):
            loaded, is_private = await self.load_for_reading(Who.ANYONE), self._message.flags.ephemeral
            facts = await subjects.facts_for(loaded, [self.route.on], with_secrets=is_private and loaded.actor.is_gm)
            drawn = await in_thread(drawings.draw, self.route.on, facts)
            return drawn and replace(drawn, private=is_private)
        return None

    async def _remember_origin(self) -> None:
        """Makes the card that led to this question follow the state, in case its posting was never recorded."""
        route = self.route
        if route.origin and isinstance(route.on, RoundCard | CollapseCard):
            await self.dispatcher.live_messages.adopt(route.party, route.origin, self.request.channel, route.on)

    def _without_the_pressed(self) -> Message | None:
        """The pressed message, less the controls that are spent. It is for one with no subject to draw."""
        if self._message is None:
            return None
        spent, ids = self._handler.spends or (self.route.action,), self.route.ids
        return Message(None, _rows_of(self._message, but=lambda route: route.action in spent and route.ids == ids))


def _rows_of(message: discord.Message, *, but: Callable[[Route], bool]) -> list[Row]:
    """Reads our own controls back from a posted message."""
    rows: list[Row] = []
    for row in message.components:
        controls = [each for each in map(_control, getattr(row, "children", ())) if not but(each.route)]
        buttons = [each for each in controls if isinstance(each, Button)]
        rows += [buttons] if buttons else [each for each in controls if isinstance(each, Menu)]
    return rows


def _control(posted: Any) -> Button | Menu:
    route = Route.parse(posted.custom_id)
    if isinstance(posted, discord.SelectMenu):
        options = [Option(each.label, each.value, each.description) for each in posted.options]
        return Menu(posted.placeholder or "", route, options, posted.max_values)
    return Button(posted.label, route, posted.emoji and str(posted.emoji), posted.style.name)
