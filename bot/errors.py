"""Why something was not done."""

COMMAND_MARK = "\N{INVISIBLE SEPARATOR}"
"""Stands on both sides of a command that the bot itself names. It is taken out of all that users type."""


def slash(command: str) -> str:
    """Names a command in plain words, such as a refusal's, so that it can be told from a name that looks like one."""
    return f"{COMMAND_MARK}/{command}{COMMAND_MARK}"


class Refusal(Exception):
    """Something a user asked for cannot be done, and nothing has changed.

    The message is plain text for that user. It names the cause and the way forward.
    """


class OpenRefusal(Refusal):
    """A refusal about an enemy that tells nothing but what players can see, and so may be repeated to them."""


class SecretRefusal(Refusal):
    """A refusal that tells what an enemy can do, and so is for GMs alone, whomever it is about."""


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
