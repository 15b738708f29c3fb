class Refusal(Exception):
    """Something a user asked for cannot be done, and nothing has changed.

    The message is plain text for that user. It names the cause and the way forward.
    """


class Stale(Refusal):
    """A button was pressed for something that has since been settled."""


class Expired(Refusal):
    """Discord has told the sender that their command failed, so they may have sent it again."""


class StoreError(Exception):
    """The database failed, and nothing was written."""


class Unconfirmed(StoreError):
    """The connection broke during a commit, so the write may or may not have happened."""


class Conflict(StoreError):
    """Another process wrote first. Nothing was written, and trying again is safe."""
