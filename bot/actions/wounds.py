"""Giving, changing and treating wounds."""

import dataclasses
from collections.abc import Sequence
from typing import Self

from msgspec import field
from msgspec.structs import replace

from bot.actions.base import CharacterAction, TargetedAction
from bot.campaign.permissions import Who
from bot.errors import Refusal
from bot.parsing.wounds import TypedWound
from bot.rules.health import wounds
from bot.rules.health.checks import Checked
from bot.rules.health.wounds import WoundChoices
from bot.rules.play import Play, Step
from bot.rules.state import Character, Party, Wound
from bot.rules.survival import treatment
from bot.rules.terms import Severity


class AddWound(TargetedAction, frozen=True, tag="add_wound"):
    who = Who.GM
    noun = "a wound"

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

    def still_answers(self, steps: Sequence[Step]) -> bool:
        return any(isinstance(step, Checked) and step.fumble and step.about[0] in self.targets for step in steps)

    def apply(self, play: Play) -> None:
        self.each_character(play, lambda patient: wounds.inflict(play, patient, WoundChoices()))


class WoundAction(TargetedAction, frozen=True):
    """Something that a GM does to the wound in one slot of each target."""

    who = Who.GM
    severity: Severity
    meant: dict[int, int] = field(default_factory=dict)
    """The id of the wound that each target had in that slot, or 0."""

    def resolved(self, party: Party) -> Self:
        patients = filter(None, map(party.character, self.targets))
        return replace(self, meant=self.meant or {each.id: _id_in_slot(each, self.severity) for each in patients})

    def wound_of(self, patient: Character) -> Wound:
        if id := self.meant.get(patient.id):
            return _wound_of(patient, id)
        # The slot was empty, and a wound that a correction has since put there was not meant.
        others = tuple(each for each in patient.wounds if each.severity is not self.severity)
        return wounds.in_slot(dataclasses.replace(patient, wounds=others), self.severity)


class EditWound(WoundAction, frozen=True, tag="edit_wound", kw_only=True):
    noun = "a wound’s edit"
    typed: TypedWound

    def apply(self, play: Play) -> None:
        def edit(patient: Character) -> None:
            wound = self.wound_of(patient)
            wounds.edit(play, patient, wound.severity, self.typed.choices(wound.effect))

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


class RemoveWound(WoundAction, frozen=True, tag="remove_wound"):
    noun = "a wound’s removal"

    def apply(self, play: Play) -> None:
        self.each_character(play, lambda patient: wounds.remove(play, patient, self.wound_of(patient).severity))


class Treat(CharacterAction, frozen=True, tag="treat"):
    noun = "treatment"
    severity: Severity | None = None
    help: int | None = None
    helper: str = ""
    wound: int = 0
    """The id of the wound that was meant."""

    def resolved(self, party: Party) -> Self:
        if self.wound or not (patient := party.character(self.character)):
            return self
        only = patient.wounds[0].severity if len(patient.wounds) == 1 else None
        return replace(self, wound=_id_in_slot(patient, self.severity or only))

    def apply(self, play: Play) -> None:
        patient = self.doer(play)
        severity = _wound_of(patient, self.wound).severity if self.wound else self.severity
        treatment.treat(play, patient, severity, self.help, self.helper)


def _id_in_slot(patient: Character, severity: Severity | None) -> int:
    return next((wound.id for wound in patient.wounds if wound.severity is severity), 0)


def _wound_of(patient: Character, id: int) -> Wound:
    for wound in patient.wounds:
        if wound.id == id:
            return wound
    raise Refusal(f"{patient.name} no longer has that wound.")
