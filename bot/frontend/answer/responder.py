"""Gets one reply to Discord, however slow the work was and whatever Discord does."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable
from typing import TypeVar

import discord

from bot.errors import Expired
from bot.frontend import calls, channels
from bot.frontend.channels import DISCORD_FAILURES
from bot.frontend.command_sync import command_ids
from bot.frontend.live.worker import Shown
from bot.ui.message import Message, Reply, has_a_file, private, to_edit, to_modal, to_send

T = TypeVar("T")
log = logging.getLogger(__name__)

_DEFER_AFTER_SECONDS = 2
_UNKNOWN_INTERACTION = 10062
_SECONDS_FOR_A_CALL, _SECONDS_FOR_AN_UPLOAD = 10, 60
# Nobody waits for a post to the channel, and one that is given up would not be kept true.
_SECONDS_FOR_THE_CHANNEL = 900


class InteractionAge:
    """Tells how long ago an interaction was sent, even on a host whose clock is wrong."""

    def __init__(self) -> None:
        self.of_those_answered: deque[float] = deque(maxlen=100)

    def apparent(self, interaction: discord.Interaction) -> float:
        """Its age in seconds, by this host's clock against Discord's."""
        return (discord.utils.utcnow() - interaction.created_at).total_seconds()

    def corrected(self, interaction: discord.Interaction) -> float:
        """Its age less the clock's error, which is the apparent age of the freshest recent interaction."""
        return self.apparent(interaction) - min(self.of_those_answered, default=0)


class Responder:
    """Answers in one call when it can. A watchdog defers before Discord's three seconds run out."""

    def __init__(self, interaction: discord.Interaction, ages: InteractionAge, *, private: bool) -> None:
        self.interaction = interaction
        interaction.extras["responder"] = self
        self._commands = command_ids(interaction.client)
        self._ages, self._age_on_arrival = ages, ages.apparent(interaction)
        self.shown: list[Shown] = []
        """The live messages that the latest reply posted or redrew."""
        self._private = private
        self._deferring: asyncio.Task[bool] | None = None
        self._has_placeholder = False
        self._watchdog = asyncio.get_running_loop().call_later(_DEFER_AFTER_SECONDS, self._defer)

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Responder | None":
        return interaction.extras.get("responder")

    def finish(self) -> None:
        self._watchdog.cancel()
        del self.interaction.extras["responder"]
        if self.interaction.response.is_done():
            self._ages.of_those_answered.append(self._age_on_arrival)

    async def raise_if_expired(self) -> None:
        """Raises if Discord has given the interaction up. One that is no longer fresh is acknowledged to find out."""
        if not self.interaction.response.is_done() and self._ages.corrected(self.interaction) >= _DEFER_AFTER_SECONDS:
            self._defer()
        if self._deferring and not await self._deferring:
            raise Expired("That reached me too late, and nothing changed.")

    async def send(self, reply: Reply) -> None:
        """Shows a reply, and never raises for Discord's sake. A saved change that it can't show goes to the channel."""
        self._watchdog.cancel()
        self.shown = []
        if reply.messages and not (self._deferring or reply.redraw) and has_a_file(reply.messages[0]):
            # An upload can outlast the three seconds.
            self._private = reply.messages[0].private
            self._defer()
        if self._deferring:
            await self._deferring
        if reply.form and not self.interaction.response.is_done():
            await self._tried(self.interaction.response.send_modal(to_modal(reply.form)))
            return
        if reply.form:
            reply = private("⏳ That took too long for Discord to open the form. Nothing changed, so try again.")

        shown = bool(reply.redraw and await self._tried(self._redraw(reply.redraw)))
        for number, message in enumerate(reply.messages):
            id = await self._tried(self._post(message), _SECONDS_FOR_AN_UPLOAD if has_a_file(message) else None)
            if id is None and reply.fallback and not message.private:
                id = await self._tried(self._post_to_channel(message, number), _SECONDS_FOR_THE_CHANNEL)
            if id:
                self._note(message, id, is_new=True)
            shown = shown or id is not None
        if (
            reply.fallback
            and not shown
            and (id := await self._tried(self._post_to_channel(reply.fallback, 0), _SECONDS_FOR_THE_CHANNEL))
        ):
            self._note(reply.fallback, id, is_new=True)

    def _note(self, message: Message, id: int, *, is_new: bool) -> None:
        if message.live and not message.private:
            self.shown.append(Shown(message, self.interaction.channel_id or 0, id, is_new))

    def _defer(self) -> None:
        self._deferring = self._deferring or asyncio.create_task(self._acknowledge())

    async def _acknowledge(self) -> bool:
        """Defers the interaction, and returns False if Discord has given it up."""
        # A deferred press shows nothing. A deferred command shows a placeholder, whose visibility is then fixed.
        thinking = self.interaction.message is None
        try:
            deferring = self.interaction.response.defer(ephemeral=self._private, thinking=thinking)
            await calls.wait_for(deferring, _SECONDS_FOR_A_CALL)
        except DISCORD_FAILURES as error:
            return getattr(error, "code", None) != _UNKNOWN_INTERACTION
        self._has_placeholder = thinking
        return True

    async def _redraw(self, message: Message) -> bool:
        if self.interaction.response.is_done():
            await self.interaction.edit_original_response(**await to_edit(message, self._commands))
        else:
            await self.interaction.response.edit_message(**await to_edit(message, self._commands))
        if pressed := self.interaction.message:
            self._note(message, pressed.id, is_new=False)
        return True

    async def _post(self, message: Message) -> int:
        interaction = self.interaction
        if not interaction.response.is_done():
            sent = await interaction.response.send_message(
                ephemeral=message.private, **await to_send(message, self._commands)
            )
            return sent.message_id or 0
        if not self._has_placeholder:
            return await self._follow_up(message)
        # Until it is edited, the placeholder would swallow a follow-up and ignore its visibility.
        will_do = message.private == self._private and not (message.mentions and message.notifies)
        placeholder = await interaction.edit_original_response(
            **await to_edit(message if will_do else Message("…"), self._commands)
        )
        self._has_placeholder = False
        if will_do:
            return placeholder.id
        id = await self._follow_up(message)
        await self._tried(interaction.delete_original_response())
        return id

    async def _follow_up(self, message: Message) -> int:
        sent = await self.interaction.followup.send(
            ephemeral=message.private, wait=True, **await to_send(message, self._commands)
        )
        return sent.id

    async def _post_to_channel(self, message: Message, number: int) -> int:
        interaction = self.interaction
        return await channels.post(
            interaction.client, interaction.channel_id or 0, message, f"{interaction.id}-{number}"
        )

    async def _tried(self, call: Awaitable[T], seconds: float | None = None) -> T | None:
        try:
            return await calls.wait_for(call, seconds or _SECONDS_FOR_A_CALL)
        except DISCORD_FAILURES as error:
            log.warning("Discord did not take an answer: %s (%s)", channels.reason(error), label(self.interaction))
            return None


def label(interaction: discord.Interaction) -> str:
    """Names an interaction in the logs."""
    command = f"/{interaction.command.qualified_name}" if interaction.command else None
    return f"server={interaction.guild_id} command={command or custom_id(interaction)}"


def custom_id(interaction: discord.Interaction) -> str:
    return str(dict(interaction.data or {}).get("custom_id"))
