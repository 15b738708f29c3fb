"""The exceptions that say why something was not done: refusals for users, and failures of the database."""

COMMAND_MARK = "\N{INVISIBLE SEPARATOR}"
"""Stands on both sides of a command that the bot itself names. It is taken out of all that users type."""


def slash(command: str) -> str:
    """Marks a command in plain text, such as a refusal, so that it can be told from a name that looks like one."""
    return f"{COMMAND_MARK}/{command}{COMMAND_MARK}"


class Refusal(Exception):
    """Something a user asked for cannot be done, and nothing has changed.

    The message is plain text for that user. It names the cause and the way forward.
    """

    def __init__(self, message: str = "", *, is_for_players: bool = False, field: str = "") -> None:
        super().__init__(message)
        self.is_for_players = is_for_players
        """Whether players may read it even where it concerns an enemy."""
        self.field = field
        """The field of a sheet that is at fault, if one is."""


class Stale(Refusal):
    """A button was pressed for something that has since been settled."""


class Expired(Refusal):
    """Discord has told the sender that their command failed, so they may have sent it again."""


class StoreError(Exception):
    """The database failed, and nothing was written."""


class Damaged(StoreError):
    """The SQLite file is not a whole database. `sign` is what showed it."""

    CURE = "Stop the bot, and put a backup in its place with: fluxward restore FILE"

    def __init__(self, sign: str) -> None:
        super().__init__(f"it is damaged ({sign}). {self.CURE}")
        self.sign = sign


class Unconfirmed(StoreError):
    """The connection broke during a commit, so the write may or may not have happened."""


class Conflict(StoreError):
    """Another process wrote first. Nothing was written, and trying again is safe."""
