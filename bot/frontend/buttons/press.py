"""One press: which function handles it, what was chosen, and what becomes of the message that was pressed."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from discord import Interaction

from bot.actions.base import Action
from bot.campaign.permissions import Who
from bot.errors import Refusal, Stale, StoreError
from bot.frontend.answer.dispatcher import Dispatcher
from bot.frontend.answer.requests import request_of
from bot.frontend.buttons import restores
from bot.service.journal.reader import Journal
from bot.service.load.loading import LoadedParty
from bot.service.load.lookup import ChooseCharacter
from bot.service.run.runner import Build
from bot.service.threads import in_thread
from bot.service.views import subjects
from bot.service.views.subjects import CollapseCard, MovedRoundCard, RoundCard
from bot.ui import receipts, replies
from bot.ui import subjects as drawings
from bot.ui.cards import news, prompts
from bot.ui.kit import posted
from bot.ui.kit.controls import ButtonAction, Route
from bot.ui.kit.message import Message, Reply
from bot.ui.steps import narrate

_SECONDS_FOR_AN_ANSWER = 3

H = TypeVar("H", bound=Callable[..., Awaitable[Reply]])


@dataclass(frozen=True, slots=True)
class Handler:
    """The function that answers a control, and what `handles` was told about it."""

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
        for action in actions:
            HANDLERS[action] = Handler(handle, is_an_answer, spends)
        return handle

    return register


class Press:
    """One use of a button, a menu or a form, as its handler sees it."""

    def __init__(self, dispatcher: Dispatcher, interaction: Interaction, route: Route) -> None:
        self.dispatcher = dispatcher
        self.route = route
        self.request = request_of(interaction, route.party)
        self._data: dict[str, Any] = dict(interaction.data or {})
        self._message = interaction.message
        self._handler = HANDLERS[route.action]
        self._on_a_question = bool(route.origin) or self._handler.is_an_answer

    @property
    def values(self) -> list[str]:
        """The values that were chosen from a menu."""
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
        """What was typed or chosen in a field of a form. It is empty if the form has no such field."""
        for row in self._data.get("components", ()):
            component = row.get("component", {})
            if component.get("custom_id") == id:
                chosen = component.get("values") or ()
                return component.get("value") or ", ".join(chosen)
        return ""

    async def load_for_reading(self, who: Who) -> LoadedParty:
        return await self.dispatcher.runner.load_for_reading(self.request, who)

    async def run(self, kind: type[Action], build: Build) -> Reply:
        """Carries out the action. A small one shows on a card, and anything larger gets a receipt as well."""
        reply = await self.dispatcher.run(self.request, kind, build)
        entry = reply.outcome.entry if reply.outcome else None
        if not entry:
            return self.ask(reply.messages[0])
        if self._on_a_question:
            if news.is_small(entry):
                reply.redraw = Message(narrate(entry.steps)[-1])
                reply.unless_on_a_card = reply.messages.pop(0)
            else:
                reply.redraw = Message(receipts.headline(entry))
            await self._remember_origin()
        elif self.route.on:
            reply.redraw = await self._drawn_afresh()
            if news.is_small(entry) and _is_an_open_card(reply.redraw):
                # The card tells it, so the receipt can go.
                del reply.messages[0]
        elif self._handler.spends:
            reply.redraw = self._without_spent_controls()
        return reply

    async def after_the_commit(self, draw: Callable[[LoadedParty], Message]) -> Message | None:
        """Draws a private message from the party as it now is. The change stands, so a failure only returns None."""
        with suppress(StoreError, Refusal):
            return await in_thread(draw, await self.load_for_reading(Who.MEMBER))
        return None

    def ask(self, question: Message) -> Reply:
        """The reply that shows a private question. One that follows another takes its place."""
        return Reply(redraw=question) if self._on_a_question else Reply([question])

    async def handle(self) -> Reply:
        """Runs the handler. It asks whom an unclear press is for, and mends a message that offered what is over."""
        if self._message:
            journal = Journal(self.dispatcher.runner.db, self.route.party)
            await restores.refuse_if_lost(journal, self.route, self._message)
        await self._remember_a_moved_card()
        try:
            return await self._handler.handle(self, *self.route.ids)
        except ChooseCharacter as choice:
            pressed_id = self._message.id if self._message else 0
            route = replace(self.route, origin=self.route.origin or pressed_id)
            return self.ask(prompts.which_character(route, choice.candidates))
        except Stale as stale:
            reply = replies.refusal(stale)
            if self._on_a_question:
                # The question keeps its words, and loses its controls.
                reply.redraw = Message(None)
            else:
                reply.redraw = await self._drawn_afresh() or self._without_spent_controls()
            return reply

    async def _drawn_afresh(self) -> Message | None:
        """The pressed message as it should now be. It may follow a commit, so it never raises."""
        if self._message is None or self.route.on is None:
            return None
        with suppress(StoreError, Refusal):
            loaded = await self.load_for_reading(Who.ANYONE)
            is_private = self._message.flags.ephemeral
            facts = await subjects.facts_for(loaded, [self.route.on], with_secrets=is_private and loaded.actor.is_gm)
            drawn = await in_thread(drawings.draw, self.route.on, facts)
            if drawn:
                return replace(drawn, private=is_private)
        return None

    async def _remember_origin(self) -> None:
        """Makes the card that led to this question follow the state, in case its posting was never recorded."""
        route = self.route
        if route.origin and isinstance(route.on, RoundCard | CollapseCard):
            await self.dispatcher.live_messages.adopt(route.party, route.origin, self.request.channel, route.on)

    async def _remember_a_moved_card(self) -> None:
        """Makes the pressed card follow the state. The bot may have been killed between posting and recording it."""
        route = self.route
        if self._message and isinstance(route.on, MovedRoundCard) and not self._on_a_question:
            await self.dispatcher.live_messages.adopt(route.party, self._message.id, self.request.channel, route.on)
            self.dispatcher.live_messages.redraw_soon(route.party, after=_SECONDS_FOR_AN_ANSWER)

    def _without_spent_controls(self) -> Message | None:
        """The pressed message, less the controls that are spent. It is for one with no subject to draw."""
        if self._message is None:
            return None
        spent_actions = self._handler.spends or (self.route.action,)

        def is_spent(route: Route) -> bool:
            return route.action in spent_actions and route.ids == self.route.ids

        return Message(None, posted.rows_of(self._message, without=is_spent))


def _is_an_open_card(message: Message | None) -> bool:
    if message is None or message.live is None:
        return False
    return message.live.is_open and isinstance(message.live.subject, RoundCard | CollapseCard)
