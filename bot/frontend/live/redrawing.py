"""One pass over a party's live messages, which edits those whose drawing has changed."""

import asyncio
import logging
from dataclasses import dataclass, field
from functools import partial

import discord

from bot import limits
from bot.campaign.document import Board
from bot.campaign.permissions import Who
from bot.frontend import channels
from bot.frontend.answer.responder import DISCORD_FAILURES
from bot.frontend.clock import now
from bot.frontend.live import board
from bot.frontend.live.pacing import Pacing
from bot.service.admin import troubles
from bot.service.load.loading import LoadedParty
from bot.service.load.request import Request
from bot.service.run.runner import Runner
from bot.service.threads import off_the_loop
from bot.service.views import subjects
from bot.service.views.subjects import CollapseCard, Facts, PinnedBoard, Receipt, RoundCard, Subject
from bot.service.views.view import View
from bot.store import live_messages as rows
from bot.store.database import Statement
from bot.store.live_messages import LiveMessage
from bot.ui import status
from bot.ui import subjects as drawings
from bot.ui.message import Message, digest, same_controls, to_edit

log = logging.getLogger(__name__)

_EDITS_IN_A_PASS = 8
_DRAWN_AT_ONCE = 20
_SECONDS_FOR_A_CALL = 30
_KEPT_WHILE_REFUSED = 10


@dataclass(slots=True)
class Report:
    again_at: int | None = None
    """The second from which an edit that was held back may be made."""
    failed: bool = False
    showed_a_card: bool = False
    troubles: list[str] = field(default_factory=list)


