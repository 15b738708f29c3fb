"""One pass over a party's live messages, which edits those whose drawing has changed."""

import logging
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, field

import discord

from bot import limits
from bot.campaign.document import Board, Trouble
from bot.campaign.permissions import Who
from bot.frontend import channels
from bot.frontend.channels import DISCORD_FAILURES
from bot.frontend.clock import now
from bot.frontend.live import board, queue, round_card
from bot.frontend.live.pacing import Pacing
from bot.frontend.live.queue import Queued
from bot.service.admin import troubles
from bot.service.load.loading import LoadedParty, Request
from bot.service.run.runner import Runner
from bot.service.threads import in_thread
from bot.service.views import subjects
from bot.service.views.subjects import Facts, MovedRoundCard, PinnedBoard, RoundCard
from bot.service.views.view import View
from bot.store import live_messages as rows
from bot.store.database import Statement
from bot.store.live_messages import LiveMessage
from bot.ui import subjects as drawings
from bot.ui.cards import round
from bot.ui.kit.message import Message, digest, same_controls
from bot.ui.screens import status

log = logging.getLogger(__name__)

# So that a change to the board never waits long behind receipts.
_MINOR_EDITS_IN_A_PASS = 4
_KEPT_WHILE_REFUSED = 10
_DRAWN_AT_ONCE = 20


@dataclass(slots=True)
class RedrawReport:
    again_in: int = 0
    """The seconds until an edit that was held back may be made."""
    failure: str = ""
    """Why it has to be tried again, if it has."""
    showed_a_card: bool = False
    troubles: list[Trouble] = field(default_factory=list)


