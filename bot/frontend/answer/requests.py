"""Turning an interaction into the service's `Request`."""

import discord
from msgspec.structs import replace

from bot.frontend.answer.responder import Responder
from bot.frontend.clock import now
from bot.service.load.loading import NoParty, Request


def request_of(interaction: discord.Interaction, party: int | None = None) -> Request:
    if interaction.guild_id is None:
        raise NoParty("Parties live in servers, so use that in your party’s channel.")
    permissions = interaction.permissions
    places = places_of(interaction.channel_id or 0, interaction.channel, interaction.guild)
    request = Request(
        now=now(),
        user=interaction.user.id,
        key=interaction.id,
        guild=interaction.guild_id,
        manages_server=permissions.manage_guild or permissions.administrator,
        places=places,
        same_audience=_with_the_same_audience(places, interaction),
        in_a_forum=isinstance(getattr(interaction.channel, "parent", None), discord.ForumChannel),
        party=party,
    )
    responder = Responder.of(interaction)
    return replace(request, raise_if_expired=responder.raise_if_expired) if responder else request


def places_of(id: int, channel: object, guild: discord.Guild | None) -> tuple[int, ...]:
    """A channel, then a thread's parent, then the category."""
    parent = getattr(channel, "parent_id", None)
    in_category = guild.get_channel(parent) if parent and guild else channel
    return tuple(filter(None, (id, parent, getattr(in_category, "category_id", None))))


def _with_the_same_audience(places: tuple[int, ...], interaction: discord.Interaction) -> tuple[int, ...]:
    """Leaves out what lies above a private thread, and the category of a channel with permissions of its own."""
    channel: object = interaction.channel
    if isinstance(channel, discord.Thread):
        if channel.is_private():
            return places[:1]
        channel = channel.parent
    if isinstance(channel, discord.abc.GuildChannel) and channel.category_id and not channel.permissions_synced:
        return places[:-1]
    return places
