"""What the table is waiting for, and on whom."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from bot.rules.ability import can_act, takes_part
from bot.rules.combat import battle, costs
from bot.rules.health import rescue
from bot.rules.state import Character, Party
from bot.rules.survival import treatment


@dataclass(frozen=True, slots=True)
class Wait:
    """One thing that the table waits for, and who can settle it: some characters, a GM, or both."""

    kind: Literal["rescue", "care", "round", "rest", "treatment", "pending"]
    key: str
    """The same for as long as this one thing stays open."""
    characters: tuple[Character, ...] = ()
    gm: bool = False
    patient: Character | None = None

    @property
    def active(self) -> bool:
        """Whether anyone can act on it. A wait can be open with nothing to do yet, as a treatment is in a battle."""
        return bool(self.characters or self.gm)


def wakers(party: Party) -> list[Character]:
    """Those who could wake someone right now with a skill or item. A GM can press even for someone who is away."""

    def has_the_means(character: Character) -> bool:
        return any(skill.wakes and not costs.shortfall(party, character, skill) for skill in character.skills_and_items)

    return [each for each in party.characters if can_act(each) and has_the_means(each)]


def waits(party: Party) -> list[Wait]:
    """All that the table is waiting for: rescues and care, then the round or what is pending, a rest, and treatment."""
    scene = party.scene
    present = [character for character in party.characters if character.present]
    open_waits = []
    for patient in present:
        if patient.rescue:
            open_waits.append(_for_a_rescue(party, patient, patient.rescue.id))
        if patient.exhaustion and not patient.exhaustion.cared_for:
            open_waits.append(_for_care(party, patient, patient.exhaustion.id))
    if scene.battle:
        unfinished = tuple(battle.unfinished(party))
        open_waits.append(Wait("round", f"round:{scene.battle.id}", unfinished, gm=not _have_a_player(unfinished)))
    elif party.pending:
        open_waits.append(Wait("pending", f"pending:{party.pending[0].id}", gm=True))
    if scene.rest:
        open_waits.append(Wait("rest", f"rest:{scene.rest.id}", gm=not scene.battle))
    for patient in present:
        if treatment.holds_an_attempt(patient):
            open_waits.append(_for_treatment(party, patient))
    return open_waits


def _for_a_rescue(party: Party, patient: Character, rescue_id: int) -> Wait:
    able = [*rescue.helpers(party, patient), *wakers(party)]
    helpers = tuple(character for character in _counted_on(party) if character in able)
    needs_a_gm = not _have_a_player(helpers) and not party.scene.battle
    return Wait("rescue", f"rescue:{rescue_id}", helpers, gm=needs_a_gm, patient=patient)


def _for_care(party: Party, patient: Character, exhaustion_id: int) -> Wait:
    carers = _counted_on(party)
    return Wait("care", f"care:{exhaustion_id}", carers, gm=not _have_a_player(carers), patient=patient)


def _for_treatment(party: Party, patient: Character) -> Wait:
    can_try = treatment.may_treat(party, patient) and treatment.could_succeed(party, patient)
    ready = (patient,) if can_try and not patient.npc else ()
    return Wait("treatment", f"treatment:{patient.id}", ready, patient=patient)


def _counted_on(party: Party) -> tuple[Character, ...]:
    """Those whom the table may wait for. It waits for no NPC."""
    return tuple(character for character in party.characters if takes_part(character) and not character.npc)


def _have_a_player(characters: Iterable[Character]) -> bool:
    """Whether anyone plays one of these characters. If not, a GM has to press for them."""
    return any(each.player for each in characters)
