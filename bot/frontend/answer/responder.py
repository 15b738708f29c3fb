"""Gets one reply to Discord, however slow the work was and whatever Discord does."""

import asyncio
import logging
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import TypeVar

import discord

from bot.errors import Expired
from bot.frontend import calls, channels
from bot.frontend.answer.interactions import InteractionAge, is_from, is_on_a_passing_message, label
from bot.frontend.channels import DISCORD_FAILURES
from bot.frontend.command_sync import command_ids
from bot.frontend.live.worker import Shown
from bot.ui.kit import posted
from bot.ui.kit.controls import Form
from bot.ui.kit.message import Message, Reply, has_a_file, private, to_edit, to_modal, to_send

T = TypeVar("T")
log = logging.getLogger(__name__)

_DEFER_AFTER_SECONDS = 2
_UNKNOWN_INTERACTION = 10062
_ALREADY_ACKNOWLEDGED = 40060
_SECONDS_FOR_A_CALL = 10
_SECONDS_FOR_AN_UPLOAD = 60
# A public message that is given up may still arrive. It would then be doubled, or not be kept true.
_SECONDS_FOR_A_PUBLIC_MESSAGE = 900


class Responder:
    """Answers an interaction, in one call when it can. A timer defers it before Discord's three seconds run out.

    Anyone can read the options of a command that is answered or deferred in public, and until the work is done nobody
    knows whether they hold a secret. So a command is deferred only in private, and once its answer has begun in
    private, its public messages are posted to the channel. So are those of a press on a private message, or on a
    round's card, which may be deleted.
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
        self._first_try_landed = False
        self._has_replied = False
        self._defer_timer = asyncio.get_running_loop().call_later(_DEFER_AFTER_SECONDS, self._defer)

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Responder | None":
        """The responder that is answering an interaction, if one is."""
        return interaction.extras.get("responder")

    @property
    def _is_acknowledged(self) -> bool:
        return self.interaction.response.is_done() or self._first_try_landed

    @contextmanager
    def _acknowledging(self) -> Iterator[None]:
        """Takes error 40060 for success. discord.py repeats an answer after a 5xx, though Discord may have taken it."""
        try:
            yield
        except discord.HTTPException as error:
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
            self._first_try_landed = True

    def finish(self) -> None:
        """Lets go of the interaction, and notes its age if Discord took an answer to it."""
        self._defer_timer.cancel()
        del self.interaction.extras["responder"]
        if self._is_acknowledged:
            self._ages.of_those_answered.append(self._age_on_arrival)

    async def raise_if_expired(self) -> None:
        """Raises Expired if Discord has given the interaction up. It is called before anything is saved.

        Only Discord knows whether the sender saw it fail, so one that is no longer fresh is acknowledged to find out.
        If it did fail, nothing is saved, and typing it again counts once.
        """
        if not self._is_acknowledged and self._ages.corrected(self.interaction) >= _DEFER_AFTER_SECONDS:
            self._defer()
        if self._deferring:
            is_alive = await self._deferring
            if not is_alive:
                raise Expired("That reached me too late, and nothing changed.")

    async def send(self, reply: Reply) -> None:
        """Shows a reply, and never raises for Discord's sake. A saved change that it can't show goes to the channel."""
        self._defer_timer.cancel()
        self.shown = []
        reset = None if self._has_replied else self._menu_as_it_was(reply)
        self._has_replied = True
        if reset and not reply.form:
            reply = replace(reply, redraw=reset)
        if self._must_defer_for(reply):
            self._defer()
        if self._deferring:
            await self._deferring
        if reply.form and not self._is_acknowledged:
            await self._tried(self._open(reply.form, reset))
            return
        if reply.form:
            reply = private("⏳ That took too long for Discord to open the form. Nothing changed, so try again.")

        if await self._show_all(reply):
            await self._remove_placeholder()
        elif reply.fallback:
            id = await self._post_to_channel(reply.fallback, 0)
            if id:
                self._note(reply.fallback, id, is_new=True)

    def _menu_as_it_was(self, reply: Reply) -> Message | None:
        """An edit that clears a menu's pick, if the reply leaves its message alone.

        Discord sends nothing when the option that is already picked is picked again.
        """
        pressed = self.interaction.message
        if pressed and is_from(self.interaction, discord.ComponentType.select) and not reply.redraw:
            # A control of a later version can't be read back.
            with suppress(ValueError):
                return Message(None, posted.rows_of(pressed))
        return None

    async def _open(self, form: Form, reset: Message | None) -> None:
        with self._acknowledging():
            await self.interaction.response.send_modal(to_modal(form))
        if reset:
            await self._redraw(reset)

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
        would_reply_to_nothing = not first.private and is_on_a_passing_message(self.interaction)
        # An upload can outlast the three seconds.
        return would_show_a_secret or would_reply_to_nothing or has_a_file(first)

    async def _show(self, message: Message, number: int, *, is_saved: bool) -> int | None:
        """Sends one message by the best way that works, and returns its id."""
        is_public = not message.private
        follows_what_others_miss = self._began_in_private or is_on_a_passing_message(self.interaction)
        channel_comes_first = follows_what_others_miss and is_public and channels.may_post(self.interaction)
        if channel_comes_first:
            id = await self._post_to_channel(message, number)
            if id:
                return id
        seconds = _SECONDS_FOR_A_PUBLIC_MESSAGE if is_public else _seconds_for(message)
        id = await self._tried(self._answer(message), seconds)
        if id is None and is_saved and is_public and not channel_comes_first:
            return await self._post_to_channel(message, number)
        return id

    def _note(self, message: Message, id: int, *, is_new: bool) -> None:
        """Adds a message to `shown`, if it is one to keep up to date."""
        if message.live and not message.private:
            self.shown.append(Shown(message, self.interaction.channel_id or 0, id, is_new))

    def _defer(self) -> None:
        if self._deferring is None and not self._is_acknowledged:
            self._deferring = asyncio.create_task(self._acknowledge())

    async def _acknowledge(self) -> bool:
        """Defers the interaction, and returns False if Discord has given it up."""
        # A deferred press shows nothing, and a deferred command a placeholder.
        self._began_in_private = self._is_a_command
        try:
            deferring = self.interaction.response.defer(ephemeral=True, thinking=self._is_a_command)
            with self._acknowledging():
                await calls.wait_for(deferring, _SECONDS_FOR_A_CALL)
        except DISCORD_FAILURES as error:
            return channels.code_of(error) != _UNKNOWN_INTERACTION
        self._has_placeholder = self._is_a_command
        return True

    async def _redraw(self, message: Message) -> bool:
        """Edits the message that was pressed. It returns True, which `_tried` turns into None if it fails."""
        if self._is_acknowledged:
            await self.interaction.edit_original_response(**await to_edit(message, self._commands))
        else:
            with self._acknowledging():
                await self.interaction.response.edit_message(**await to_edit(message, self._commands))
        if pressed := self.interaction.message:
            self._note(message, pressed.id, is_new=False)
        return True

    async def _answer(self, message: Message) -> int:
        """Sends a message through the interaction, in the way that is still open, and returns its id."""
        if not self._is_acknowledged:
            return await self._respond(message)
        if self._has_placeholder:
            return await self._answer_over_placeholder(message)
        return await self._follow_up(message)

    async def _respond(self, message: Message) -> int:
        response = self.interaction.response
        if self._began_in_private and not message.private:
            # An earlier, private answer has failed, and this one must not take its place.
            with self._acknowledging():
                await response.defer(ephemeral=True, thinking=True)
            self._has_placeholder = True
            return await self._answer(message)
        self._began_in_private = self._is_a_command and message.private
        arguments = await to_send(message, self._commands)
        with self._acknowledging(), suppress(TimeoutError):
            sending = response.send_message(ephemeral=message.private, **arguments)
            sent = await calls.wait_for(sending, _seconds_for(message))
            return sent.message_id or 0
        return await self._find_or_follow_up(message, arguments["content"])

    async def _find_or_follow_up(self, message: Message, content: str) -> int:
        """Returns the id of an answer that may have landed, and sends it as a follow-up if another took its place."""
        landed = await self.interaction.original_response()
        self._first_try_landed = True
        return landed.id if landed.content == content.strip() else await self._follow_up(message)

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
        return await self._tried(posting, _SECONDS_FOR_A_PUBLIC_MESSAGE)

    async def _tried(self, call: Awaitable[T], seconds: float | None = None) -> T | None:
        """Returns a call's result. If it fails or takes too long, this logs why and returns None."""
        try:
            return await calls.wait_for(call, seconds or _SECONDS_FOR_A_CALL)
        except DISCORD_FAILURES as error:
            log.warning("Discord did not take an answer: %s (%s)", channels.reason(error), label(self.interaction))
            return None


def _seconds_for(message: Message) -> float:
    return _SECONDS_FOR_AN_UPLOAD if has_a_file(message) else _SECONDS_FOR_A_CALL
