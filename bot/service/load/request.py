"""Who asks for something, and where."""

from collections.abc import Awaitable, Callable

from msgspec import Struct


async def _always_awaited() -> None:
    pass


class Request(Struct, frozen=True, kw_only=True):
    now: int
    user: int | None
    """A Discord user, or None for the bot itself."""
    key: int | None = None
    """A request whose key is in the journal already is not carried out again."""
    guild: int = 0
    manages_server: bool = False
    places: tuple[int, ...] = ()
    """The channel, then a thread's parent, then the category."""
    in_a_forum: bool = False
    party: int | None = None
    """Set by the bot, and by a button, which belongs to its party wherever it is pressed."""
    require_still_awaited: Callable[[], Awaitable[None]] = _always_awaited
    """Called before anything is saved. It raises `Expired` if the asker has seen the request fail."""

    @classmethod
    def by_the_bot(cls, party: int, now: int) -> "Request":
        return cls(now=now, user=None, party=party)

    @property
    def channel(self) -> int:
        return self.places[0]
