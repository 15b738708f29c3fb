"""Falling from a height."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

import msgspec

from bot import dice, limits
from bot.errors import Refusal, slash
from bot.rules import stats
from bot.rules.ability import require_in_play
from bot.rules.health.damage import hit
from bot.rules.health.death import kill
from bot.rules.health.rescue import collapse
from bot.rules.play import Play, Step, is_secret
from bot.rules.purposes import Purpose
from bot.rules.ruleset import Falls
from bot.rules.state import Character, Creature

FallResult = Literal["unharmed", "damage", "down", "death"]


@dataclass(frozen=True, slots=True)
class Height:
    """How far someone falls. It has `feet` as well if it was given in them."""

    metres: Fraction
    feet: Fraction | None = None


class Fell(Step, frozen=True, tag="fell"):
    names: tuple[str, ...]
    metres: str
    feet: str | None
    landing: FallResult
    dice: str = ""
    secret: bool = False

    def for_players(self) -> Step | None:
        return None if self.secret else self


class Landed(Step, frozen=True, tag="landed"):
    """A fall has taken all of a character's HP."""

    name: str
    before: stats.Pools
    after: stats.Pools


def fall(play: Play, fallers: Sequence[Creature], height: Height, corrected_damage: str = "") -> None:
    """Drops creatures from one height. Each rolls its own damage."""
    damage = _damage_dice(height, play.rules.falls)
    landing = _landing(height, damage, play.rules.falls)
    if corrected_damage and landing != "damage":
        raise Refusal(f"A fall from that height rolls no damage. {slash('undo')} it, and give the right height.")
    damage = corrected_damage or damage
    fell = Fell(
        names=tuple(faller.name for faller in fallers),
        metres=str(height.metres),
        feet=str(height.feet) if height.feet else None,
        landing=landing,
        dice=damage,
        secret=landing == "unharmed" and any(map(is_secret, fallers)),
    )
    play.tell(fell, *fallers)
    play.each(fallers, lambda faller: _land(play, faller, landing, damage))


def _damage_dice(height: Height, falls: Falls) -> str:
    """The dice of the highest row in the table that a fall reaches. It is empty below the first."""
    reached = [damage for lowest, damage in zip(falls.heights, falls.damage, strict=True) if height.metres >= lowest]
    return reached[-1] if reached else ""


def _landing(height: Height, damage: str, falls: Falls) -> FallResult:
    if height.metres >= falls.death_from:
        return "death"
    if height.metres >= falls.down_from:
        return "down"
    return "damage" if damage else "unharmed"


def _land(play: Play, faller: Creature, landing: FallResult, damage: str) -> None:
    faller = play.current(faller)
    require_in_play(faller)
    match landing:
        case "damage":
            rolled = dice.parse(damage).roll(play.dice_for(Purpose.FALL, faller.id))
            limits.within("Damage", max(0, rolled.total))
            hit(play, faller, rolled, play.rules.falls.damage_type)
        case "down" if isinstance(faller, Character):
            if faller.hp == 0:
                raise Refusal(f"{faller.name} is already down, so the fall adds no wound.")
            before = stats.pools(faller, play.rules)
            play.tell(Landed(faller.name, before, msgspec.structs.replace(before, hp=0)), faller)
            collapse(play, faller)
        case "down" | "death":
            kill(play, faller, "the fall")
