"""The real bot on a simulated server, in the browser."""

from bot.demo.server import serve

__all__ = ["serve"]
