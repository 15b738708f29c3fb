"""How long ago an interaction was sent, even on a host whose clock is wrong."""

from collections import deque

import discord


class Ages:
    def __init__(self) -> None:
        self._answered_in_time: deque[float] = deque(maxlen=100)

    def apparent(self, interaction: discord.Interaction) -> float:
        """In seconds, by this host's clock against Discord's."""
        return (discord.utils.utcnow() - interaction.created_at).total_seconds()

    def note_answered(self, apparent_on_arrival: float) -> None:
        self._answered_in_time.append(apparent_on_arrival)

    def true(self, interaction: discord.Interaction) -> float:
        """The freshest of the latest interactions was all but new, so its apparent age is the clock's error."""
        return self.apparent(interaction) - min(self._answered_in_time, default=0)
