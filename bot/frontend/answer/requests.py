"""Turning an interaction into the service's `Request`."""

import discord
from msgspec.structs import replace

from bot.frontend.answer.interactions import is_from
from bot.frontend.answer.responder import Responder
from bot.frontend.channels import places_of
from bot.frontend.clock import now
from bot.service.load.loading import NoParty, Request


def request_of(interaction: discord.Interaction, party: int | None = None) -> Request:
    """Says who asks, where and when. A press names its `party`, while a command's is found from its channel."""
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
        by_button=is_from(interaction, discord.ComponentType.button),
        party=party,
    )
    responder = Responder.of(interaction)
    return replace(request, raise_if_expired=responder.raise_if_expired) if responder else request


def _with_the_same_audience(places: tuple[int, ...], interaction: discord.Interaction) -> tuple[int, ...]:
    """Those of the places that are read by the same people as the interaction's channel.

    That leaves out what lies above a private thread, and the category of a channel with permissions of its own.
    """
    channel: object = interaction.channel
    if isinstance(channel, discord.Thread):
        if channel.is_private():
            return places[:1]
        channel = channel.parent
    if isinstance(channel, discord.abc.GuildChannel) and channel.category_id and not channel.permissions_synced:
        return places[:-1]
    return places
