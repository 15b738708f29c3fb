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
EMBEDS = (2900, 2900)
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
    text: str | None
    """The text. In an edit, None leaves it as it is."""
    rows: Sequence[Row] = ()
    private: bool = False
    mentions: Sequence[int] = ()
    """The users who are awaited. Discord highlights the message for them, and finds it among their mentions."""
    notifies: bool = False
    """Whether posting it pings them. An edit never does."""
    file: File | None = None
    live: Live | None = None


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
    return Reply([Message("\n".join(lines), rows, private=True, file=file)])


def length(words: str) -> int:
    """A text's length in UTF-16 units, the strictest way that Discord counts."""
    return len(words.encode("utf-16-le")) // 2


def fits(words: str) -> bool:
    """Whether all of it shows in one message, with no file."""
    return not _split(words, (CONTENT, *EMBEDS))[1]


def has_a_file(message: Message) -> bool:
    words = message.text or ""
    return message.file is not None or (not fits(words[: 4 * CONTENT]))


def digest(message: Message) -> str:
    """A short text that differs between any two drawings that look different."""
    parts = (part.encode() for part in (f"{message.text or ''}{list(message.mentions) or ''}", repr(message.rows)))
    return "-".join(hashlib.blake2b(part, digest_size=6).hexdigest() for part in parts)


def same_controls(digest: str, other: str) -> bool:
    return digest.partition("-")[2] == other.partition("-")[2]


async def to_send(message: Message, command_ids: Mapping[str, int]) -> dict[str, Any]:
    """Keyword arguments for any of discord.py's ways to send."""
    content, embeds, files = await _fitted(message, command_ids)
    mentions = _allowed(message.mentions if message.notifies else ())
    optional = {"embeds": embeds, "files": files, "view": _view(message.rows) if message.rows else None}
    return {"content": content, "allowed_mentions": mentions} | {key: value for key, value in optional.items() if value}


async def to_edit(message: Message, command_ids: Mapping[str, int]) -> dict[str, Any]:
    arguments = {"view": _view(message.rows), "allowed_mentions": _allowed(message.mentions)}
    if message.text is None:
        return arguments
    content, embeds, files = await _fitted(message, command_ids)
    return arguments | {"content": content, "embeds": embeds, "attachments": files}


def to_modal(form: Form) -> discord.ui.Modal:
    # A phone may show the fields that it first saw under an id, so each opening has its own.
    modal = discord.ui.Modal(
        title=_label(form.title, 45), custom_id=f"{form.route}:{secrets.token_hex(4)}", timeout=None
    )
    for each in form.fields:
        modal.add_item(
            discord.ui.Label(text=each.label, description=_label(each.hint, 100) or None, component=_input(each))
        )
    modal.stop()
    return modal


def _allowed(users: Sequence[int]) -> discord.AllowedMentions:
    listed = [discord.Object(user) for user in users[:_MOST_MENTIONS]]
    return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=listed or False)


async def _fitted(
    message: Message, command_ids: Mapping[str, int]
) -> tuple[str, list[discord.Embed], list[discord.File]]:
    """The content, embeds and files of a message. Long text runs on into embeds, and past those into a file."""
    whole, files = commands.mentioned(message.text or "", command_ids), [message.file] if message.file else []
    pings = "\n" + " ".join(f"<@{user}>" for user in message.mentions[:_MOST_MENTIONS]) if message.mentions else ""
    parts, left = _split(whole, (CONTENT - length(pings), *EMBEDS))
    if left:
        parts, _ = _split(whole, (CONTENT - length(pings + _CONTINUED),))
        parts[0] += _CONTINUED
        files.append(File("fluxward.txt", await in_thread(_as_a_file, message.text or "")))
    return (
        parts[0] + pings,
        [discord.Embed(description=part) for part in parts[1:] if part.strip()],
        [discord.File(io.BytesIO(file.data), file.name, description=file.alt_text) for file in files],
    )


def _as_a_file(words: str) -> bytes:
    return b"\n".join(text.plain(line).encode() for line in words.splitlines())


def _split(words: str, sizes: Sequence[int]) -> tuple[list[str], str]:
    parts: list[str] = []
    for size in sizes:
        if length(words[: size + 1]) <= size:
            return [*parts, words], ""
        head = cut(words[: size + 1], size, "")
        end = next((at for at in (head.rfind("\n"), head.rfind(" ")) if at > size // 4), len(head))
        parts.append(words[:end])
        words = words[end:].lstrip("\n ")
    return parts, words


def cut(words: str, size: int, mark: str = "…") -> str:
    if length(words) <= size:
        return words
    return words.encode("utf-16-le")[: 2 * (size - len(mark))].decode("utf-16-le", "ignore") + mark


def _label(words: str, size: int) -> str:
    return cut(text.legible(words), size)


def _view(rows: Sequence[Row]) -> discord.ui.View:
    """The rows as a stopped view, which only describes them: discord.py keeps nothing, and presses come by id."""
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for item in [_menu(row, number)] if isinstance(row, Menu) else [_button(each, number) for each in row]:
            view.add_item(item)
    view.stop()
    return view


def _button(button: Button, row: int) -> discord.ui.Item[Any]:
    style, label = discord.ButtonStyle[button.style], _label(button.label, 80)
    return discord.ui.Button(label=label, emoji=button.emoji, style=style, custom_id=str(button.route), row=row)


def _menu(menu: Menu, row: int) -> discord.ui.Item[Any]:
    # A long list is several menus with one route, and ids must differ within a message.
    custom_id, prompt = f"{menu.route}:{row}", _label(menu.prompt, 150)
    options = _options(menu.options)
    return discord.ui.Select(custom_id=custom_id, placeholder=prompt, options=options, max_values=menu.most, row=row)


def _input(field: Field) -> discord.ui.Item[Any]:
    if not field.options:
        style = discord.TextStyle.long if field.is_long else discord.TextStyle.short
        return discord.ui.TextInput(
            custom_id=field.id, required=field.required, default=field.value or None, style=style
        )
    options, least = _options(field.options), int(field.required)
    return discord.ui.Select(
        custom_id=field.id, options=options, min_values=least, max_values=field.most, required=field.required
    )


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
