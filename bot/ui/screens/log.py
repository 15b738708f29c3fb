"""The journal, a page at a time or as one file."""

from collections.abc import AsyncIterator, Collection
from datetime import UTC, datetime
from functools import partial
from textwrap import indent

from msgspec.structs import replace

from bot.service.journal.entries import Entry
from bot.service.threads import in_thread
from bot.service.views.history import Page
from bot.service.views.view import View
from bot.ui.kit import people, text
from bot.ui.kit.buttons import wounds_for_secret_fumbles
from bot.ui.kit.controls import Button, ButtonAction, Route
from bot.ui.kit.message import CONTENT, File, Message, length
from bot.ui.kit.text import bold, dotted
from bot.ui.receipts import headline, told

_LARGEST_FILE = 8 * 1024 * 1024
_BOT = "Fluxward"


def page(view: View, page: Page) -> Message:
    """As many of a page's entries as fit in one message, newest first, with buttons to the pages on either side."""
    whose = page.about.name if page.about else view.name
    heading = f"📖 {bold(whose)}’s log, newest first"
    blocks = _blocks_that_fit(view, page, heading)
    if not blocks:
        return Message(f"{heading}\nNothing has happened yet.", private=True)

    newest_first = [blocks[seq] for seq in sorted(blocks, reverse=True)]
    words = people.mentioned(view, "\n\n".join([heading, *newest_first]))
    fumbles = wounds_for_secret_fumbles(view, [entry for entry in page.entries if entry.seq in blocks])
    paging = _paging_buttons(view, page, blocks.keys())
    return Message(words, [row for row in (fumbles, paging) if row], private=True)


async def files(view: View, batches: AsyncIterator[list[Entry]]) -> list[Message]:
    """The whole log, oldest first, in as many files as Discord's upload limit makes it."""
    whole = bytearray(f"{view.name}\n".encode())
    async for batch in batches:
        # `map` is lazy, so the wording too is done on the thread.
        whole += await in_thread(b"".join, map(partial(_in_a_file, view), batch))
    parts = _take_uploads(whole)
    if len(parts) == 1:
        return [Message("📖 The whole log, oldest first.", private=True, file=File("log.txt", parts[0]))]
    messages = []
    for number, part in enumerate(parts, 1):
        words = f"📖 The whole log, oldest first, part {number} of {len(parts)}."
        messages.append(Message(words, private=True, file=File(f"log-{number}.txt", part)))
    return messages


def link(view: View, entry: Entry, words: str) -> str:
    """Makes words a link to an entry's receipt, if it has one."""
    if entry.message is None:
        return words
    return f"[{words}](<https://discord.com/channels/{view.guild}/{entry.channel}/{entry.message}>)"


def _blocks_that_fit(view: View, page: Page, heading: str) -> dict[int, str]:
    """The first entries of a page in words, by their numbers. The very first is kept however long it is."""
    blocks: dict[int, str] = {}
    for entry in page.entries:
        block = _block(view, entry)
        if blocks and length("\n\n".join([heading, *blocks.values(), block])) > CONTENT:
            break
        blocks[entry.seq] = block
    return blocks


def _paging_buttons(view: View, page: Page, shown: Collection[int]) -> list[Button]:
    """Newer and Older. Each holds whom the log is about, and the entry to read back from or on from."""
    more_ahead = page.more_ahead or len(shown) < len(page.entries)
    has_older = more_ahead if page.towards_older else page.more_behind
    has_newer = page.more_behind if page.towards_older else more_ahead
    about = page.about.id if page.about else 0
    buttons = []
    if has_newer:
        buttons.append(Button("Newer", Route(ButtonAction.LOG, view.id, (about, 0, max(shown)))))
    if has_older:
        buttons.append(Button("Older", Route(ButtonAction.LOG, view.id, (about, min(shown), 0))))
    return buttons


def _take_uploads(whole: bytearray) -> list[bytes]:
    """Empties a text into parts that Discord will take, each ending with a whole line if it can."""
    parts = []
    while whole:
        last_break = whole.rfind(b"\n", 0, _LARGEST_FILE)
        end = _LARGEST_FILE if last_break == -1 else last_break + 1
        parts.append(bytes(whole[:end]))
        del whole[:end]
    return parts


def _block(view: View, entry: Entry) -> str:
    """One entry on a page: who did it and when, and then what happened."""
    author = people.in_full(view, entry.by) if entry.by else _BOT
    heading = dotted(f"-# Entry {entry.seq}", f"<t:{entry.at}:R>", author)
    if entry.undone_by:
        return f"{heading} · ↩️ undone by entry {entry.undone_by}\n~~{headline(entry)}~~"
    if entry.dropped:
        return f"{heading} · ✂️ dropped after entry {entry.revised_by}\n~~{headline(entry)}~~"
    return f"{heading}\n{told(entry)}"


def _fate(entry: Entry) -> str:
    """What later entries did to this one, in capitals that stand out in a file."""
    if entry.undone_by:
        return f"UNDONE by entry {entry.undone_by}"
    if entry.dropped:
        return f"DROPPED after entry {entry.revised_by}"
    if entry.first_if_different is None:
        return ""
    if entry.corrected_by:
        return f"CORRECTED by entry {entry.corrected_by}"
    return f"PLAYED AGAIN after entry {entry.revised_by}"


def _in_full(entry: Entry) -> str:
    """An entry, and under it the whole of its first version if that differs."""
    first = entry.first_if_different
    if first is None:
        return told(entry)
    without_its_footnote = told(replace(entry, first=None))
    return f"{without_its_footnote}\nIt first read:\n{indent(told(first), '    ')}"


def _in_a_file(view: View, entry: Entry) -> bytes:
    when = datetime.fromtimestamp(entry.at, UTC).strftime("%Y-%m-%d %H:%M UTC")
    author = text.member(entry.by) if entry.by else _BOT
    heading = dotted(f"Entry {entry.seq}", when, author, _fate(entry))
    block = f"\n{heading}\n{_in_full(entry)}\n"
    return text.plain(people.described(view, block)).encode()
