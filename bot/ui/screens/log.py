"""The journal, a page at a time or as one file."""

from collections.abc import AsyncIterator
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
    heading = f"📖 {bold(page.about.name if page.about else view.name)}’s log, newest first"
    shown: dict[int, str] = {}
    for entry in page.entries:
        block = _block(view, entry)
        if shown and length("\n\n".join([heading, *shown.values(), block])) > CONTENT:
            break
        shown[entry.seq] = block
    if not shown:
        return Message(f"{heading}\nNothing has happened yet.", private=True)

    more_ahead = page.more_ahead or len(shown) < len(page.entries)
    older, newer = (more_ahead, page.more_behind) if page.towards_older else (page.more_behind, more_ahead)
    about = page.about.id if page.about else 0
    buttons = [
        *([Button("Newer", Route(ButtonAction.LOG, view.id, (about, 0, max(shown))))] if newer else []),
        *([Button("Older", Route(ButtonAction.LOG, view.id, (about, min(shown), 0)))] if older else []),
    ]
    blocks = (shown[seq] for seq in sorted(shown, reverse=True))
    fumbles = wounds_for_secret_fumbles(view, [entry for entry in page.entries if entry.seq in shown])
    words = people.mentioned(view, "\n\n".join([heading, *blocks]))
    return Message(words, [row for row in (fumbles, buttons) if row], private=True)


async def files(view: View, batches: AsyncIterator[list[Entry]]) -> list[Message]:
    """The whole log, oldest first, in as many files as Discord's upload limit makes it."""
    whole = bytearray(f"{view.name}\n".encode())
    async for batch in batches:
        whole += await in_thread(b"".join, map(partial(_in_a_file, view), batch))
    parts = []
    while whole:
        end = whole.rfind(b"\n", 0, _LARGEST_FILE) + 1 or _LARGEST_FILE
        parts.append(whole[:end])
        del whole[:end]
    return [
        Message(
            f"📖 The whole log, oldest first{f', part {number} of {len(parts)}' if len(parts) > 1 else ''}.",
            private=True,
            file=File(f"log-{number}.txt" if len(parts) > 1 else "log.txt", bytes(part)),
        )
        for number, part in enumerate(parts, 1)
    ]


def link(view: View, entry: Entry, words: str) -> str:
    if entry.message is None:
        return words
    return f"[{words}](<https://discord.com/channels/{view.guild}/{entry.channel}/{entry.message}>)"


def _block(view: View, entry: Entry) -> str:
    heading = dotted(f"-# Entry {entry.seq}", f"<t:{entry.at}:R>", people.in_full(view, entry.by) if entry.by else _BOT)
    if entry.undone_by:
        return f"{heading} · ↩️ undone by entry {entry.undone_by}\n~~{headline(entry)}~~"
    if entry.dropped:
        return f"{heading} · ✂️ dropped after entry {entry.revised_by}\n~~{headline(entry)}~~"
    return f"{heading}\n{told(entry)}"


def _fate(entry: Entry) -> str:
    if entry.undone_by:
        return f"UNDONE by entry {entry.undone_by}"
    if entry.dropped:
        return f"DROPPED after entry {entry.revised_by}"
    if entry.first and entry.first.steps != entry.steps:
        return (
            f"CORRECTED by entry {entry.corrected_by}"
            if entry.corrected_by
            else f"PLAYED AGAIN after entry {entry.revised_by}"
        )
    return ""


def _in_full(entry: Entry) -> str:
    if not (entry.first and entry.first.steps != entry.steps):
        return told(entry)
    return f"{told(replace(entry, first=None))}\nIt first read:\n{indent(told(entry.first), '    ')}"


def _in_a_file(view: View, entry: Entry) -> bytes:
    when = datetime.fromtimestamp(entry.at, UTC).strftime("%Y-%m-%d %H:%M UTC")
    author = text.member(entry.by) if entry.by else _BOT
    block = f"\n{dotted(f'Entry {entry.seq}', when, author, _fate(entry))}\n{_in_full(entry)}\n"
    return text.plain(people.described(view, block)).encode()
