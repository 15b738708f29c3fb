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
_SECONDS_FOR_A_CALL = 10
_SECONDS_FOR_AN_UPLOAD = 60
# Nobody waits for a post to the channel, and one that is given up would not be kept true.
_SECONDS_FOR_THE_CHANNEL = 900


class InteractionAge:
    """Tells how long ago an interaction was sent, even on a host whose clock is wrong."""

    def __init__(self) -> None:
        self.of_those_answered: deque[float] = deque(maxlen=100)
        """The apparent ages on arrival of the latest interactions that were answered in time."""

    def apparent(self, interaction: discord.Interaction) -> float:
        """Its age in seconds, by this host's clock against Discord's."""
        return (discord.utils.utcnow() - interaction.created_at).total_seconds()

    def corrected(self, interaction: discord.Interaction) -> float:
        """Its age less the clock's error, which is the apparent age of the freshest recent interaction."""
        return self.apparent(interaction) - min(self.of_those_answered, default=0)


class Responder:
    """Answers an interaction, in one call when it can. A timer defers it before Discord's three seconds run out.

    Anyone can read the options of a command that is answered or deferred in public, and until the work is done nobody
    knows whether they hold a secret. So a command is deferred only in private, and once its answer has begun in
    private, its public messages are posted to the channel.
    """

    def __init__(self, interaction: discord.Interaction, ages: InteractionAge) -> None:
        self.interaction = interaction
        interaction.extras["responder"] = self
        self._commands = command_ids(interaction.client)
        self._ages = ages
        self._age_on_arrival = ages.apparent(interaction)
        self.shown: list[Shown] = []
        """The live messages that the latest reply posted or redrew."""
        self._is_a_command = interaction.message is None
        self._began_in_private = False
        self._deferring: asyncio.Task[bool] | None = None
        self._has_placeholder = False
        self._defer_timer = asyncio.get_running_loop().call_later(_DEFER_AFTER_SECONDS, self._defer)

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Responder | None":
        """The responder that is answering an interaction, if one is."""
        return interaction.extras.get("responder")

    def finish(self) -> None:
        """Lets go of the interaction, and notes its age if Discord took an answer to it."""
        self._defer_timer.cancel()
        del self.interaction.extras["responder"]
        if self.interaction.response.is_done():
            self._ages.of_those_answered.append(self._age_on_arrival)

    async def raise_if_expired(self) -> None:
        """Raises Expired if Discord has given the interaction up. It is called before anything is saved.

        Only Discord knows whether the sender saw it fail, so one that is no longer fresh is acknowledged to find out.
        If it did fail, nothing is saved, and typing it again counts once.
        """
        if not self.interaction.response.is_done() and self._ages.corrected(self.interaction) >= _DEFER_AFTER_SECONDS:
            self._defer()
        if self._deferring:
            is_alive = await self._deferring
            if not is_alive:
                raise Expired("That reached me too late, and nothing changed.")

    async def send(self, reply: Reply) -> None:
        """Shows a reply, and never raises for Discord's sake. A saved change that it can't show goes to the channel."""
        self._defer_timer.cancel()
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

        if await self._show_all(reply):
            await self._remove_placeholder()
        elif reply.fallback:
            id = await self._post_to_channel(reply.fallback, 0)
            if id:
                self._note(reply.fallback, id, is_new=True)

    async def _show_all(self, reply: Reply) -> bool:
        """Redraws the pressed message and sends the new ones. Returns whether any of that reached Discord."""
        any_arrived = False
        if reply.redraw:
            redrawn = await self._tried(self._redraw(reply.redraw))
            any_arrived = redrawn is not None
        for number, message in enumerate(reply.messages):
            id = await self._show(message, number, is_saved=reply.fallback is not None)
            if id is not None:
                any_arrived = True
            if id:
                self._note(message, id, is_new=True)
        return any_arrived

    async def _remove_placeholder(self) -> None:
        if self._has_placeholder:
            self._has_placeholder = False
            await self._tried(self.interaction.delete_original_response())

    def _must_defer_for(self, reply: Reply) -> bool:
        if not reply.messages or reply.redraw:
            return False
        first = reply.messages[0]
        would_show_a_secret = self._is_a_command and reply.options_are_secret and not first.private
        # An upload can outlast the three seconds.
        return would_show_a_secret or has_a_file(first)

    async def _show(self, message: Message, number: int, *, is_saved: bool) -> int | None:
        """Sends one message by the best way that works, and returns its id."""
        is_public = not message.private
        channel_comes_first = self._began_in_private and is_public and channels.may_post(self.interaction)
        if channel_comes_first:
            id = await self._post_to_channel(message, number)
            if id:
                return id
        seconds = _SECONDS_FOR_AN_UPLOAD if has_a_file(message) else _SECONDS_FOR_A_CALL
        id = await self._tried(self._answer(message), seconds)
        if id is None and is_saved and is_public and not channel_comes_first:
            return await self._post_to_channel(message, number)
        return id

    def _note(self, message: Message, id: int, *, is_new: bool) -> None:
        """Adds a message to `shown`, if it is one to keep up to date."""
        if message.live and not message.private:
            self.shown.append(Shown(message, self.interaction.channel_id or 0, id, is_new))

    def _defer(self) -> None:
        if self._deferring is None:
            self._deferring = asyncio.create_task(self._acknowledge())

    async def _acknowledge(self) -> bool:
        """Defers the interaction, and returns False if Discord has given it up."""
        # A deferred press shows nothing, and a deferred command a placeholder.
        self._began_in_private = self._is_a_command
        try:
            deferring = self.interaction.response.defer(ephemeral=True, thinking=self._is_a_command)
            await calls.wait_for(deferring, _SECONDS_FOR_A_CALL)
        except DISCORD_FAILURES as error:
            return channels.code_of(error) != _UNKNOWN_INTERACTION
        self._has_placeholder = self._is_a_command
        return True

    async def _redraw(self, message: Message) -> bool:
        """Edits the message that was pressed. It returns True, which `_tried` turns into None if it fails."""
        if self.interaction.response.is_done():
            await self.interaction.edit_original_response(**await to_edit(message, self._commands))
        else:
            await self.interaction.response.edit_message(**await to_edit(message, self._commands))
        if pressed := self.interaction.message:
            self._note(message, pressed.id, is_new=False)
        return True

    async def _answer(self, message: Message) -> int:
        """Sends a message through the interaction, in the way that is still open, and returns its id."""
        if not self.interaction.response.is_done():
            return await self._respond(message)
        if self._has_placeholder:
            return await self._answer_over_placeholder(message)
        return await self._follow_up(message)

    async def _respond(self, message: Message) -> int:
        response = self.interaction.response
        if self._began_in_private and not message.private:
            # An earlier, private answer has failed, and this one must not take its place.
            await response.defer(ephemeral=True, thinking=True)
            self._has_placeholder = True
            return await self._answer(message)
        self._began_in_private = self._is_a_command and message.private
        arguments = await to_send(message, self._commands)
        sent = await response.send_message(ephemeral=message.private, **arguments)
        return sent.message_id or 0

    async def _answer_over_placeholder(self, message: Message) -> int:
        """Puts a private message in the placeholder's place, or sends a public one after it."""
        if message.private:
            placeholder = await self.interaction.edit_original_response(**await to_edit(message, self._commands))
            self._has_placeholder = False
            return placeholder.id
        # Until it is edited, the placeholder would swallow a follow-up and keep it private.
        await self.interaction.edit_original_response(**await to_edit(Message("…"), self._commands))
        return await self._follow_up(message)

    async def _follow_up(self, message: Message) -> int:
        arguments = await to_send(message, self._commands)
        sent = await self.interaction.followup.send(ephemeral=message.private, wait=True, **arguments)
        return sent.id

    async def _post_to_channel(self, message: Message, number: int) -> int | None:
        interaction = self.interaction
        nonce = f"{interaction.id}-{number}"
        posting = channels.post(interaction.client, interaction.channel_id or 0, message, nonce)
        return await self._tried(posting, _SECONDS_FOR_THE_CHANNEL)

    async def _tried(self, call: Awaitable[T], seconds: float | None = None) -> T | None:
        """Returns a call's result. If it fails or takes too long, this logs why and returns None."""
        try:
            return await calls.wait_for(call, seconds or _SECONDS_FOR_A_CALL)
        except DISCORD_FAILURES as error:
            log.warning("Discord did not take an answer: %s (%s)", channels.reason(error), label(self.interaction))
            return None


def label(interaction: discord.Interaction) -> str:
    """Names an interaction in the logs."""
    command = f"/{interaction.command.qualified_name}" if interaction.command else custom_id(interaction)
    return f"server={interaction.guild_id} command={command}"


def custom_id(interaction: discord.Interaction) -> str:
    """The id of the button, menu or form that an interaction came from."""
    data = dict(interaction.data or {})
    return str(data.get("custom_id"))
