"""Treating a wound, and the odds of it."""

from dataclasses import replace
from fractions import Fraction

from msgspec import Struct

from bot import limits
from bot.dice import odds
from bot.errors import Refusal, slash
from bot.rules import stats
from bot.rules.health import wounds
from bot.rules.play import Play, Step, require_awake
from bot.rules.purposes import Purpose
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character, Party, Wound
from bot.rules.terms import Severity


class Prospect(Struct, frozen=True):
    """One attempt on one wound, before the die is rolled."""

    die: int
    modifiers: tuple[stats.Modifier, ...]
    difficulty: int
    help: int

    @property
    def face_needed(self) -> int:
        return self.difficulty - stats.total(self.modifiers) - self.help

    @property
    def chance(self) -> Fraction:
        return odds.at_least(self.face_needed, self.die)

    @property
    def least_help(self) -> int:
        """The help, in all, that makes success possible."""
        return max(0, self.face_needed + self.help - self.die)


class Treated(Step, frozen=True, tag="treated", kw_only=True):
    name: str
    severity: Severity
    prospect: Prospect
    helper: str = ""
    face: int
    left: wounds.Suffering | None
    """What remains of the wound."""
    next: Prospect | None = None
    nights: str | None = None
    """The nights to expect until it is gone, with the same help."""

    @property
    def succeeded(self) -> bool:
        return self.face >= self.prospect.face_needed


class Untreatable(Step, frozen=True, tag="untreatable"):
    """Even a patient's easiest wound is out of reach, so nothing was rolled."""

    name: str
    severity: Severity
    prospect: Prospect


def prospect(patient: Character, wound: Wound, help: int, rules: Ruleset) -> Prospect:
    """What an attempt on this wound would be up against."""
    modifiers = stats.modifiers(patient, rules.treatment.attribute(wound.kind), rules)
    return Prospect(
        rules.treatment.die, tuple(modifiers), stats.value_for_wound(wound, rules.treatment.difficulty), help
    )


def nights_to_expect(patient: Character, wound: Wound, help: int, rules: Ruleset) -> Fraction | None:
    """The nights that a wound takes to heal on average, at one attempt a night.

    It is None if some stage of the wound is out of reach.
    """
    nights = Fraction(0)
    for left in range(wound.treatments_left, 0, -1):
        stage = replace(wound, treatments_left=left)
        chance = prospect(wounds.with_wound(patient, stage, rules), stage, help, rules).chance
        if not chance:
            return None
        nights += 1 / chance
    return nights


def holds_an_attempt(patient: Character) -> bool:
    return bool(patient.present and patient.wounds and patient.attempts)


def may_treat(party: Party, patient: Character) -> bool:
    return holds_an_attempt(patient) and patient.is_standing and not party.scene.battle


def could_succeed(party: Party, patient: Character) -> bool:
    """Whether any of their wounds is within reach of the help on hand."""
    return any(prospect(patient, wound, patient.help_on_hand, party.rules).chance for wound in patient.wounds)


def require_attempt(party: Party, patient: Character) -> None:
    """Refuses a patient who can't make an attempt at treatment as things stand."""
    require_awake(patient)
    if not patient.wounds:
        raise Refusal(f"{patient.name} has no wound to treat.")
    if party.scene.battle:
        raise Refusal("Wounds can’t be treated in battle. The attempt keeps until it is over.")
    if not patient.attempts:
        hours = party.rules.treatment.rest_hours
        raise Refusal(f"{patient.name} has no treatment attempt. A safe {slash('rest')} of {hours} hours earns one.")


def treat(
    play: Play,
    patient: Character,
    severity: Severity | None = None,
    help: int | None = None,
    helper: str = "",
) -> None:
    """Spends an attempt on one wound. Success leaves it needing one treatment fewer.

    `severity` may be left out if they have one wound, and `help` is by default what they have on hand.
    """
    patient = play.current(patient)
    require_attempt(play.party, patient)
    wound = _wound_to_treat(patient, severity)
    help = patient.help_on_hand if help is None else limits.within("Help", help)
    attempt = prospect(patient, wound, help, play.rules)
    if not attempt.chance:
        raise Refusal(
            f"{patient.name}’s {wound.severity.label} wound needs at least +{attempt.least_help} help: even "
            f"a {attempt.die} falls short of {attempt.difficulty}. Nothing was rolled; the attempt is kept."
        )

    face = play.dice_for(Purpose.TREATMENT, patient.id)(attempt.die)
    if face >= attempt.face_needed:
        wound = replace(wound, treatments_left=wound.treatments_left - 1)
    patient = play.put(wounds.with_wound(replace(patient, attempts=patient.attempts - 1), wound, play.rules))
    remains = wound.treatments_left > 0
    nights = nights_to_expect(patient, wound, help, play.rules)
    play.tell(
        Treated(
            name=patient.name,
            severity=wound.severity,
            prospect=attempt,
            helper=helper,
            face=face,
            left=wounds.suffering(wound, play.rules) if remains else None,
            next=prospect(patient, wound, help, play.rules) if remains else None,
            nights=str(nights) if nights else None,
        ),
        patient,
    )


def treat_best_odds(play: Play, patient: Character, help: int) -> None:
    """Treats the wound that is likeliest to mend. If even that is out of reach, it says so, once in an action."""
    patient = play.current(patient)
    prospects = {wound.severity: prospect(patient, wound, help, play.rules) for wound in patient.wounds}
    easiest = min(prospects, key=lambda severity: prospects[severity].face_needed)
    if prospects[easiest].chance:
        treat(play, patient, easiest, help)
        return
    untreatable = Untreatable(patient.name, easiest, prospects[easiest])
    if untreatable not in play.steps:
        play.tell(untreatable, patient)


def _wound_to_treat(patient: Character, severity: Severity | None) -> Wound:
    if severity:
        return wounds.in_slot(patient, severity)
    if len(patient.wounds) > 1:
        theirs = ", ".join(wound.severity.label for wound in patient.wounds)
        raise Refusal(f"{patient.name} has several wounds ({theirs}). Say which with severity.")
    return patient.wounds[0]
