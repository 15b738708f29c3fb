"""Where every command, press and form is answered, and where every error ends."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

import discord
from discord.ext import commands

from bot.cogs import posted_cards
from bot.cogs.alarm import Alarm
from bot.cogs.boards import Boards
from bot.cogs.clock import now
from bot.cogs.responder import Responder, label
from bot.errors import Refusal
from bot.service.service import Action, NoParty, Service
from bot.service.table import Request, Table, Who
from bot.store import erasure
from bot.store.database import StoreError, Unconfirmed
from bot.ui import receipts
from bot.ui.message import Message, Reply, private

log = logging.getLogger(__name__)

Render = Callable[[Table], Reply]
Work = Callable[[], Awaitable[Reply]]


class Desk:
    def __init__(self, client: discord.AutoShardedClient, service: Service) -> None:
        self.service = service
        self._client = client
        self.boards = Boards(client, service)
        self.alarm = Alarm(client, service)
        self._in_hand: dict[int, asyncio.Future[None]] = {}
        self._closing = False

    async def act(
        self,
        interaction: discord.Interaction,
        who: Who,
        action: Action,
        *,
        render: Render = receipts.receipt,
        private: bool = False,
    ) -> None:
        """Changes the party, and answers with the receipt."""
        await self.answer(
            interaction, lambda: self.change(request_of(interaction), who, action, render), private=private
        )

    async def show(
        self, interaction: discord.Interaction, who: Who, draw: Callable[[Table], Message], *, private: bool = True
    ) -> None:
        async def work() -> Reply:
            table = await self.service.look(request_of(interaction), who)
            return Reply([draw(table)], table=table)

        await self.answer(interaction, work, private=private)

    async def change(self, request: Request, who: Who, action: Action, render: Render = receipts.receipt) -> Reply:
        return await self.service.change(request, who, action, lambda table: replace(render(table), table=table))

    async def answer(self, interaction: discord.Interaction, work: Work, *, private: bool = False) -> None:
        if interaction.id in self._in_hand:
            return
        finished = self._in_hand[interaction.id] = asyncio.get_running_loop().create_future()
        responder = Responder(interaction, private=private)
        try:
            if await responder.has_expired():
                return
            reply = await self._outcome(interaction, work)
            # From here on the change stands, and nothing may tell the user otherwise.
            await responder.send(reply)
            if reply.table:
                await self._follow_through(reply.table, responder)
        except Exception:
            log.exception("Failed after the answer was ready (%s)", label(interaction))
        finally:
            responder.stand_down()
            del self._in_hand[interaction.id]
            finished.set_result(None)

    async def close(self, patience: float) -> None:
        """Takes no new work, and gives the work in hand so many seconds to finish."""
        self._closing = True
        self.boards.stop()
        if in_hand := [*self._in_hand.values(), *self.alarm.stop()]:
            await asyncio.wait(in_hand, timeout=patience)
        with suppress(TimeoutError):
            await asyncio.wait_for(self.service.message_ids.save(), timeout=0.5)

    async def _outcome(self, interaction: discord.Interaction, work: Work) -> Reply:
        if self._closing:
            return private("⏳ I’m restarting, and didn’t take that. If no receipt appears, try again in a minute.")
        try:
            return await work()
        except Refusal as refusal:
            return receipts.refusal(refusal)
        except Exception as error:
            return failure(interaction, error)

    async def _follow_through(self, table: Table, responder: Responder) -> None:
        if table.board_is_stale:
            self.boards.touch(table.stored.id)
        self.alarm.ring_by(table.remind_at)
        await posted_cards.keep_current(self.service, table, responder)
        if table.entry and responder.posted:
            self.service.message_ids.note(table.request.interaction, responder.posted[0][1])
        if table.entry and not self._client.get_guild(table.request.guild):
            # A server can add the commands without the bot's user, and must not be erased while it plays.
            await erasure.reprieve(self.service.db, table.request.guild)


class Commands(commands.Cog):
    def __init__(self, desk: Desk) -> None:
        self.desk = desk


def request_of(interaction: discord.Interaction, party: int | None = None) -> Request:
    if interaction.guild_id is None:
        raise NoParty("Parties live in servers, so use that in your party’s channel.")
    return Request(
        now=now(),
        interaction=interaction.id,
        guild=interaction.guild_id,
        user=interaction.user.id,
        manages_server=interaction.permissions.manage_guild or interaction.permissions.administrator,
        places=places_of(interaction.channel_id or 0, interaction.channel, interaction.guild),
        party=party,
    )


def places_of(id: int, channel: object, guild: discord.Guild | None) -> tuple[int, ...]:
    """A channel, then a thread's parent, then the category."""
    parent = getattr(channel, "parent_id", None)
    in_category = guild.get_channel(parent) if parent and guild else channel
    return tuple(filter(None, (id, parent, getattr(in_category, "category_id", None))))


def failure(interaction: discord.Interaction, error: BaseException) -> Reply:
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