class Redrawing:
    def __init__(self, client: discord.Client, runner: Runner, pacing: Pacing, party: int, *, urgent: bool) -> None:
        self._client, self._runner, self._pacing, self._party, self._urgent = client, runner, pacing, party, urgent
        self._report = RedrawReport()
        self._statements: list[Statement] = []
        self._minor_edits = 0
        self._refusing: dict[int, int] = {}
        """Channels that have refused an edit, with the number of messages that wait in each."""
        self._working: set[int] = set()
        self._has_board = self._board_is_gone = self._tried_to_pin = False

    async def run(self) -> RedrawReport:
        loaded = await self._runner.load_for_reading(Request.by_the_bot(self._party, now()), Who.ANYONE)
        posted = queue.in_order(await rows.open_in(self._runner.db, self._party), loaded.party)
        if (move := await round_card.move_due(self._runner.db, loaded, posted)) and await self._move_card(loaded, move):
            posted = queue.in_order(await rows.open_in(self._runner.db, self._party), loaded.party)
        async for queued, message in _drawn(loaded, posted):
            if queued.is_minor and self._minor_edits >= _MINOR_EDITS_IN_A_PASS:
                self._come_back_in(1)
                break
            await self._sync_message(loaded, queued, message)
        if (pinned := loaded.campaign.board) and not self._has_board:
            await self._put_up(View.of(loaded), pinned)
        await self._save(loaded)
        return self._report

    async def _sync_message(self, loaded: LoadedParty, queued: Queued, message: Message | None) -> None:
        row, subject, pinned = queued.row, queued.subject, loaded.campaign.board
        if isinstance(subject, PinnedBoard):
            if queued.is_older_copy or not (pinned and pinned.entry == subject.put_up_by):
                await self._take_down(row)
                return
            self._has_board = True
        can_go = isinstance(subject, RoundCard) and await _is_needless(loaded, queued, message)
        if can_go and (await self._take_down(row) or not message):
            return
        if message is None:
            self._statements.append(rows.delete(row.id))
            return
        await self._edit_if_changed(loaded, queued, message)
        if isinstance(subject, PinnedBoard) and self._has_board:
            await self._pin_if_now_allowed(loaded, row)

    async def _edit_if_changed(self, loaded: LoadedParty, queued: Queued, message: Message) -> None:
        assert message.live
        row, drawn, live = queued.row, digest(message), message.live
        if drawn != row.digest:
            if not self._may_edit(queued, drawn, last_edit=not live.is_open):
                return
            self._minor_edits += queued.is_minor
            # This edit may wait out a rate limit, and a restart meanwhile must know what the earlier ones show.
            await self._write()
            try:
                await self._pacing.edit(self._client, queued, message)
            except DISCORD_FAILURES as error:
                await self._after_a_failed_edit(View.of(loaded), queued, error)
                return
            self._working.add(row.channel)
            self._statements.append(rows.set_digest(live.party, live.version, row, drawn))
        if not live.is_open:
            self._statements.append(rows.close(live.party, live.version, row.id, drawn, loaded.campaign.last_entry))
        self._report.showed_a_card |= live.is_open and not (queued.is_minor or isinstance(live.subject, PinnedBoard))

    def _may_edit(self, queued: Queued, drawn: str, *, last_edit: bool) -> bool:
        row = queued.row
        if row.channel in self._refusing:
            self._refusing[row.channel] += 1
            if last_edit and self._refusing[row.channel] > _KEPT_WHILE_REFUSED:
                self._statements.append(rows.delete(row.id))
            return False
        buttons_change = last_edit or not (row.digest.startswith("?") or same_controls(row.digest, drawn))
        wait = self._pacing.wait_to_edit(queued, merging=not (buttons_change or self._urgent))
        return not (
            self._report.failure or self._come_back_in(max(wait, 0 if self._urgent else self._pacing.calls.wait()))
        )

    def _come_back_in(self, seconds: int) -> bool:
        """Asks for another pass, and returns whether there is anything to wait for."""
        self._report.again_in = min(filter(None, (seconds, self._report.again_in)), default=0)
        return seconds > 0

    async def _after_a_failed_edit(self, view: View, queued: Queued, error: Exception) -> None:
        row, subject, code = queued.row, queued.subject, getattr(error, "code", 0)
        if isinstance(subject, PinnedBoard) and code == channels.ARCHIVED:
            # Posting reopens an archived thread. Editing does not, and until then nothing can be deleted there.
            if await self._put_up(view, Board(row.channel, subject.put_up_by)):
                await self._take_down(row)
        elif isinstance(error, discord.NotFound):
            self._statements.append(rows.delete(row.id))
            if isinstance(subject, PinnedBoard):
                self._has_board, self._board_is_gone = False, code == channels.UNKNOWN_CHANNEL
            elif not queued.is_minor:
                # An older copy of this card may be the newest now.
                self._come_back_in(1)
        else:
            self._note_failure(row.channel, error)

    def _note_failure(self, channel: int, error: Exception) -> None:
        if trouble := channels.trouble_in(self._client, channel, error):
            self._report.troubles.append(Trouble(trouble, channel))
        if trouble or getattr(error, "code", 0) == channels.ARCHIVED:
            self._refusing[channel] = 0
        else:
            log.warning("A message of party %s will be tried again: %s", self._party, channels.reason(error))
            self._report.failure = channels.reason(error)

    async def _put_up(self, view: View, pinned: Board) -> bool:
        """Posts and pins a board, and returns whether it is posted."""
        if self._board_is_gone or pinned.channel in self._refusing:
            return False
        if not self._urgent and self._come_back_in(self._pacing.calls.wait()):
            return False
        subject = PinnedBoard(pinned.entry)
        message, nonce = await in_thread(status.board, view, subject), f"b{view.id}-{view.version}"
        try:
            posted = await self._pacing.call(channels.post(self._client, pinned.channel, message, nonce))
        except DISCORD_FAILURES as error:
            self._board_is_gone = getattr(error, "code", 0) == channels.UNKNOWN_CHANNEL
            if not self._board_is_gone:
                self._note_failure(pinned.channel, error)
            return False
        row = LiveMessage(posted, pinned.channel, str(subject), digest(message))
        await self._runner.db.write([rows.upsert(view.id, view.version, row)])
        self._report.troubles += await self._pacing.call(board.pin(self._client, pinned.channel, posted))
        return True

    async def _move_card(self, loaded: LoadedParty, move: round_card.Move) -> bool:
        """Posts the round's card again with no sound, and returns whether it did. An edit then adds its mentions."""
        if self._come_back_in(move.wait or self._pacing.calls.wait()) or self._pacing.refusals.wait(move.channel):
            return False
        view = View.of(loaded)
        card = round.posted_again(view, await loaded.journal.entry(view.last_entry))
        try:
            posted = await self._pacing.call(
                channels.post(self._client, move.channel, card, f"m{move.after}", silent=True)
            )
        except DISCORD_FAILURES as error:
            self._pacing.refusals.use(move.channel)
            if board.may_pass(error):
                self._report.failure = channels.reason(error)
            return False
        assert card.live
        row = LiveMessage(
            posted, move.channel, str(card.live.subject), rows.unknown_digest() if card.mentions else digest(card)
        )
        await self._runner.db.write([rows.upsert(view.id, view.version, row)])
        return True

    async def _pin_if_now_allowed(self, loaded: LoadedParty, row: LiveMessage) -> None:
        waits = any(each.is_missing_pin_permission for each in loaded.campaign.known_troubles)
        if waits and row.channel in self._working:
            self._tried_to_pin = True
            self._report.troubles += await board.pin(self._client, row.channel, row.id)

    async def _take_down(self, row: LiveMessage) -> bool:
        """Deletes a board or a card, and returns whether it is gone. One that can't be deleted yet is remembered."""
        if self._pacing.refusals.wait(row.id) or self._come_back_in(0 if self._urgent else self._pacing.calls.wait()):
            return False
        try:
            await self._pacing.call(board.take_down(self._client, row))
        except DISCORD_FAILURES as error:
            if board.may_pass(error):
                self._note_failure(row.channel, error)
            else:
                self._pacing.refusals.use(row.id)
            return False
        self._statements.append(rows.delete(row.id))
        return True

    async def _write(self) -> None:
        statements, self._statements = self._statements, []
        if statements:
            await self._runner.db.write(statements)

    async def _save(self, loaded: LoadedParty) -> None:
        report, campaign = self._report, loaded.campaign
        if not (report.again_in or report.failure or self._refusing):
            self._statements.append(rows.mark_current(self._party, loaded.stored.version))
        self._statements.append(rows.delete_closed(self._party, 2 * limits.ENTRIES_CORRECTED))
        await self._write()

        if self._board_is_gone:
            report.troubles.append(Trouble("The board’s channel is gone. Use `/party board` where you want it now."))
        tried = (each for each in campaign.known_troubles if self._tried_to_pin or not each.is_missing_pin_permission)
        mended = {each for each in tried if each.channel in self._working} - set(report.troubles)
        if mended or set(report.troubles).difference(campaign.known_troubles) or self._board_is_gone:

            def note(latest: LoadedParty) -> None:
                if self._board_is_gone and latest.campaign.board == campaign.board:
                    latest.campaign.board = None
                troubles.update(latest.campaign, new=report.troubles, mended=mended)

            await self._runner.update_campaign(loaded.request, note)


