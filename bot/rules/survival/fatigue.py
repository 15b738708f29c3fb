"""Going without food or sleep, and collapsing from it."""

from dataclasses import dataclass, replace

from msgspec import Struct

from bot import limits
from bot.errors import Refusal
from bot.rules import stats
from bot.rules.ability import require_able, require_alive
from bot.rules.play import Play, Step
from bot.rules.purposes import Purpose
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character, Clock, Exhaustion
from bot.rules.terms import Status


@dataclass(frozen=True, slots=True, kw_only=True)
class Marks:
    """What a GM says about someone's needs. Whatever is None stays as it is."""

    food: bool | None = None
    sleep: bool | None = None
    care: bool | None = None
    hungry_days: int | None = None
    sleepless_days: int | None = None


class Needs(Struct, frozen=True):
    """What a character goes without, for how many whole days, and the penalty that comes of it."""

    without_food: bool
    without_sleep: bool
    hungry_days: int
    sleepless_days: int
    penalty: int


class Marked(Step, frozen=True, tag="marked"):
    """A GM changed what a character goes without."""

    name: str
    before: Needs
    after: Needs
    next_point_in: int | None


class Exhausted(Step, frozen=True, tag="exhausted"):
    name: str
    penalty: int
    at: Clock | None = None


class CameRound(Step, frozen=True, tag="came_round"):
    name: str
    still: Status = Status.OK


class CareChanged(Step, frozen=True, tag="care_changed"):
    name: str
    cared_for: bool
    carer: str = ""


def mark(play: Play, character: Character, marks: Marks) -> None:
    """Records what a GM says of someone's food, sleep and care. They may collapse or come round from it."""
    character = play.current(character)
    require_alive(character)
    if marks == Marks():
        raise Refusal("Say what changes: food:False or sleep:False marks going without, and True lifts it.")
    rules = play.rules
    marked = _with_marks(character, marks, rules)
    only_care = marks == Marks(care=marks.care)
    if not only_care:
        next_point_in = None if _is_spent(marked, rules) else minutes_to_next_point(marked, rules)
        play.tell(Marked(marked.name, needs(character, rules), needs(marked, rules), next_point_in), marked)
    marked = settle(play, marked)

    care = marks.care
    if care is None and marks.food:
        care = True  # For someone exhausted, food is care.
    if care is not None and (marked.exhaustion or only_care):
        _set_care(play, marked, care)
    elif marks.care and not character.exhaustion:
        play.skip(marked, f"{marked.name} is not exhausted, and needs no care.")


def give_care(play: Play, carer: Character, patient: Character) -> None:
    carer = play.current(carer)
    patient = play.current(patient)
    require_able(carer)
    _set_care(play, patient, True, carer.name)


def feed(play: Play, character: Character) -> None:
    """Lifts the mark for food, which for someone exhausted is care."""
    character = play.put(with_food(character, play.rules))
    if character.exhaustion and not character.exhaustion.cared_for:
        _set_care(play, character, True)


def settle(play: Play, character: Character, at: Clock | None = None) -> Character:
    """Makes a character collapse or come round, as their fatigue now stands."""
    spent = _is_spent(character, play.rules) and not character.dead
    if spent and not character.exhaustion:
        hand = replace(character.hand, dice=())
        exhaustion = Exhaustion(play.new_id(Purpose.EXHAUSTION, character.id))
        character = replace(character, exhaustion=exhaustion, hand=hand)
        play.tell(Exhausted(character.name, stats.fatigue(character, play.rules), at), character)
    elif character.exhaustion and not spent:
        character = replace(character, exhaustion=None)
        play.tell(CameRound(character.name, character.status), character)
    return play.put(character)


def with_food(character: Character, rules: Ruleset) -> Character:
    """The character, eating again. Only their whole days of hunger stay counted."""
    hungry_minutes = _cut_to_whole_days(character.hungry_minutes, rules)
    return replace(character, without_food=False, out_of_rations=False, hungry_minutes=hungry_minutes)


def at_an_inn(character: Character, rules: Ruleset) -> Character:
    """The character as a guest: fed, which for someone exhausted is care."""
    guest = with_food(character, rules)
    if guest.exhaustion:
        guest = replace(guest, exhaustion=Exhaustion(guest.exhaustion.id, cared_for=True))
    return guest


