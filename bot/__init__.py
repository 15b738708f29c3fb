"""Fluxward: a Discord bot that runs the health rules of Fluxterra."""

from bot.app import create_bot

__all__ = ["create_bot"]
