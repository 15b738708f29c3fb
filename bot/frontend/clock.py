"""Real time, read through discord.py so that a simulator can move it."""

import discord


def now() -> int:
    return int(discord.utils.utcnow().timestamp())