def with_sleep(character: Character, rules: Ruleset) -> Character:
    """The character, sleeping again. Only their whole days without sleep stay counted."""
    sleepless_minutes = _cut_to_whole_days(character.sleepless_minutes, rules)
    return replace(character, without_sleep=False, sleepless_minutes=sleepless_minutes)


def needs(character: Character, rules: Ruleset) -> Needs:
    return Needs(
        character.without_food,
        character.without_sleep,
        stats.whole_days(character.hungry_minutes, rules),
        stats.whole_days(character.sleepless_minutes, rules),
        stats.fatigue(character, rules),
    )


def minutes_to_next_point(character: Character, rules: Ruleset, *, resting: bool = False) -> int | None:
    """The minutes until their fatigue next grows, or None if it is not growing."""
    day = rules.fatigue.day_hours * 60
    running_counts = []
    if character.without_food and rules.fatigue.hunger_penalty:
        running_counts.append(character.hungry_minutes)
    if character.without_sleep and rules.fatigue.sleepless_penalty and not resting:
        running_counts.append(character.sleepless_minutes)
    if character.exhaustion or not running_counts:
        return None
    return min(day - minutes % day for minutes in running_counts)


def minutes_to_live(character: Character, rules: Ruleset, *, resting: bool = False) -> int | None:
    """The minutes until they die of exhaustion, or None if they are not dying.

    Care stops the count, and so does resting with food.
    """
    exhaustion = character.exhaustion
    if exhaustion is None or exhaustion.cared_for or (resting and not character.without_food):
        return None
    return max(0, rules.fatigue.dies_after_hours * 60 - exhaustion.uncared_minutes)


def endure(character: Character, minutes: int, rules: Ruleset, *, resting: bool) -> Character:
    """The character after so many more minutes of what they go without.

    Hunger and sleeplessness stop counting at exhaustion, where the time without care begins to.
    """
    exhaustion = character.exhaustion
    if exhaustion:
        if minutes_to_live(character, rules, resting=resting) is None:
            return character
        uncared = exhaustion.uncared_minutes + minutes
        return replace(character, exhaustion=replace(exhaustion, uncared_minutes=uncared))
    if character.without_food:
        character = replace(character, hungry_minutes=character.hungry_minutes + minutes)
    if character.without_sleep and not resting:
        character = replace(character, sleepless_minutes=character.sleepless_minutes + minutes)
    return character


def _with_marks(character: Character, marks: Marks, rules: Ruleset) -> Character:
    if marks.food:
        character = with_food(character, rules)
    elif marks.food is False:
        character = replace(character, without_food=True, out_of_rations=False)
    if marks.sleep:
        character = with_sleep(character, rules)
    elif marks.sleep is False:
        character = replace(character, without_sleep=True)
    if marks.hungry_days is not None:
        character = replace(character, hungry_minutes=_days_as_minutes(marks.hungry_days, rules))
    if marks.sleepless_days is not None:
        character = replace(character, sleepless_minutes=_days_as_minutes(marks.sleepless_days, rules))
    return character


def _set_care(play: Play, patient: Character, cared_for: bool, carer: str = "") -> None:
    if patient.exhaustion is None:
        raise Refusal(f"{patient.name} is not exhausted, and only the exhausted can be given care.")
    uncared = 0 if cared_for else patient.exhaustion.uncared_minutes
    play.put(replace(patient, exhaustion=Exhaustion(patient.exhaustion.id, uncared, cared_for)))
    play.tell(CareChanged(patient.name, cared_for, carer), patient)


def _is_spent(character: Character, rules: Ruleset) -> bool:
    """Whether their fatigue is enough to exhaust them."""
    return -stats.fatigue(character, rules) >= rules.fatigue.exhausted_at


def _days_as_minutes(days: int, rules: Ruleset) -> int:
    return limits.within("Days without", days, 0, limits.DAYS_PASSED) * rules.fatigue.day_hours * 60


def _cut_to_whole_days(minutes: int, rules: Ruleset) -> int:
    return minutes - minutes % (rules.fatigue.day_hours * 60)
