"""How many calls the bot makes unasked, and how often it edits one message."""


class Pacing:
    """Discord allows 50 calls a second in all, and rations edits to old messages."""

    CALLS_A_SECOND = 20
    KEPT_FOR_PLAY = 5
    """Of those calls, so many are never spent on catching up after a restart."""
    SECONDS_BETWEEN_EDITS = 4

    def __init__(self) -> None:
        self.second = 0
        self.calls_left = self.CALLS_A_SECOND
        self._next_edit: dict[int, int] = {}

    @property
    def is_holding_back(self) -> bool:
        """Whether the seconds still need counting."""
        return bool(self._next_edit) or self.calls_left < self.CALLS_A_SECOND

    def next_second(self) -> None:
        self.second += 1
        self.calls_left = min(0, self.calls_left) + self.CALLS_A_SECOND
        self._next_edit = {message: second for message, second in self._next_edit.items() if second > self.second}

    def may_edit_at(self, message: int, *, buttons_change: bool) -> int:
        """A first change is drawn at once, and those that follow it closely share one edit. Buttons never wait."""
        soonest = self.second + (self.calls_left <= 0)
        return soonest if buttons_change else max(soonest, self._next_edit.get(message, 0))

    def spend(self, calls: int = 1, *, editing: int | None = None) -> None:
        self.calls_left -= calls
        if editing:
            self._next_edit[editing] = self.second + self.SECONDS_BETWEEN_EDITS
