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
from bot.ui.kit.message import Message, Reply, has_a_file, private, to_edit, to_modal, to_send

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
    """Answers in one call when it can. A watchdog defers before Discord's three seconds run out.

    Anyone can read the options of a command that is answered or deferred in public. So a command is deferred only in
    private, and once its answer has begun in private, its public messages are posted to the channel.
    """

    def __init__(self, interaction: discord.Interaction, ages: InteractionAge) -> None:
        self.interaction = interaction
        interaction.extras["responder"] = self
        self._commands = command_ids(interaction.client)
        self._ages, self._age_on_arrival = ages, ages.apparent(interaction)
        self.shown: list[Shown] = []
        """The live messages that the latest reply posted or redrew."""
        self._is_a_command = interaction.message is None
        self._began_in_private = False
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
        if self._must_defer_for(reply):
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
            id = await self._show(message, number, is_saved=reply.fallback is not None)
            if id:
                self._note(message, id, is_new=True)
            shown = shown or id is not None
        if self._has_placeholder and shown:
            self._has_placeholder = False
            await self._tried(self.interaction.delete_original_response())
        if reply.fallback and not shown and (id := await self._post_to_channel(reply.fallback, 0)):
            self._note(reply.fallback, id, is_new=True)

    def _must_defer_for(self, reply: Reply) -> bool:
        if not reply.messages or reply.redraw:
            return False
        first = reply.messages[0]
        would_show_a_secret = self._is_a_command and reply.options_are_secret and not first.private
        # An upload can outlast the three seconds.
        return would_show_a_secret or has_a_file(first)

    async def _show(self, message: Message, number: int, *, is_saved: bool) -> int | None:
        """Sends one message by the best way that works, and returns its id."""
        goes_to_the_channel = self._began_in_private and not message.private and channels.may_post(self.interaction)
        if goes_to_the_channel and (id := await self._post_to_channel(message, number)):
            return id
        id = await self._tried(self._answer(message), _SECONDS_FOR_AN_UPLOAD if has_a_file(message) else None)
        if id is None and is_saved and not (message.private or goes_to_the_channel):
            return await self._post_to_channel(message, number)
        return id

    def _note(self, message: Message, id: int, *, is_new: bool) -> None:
        if message.live and not message.private:
            self.shown.append(Shown(message, self.interaction.channel_id or 0, id, is_new))

    def _defer(self) -> None:
        self._deferring = self._deferring or asyncio.create_task(self._acknowledge())

    async def _acknowledge(self) -> bool:
        """Defers the interaction, and returns False if Discord has given it up."""
        # A deferred press shows nothing, and a deferred command a placeholder.
        self._began_in_private = self._is_a_command
        try:
            deferring = self.interaction.response.defer(ephemeral=True, thinking=self._is_a_command)
            await calls.wait_for(deferring, _SECONDS_FOR_A_CALL)
        except DISCORD_FAILURES as error:
            return getattr(error, "code", None) != _UNKNOWN_INTERACTION
        self._has_placeholder = self._is_a_command
        return True

    async def _redraw(self, message: Message) -> bool:
        if self.interaction.response.is_done():
            await self.interaction.edit_original_response(**await to_edit(message, self._commands))
        else:
            await self.interaction.response.edit_message(**await to_edit(message, self._commands))
        if pressed := self.interaction.message:
            self._note(message, pressed.id, is_new=False)
        return True

    async def _answer(self, message: Message) -> int:
        """Sends a message as the interaction's response, or else as a follow-up."""
        interaction = self.interaction
        if not interaction.response.is_done():
            if self._began_in_private and not message.private:
                # An earlier, private answer has failed, and this one must not take its place.
                await interaction.response.defer(ephemeral=True, thinking=True)
                self._has_placeholder = True
                return await self._answer(message)
            self._began_in_private = self._is_a_command and message.private
            sent = await interaction.response.send_message(
                ephemeral=message.private, **await to_send(message, self._commands)
            )
            return sent.message_id or 0
        if not self._has_placeholder:
            return await self._follow_up(message)
        # Until it is edited, the placeholder would swallow a follow-up and keep it private.
        in_its_place = message if message.private else Message("…")
        placeholder = await interaction.edit_original_response(**await to_edit(in_its_place, self._commands))
        if not message.private:
            return await self._follow_up(message)
        self._has_placeholder = False
        return placeholder.id

    async def _follow_up(self, message: Message) -> int:
        sent = await self.interaction.followup.send(
            ephemeral=message.private, wait=True, **await to_send(message, self._commands)
        )
        return sent.id

    async def _post_to_channel(self, message: Message, number: int) -> int | None:
        interaction = self.interaction
        posting = channels.post(interaction.client, interaction.channel_id or 0, message, f"{interaction.id}-{number}")
        return await self._tried(posting, _SECONDS_FOR_THE_CHANNEL)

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
