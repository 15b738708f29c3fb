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
    kind: Literal["rescue", "care", "round", "rest", "treatment", "pending"]
    key: str
    """The same for as long as this one thing stays open."""
    characters: tuple[Character, ...] = ()
    gm: bool = False
    patient: Character | None = None

    @property
    def active(self) -> bool:
        """A wait can be open with nothing to do yet, as a treatment is during a battle."""
        return bool(self.characters or self.gm)


def wakers(party: Party) -> list[Character]:
    """Those who could wake someone right now with a skill or item."""
    return [
        each
        for each in party.characters
        if each.present
        and can_act(each)
        and any(skill.wakes and not costs.shortfall(party, each, skill) for skill in each.skills_and_items)
    ]


def waits(party: Party) -> list[Wait]:
    scene, found = party.scene, []
    present = [character for character in party.characters if character.present]
    for patient in present:
        if patient.rescue:
            able = [*rescue.helpers(party, patient), *wakers(party)]
            helpers = tuple(each for each in present if each in able and takes_part(each) and not each.npc)
            for_the_gm = not (_have_a_player(helpers) or scene.battle)
            found.append(Wait("rescue", f"rescue:{patient.rescue.id}", helpers, for_the_gm, patient))
        if patient.exhaustion and not patient.exhaustion.cared_for:
            carers = tuple(character for character in present if takes_part(character) and not character.npc)
            found.append(Wait("care", f"care:{patient.exhaustion.id}", carers, not _have_a_player(carers), patient))
    if scene.battle:
        unfinished = tuple(battle.unfinished(party))
        found.append(Wait("round", f"round:{scene.battle.id}", unfinished, gm=not _have_a_player(unfinished)))
    elif party.pending:
        found.append(Wait("pending", f"pending:{party.pending[0].id}", gm=True))
    if scene.rest:
        found.append(Wait("rest", f"rest:{scene.rest.id}", gm=not scene.battle))
    for patient in present:
        if patient.attempts and patient.wounds:
            can_try = treatment.may_treat(party, patient) and treatment.could_succeed(party, patient)
            ready = (patient,) if can_try and not patient.npc else ()
            found.append(Wait("treatment", f"treatment:{patient.id}", ready, patient=patient))
    return found


def _have_a_player(characters: Iterable[Character]) -> bool:
    """A GM has to press for a character whom nobody plays."""
    return any(each.player for each in characters)
