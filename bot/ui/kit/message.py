"""What the bot has to say, and how it is made to fit Discord's limits."""

import hashlib
import io
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import discord

from bot.service.run.outcome import Outcome
from bot.service.threads import in_thread
from bot.service.views.subjects import Subject
from bot.service.views.view import View
from bot.ui.kit import commands, text
from bot.ui.kit.controls import Button, Field, Form, Menu, Option, Row

CONTENT = 2000
"""The length of text that a message itself holds."""

EMBEDS = (2900, 2900)
"""The length of each embed that longer text runs on into. Discord allows them 6,000 together."""

_CONTINUED = "\n-# The whole of this is in the attached file."
_MOST_MENTIONS = 60


@dataclass(frozen=True, slots=True)
class File:
    name: str
    data: bytes
    alt_text: str | None = None


@dataclass(frozen=True, slots=True)
class Live:
    """What a message is about, and the version of the party from which it was drawn."""

    subject: Subject
    party: int
    version: int
    is_open: bool
    """Whether later play can still change it."""

    @classmethod
    def of(cls, view: View, subject: Subject, *, is_open: bool) -> "Live":
        return cls(subject, view.id, view.version, is_open)


@dataclass(frozen=True, slots=True)
class Message:
    """One message, of any length. `to_send` and `to_edit` fit it to Discord."""

    text: str | None
    """The text. In an edit, None leaves it as it is."""
    rows: Sequence[Row] = ()
    private: bool = False
    mentions: Sequence[int] = ()
    """The users who are awaited. Discord highlights the message for them, and finds it among their mentions.

    They are part of the drawing, because Discord works a message's mentions out again from the text of each edit.
    """
    notifies: bool = False
    """Whether posting it pings them. An edit never does."""
    file: File | None = None
    live: Live | None = None
    """Set on a message that can be drawn again from the state."""


@dataclass(slots=True)
class Reply:
    """All that answers one interaction."""

    messages: list[Message] = field(default_factory=list)
    redraw: Message | None = None
    """Replaces the message that was pressed."""
    form: Form | None = None
    fallback: Message | None = None
    """What the channel is told of a saved change, if Discord will not take the answer."""
    unless_on_a_card: Message | None = None
    """A receipt that is posted only if no card can be edited to show the same."""
    options_are_secret: bool = False
    """Whether the command's options hold something that its public messages hide."""
    outcome: Outcome | None = None


def private(*lines: str, rows: Sequence[Row] = (), file: File | None = None) -> Reply:
    """A reply of one message, which only the asker sees."""
    return Reply([Message("\n".join(lines), rows, private=True, file=file)])


def length(words: str) -> int:
    """A text's length in UTF-16 units, the strictest way that Discord counts."""
    return len(words.encode("utf-16-le")) // 2


def fits(words: str) -> bool:
    """Whether all of a text shows in one message, with no file."""
    _, left_over = _split(words, (CONTENT, *EMBEDS))
    return not left_over


def has_a_file(message: Message) -> bool:
    """Whether sending it uploads a file: its own, or one for text that is too long."""
    if message.file is not None:
        return True
    # This much is more than a message holds, so the rest need not be measured.
    beginning = (message.text or "")[: 4 * CONTENT]
    return not fits(beginning)


def digest(message: Message) -> str:
    """A short text that differs between any two drawings that look different.

    It is a hash of the words, a dash, and a hash of the controls.
    """
    words = message.text or ""
    if message.mentions:
        words += str(list(message.mentions))
    return f"{_short_hash(words)}-{_short_hash(repr(message.rows))}"


def _short_hash(words: str) -> str:
    return hashlib.blake2b(words.encode(), digest_size=6).hexdigest()


def same_controls(digest: str, other: str) -> bool:
    """Whether two digests are of drawings with the same buttons and menus."""
    return digest.partition("-")[2] == other.partition("-")[2]


async def to_send(message: Message, command_ids: Mapping[str, int]) -> dict[str, Any]:
    """Keyword arguments for any of discord.py's ways to send."""
    content, embeds, files = await _fitted(message, command_ids)
    pinged = message.mentions if message.notifies else ()
    arguments: dict[str, Any] = {"content": content, "allowed_mentions": _allowing_only(pinged)}
    if embeds:
        arguments["embeds"] = embeds
    if files:
        arguments["files"] = files
    if message.rows:
        arguments["view"] = _view(message.rows)
    return arguments


async def to_edit(message: Message, command_ids: Mapping[str, int]) -> dict[str, Any]:
    """Keyword arguments for any of discord.py's ways to edit."""
    arguments = {"view": _view(message.rows), "allowed_mentions": _allowing_only(message.mentions)}
    if message.text is None:
        return arguments
    content, embeds, files = await _fitted(message, command_ids)
    return arguments | {"content": content, "embeds": embeds, "attachments": files}


