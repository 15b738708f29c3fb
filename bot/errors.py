class Refusal(Exception):
    """Something a user asked for cannot be done, and nothing has changed.

    The message is plain text for that user. It names the cause and the way forward.
    """


class Stale(Refusal):
    """A button was pressed for something that has since been settled."""


class Expired(Refusal):
    """Discord has told the sender that their command failed, so they may have sent it again."""
