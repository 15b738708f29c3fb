"""The real bot on a simulated server, in the browser. Start with `table.py`."""

from bot.demo.server import serve

__all__ = ["serve"]
