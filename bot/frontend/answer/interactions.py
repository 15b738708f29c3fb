"""What can be told of an interaction before it is answered."""

from collections import deque
from contextlib import suppress

import discord

from bot.service.views.subjects import RoundCard
from bot.ui.kit.controls import Route


class InteractionAge:
    """Tells how long ago an interaction was sent, even on a host whose clock is wrong."""

    def __init__(self) -> None:
        self.of_those_answered: deque[float] = deque(maxlen=100)
        """The apparent ages on arrival of the latest interactions that were answered in time."""

    def apparent(self, interaction: discord.Interaction) -> float:
        """Its age in seconds, by this host's clock against Discord's."""
        return (discord.utils.utcnow() - interaction.created_at).total_seconds()

    def corrected(self, interaction: discord.Interaction) -> float:
        """Its age less the clock's error, which is the apparent age of the freshest recent interaction."""
        return self.apparent(interaction) - min(self.of_those_answered, default=0)


def label(interaction: discord.Interaction) -> str:
    """Names an interaction in the logs."""
    command = f"/{interaction.command.qualified_name}" if interaction.command else custom_id(interaction)
    return f"server={interaction.guild_id} command={command}"


def custom_id(interaction: discord.Interaction) -> str:
    """The id of the button, menu or form that an interaction came from."""
    data = dict(interaction.data or {})
    return str(data.get("custom_id"))


def is_from(interaction: discord.Interaction, kind: discord.ComponentType) -> bool:
    """Whether it is the use of a control of this kind."""
    return dict(interaction.data or {}).get("component_type") == kind.value


def is_on_a_passing_message(interaction: discord.Interaction) -> bool:
    """Whether it came from a private message, or from a round's card, which may be deleted.

    Discord draws an answer as a reply to that message, and others would see a reply to nothing.
    """
    if interaction.message is None:
        return False
    with suppress(ValueError):
        return interaction.message.flags.ephemeral or isinstance(Route.parse(custom_id(interaction)).on, RoundCard)
    return False
