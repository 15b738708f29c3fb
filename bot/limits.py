"""What the bot accepts at most. These protect the host, so no house rule changes them."""

from bot.errors import Refusal

# Characters of text
NAME_LENGTH = 64
NOTE_LENGTH = 200
ATTRIBUTE_LENGTH = 32
DICE_LENGTH = 200

# In one server
PARTIES = 200

# In one party
CHARACTERS = 50
ENEMIES = 100
PENDING_ATTACKS = 50
REMEMBERED = 200
COMPLICATIONS = 100

# On one creature
STAT = 1_000_000
FOCUS = 50
EVADE = 20
CONDITIONS = 20
SKILLS = 20
ITEMS = 20
ATTRIBUTES = 20
SKILLS_IN_A_ROW = 6

# Dice
DICE_ROLLED = 1_000
DICE_IN_AN_ATTACK = 2_000
DICE_IN_A_CONDITION = 20
DICE_BRACKETS = 20
DICE_TOTAL = 10**12
TENSION_DICE_ADDED = 100

# Game time
CONDITION_ROUNDS = 1_000
DAYS_PASSED = 365
LAST_DAY = 10**12
REST_HOURS = 24
NIGHTS = 30

# Real time
REMINDER_HOURS = 720
DEADLINE_HOURS = 720

# How much of the journal one correction plays again
ENTRIES_CORRECTED = 200
BYTES_CORRECTED = 5_000_000

# How many entries about one character a recap reads
ENTRIES_RECAPPED = 2_000

# Uploads
FILE_BYTES = 1024 * 1024
EXPORT_BYTES = 10 * 1024 * 1024


def within(what: str, value: int, lowest: int = 0, highest: int = STAT, *, field: str = "") -> int:
    """Returns the value, and refuses one that is out of bounds."""
    if not lowest <= value <= highest:
        raise Refusal(f"{what} must be from {lowest:,} to {highest:,}, not {value:,}.", field=field)
    return value
