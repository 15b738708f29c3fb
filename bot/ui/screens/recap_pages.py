"""The two parts of a recap's story. Each has its own room, and pages back through what that does not hold."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from bot.service.journal.entries import Entry
from bot.service.views.recaps import Recap
from bot.service.views.view import View
from bot.ui.kit import people, text
from bot.ui.kit.controls import Button, ButtonAction, Route
from bot.ui.kit.message import CONTENT, Message
from bot.ui.screens import log, meanwhile, story

# Short of a message's limit. Beyond it the text runs into an embed, where no command can be tapped.
LETTERS_IN_ALL = CONTENT - 250
_LENGTH_OF_A_LINK = 110
_LINES_ON_A_PAGE = 36


class Part(IntEnum):
    """The values are in the ids of buttons, so they never change."""

    OWN = 0
    MEANWHILE = 1


_HEADINGS = {Part.OWN: "**What happened to you**", Part.MEANWHILE: "**Meanwhile**"}


class Line(NamedTuple):
    words: str
    entry: Entry | None


class Page(NamedTuple):
    """The latest lines of a part that fit some room."""

    part: Part
    lines: Sequence[Line]
    earlier: int
    """How many lines come before these."""


def lines_of(view: View, recap: Recap, part: Part) -> list[Line]:
    """All the lines of one part, oldest first."""
    if part is Part.OWN:
        lines = [Line(story.line(chapter, view.party.rules), chapter.entry) for chapter in recap.chapters]
    else:
        told = {chapter.entry.seq for chapter in recap.chapters if chapter.entry}
        lines = [
            Line(meanwhile.line(entry, recap.own_ids, is_told_already=entry.seq in told), entry)
            for entry in recap.milestones
        ]
    return [Line(people.described(view, line.words), line.entry) for line in lines if line.words]


def latest(part: Part, lines: Sequence[Line], room: int) -> Page:
    """The last lines that fit so many lines of a phone, and always at least one."""
    first = len(lines)
    while first:
        room -= text.lines_on_a_phone(f"{lines[first - 1].words} · jump")
        if room < 0 and first < len(lines):
            break
        first -= 1
    return Page(part, lines[first:], earlier=first)


def in_words(view: View, recap: Recap, page: Page, letters: int) -> list[str]:
    """A page under its heading. Links to receipts are long, so only the latest get one, as far as `letters` go."""
    if not page.lines:
        return []
    links = max(0, letters - sum(len(line.words) for line in page.lines)) // _LENGTH_OF_A_LINK
    told = [
        with_its_link(view, line.entry, line.words) if line.entry and from_the_end < links else line.words
        for from_the_end, line in enumerate(reversed(page.lines))
    ]
    return [_HEADINGS[page.part], *_what_came_before(recap, page), *reversed(told)]


def with_its_link(view: View, entry: Entry, words: str) -> str:
    return text.dotted(words, entry.message and log.link(view, entry, "jump"))


def earlier_buttons(view: View, recap: Recap, pages: Sequence[Page]) -> list[Button]:
    """A button for each page that has lines before it."""
    buttons: list[Button] = []
    for page in pages:
        if page.earlier:
            route = Route(ButtonAction.EARLIER, view.id, (recap.start, page.part.value, page.earlier))
            buttons.append(Button("Earlier: meanwhile" if buttons else "Earlier", route))
    return buttons


def earlier_page(view: View, recap: Recap, part: Part, before: int) -> Message:
    """The lines that come just before the one at this place."""
    page = latest(part, lines_of(view, recap, part)[:before], _LINES_ON_A_PAGE)
    words = in_words(view, recap, page, LETTERS_IN_ALL) or ["What came earlier has been taken back since."]
    buttons = earlier_buttons(view, recap, [page])
    return Message("\n".join(words), [buttons] if buttons else [], private=True)


def _what_came_before(recap: Recap, page: Page) -> list[str]:
    if page.earlier:
        return [text.small(f"{page.earlier:,} more came before these.")]
    return [] if recap.is_whole else ["-# A recap reaches no further back. `/log` has what came before."]
