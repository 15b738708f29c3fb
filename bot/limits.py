"""What the bot accepts at most. These protect the host, so no house rule changes them."""

from bot.errors import Refusal

NAME_LENGTH = 64
NOTE_LENGTH = 200
CHARACTERS = 50
ENEMIES = 100
PARTIES = 200
STAT = 1_000_000
FOCUS = 50
EVADE = 20
CONDITIONS = 20
CONDITION_ROUNDS = 1_000
SKILLS = 20
ITEMS = 20
PENDING_ATTACKS = 50
REMEMBERED = 200
COMPLICATIONS = 100
ATTRIBUTES = 20
ATTRIBUTE_LENGTH = 32
DICE_LENGTH = 200
DICE_ROLLED = 1_000
DICE_IN_AN_ATTACK = 2_000
DICE_IN_A_CONDITION = 20
DICE_BRACKETS = 20
DICE_TOTAL = 10**12
TENSION_DICE_ADDED = 100
DAYS_PASSED = 365
LAST_DAY = 10**12
REST_HOURS = 24
NIGHTS = 30
REMINDER_HOURS = 720
DEADLINE_HOURS = 720
ENTRIES_CORRECTED = 200
BYTES_CORRECTED = 5_000_000
FILE_BYTES = 1024 * 1024
EXPORT_BYTES = 10 * 1024 * 1024


def within(what: str, value: int, lowest: int = 0, highest: int = STAT, *, field: str = "") -> int:
    """Returns the value, and refuses one that is out of bounds."""
    if not lowest <= value <= highest:
        raise Refusal(f"{what} must be from {lowest:,} to {highest:,}, not {value:,}.", field=field)
    return value