async def _is_needless(loaded: LoadedParty, queued: Queued, message: Message | None) -> bool:
    """Whether a round card can go. One that stands for its entry's receipt stays, to mark where the round began."""
    assert isinstance(queued.subject, RoundCard)
    if isinstance(queued.subject, MovedRoundCard):
        return queued.is_older_copy or not (message and message.live and message.live.is_open)
    began = await loaded.journal.entry(queued.subject.entry) if queued.is_older_copy else None
    return queued.is_older_copy and not (began and began.message == queued.row.id)


async def _drawn(loaded: LoadedParty, waiting: Sequence[Queued]) -> AsyncIterator[tuple[Queued, Message | None]]:
    """Each message in its turn, with how it should now look."""

    def draw(some: Sequence[Queued], facts: Facts) -> list[Message | None]:
        ways = (drawings.draw_older_copy if each.is_older_copy else drawings.draw for each in some)
        return [way(each.subject, facts) if each.subject else None for way, each in zip(ways, some, strict=True)]

    for start in range(0, len(waiting), _DRAWN_AT_ONCE):
        some = waiting[start : start + _DRAWN_AT_ONCE]
        facts = await subjects.facts_for(loaded, [each.subject for each in some if each.subject])
        for each in zip(some, await in_thread(draw, some, facts), strict=True):
            yield each
