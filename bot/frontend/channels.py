"""Posting and editing with no interaction to answer, and what it means when a channel refuses."""

from http import HTTPStatus

import aiohttp
import discord

from bot.frontend.command_sync import command_ids
from bot.ui.kit.message import Message, to_send

# Discord's codes for its refusals.
UNKNOWN_CHANNEL = 10003
NO_ACCESS = 50001
ARCHIVED = 50083
LOCKED = 160005

_LONGEST_NONCE = 25
DISCORD_FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


def message_at(client: discord.Client, channel: int, id: int) -> discord.PartialMessage:
    """A handle by which to edit, pin or delete a message. Getting it costs no call."""
    return client.get_partial_messageable(channel).get_partial_message(id)


def places_of(id: int, channel: object, guild: discord.Guild | None) -> tuple[int, ...]:
    """The ids of the places that a channel lies in, nearest first: itself, a thread's parent, and the category."""
    parent_id = getattr(channel, "parent_id", None)
    parent_or_itself = guild.get_channel(parent_id) if parent_id and guild else channel
    category_id = getattr(parent_or_itself, "category_id", None)
    return tuple(place for place in (id, parent_id, category_id) if place)


async def post(client: discord.Client, channel: int, message: Message, nonce: str, *, silent: bool = False) -> int:
    """Posts a message and returns its id. For a few minutes, Discord drops a second with the same nonce."""
    place = client.get_partial_messageable(channel)
    arguments = await to_send(message, command_ids(client))
    posted = await place.send(nonce=nonce[-_LONGEST_NONCE:], silent=silent, **arguments)
    return posted.id


def may_post(interaction: discord.Interaction) -> bool:
    """Whether the bot may post where an interaction came from. Being refused counts toward a ban."""
    granted = interaction.app_permissions
    if isinstance(interaction.channel, discord.Thread):
        return granted.view_channel and granted.send_messages_in_threads
    return granted.view_channel and granted.send_messages


def takes_messages(client: discord.Client, channel: int) -> bool:
    """Whether a linked place can be posted in. A category or a forum can't."""
    return not isinstance(client.get_channel(channel), discord.CategoryChannel | discord.ForumChannel)


def cannot_see_notice(channel: int) -> str:
    """What a GM is told of a channel that the bot cannot see."""
    return (
        f"I can’t see <#{channel}>, so cards there go out of date, and reminders don’t arrive. "
        "Give me the **View Channel** permission there. In a private thread, mention me once."
    )


def trouble_in(client: discord.Client, channel: int, error: Exception) -> str:
    """What a GM can do about a failed call. Empty if it is Discord's own trouble."""
    code = code_of(error)
    if code == LOCKED:
        return f"My messages are out of date: <#{channel}> is locked. Unlock it, or use `/party board` elsewhere."
    if not isinstance(error, discord.Forbidden):
        return ""
    if code == NO_ACCESS or lacks(client, channel, "view_channel"):
        return cannot_see_notice(channel)
    permission = _needed_to_post(client, channel)
    return f"I can’t post the board or reminders: I need the **{permission}** permission in <#{channel}>."


def _needed_to_post(client: discord.Client, channel: int) -> str:
    """The name of the permission that is most likely missing, where a post was forbidden."""
    if lacks(client, channel, "embed_links") and not lacks(client, channel, "send_messages"):
        return "Embed Links"
    if isinstance(client.get_channel(channel), discord.abc.GuildChannel):
        return "Send Messages"
    return "Send Messages in Threads"


def lacks(client: discord.Client, channel_id: int, permission: str) -> bool:
    """Whether the cache shows a permission to be missing. Asking Discord and being refused counts toward a ban."""
    channel = client.get_channel(channel_id)
    place = channel.parent if isinstance(channel, discord.Thread) else channel
    if not isinstance(place, discord.abc.GuildChannel) or place.guild.me is None:
        return False
    return not getattr(granted_in(place, place.guild.me), permission)


def granted_in(place: discord.abc.GuildChannel, me: discord.Member) -> discord.Permissions:
    """What roles and overwrites grant the bot in a channel.

    A text channel's own `permissions_for` takes away some that still count in its threads, so this goes around it.
    """
    return discord.abc.GuildChannel.permissions_for(place, me)


def code_of(error: Exception) -> int:
    """Discord's code for a refusal, or 0 for an error that has none."""
    return getattr(error, "code", 0)


def is_temporary(error: Exception) -> bool:
    """Whether a failure is Discord's or the network's, rather than a refusal that would be repeated."""
    if not isinstance(error, discord.HTTPException):
        return True
    return error.status == HTTPStatus.TOO_MANY_REQUESTS or error.status >= HTTPStatus.INTERNAL_SERVER_ERROR


def reason(error: Exception) -> str:
    """An error in words for the log. A network error's own text can hold an interaction's token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__
