"""Giving, changing and treating wounds."""

import dataclasses
from collections.abc import Sequence
from typing import Self

from msgspec import field
from msgspec.structs import replace

from bot.actions.base import CharacterAction, TargetedAction, characters_in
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
    """What the GM chose of the wound."""

    def apply(self, play: Play) -> None:
        choices = self.typed.choices()
        self.each_character(play, lambda patient: wounds.inflict(play, patient, choices))


class WoundForFumble(TargetedAction, frozen=True, tag="wound_for_fumble"):
    """Wounds someone whose check was a Fumble."""

    who = Who.GM
    noun = "a Fumble’s wound"

    entry: int
    """The number of the journal entry that made the check."""

    def answered_entry(self) -> int:
        return self.entry

    def still_answers(self, steps: Sequence[Step]) -> bool:
        fumblers = (step.about[0] for step in steps if isinstance(step, Checked) and step.fumble)
        return any(id in self.targets for id in fumblers)

    def apply(self, play: Play) -> None:
        self.each_character(play, lambda patient: wounds.inflict(play, patient, WoundChoices()))


class WoundAction(TargetedAction, frozen=True):
    """Something that a GM does to the wound in one slot of each target."""

    who = Who.GM

    severity: Severity
    """The slot."""
    meant: dict[int, int] = field(default_factory=dict)
    """The id of the wound that was in that slot, or 0, by each target's id. `resolved` fills it in."""

    def resolved(self, party: Party) -> Self:
        if self.meant:
            return self
        meant = {patient.id: _id_in_slot(patient, self.severity) for patient in characters_in(party, self.targets)}
        return replace(self, meant=meant)

    def wound_of(self, patient: Character) -> Wound:
        """The wound that was meant, whichever slot it is in. Refuses if it is gone, or if there was none."""
        if wound_id := self.meant.get(patient.id):
            return _wound_with_id(patient, wound_id)
        # The slot was empty, and a wound that a correction has since put there was not meant. So the rule is shown an
        # empty slot, and refuses in its own words.
        other_wounds = tuple(wound for wound in patient.wounds if wound.severity is not self.severity)
        return wounds.in_slot(dataclasses.replace(patient, wounds=other_wounds), self.severity)


class EditWound(WoundAction, frozen=True, tag="edit_wound", kw_only=True):
    noun = "a wound’s edit"

    typed: TypedWound
    """What to change."""

    def apply(self, play: Play) -> None:
        def edit(patient: Character) -> None:
            wound = self.wound_of(patient)
            wounds.edit(play, patient, wound.severity, self.typed.choices(wound.effect))

        self.each_character(play, edit)


class PickEffect(TargetedAction, frozen=True, tag="pick_effect"):
    """A GM picks the effect of a wound that waits for one."""

    who = Who.GM
    noun = "a wound’s effect"

    wound: int
    """The id of the wound."""
    typed: TypedWound
    """What the GM picked."""

    def apply(self, play: Play) -> None:
        def pick(patient: Character) -> None:
            wound = _wound_with_id(patient, self.wound)
            wounds.edit(play, patient, wound.severity, self.typed.choices())

        self.each_character(play, pick)


class RemoveWound(WoundAction, frozen=True, tag="remove_wound"):
    noun = "a wound’s removal"

    def apply(self, play: Play) -> None:
        self.each_character(play, lambda patient: wounds.remove(play, patient, self.wound_of(patient).severity))


class Treat(CharacterAction, frozen=True, tag="treat"):
    """A character uses an attempt to treat one of their own wounds."""

    noun = "treatment"

    severity: Severity | None = None
    """The slot of the wound. None will do for someone who has only one."""
    help: int | None = None
    """The bonus from a healer or supplies. None takes the help that they have on hand."""
    helper: str = ""
    """Who or what gives that help, for the receipt."""
    wound: int = 0
    """The id of the wound that was meant, or 0. `resolved` fills it in."""

    def resolved(self, party: Party) -> Self:
        patient = party.character(self.character)
        if self.wound or patient is None:
            return self
        severity = self.severity
        if severity is None and len(patient.wounds) == 1:
            severity = patient.wounds[0].severity
        return replace(self, wound=_id_in_slot(patient, severity))

    def apply(self, play: Play) -> None:
        patient = self.doer(play)
        severity = _wound_with_id(patient, self.wound).severity if self.wound else self.severity
        treatment.treat(play, patient, severity, self.help, self.helper)


def _id_in_slot(patient: Character, severity: Severity | None) -> int:
    """The id of the wound in a slot, or 0 if it is empty."""
    return next((wound.id for wound in patient.wounds if wound.severity is severity), 0)


def _wound_with_id(patient: Character, id: int) -> Wound:
    for wound in patient.wounds:
        if wound.id == id:
            return wound
    raise Refusal(f"{patient.name} no longer has that wound.")
