"""Amounts of damage and healing."""

from bot.rules.names import key


def is_full(typed: str) -> bool:
    return key(typed) in ("full", "max", "all")
