"""All that knows what an earlier release stored or posted. The rest of the bot knows only the current format.

Each module brings one kind of thing up to date, as plain JSON or text, in a step for each format. Start with
`database.py`. The files in `tests/formats` are what those steps are tested on.
"""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

FORMAT = 4
"""The format of what this version stores: its database, journal entries and exports."""

Json = dict[str, Any]
"""A JSON object, as it was stored."""

Fetch = Callable[..., Awaitable[Sequence[Any]]]
"""Runs one statement of SQL with its arguments, and returns its rows."""
