"""Where each member's recap starts: at their last recap, or at the end of their previous visit if that is later."""

from bot.campaign.document import Seat

_SECONDS_BETWEEN_VISITS = 3600


def note_action(seat: Seat, entry: int, now: int) -> None:
    seat.seen = recap_starts_after(seat, now)
    seat.acted, seat.acted_at = entry, now


def recap_starts_after(seat: Seat, now: int) -> int:
    """A visit that is still going on moves nothing, so answering a ping before catching up loses no news."""
    return max(seat.seen, seat.acted) if now - seat.acted_at >= _SECONDS_BETWEEN_VISITS else seat.seen
