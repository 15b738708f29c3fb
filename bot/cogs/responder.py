"""Gets one reply to Discord, however slow the work was and whatever Discord does."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from typing import TypeVar

import aiohttp
import discord

from bot.ui.message import Message, Reply, private, to_edit, to_modal, to_send

T = TypeVar("T")
log = logging.getLogger(__name__)

DISCORD_FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
_DEFER_AFTER_SECONDS = 2


class Responder:
    """Answers in one call when it can. A watchdog defers before Discord's three seconds run out."""

    def __init__(self, interaction: discord.Interaction, *, private: bool) -> None:
        self.interaction = interaction
        self.posted: list[tuple[Message, int]] = []
        """The public messages that went out, with their ids."""
        self._private = private
        self._deferring: asyncio.Task[None] | None = None
        self._has_placeholder = False
        self._watchdog = asyncio.get_running_loop().call_later(_DEFER_AFTER_SECONDS, self._defer)

    def stand_down(self) -> None:
        self._watchdog.cancel()

    async def send(self, reply: Reply) -> None:
        """Never raises for Discord's sake. If a saved change can't be shown as an answer, the channel is told."""
        self.stand_down()
        if self._deferring:
            await self._deferring
        if reply.form and not self.interaction.response.is_done():
            await self._tried(self.interaction.response.send_modal(to_modal(reply.form)))
            return
        if reply.form:
            reply = private("⏳ That took too long for Discord to open the form. Nothing changed, so try again.")

        shown = bool(reply.redraw and await self._tried(self._redraw(reply.redraw)))
        for number, message in enumerate(reply.messages):
            id = await self._tried(self._post(message))
            if id is None and reply.proof and not message.private:
                id = await self._tried(self._post_to_channel(message, number))
            if id is not None and not message.private:
                self.posted.append((message, id))
            shown = shown or id is not None
        if reply.proof and not shown:
            await self._tried(self._post_to_channel(reply.proof, 0))
        for (channel, id), message in reply.edits.items():
            place = self.interaction.client.get_partial_messageable(channel)
            await self._tried(place.get_partial_message(id).edit(**to_edit(message)))

    def _defer(self) -> None:
        self._deferring = asyncio.create_task(self._acknowledge())

    async def _acknowledge(self) -> None:
        # A deferred press shows nothing. A deferred command shows a placeholder, whose visibility is then fixed.
        with suppress(*DISCORD_FAILURES):
            thinking = self.interaction.message is None
            await self.interaction.response.defer(ephemeral=self._private, thinking=thinking)
            self._has_placeholder = thinking

    async def _redraw(self, message: Message) -> bool:
        if self.interaction.response.is_done():
            await self.interaction.edit_original_response(**to_edit(message))
        else:
            await self.interaction.response.edit_message(**to_edit(message))
        return True

    async def _post(self, message: Message) -> int:
        interaction = self.interaction
        if not interaction.response.is_done():
            sent = await interaction.response.send_message(ephemeral=message.private, **to_send(message))
            return sent.message_id or 0
        if not self._has_placeholder:
            return await self._follow_up(message)
        self._has_placeholder = False
        if message.private == self._private and not message.pings:
            return (await interaction.edit_original_response(**to_edit(message))).id
        # Until it is edited, the placeholder would swallow the follow-up and ignore its visibility.
        await interaction.edit_original_response(content="…")
        id = await self._follow_up(message)
        await self._tried(interaction.delete_original_response())
        return id

    async def _follow_up(self, message: Message) -> int:
        sent = await self.interaction.followup.send(ephemeral=message.private, wait=True, **to_send(message))
        return sent.id

    async def _post_to_channel(self, message: Message, number: int) -> int:
        channel = self.interaction.client.get_partial_messageable(self.interaction.channel_id or 0)
        return (await channel.send(nonce=f"{self.interaction.id}-{number}", **to_send(message))).id

    async def _tried(self, call: Awaitable[T]) -> T | None:
        try:
            return await call
        except DISCORD_FAILURES as error:
            # A network error's text can hold the interaction's token, in its URL.
            reason = error if isinstance(error, discord.HTTPException) else type(error).__name__
            log.warning("Discord did not take an answer: %s (%s)", reason, label(self.interaction))
            return None


def label(interaction: discord.Interaction) -> str:
    """Names an interaction in the logs."""
    command = f"/{interaction.command.qualified_name}" if interaction.command else None
    return f"server={interaction.guild_id} command={command or custom_id(interaction)}"


def custom_id(interaction: discord.Interaction) -> str:
    return str(dict(interaction.data or {}).get("custom_id"))
