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
from bot.frontend.live import board
from bot.frontend.live.pacing import Pacing
from bot.service.admin import troubles
from bot.service.load.loading import LoadedParty, Request
from bot.service.run.runner import Runner
from bot.service.threads import in_thread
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
_KEPT_WHILE_REFUSED = 10


@dataclass(slots=True)
class RedrawReport:
    again_in: int = 0
    """The seconds until an edit that was held back may be made."""
    failed: bool = False
    showed_a_card: bool = False
    troubles: list[Trouble] = field(default_factory=list)


class Redrawing:
    def __init__(self, client: discord.Client, runner: Runner, pacing: Pacing, party: int, *, urgent: bool) -> None:
        self._client, self._runner, self._pacing, self._party, self._urgent = client, runner, pacing, party, urgent
        self._report = RedrawReport()
        self._statements: list[Statement] = []
        self._edits = 0
        self._refusing: dict[int, int] = {}
        """Channels that have refused an edit, with the number of messages that wait in each."""
        self._working: set[int] = set()
        self._has_board = self._board_is_gone = self._tried_to_pin = False

    async def run(self) -> RedrawReport:
        request = Request.by_the_bot(self._party, now())
        loaded = await self._runner.load_for_reading(request, Who.ANYONE)
        live = [(row, subjects.parse(row.subject)) for row in await rows.open_in(self._runner.db, self._party)]
        live.sort(key=lambda each: isinstance(each[1], Receipt))
        for row, subject in live:
            # The board and the cards come first, and no receipt is drawn that could not be edited in this pass.
            if self._edits >= _EDITS_IN_A_PASS and isinstance(subject, Receipt):
                self._come_back_in(1)
                break
            await self._sync_message(
                loaded, await subjects.facts_for(loaded, [subject] if subject else []), row, subject
            )
        if (pinned := loaded.campaign.board) and not self._has_board:
            await self._put_up(View.of(loaded), pinned)
        await self._save(loaded)
        return self._report

    async def _sync_message(self, loaded: LoadedParty, facts: Facts, row: LiveMessage, subject: Subject | None) -> None:
        pinned = loaded.campaign.board
        if isinstance(subject, PinnedBoard) and not (pinned and pinned.entry == subject.put_up_by):
            await self._take_down(row)
        elif subject and (message := await in_thread(drawings.draw, subject, facts)):
            if await self._edit_if_changed(facts.view, row, message) and isinstance(subject, PinnedBoard):
                self._has_board = True
                await self._pin_if_now_allowed(loaded, row)
        else:
            self._statements.append(rows.delete(row.id))

    async def _edit_if_changed(self, view: View, row: LiveMessage, message: Message) -> bool:
        """Edits a message whose drawing has changed, and returns whether it is still there."""
        assert message.live
        drawn, live = digest(message), message.live
        if drawn != row.digest:
            if not self._may_edit(row, drawn, last_edit=not live.is_open):
                return True
            try:
                await self._edit(row, message)
            except DISCORD_FAILURES as error:
                return await self._after_a_failed_edit(row, message, error)
            self._statements.append(rows.set_digest(view.id, view.version, row, drawn))
        if not live.is_open:
            self._statements.append(rows.close(view.id, view.version, row.id, drawn, view.last_entry))
        self._report.showed_a_card |= live.is_open and isinstance(live.subject, RoundCard | CollapseCard)
        return True

    def _may_edit(self, row: LiveMessage, drawn: str, *, last_edit: bool) -> bool:
        if row.channel in self._refusing:
            self._refusing[row.channel] += 1
            if last_edit and self._refusing[row.channel] > _KEPT_WHILE_REFUSED:
                self._statements.append(rows.delete(row.id))
            return False
        if self._report.failed:
            return False
        buttons_change = last_edit or not (row.digest.startswith("?") or same_controls(row.digest, drawn))
        # A first change is drawn at once, and those that follow it closely share one edit. Buttons never wait.
        wait = max(self._pacing.calls.wait(), 0 if buttons_change else self._pacing.edits_of_a_message.wait(row.id))
        return not self._come_back_in(max(0 if self._urgent else wait, self._edits >= _EDITS_IN_A_PASS))

    def _come_back_in(self, seconds: int) -> bool:
        """Asks for another pass, and returns whether there is anything to wait for."""
        self._report.again_in = min(filter(None, (seconds, self._report.again_in)), default=0)
        return seconds > 0

    async def _edit(self, row: LiveMessage, message: Message) -> None:
        self._edits += 1
        self._pacing.calls.use()
        self._pacing.edits_of_a_message.use(row.id)
        await channels.call(channels.message_at(self._client, row.channel, row.id).edit(**await to_edit(message)))
        self._working.add(row.channel)

    async def _after_a_failed_edit(self, row: LiveMessage, message: Message, error: Exception) -> bool:
        is_board, code = message.live and isinstance(message.live.subject, PinnedBoard), getattr(error, "code", 0)
        if is_board and code == channels.ARCHIVED:
            # Posting reopens an archived thread, and editing does not.
            await self._take_down(row)
            return False
        if isinstance(error, discord.NotFound):
            self._statements.append(rows.delete(row.id))
            self._board_is_gone |= bool(is_board) and code == channels.UNKNOWN_CHANNEL
            return False
        self._note_failure(row.channel, error)
        return True

    def _note_failure(self, channel: int, error: Exception) -> None:
        if trouble := channels.trouble_in(self._client, channel, error):
            self._report.troubles.append(Trouble(trouble, channel))
        if trouble or getattr(error, "code", 0) == channels.ARCHIVED:
            self._refusing[channel] = 0
        else:
            log.warning("A message of party %s will be tried again: %s", self._party, channels.reason(error))
            self._report.failed = True

    async def _put_up(self, view: View, pinned: Board) -> None:
        if self._board_is_gone or pinned.channel in self._refusing:
            return
        if not self._urgent and self._come_back_in(self._pacing.calls.wait()):
            return
        subject = PinnedBoard(pinned.entry)
        message = status.board(view, subject)
        self._pacing.calls.use()
        try:
            posted = await channels.post(self._client, pinned.channel, message, f"b{view.id}-{view.version}")
            row = LiveMessage(posted, pinned.channel, str(subject), digest(message))
            await self._runner.db.write([rows.upsert(view.id, view.version, row)])
            self._report.troubles += await board.pin(self._client, pinned.channel, posted)
        except DISCORD_FAILURES as error:
            self._board_is_gone = getattr(error, "code", 0) == channels.UNKNOWN_CHANNEL
            if not self._board_is_gone:
                self._note_failure(pinned.channel, error)

    async def _pin_if_now_allowed(self, loaded: LoadedParty, row: LiveMessage) -> None:
        waits = any(each.is_missing_pin_permission for each in loaded.campaign.known_troubles)
        if waits and row.channel in self._working:
            self._tried_to_pin = True
            self._report.troubles += await board.pin(self._client, row.channel, row.id)

    async def _take_down(self, row: LiveMessage) -> None:
        self._pacing.calls.use()
        await board.take_down(self._client, row)
        self._statements.append(rows.delete(row.id))

    async def _save(self, loaded: LoadedParty) -> None:
        report, campaign = self._report, loaded.campaign
        if not (report.again_in or report.failed or self._refusing):
            self._statements.append(rows.mark_current(self._party, loaded.stored.version))
        self._statements.append(rows.delete_closed(self._party, 2 * limits.ENTRIES_CORRECTED))
        await self._runner.db.write(self._statements)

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
