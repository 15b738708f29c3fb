"""One pass over a party's live messages, which edits those whose drawing has changed."""

import logging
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
from bot.service.views.subjects import PinnedBoard, RoundCard
from bot.service.views.view import View
from bot.store import live_messages as rows
from bot.store.database import Statement
from bot.store.live_messages import LiveMessage
from bot.ui.cards import round
from bot.ui.kit.message import Message, digest, same_controls
from bot.ui.screens import status

log = logging.getLogger(__name__)

# So that a change to the board never waits long behind receipts.
_MINOR_EDITS_IN_A_PASS = 4
_KEPT_WHILE_REFUSED = 10


@dataclass(slots=True)
class RedrawReport:
    """What a pass came to, and whether another is needed."""

    again_in: int = 0
    """The seconds until an edit that was held back may be made."""
    failure: str = ""
    """Why it has to be tried again, if it has."""
    showed_a_card: bool = False
    troubles: list[Trouble] = field(default_factory=list)


class Redrawing:
    """One pass over a party's messages. An urgent one has someone waiting for it, and skips some of the quotas."""

    def __init__(self, client: discord.Client, runner: Runner, pacing: Pacing, party: int, *, urgent: bool) -> None:
        self._client = client
        self._runner = runner
        self._pacing = pacing
        self._party = party
        self._urgent = urgent
        self._report = RedrawReport()
        self._statements: list[Statement] = []
        self._minor_edits = 0
        self._refusing: dict[int, int] = {}
        """Channels that have refused an edit, with the number of messages that wait in each."""
        self._working: set[int] = set()
        """Channels that have taken an edit."""
        self._has_board = False
        self._board_channel_is_gone = False
        self._tried_to_pin = False

    async def run(self) -> RedrawReport:
        loaded = await self._runner.load_for_reading(Request.by_the_bot(self._party, now()), Who.ANYONE)
        posted = await self._read_queue(loaded)
        move = await round_card.move_due(self._runner.db, loaded, posted)
        if move and self._party not in self._pacing.answering and await self._move_card(loaded, move):
            posted = await self._read_queue(loaded)
        async for queued, message in queue.with_drawings(loaded, posted):
            if queued.is_minor and self._minor_edits >= _MINOR_EDITS_IN_A_PASS:
                self._come_back_in(1)
                break
            await self._sync_message(loaded, queued, message)
        if loaded.campaign.board and not self._has_board:
            await self._put_up(View.of(loaded), loaded.campaign.board)
        await self._save_rows(loaded)
        await self._save_troubles(loaded)
        return self._report

    async def _read_queue(self, loaded: LoadedParty) -> list[Queued]:
        return queue.in_order(await rows.open_in(self._runner.db, self._party), loaded.campaign)

    async def _sync_message(self, loaded: LoadedParty, queued: Queued, drawing: Message | None) -> None:
        """Brings one message up to date: deletes it, stops following it, or edits it."""
        subject = queued.subject
        if isinstance(subject, PinnedBoard):
            wanted = loaded.campaign.board
            is_wanted = wanted is not None and wanted.entry == subject.put_up_by
            if queued.is_older_copy or not is_wanted:
                await self._take_down(queued.row)
                return
            self._has_board = True
        if isinstance(subject, RoundCard) and await round_card.is_needless(loaded, queued, drawing):
            is_gone = await self._take_down(queued.row)
            # A card that can't be deleted yet keeps its row for a later pass, and is edited meanwhile if it can be.
            if is_gone or drawing is None:
                return
        if drawing is None:
            self._statements.append(rows.delete(queued.row.id))
            return
        await self._edit_if_changed(loaded, queued, drawing)
        # The edit may have found the board deleted.
        if isinstance(subject, PinnedBoard) and self._has_board:
            await self._pin_if_now_allowed(loaded, queued.row)

    async def _edit_if_changed(self, loaded: LoadedParty, queued: Queued, message: Message) -> None:
        """Edits a message only if its digest has changed, and closes it once it shows its last drawing."""
        live = message.live
        assert live
        row = queued.row
        new_digest = digest(message)
        if new_digest != row.digest:
            if not self._may_edit(queued, new_digest, last_edit=not live.is_open):
                return
            if not await self._edit(loaded, queued, message):
                return
            self._statements.append(rows.set_digest(live.party, live.version, row, new_digest))
        is_a_card = not queued.is_minor and not isinstance(live.subject, PinnedBoard)
        if not live.is_open:
            last_entry = loaded.campaign.last_entry
            self._statements.append(rows.close(live.party, live.version, row.id, new_digest, last_entry))
        elif is_a_card:
            self._report.showed_a_card = True

    async def _edit(self, loaded: LoadedParty, queued: Queued, message: Message) -> bool:
        """Edits a message, and returns whether Discord took the edit."""
        if queued.is_minor:
            self._minor_edits += 1
        # This edit may wait out a rate limit, and a restart meanwhile must know what the earlier ones show.
        await self._write()
        try:
            await self._pacing.edit(self._client, queued, message)
        except DISCORD_FAILURES as error:
            await self._after_a_failed_edit(View.of(loaded), queued, error)
            return False
        self._working.add(queued.row.channel)
        return True

    def _may_edit(self, queued: Queued, new_digest: str, *, last_edit: bool) -> bool:
        """Whether to edit a message in this pass. If only a quota is in the way, it asks for another pass."""
        row = queued.row
        if row.channel in self._refusing:
            self._refusing[row.channel] += 1
            if last_edit and self._refusing[row.channel] > _KEPT_WHILE_REFUSED:
                self._statements.append(rows.delete(row.id))
            return False
        if self._report.failure:
            return False
        # A change of text can wait to share an edit with the next. A change of buttons can't.
        keeps_its_buttons = rows.is_unknown(row.digest) or same_controls(row.digest, new_digest)
        merging = keeps_its_buttons and not last_edit and not self._urgent
        wait = max(self._pacing.wait_to_edit(queued, merging=merging), self._wait_to_call())
        return not self._put_off_for(wait)

    def _wait_to_call(self) -> int:
        return 0 if self._urgent else self._pacing.calls.wait()

    def _put_off_for(self, seconds: int) -> bool:
        """Returns whether there is anything to wait for, and if so asks for another pass after it."""
        if seconds:
            self._come_back_in(seconds)
        return seconds > 0

    def _come_back_in(self, seconds: int) -> None:
        """Asks for another pass. Of several requests, the soonest counts."""
        if not self._report.again_in or seconds < self._report.again_in:
            self._report.again_in = seconds

    async def _after_a_failed_edit(self, view: View, queued: Queued, error: Exception) -> None:
        row = queued.row
        subject = queued.subject
        code = channels.code_of(error)
        if isinstance(subject, PinnedBoard) and code == channels.ARCHIVED:
            # Posting reopens an archived thread. Editing does not, and until then nothing can be deleted there.
            if await self._put_up(view, Board(row.channel, subject.put_up_by)):
                await self._take_down(row)
        elif isinstance(error, discord.NotFound):
            self._statements.append(rows.delete(row.id))
            if isinstance(subject, PinnedBoard):
                self._has_board = False
                self._board_channel_is_gone = code == channels.UNKNOWN_CHANNEL
            elif not queued.is_minor:
                # An older copy of this card may be the newest now.
                self._come_back_in(1)
        else:
            self._note_failure(row.channel, error)

    def _note_failure(self, channel: int, error: Exception) -> None:
        """Notes a failed call, as a channel that refuses or else as a reason to try the pass again."""
        if trouble := channels.trouble_in(self._client, channel, error):
            self._report.troubles.append(Trouble(trouble, channel))
        if trouble or channels.code_of(error) == channels.ARCHIVED:
            self._refusing[channel] = 0
        else:
            log.warning("A message of party %s will be tried again: %s", self._party, channels.reason(error))
            self._report.failure = channels.reason(error)

    async def _put_up(self, view: View, pinned: Board) -> bool:
        """Posts and pins a board, and returns whether it is posted."""
        if self._board_channel_is_gone or pinned.channel in self._refusing:
            return False
        if self._put_off_for(self._wait_to_call()):
            return False
        subject = PinnedBoard(pinned.entry)
        message = await in_thread(status.board, view, subject)
        nonce = f"b{view.id}-{view.version}"
        try:
            posted = await self._pacing.call(channels.post(self._client, pinned.channel, message, nonce))
        except DISCORD_FAILURES as error:
            self._board_channel_is_gone = channels.code_of(error) == channels.UNKNOWN_CHANNEL
            if not self._board_channel_is_gone:
                self._note_failure(pinned.channel, error)
            return False
        row = LiveMessage(posted, pinned.channel, str(subject), digest(message))
        await self._runner.db.write([rows.upsert(view.id, view.version, row)])
        self._report.troubles += await self._pacing.call(board.pin(self._client, pinned.channel, posted))
        return True

    async def _move_card(self, loaded: LoadedParty, move: round_card.Move) -> bool:
        """Posts the round's card again with no sound, and returns whether it did. An edit then adds its mentions."""
        if self._put_off_for(move.wait or self._pacing.calls.wait()) or self._pacing.refusals.wait(move.channel):
            return False
        view = View.of(loaded)
        card = round.posted_again(view, await loaded.journal.entry(view.last_entry))
        try:
            posted = await self._pacing.call(channels.post(self._client, move.channel, card, move.nonce, silent=True))
        except DISCORD_FAILURES as error:
            if channels.is_temporary(error):
                self._report.failure = channels.reason(error)
            else:
                self._pacing.refusals.use(move.channel)
            return False
        assert card.live
        shown = rows.unknown_digest() if card.mentions else digest(card)
        row = LiveMessage(posted, move.channel, str(card.live.subject), shown)
        await self._runner.db.write([rows.upsert(view.id, view.version, row)])
        return True

    async def _pin_if_now_allowed(self, loaded: LoadedParty, row: LiveMessage) -> None:
        is_unpinned = any(trouble.is_missing_pin_permission for trouble in loaded.campaign.known_troubles)
        if is_unpinned and row.channel in self._working:
            self._tried_to_pin = True
            self._report.troubles += await self._pacing.call(board.pin(self._client, row.channel, row.id))

    async def _take_down(self, row: LiveMessage) -> bool:
        """Deletes a board or a card, and returns whether it is gone. One that can't be deleted yet is remembered."""
        if self._pacing.refusals.wait(row.id) or self._put_off_for(self._wait_to_call()):
            return False
        try:
            await self._pacing.call(board.take_down(self._client, row))
        except DISCORD_FAILURES as error:
            if channels.is_temporary(error):
                self._note_failure(row.channel, error)
            else:
                self._pacing.refusals.use(row.id)
            return False
        self._statements.append(rows.delete(row.id))
        return True

    async def _write(self) -> None:
        statements = self._statements
        self._statements = []
        if statements:
            await self._runner.db.write(statements)

    async def _save_rows(self, loaded: LoadedParty) -> None:
        has_work_left = self._report.again_in or self._report.failure or self._refusing
        if not has_work_left:
            self._statements.append(rows.mark_current(self._party, loaded.stored.version))
        self._statements.append(rows.delete_closed(self._party, 2 * limits.ENTRIES_CORRECTED))
        await self._write()

    async def _save_troubles(self, loaded: LoadedParty) -> None:
        """Keeps the troubles that this pass met for the next GM who acts, and drops those that it found mended."""
        met = self._report.troubles
        known = loaded.campaign.known_troubles
        if self._board_channel_is_gone:
            met.append(Trouble("The board’s channel is gone. Use `/party board` where you want it now."))
        mended = {trouble for trouble in known if self._is_mended(trouble)}
        has_new = any(trouble not in known for trouble in met)

        def note(latest: LoadedParty) -> None:
            if self._board_channel_is_gone and latest.campaign.board == loaded.campaign.board:
                latest.campaign.board = None
            troubles.update(latest.campaign, new=met, mended=mended)

        if mended or has_new or self._board_channel_is_gone:
            await self._runner.update_campaign(loaded.request, note)

    def _is_mended(self, trouble: Trouble) -> bool:
        if trouble.is_missing_pin_permission and not self._tried_to_pin:
            return False
        return trouble.channel in self._working and trouble not in self._report.troubles
