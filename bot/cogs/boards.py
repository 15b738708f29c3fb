"""Keeps each party's pinned board in step with its state, without holding up any answer."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass
from weakref import WeakValueDictionary

import discord
from discord.ext import tasks

from bot.cogs.clock import now
from bot.cogs.responder import DISCORD_FAILURES
from bot.service.campaign import Board
from bot.service.service import NoParty, Service
from bot.service.table import Request, Table, Who
from bot.store import parties
from bot.ui import status
from bot.ui.message import Message, to_edit, to_send

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_EDITS = 5
_UNKNOWN_CHANNEL, _PINS_FULL, _NO_ACCESS, _ARCHIVED, _LOCKED = 10003, 30003, 50001, 50083, 160005


@dataclass(frozen=True, slots=True)
class _Drawn:
    message: int | None
    trouble: str = ""
    """Names the permission that is missing."""


class Boards:
    def __init__(self, client: discord.Client, service: Service) -> None:
        self._client, self._service = client, service
        self.pauses = True
        """Whether edits are spaced out. That needs a clock that moves."""
        self._stale: set[int] = set()
        self._under_way: dict[int, asyncio.Task[str]] = {}
        self._drawing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def touch(self, party: int) -> None:
        """The first change is drawn at once, and those that follow it closely share one edit."""
        self._stale.add(party)
        if not self._catch_up.is_running():
            self._catch_up.start()
        elif not self.pauses:
            self._catch_up.restart()

    def stop(self) -> None:
        self._catch_up.cancel()
        for task in self._under_way.values():
            task.cancel()

    async def draw(self, party: int, *, leave_notice: bool = True) -> str:
        """Returns what the GM has to mend, if anything. Never raises: a stale board is no reason to fail."""
        try:
            async with self._drawing.setdefault(party, asyncio.Lock()):
                return await self._draw(party, leave_notice)
        except NoParty:
            return ""
        except DISCORD_FAILURES as error:
            log.warning("The board of party %s is left for the next change: %s", party, error)
        except Exception:
            log.exception("The board of party %s could not be drawn", party)
        return "I couldn’t post the board just now. I’ll try again at the next change."

    async def take_down(self, board: Board | None) -> None:
        if board and board.message:
            with suppress(*DISCORD_FAILURES):
                await self._client.get_partial_messageable(board.channel).get_partial_message(board.message).delete()

    @tasks.loop(seconds=_SECONDS_BETWEEN_EDITS)
    async def _catch_up(self) -> None:
        """Each board has a task of its own, so one that Discord has slowed down holds up no other."""
        self._under_way = {party: task for party, task in self._under_way.items() if not task.done()}
        if not self._stale:
            self._catch_up.stop()
        for party in self._stale - self._under_way.keys():
            self._stale.remove(party)
            self._under_way[party] = asyncio.create_task(self.draw(party))

    async def _draw(self, party: int, leave_notice: bool) -> str:
        table = await self._service.look(Request(now=now(), party=party), Who.ANYONE)
        board, drawn = table.campaign.board, _Drawn(None)
        if board:
            message = status.board(table.view)
            drawn = await self._edit(board, message) or await self._post(board, message)
        if board and drawn != _Drawn(board.message, board.trouble):

            def record(latest: Table) -> None:
                if latest.campaign.board == board:
                    latest.campaign.board = Board(board.channel, drawn.message, drawn.trouble)
                    if leave_notice and drawn.trouble != board.trouble:
                        latest.campaign.notice = drawn.trouble

            await self._service.amend(party, now(), record)
        await parties.mark_board_drawn(self._service.db, party, table.stored.version)
        return drawn.trouble

    async def _edit(self, board: Board, message: Message) -> _Drawn | None:
        """None if the board has to be posted afresh. Posting reopens an archived thread, and editing does not."""
        if board.message is None:
            return None
        posted = self._client.get_partial_messageable(board.channel).get_partial_message(board.message)
        try:
            await posted.edit(**to_edit(message))
        except discord.HTTPException as error:
            if isinstance(error, discord.NotFound) or error.code == _ARCHIVED:
                return None
            return _Drawn(board.message, self._cannot_post(board, error))
        return _Drawn(board.message, await self._pin(posted) if board.trouble else "")

    async def _post(self, board: Board, message: Message) -> _Drawn:
        try:
            posted = await self._client.get_partial_messageable(board.channel).send(**to_send(message))
        except discord.HTTPException as error:
            return _Drawn(board.message, self._cannot_post(board, error))
        await self.take_down(board)
        return _Drawn(posted.id, await self._pin(posted))

    async def _pin(self, posted: discord.PartialMessage) -> str:
        where = f"<#{posted.channel.id}>"
        missing = f"The board is not pinned: I need the **Pin Messages** permission in {where}."
        if self._lacks(posted.channel.id, "pin_messages"):
            return missing
        try:
            await posted.pin()
        except discord.HTTPException as error:
            if error.code == _PINS_FULL:
                return f"The board is not pinned: {where} has no room for another pin."
            return missing if isinstance(error, discord.Forbidden) else "The board is not pinned yet."
        return ""

    def _cannot_post(self, board: Board, error: discord.HTTPException) -> str:
        if error.code == _UNKNOWN_CHANNEL:
            return "The board’s channel is gone. Use `/party board` where you want it now."
        if error.code in (_LOCKED, _ARCHIVED):
            return (
                f"The board is out of date: <#{board.channel}> is locked. Unlock it, or use `/party board` elsewhere."
            )
        if not isinstance(error, discord.Forbidden):
            raise error
        channel = self._client.get_channel(board.channel)
        permission = "Send Messages" if isinstance(channel, discord.abc.GuildChannel) else "Send Messages in Threads"
        if error.code == _NO_ACCESS or self._lacks(board.channel, "view_channel"):
            permission = "View Channel"
        elif self._lacks(board.channel, "embed_links") and not self._lacks(board.channel, "send_messages"):
            permission = "Embed Links"
        return f"I can’t post the board: I need the **{permission}** permission in <#{board.channel}>."

    def _lacks(self, channel_id: int, permission: str) -> bool:
        """As far as the cache knows. Asking Discord and being refused counts toward a ban."""
        channel = self._client.get_channel(channel_id)
        place = channel.parent if isinstance(channel, discord.Thread) else channel
        if not isinstance(place, discord.abc.GuildChannel) or place.guild.me is None:
            return False
        return not getattr(place.permissions_for(place.guild.me), permission)