def to_modal(form: Form) -> discord.ui.Modal:
    """A form as a stopped modal, which only describes it: discord.py keeps nothing, and the answer comes by id."""
    # A phone may show the fields that it first saw under an id, so each opening has its own.
    custom_id = f"{form.route}:{secrets.token_hex(4)}"
    modal = discord.ui.Modal(title=_label(form.title, 45), custom_id=custom_id, timeout=None)
    for each in form.fields:
        hint = _label(each.hint, 100) or None
        modal.add_item(discord.ui.Label(text=each.label, description=hint, component=_input(each)))
    modal.stop()
    return modal


def _allowing_only(users: Sequence[int]) -> discord.AllowedMentions:
    listed = [discord.Object(user) for user in users[:_MOST_MENTIONS]]
    return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=listed or False)


async def _fitted(
    message: Message, command_ids: Mapping[str, int]
) -> tuple[str, list[discord.Embed], list[discord.File]]:
    """The content, embeds and files of a message. Long text runs on into embeds, and past those into a file."""
    words = commands.mentioned(message.text or "", command_ids)
    pings = _line_of_pings(message.mentions)
    files = [message.file] if message.file else []
    parts, left_over = _split(words, (CONTENT - length(pings), *EMBEDS))
    if left_over:
        parts, _ = _split(words, (CONTENT - length(pings + _CONTINUED),))
        parts[0] += _CONTINUED
        files.append(File("fluxward.txt", await in_thread(_as_a_file, message.text or "")))
    content, *run_on = parts
    embeds = [discord.Embed(description=part) for part in run_on if part.strip()]
    uploads = [discord.File(io.BytesIO(file.data), file.name, description=file.alt_text) for file in files]
    return content + pings, embeds, uploads


def _line_of_pings(users: Sequence[int]) -> str:
    if not users:
        return ""
    return "\n" + " ".join(f"<@{user}>" for user in users[:_MOST_MENTIONS])


def _as_a_file(words: str) -> bytes:
    return b"\n".join(text.plain(line).encode() for line in words.splitlines())


def _split(words: str, sizes: Sequence[int]) -> tuple[list[str], str]:
    """Breaks a text into parts of at most these sizes. Returns the parts, and the text that is left over."""
    parts: list[str] = []
    for size in sizes:
        # One character more than the size shows whether the text fits, however long it is.
        beginning = words[: size + 1]
        if length(beginning) <= size:
            return [*parts, words], ""
        end = _where_to_break(cut(beginning, size, mark=""), size)
        parts.append(words[:end])
        words = words[end:].lstrip("\n ")
    return parts, words


def _where_to_break(part: str, size: int) -> int:
    """After the last whole line, or else the last whole word, unless that would leave the part mostly empty."""
    for separator in ("\n", " "):
        position = part.rfind(separator)
        if position > size // 4:
            return position
    return len(part)


def cut(words: str, size: int, mark: str = "…") -> str:
    """Shortens a text to a size as Discord counts it, and ends it with the mark if anything was lost."""
    if length(words) <= size:
        return words
    kept = words.encode("utf-16-le")[: 2 * (size - len(mark))]
    # The cut may fall inside an emoji, whose first half is then dropped.
    return kept.decode("utf-16-le", "ignore") + mark


def _label(words: str, size: int) -> str:
    return cut(text.legible(words), size)


def _view(rows: Sequence[Row]) -> discord.ui.View:
    """The rows as a stopped view, which only describes them: discord.py keeps nothing, and presses come by id."""
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        if isinstance(row, Menu):
            view.add_item(_menu(row, number))
        else:
            for button in row:
                view.add_item(_button(button, number))
    view.stop()
    return view


def _button(button: Button, row: int) -> discord.ui.Item[Any]:
    return discord.ui.Button(
        label=_label(button.label, 80),
        emoji=button.emoji,
        style=discord.ButtonStyle[button.style],
        custom_id=str(button.route),
        row=row,
    )


def _menu(menu: Menu, row: int) -> discord.ui.Item[Any]:
    return discord.ui.Select(
        # A long list is several menus with one route, and ids must differ within a message.
        custom_id=f"{menu.route}:{row}",
        placeholder=_label(menu.prompt, 150),
        options=_options(menu.options),
        max_values=menu.most,
        row=row,
    )


def _input(field: Field) -> discord.ui.Item[Any]:
    if field.options:
        return discord.ui.Select(
            custom_id=field.id,
            options=_options(field.options),
            min_values=1 if field.required else 0,
            max_values=field.most,
            required=field.required,
        )
    style = discord.TextStyle.long if field.is_long else discord.TextStyle.short
    return discord.ui.TextInput(custom_id=field.id, required=field.required, default=field.value or None, style=style)


def _options(options: Sequence[Option]) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=_label(option.label, 100),
            value=option.value,
            description=_label(option.description, 100) if option.description else None,
            default=option.selected,
        )
        for option in options
    ]
