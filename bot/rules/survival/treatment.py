"""Treating a wound, and the odds of it."""

from dataclasses import replace
from fractions import Fraction

from msgspec import Struct

from bot import limits
from bot.dice import odds
from bot.errors import Refusal, slash
from bot.rules import stats
from bot.rules.ability import require_able, takes_part
from bot.rules.health import wounds
from bot.rules.play import Play, Step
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
    name: str
    severity: Severity
    prospect: Prospect


def prospect(patient: Character, wound: Wound, help: int, rules: Ruleset) -> Prospect:
    modifiers = stats.modifiers(patient, rules.treatment.attribute(wound.kind), rules)
    return Prospect(rules.treatment.die, tuple(modifiers), stats.column(wound, rules.treatment.difficulty), help)


def nights_to_expect(patient: Character, wound: Wound, help: int, rules: Ruleset) -> Fraction | None:
    """At one attempt a night. None if some stage of the wound is out of reach."""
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
    return holds_an_attempt(patient) and takes_part(patient) and not party.scene.battle


def could_succeed(party: Party, patient: Character) -> bool:
    """Whether any of their wounds is within reach of the help on hand."""
    return any(prospect(patient, wound, patient.help_on_hand, party.rules).chance for wound in patient.wounds)


def require_attempt(party: Party, patient: Character) -> None:
    require_able(patient)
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
    patient = play.current(patient)
    require_attempt(play.party, patient)
    if severity is None and len(patient.wounds) > 1:
        theirs = ", ".join(wound.severity.label for wound in patient.wounds)
        raise Refusal(f"{patient.name} has several wounds ({theirs}). Say which with severity.")
    wound = wounds.in_slot(patient, severity) if severity else patient.wounds[0]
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
    patient = play.current(patient)
    attempts = {wound.severity: prospect(patient, wound, help, play.rules) for wound in patient.wounds}
    severity = min(attempts, key=lambda severity: attempts[severity].face_needed)
    if attempts[severity].chance:
        treat(play, patient, severity, help)
    elif (step := Untreatable(patient.name, severity, attempts[severity])) not in play.steps:
        play.tell(step, patient)
