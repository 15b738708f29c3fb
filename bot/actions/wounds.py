"""Giving, changing and treating wounds."""

from bot.actions.base import CharacterAction, TargetedAction
from bot.campaign.permissions import Who
from bot.errors import Refusal
from bot.parsing.wounds import TypedWound
from bot.rules import treatment, wounds
from bot.rules.play import Play
from bot.rules.state import Character, Wound
from bot.rules.terms import Severity
from bot.rules.wounds import WoundChoices


class AddWound(TargetedAction, frozen=True, tag="add_wound"):
    who = Who.GM

    typed: TypedWound

    def apply(self, play: Play) -> None:
        choices = self.typed.choices()
        self.each_character(play, lambda patient: wounds.inflict(play, patient, choices))


class WoundForFumble(TargetedAction, frozen=True, tag="wound_for_fumble"):
    who = Who.GM
    noun = "a Fumble’s wound"

    entry: int

    def follows(self) -> int:
        return self.entry

    def apply(self, play: Play) -> None:
        self.each_character(play, lambda patient: wounds.inflict(play, patient, WoundChoices()))


class EditWound(TargetedAction, frozen=True, tag="edit_wound"):
    who = Who.GM

    severity: Severity
    typed: TypedWound

    def apply(self, play: Play) -> None:
        def edit(patient: Character) -> None:
            effect = wounds.in_slot(patient, self.severity).effect
            wounds.edit(play, patient, self.severity, self.typed.choices(effect))

        self.each_character(play, edit)


class PickEffect(TargetedAction, frozen=True, tag="pick_effect"):
    who = Who.GM
    noun = "a wound’s effect"

    wound: int
    typed: TypedWound

    def apply(self, play: Play) -> None:
        def pick(patient: Character) -> None:
            wounds.edit(play, patient, _wound_of(patient, self.wound).severity, self.typed.choices())

        self.each_character(play, pick)


class RemoveWound(TargetedAction, frozen=True, tag="remove_wound"):
    who = Who.GM

    severity: Severity

    def apply(self, play: Play) -> None:
        self.each_character(play, lambda patient: wounds.remove(play, patient, self.severity))


class Treat(CharacterAction, frozen=True, tag="treat"):
    noun = "treatment"
    severity: Severity | None = None
    help: int | None = None
    helper: str = ""

    def apply(self, play: Play) -> None:
        treatment.treat(play, self.doer(play), self.severity, self.help, self.helper)


def _wound_of(patient: Character, id: int) -> Wound:
    for wound in patient.wounds:
        if wound.id == id:
            return wound
    raise Refusal(f"{patient.name} no longer has that wound.")
