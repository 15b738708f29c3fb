"""Posting and editing with no interaction to answer, and what it means when a channel refuses."""

import aiohttp
import discord

from bot.frontend.command_sync import command_ids
from bot.ui.kit.message import Message, to_send

UNKNOWN_CHANNEL, NO_ACCESS, ARCHIVED, LOCKED = 10003, 50001, 50083, 160005
DISCORD_FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


def message_at(client: discord.Client, channel: int, id: int) -> discord.PartialMessage:
    return client.get_partial_messageable(channel).get_partial_message(id)


async def post(client: discord.Client, channel: int, message: Message, nonce: str, *, silent: bool = False) -> int:
    """Posts a message and returns its id. For a few minutes, Discord drops a second with the same nonce."""
    return (
        await client.get_partial_messageable(channel).send(
            nonce=nonce[-25:], silent=silent, **await to_send(message, command_ids(client))
        )
    ).id


def may_post(interaction: discord.Interaction) -> bool:
    """Whether the bot may post where an interaction came from. Being refused counts toward a ban."""
    granted = interaction.app_permissions
    is_a_thread = isinstance(interaction.channel, discord.Thread)
    return granted.view_channel and (granted.send_messages_in_threads if is_a_thread else granted.send_messages)


def takes_messages(client: discord.Client, channel: int) -> bool:
    """Whether a linked place can be posted in, as a category and a forum can't."""
    return not isinstance(client.get_channel(channel), discord.CategoryChannel | discord.ForumChannel)


def cannot_see_notice(channel: int) -> str:
    """What a GM is told of a channel that the bot cannot see."""
    return (
        f"I can’t see <#{channel}>, so cards there go out of date, and reminders don’t arrive. "
        "Give me the **View Channel** permission there. In a private thread, mention me once."
    )


def trouble_in(client: discord.Client, channel: int, error: Exception) -> str:
    """What a GM can do about a failed call. Empty if it is Discord's own trouble."""
    code = getattr(error, "code", 0)
    if code == LOCKED:
        return f"My messages are out of date: <#{channel}> is locked. Unlock it, or use `/party board` elsewhere."
    if not isinstance(error, discord.Forbidden):
        return ""
    if code == NO_ACCESS or lacks(client, channel, "view_channel"):
        return cannot_see_notice(channel)
    is_thread = not isinstance(client.get_channel(channel), discord.abc.GuildChannel)
    permission = "Send Messages in Threads" if is_thread else "Send Messages"
    if lacks(client, channel, "embed_links") and not lacks(client, channel, "send_messages"):
        permission = "Embed Links"
    return f"I can’t post the board or reminders: I need the **{permission}** permission in <#{channel}>."


def lacks(client: discord.Client, channel_id: int, permission: str) -> bool:
    """Whether the cache shows a permission to be missing. Asking Discord and being refused counts toward a ban."""
    channel = client.get_channel(channel_id)
    place = channel.parent if isinstance(channel, discord.Thread) else channel
    if not isinstance(place, discord.abc.GuildChannel) or place.guild.me is None:
        return False
    return not getattr(granted_in(place, place.guild.me), permission)


def granted_in(place: discord.abc.GuildChannel, me: discord.Member) -> discord.Permissions:
    """What roles and overwrites grant. A text channel's own answer drops more, which its threads still have."""
    return discord.abc.GuildChannel.permissions_for(place, me)


def reason(error: Exception) -> str:
    """An error in words for the log. A network error's own text can hold an interaction's token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__