class Redrawing:
    def __init__(self, client: discord.Client, runner: Runner, pacing: Pacing, party: int, *, urgent: bool) -> None:
        self._client, self._runner, self._pacing, self._party, self._urgent = client, runner, pacing, party, urgent
        self._report = Report()
        self._statements: list[Statement] = []
        self._edits = 0
        self._refusing: dict[int, int] = {}
        """Channels that have refused an edit, with the number of messages that wait in each."""
        self._working: set[int] = set()
        self._has_board = self._board_is_gone = False

    async def run(self) -> Report:
        request = Request.by_the_bot(self._party, now())
        loaded = await self._runner.look(request, Who.ANYONE)
        live = [(row, subjects.parse(row.subject)) for row in await rows.open_in(self._runner.db, self._party)]
        live.sort(key=lambda each: isinstance(each[1], Receipt))
        for start in range(0, len(live), _DRAWN_AT_ONCE):
            # The board and the cards come first, and no receipt is drawn that could not be edited in this pass.
            if self._edits >= _EDITS_IN_A_PASS and isinstance(live[start][1], Receipt):
                self._report.again_at = self._pacing.second + 1
                break
            some = live[start : start + _DRAWN_AT_ONCE]
            facts = await subjects.facts_for(loaded, [subject for _, subject in some if subject])
            for row, subject in some:
                await self._see_to(loaded, facts, row, subject)
        if (pinned := loaded.campaign.board) and not self._has_board:
            await self._put_up(loaded.view, pinned)
        await self._save(loaded)
        return self._report

    async def _see_to(self, loaded: LoadedParty, facts: Facts, row: LiveMessage, subject: Subject | None) -> None:
        pinned = loaded.campaign.board
        if isinstance(subject, PinnedBoard) and not (pinned and pinned.entry == subject.put_up_by):
            await self._take_down(row)
        elif subject and (message := await off_the_loop(partial(drawings.draw, subject, facts), when=facts.is_large)):
            if await self._bring_up_to_date(facts.view, row, message) and isinstance(subject, PinnedBoard):
                self._has_board = True
                await self._pin_if_now_allowed(loaded, row)
        else:
            self._statements.append(rows.forgetting(row.id))

    async def _bring_up_to_date(self, view: View, row: LiveMessage, message: Message) -> bool:
        """Returns whether the message is still there."""
        assert message.live
        drawn, live = digest(message), message.live
        if drawn != row.digest:
            if not self._may_edit(row, drawn, last_edit=not live.is_open):
                return True
            try:
                await self._edit(row, message)
            except (*DISCORD_FAILURES, TimeoutError) as error:
                return await self._after_a_failed_edit(row, message, error)
            self._statements.append(rows.redrawn(view.id, view.version, row, drawn))
        if not live.is_open:
            self._statements.append(rows.closing(view.id, view.version, row.id, drawn, view.last_entry))
        self._report.showed_a_card |= live.is_open and isinstance(live.subject, RoundCard | CollapseCard)
        return True

    def _may_edit(self, row: LiveMessage, drawn: str, *, last_edit: bool) -> bool:
        if row.channel in self._refusing:
            self._refusing[row.channel] += 1
            if last_edit and self._refusing[row.channel] > _KEPT_WHILE_REFUSED:
                self._statements.append(rows.forgetting(row.id))
            return False
        if self._report.failed:
            return False
        buttons_change = last_edit or not (row.digest.startswith("?") or same_controls(row.digest, drawn))
        second = 0 if self._urgent else self._pacing.may_edit_at(row.id, buttons_change=buttons_change)
        second = max(second, self._pacing.second + (self._edits >= _EDITS_IN_A_PASS))
        if second > self._pacing.second:
            self._report.again_at = min(second, self._report.again_at or second)
        return second == self._pacing.second

    async def _edit(self, row: LiveMessage, message: Message) -> None:
        self._edits += 1
        self._pacing.spend(editing=row.id)
        async with asyncio.timeout(_SECONDS_FOR_A_CALL):
            await channels.message_at(self._client, row.channel, row.id).edit(**await to_edit(message))
        self._working.add(row.channel)

    async def _after_a_failed_edit(self, row: LiveMessage, message: Message, error: Exception) -> bool:
        is_board, code = message.live and isinstance(message.live.subject, PinnedBoard), getattr(error, "code", 0)
        if is_board and code == channels.ARCHIVED:
            # Posting reopens an archived thread, and editing does not.
            await self._take_down(row)
            return False
        if isinstance(error, discord.NotFound):
            self._statements.append(rows.forgetting(row.id))
            self._board_is_gone |= bool(is_board) and code == channels.UNKNOWN_CHANNEL
            return False
        self._note_failure(row.channel, error)
        return True

    def _note_failure(self, channel: int, error: Exception) -> None:
        if trouble := channels.trouble_in(self._client, channel, error):
            self._report.troubles.append(trouble)
        if trouble or getattr(error, "code", 0) == channels.ARCHIVED:
            self._refusing[channel] = 0
        else:
            log.warning("A message of party %s will be tried again: %s", self._party, channels.reason(error))
            self._report.failed = True

    async def _put_up(self, view: View, pinned: Board) -> None:
        if self._board_is_gone or pinned.channel in self._refusing:
            return
        if self._pacing.calls_left <= 0 and not self._urgent:
            self._report.again_at = self._pacing.second + 1
            return
        subject = PinnedBoard(pinned.entry)
        message = status.board(view, subject)
        self._pacing.spend(2)
        try:
            async with asyncio.timeout(_SECONDS_FOR_A_CALL):
                posted = await channels.post(self._client, pinned.channel, message, f"b{view.id}-{view.version}")
                row = LiveMessage(posted, pinned.channel, str(subject), digest(message))
                await self._runner.db.write([rows.remembering(view.id, view.version, row)])
                self._report.troubles += await board.pin(self._client, pinned.channel, posted)
        except (*DISCORD_FAILURES, TimeoutError) as error:
            self._board_is_gone = getattr(error, "code", 0) == channels.UNKNOWN_CHANNEL
            if not self._board_is_gone:
                self._note_failure(pinned.channel, error)

    async def _pin_if_now_allowed(self, loaded: LoadedParty, row: LiveMessage) -> None:
        waits = board.not_allowed_to_pin(row.channel) in loaded.campaign.troubles
        if waits and row.channel in self._working:
            self._report.troubles += await board.pin(self._client, row.channel, row.id)

    async def _take_down(self, row: LiveMessage) -> None:
        self._pacing.spend()
        await board.take_down(self._client, row)
        self._statements.append(rows.forgetting(row.id))

    async def _save(self, loaded: LoadedParty) -> None:
        report, campaign = self._report, loaded.campaign
        if not (report.again_at or report.failed or self._refusing):
            self._statements.append(rows.marking_current(self._party, loaded.stored.version))
        self._statements.append(rows.forgetting_closed(self._party, campaign.last_entry - limits.ENTRIES_CORRECTED))
        await self._runner.db.write(self._statements)

        if self._board_is_gone:
            report.troubles.append("The board’s channel is gone. Use `/party board` where you want it now.")
        mended = troubles.in_channels(campaign, self._working).difference(report.troubles)
        if mended or set(report.troubles).difference(campaign.troubles) or self._board_is_gone:

            def note(latest: LoadedParty) -> None:
                if self._board_is_gone and latest.campaign.board == campaign.board:
                    latest.campaign.board = None
                troubles.update(latest.campaign, new=report.troubles, mended=mended)

            await self._runner.keep_books(loaded.request, note)
