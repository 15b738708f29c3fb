"""Where every command, press and form is answered, and where every error ends."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace

import discord

from bot.actions.base import Action
from bot.errors import Expired, Refusal, StoreError, Unconfirmed
from bot.frontend.answer.interactions import InteractionAge, label
from bot.frontend.answer.responder import Responder
from bot.frontend.live.worker import LiveMessages
from bot.frontend.timers.scheduler import Scheduler
from bot.service.load.loading import Request
from bot.service.run.outcome import Outcome
from bot.service.run.runner import Build, Runner
from bot.ui import replies
from bot.ui.kit.message import Reply, private

log = logging.getLogger(__name__)

Render = Callable[[Outcome], Reply]
Work = Callable[[], Awaitable[Reply]]


class Dispatcher:
    """Answers interactions, and holds what they share: the runner, the live messages and the scheduler."""

    def __init__(self, client: discord.AutoShardedClient, runner: Runner) -> None:
        self.runner = runner
        self._client = client
        self.live_messages = LiveMessages(client, runner)
        self.scheduler = Scheduler(client, runner, self.live_messages)
        self._in_hand: dict[int, asyncio.Future[None]] = {}
        """For each interaction that is being answered, a future that ends with it."""
        self._ages = InteractionAge()
        self._closing = False

    async def run(self, request: Request, kind: type[Action], build: Build, render: Render = replies.reply) -> Reply:
        """Carries out an action, and returns the reply that shows it."""

        def reply_to(outcome: Outcome) -> Reply:
            return replace(render(outcome), outcome=outcome)

        return await self.runner.run(request, kind, build, reply_to)

    async def answer(self, interaction: discord.Interaction, work: Work) -> None:
        """Does the work, and sends its reply or the reason that there is none. It never raises."""
        if interaction.id in self._in_hand:
            return
        finished = asyncio.get_running_loop().create_future()
        self._in_hand[interaction.id] = finished
        responder = Responder(interaction, self._ages)
        try:
            reply = await self._reply(interaction, work)
            # From here on the change stands, and nothing may tell the user otherwise.
            with self.live_messages.answering(reply.outcome):
                await responder.send(reply)
                await self.live_messages.follow(reply.outcome, responder.shown)
            if reply.outcome:
                await self._after_an_action(reply.outcome, reply, responder)
        except Exception:
            log.exception("Failed after the answer was ready (%s)", label(interaction))
        finally:
            responder.finish()
            del self._in_hand[interaction.id]
            finished.set_result(None)

    async def close(self, patience: float) -> None:
        """Takes no new work, and gives the work in hand so many seconds to finish."""
        self._closing = True
        self.live_messages.stop()
        timed_work = self.scheduler.stop()
        in_hand = [*self._in_hand.values(), *timed_work]
        if in_hand:
            await asyncio.wait(in_hand, timeout=patience)

    async def _reply(self, interaction: discord.Interaction, work: Work) -> Reply:
        """Does the work, and turns a refusal or an error into a reply too."""
        if self._closing:
            return private("⏳ I’m restarting, and didn’t take that. If no receipt appears, try again in a minute.")
        try:
            return await work()
        except Expired:
            log.warning("Expired before it could be saved, and so was not (%s)", label(interaction))
            return Reply()
        except Refusal as refusal:
            return replies.refusal(refusal)
        except Exception as error:
            return _failure(interaction, error)

    async def _after_an_action(self, outcome: Outcome, reply: Reply, responder: Responder) -> None:
        """Sets the party's timer, posts a receipt that no card could show, and notes that the server still plays."""
        view = outcome.view
        self.scheduler.wake_at(outcome.due)
        if reply.unless_on_a_card:
            report = await self.live_messages.redraw_now(view.id)
            if not report.showed_a_card:
                await responder.send(Reply([reply.unless_on_a_card]))
                await self.live_messages.follow(outcome, responder.shown)
        if outcome.entry and not self._client.get_guild(view.guild):
            # A server can add the commands without the bot's user, and must not be erased while it plays.
            await self.scheduler.schedule.cancel_erasure(view.guild)


def _failure(interaction: discord.Interaction, error: BaseException) -> Reply:
    """Logs an error, and returns an apology with a reference by which the host can find it."""
    reference = secrets.token_hex(4)
    log.error("Failed: reference=%s %s", reference, label(interaction), exc_info=error)
    if isinstance(error, Unconfirmed):
        words = (
            "I lost my database while saving, so that may or may not have counted. Check `/log` before you repeat it."
        )
    elif isinstance(error, StoreError):
        words = "My database is not taking changes right now, so nothing changed. Try again in a moment."
    else:
        words = "Something went wrong on my side, and nothing changed."
    return private(f"⚠️ {words}", f"-# If it keeps happening, give the bot’s host this reference: `{reference}`")
