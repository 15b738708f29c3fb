"""What every kind of effect has in common: the questions that it answers, and what it is given when it lands."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import ClassVar

from bot.rules.health.damage import EvadeRoll, Source
from bot.rules.play import Play
from bot.rules.ruleset import Ruleset
from bot.rules.state import Blow, Creature, Skill


class Side(Enum):
    """Whom an effect is for, seen from its user. One that is for foes is harm."""

    FOES = auto()
    FRIENDS = auto()
    EITHER = auto()


class Deed(StrEnum):
    """Something that a player may need a GM for. Its words follow “Only a GM can”."""

    DEAL_DAMAGE = "deal damage"
    DAMAGE_A_CHARACTER = "deal damage to characters"
    RESTORE_HP = "restore HP"
    RESTORE_FHP = "restore FHP"
    RESTORE_THP = "restore THP"
    HEAL_AN_ENEMY = "heal an enemy"
    CHANGE_AN_ENEMY = "change an enemy’s conditions"
    GIVE_A_BOON = "give a boon or a cure"


@dataclass(frozen=True, slots=True, kw_only=True)
class Strike:
    """A blow that has reached one target, who did not evade it."""

    blow: Blow
    before: Creature
    """The target, as they were before any of the blow's effects."""
    to_wound: list[int]
    """The ids of those whom the whole use wounds once it is over, which an effect may add to."""
    half: bool = False
    saved: bool = False
    failed_evade: EvadeRoll | None = None
    pending: int = 0
    """The id of the pending attack that it is part of, if any."""

    @property
    def skill(self) -> Skill:
        return self.blow.skill

    @property
    def source(self) -> str:
        """Who used what, such as `Mira’s Potion`."""
        return f"{self.blow.attacker.name}’s {self.skill.name}"


class SkillEffect:
    """One kind of thing that a skill can do. But for `is_in`, it is only asked about skills that have it."""

    is_stopped_by_a_save: ClassVar[bool] = False
    """Whether a passed save keeps off some or all of it. A skill with a save needs one such effect."""

    def is_in(self, skill: Skill) -> bool:
        """Whether a skill has this effect."""
        raise NotImplementedError

    def is_for(self, skill: Skill) -> Side:
        """The side that it is meant for, which decides whom the skill is aimed at."""
        raise NotImplementedError

    def in_words(self, skill: Skill) -> str:
        """The effect as sheets, the panel and the plan list it, such as `heals 2d4 HP`."""
        raise NotImplementedError

    def in_a_sentence(self, skill: Skill) -> str:
        """What it does to whoever gets it, in words that follow their name, such as `regains 2d4 HP`."""
        raise NotImplementedError

    def goes_to_its_user(self, skill: Skill) -> bool:
        """Whether it lands on the user, once a use, in place of the targets."""
        return False

    def why_needless(self, skill: Skill, user: Creature, target: Creature, rules: Ruleset) -> str:
        """Why it is not worth paying for on this target, such as `is at full HP`. It is asked before it lands."""
        return self.obstacle(skill, target)

    def deeds(self, skill: Skill, target: Creature, rules: Ruleset) -> list[Deed]:
        """What it amounts to on this target. The party's settings say which deeds wait for a GM."""
        return []

    def obstacle(self, skill: Skill, target: Creature) -> str:
        """Why it would do nothing for this target, such as `is not down`. It is empty if it might do something."""
        return ""

    def names_its_use(self, user: Creature) -> bool:
        """Whether players learn from its own step who used what, so that no other step has to tell them."""
        return False

    def land(self, play: Play, strike: Strike, target: Creature) -> None:
        """Does it to the target, who is as the earlier effects have left them, and has no obstacle."""
        raise NotImplementedError


def source_of(play: Play, blow: Blow, pending: int) -> Source:
    """Where a blow comes from, as its hit or its evasion tells it."""
    hides_its_dice = is_by_an_enemy(play, blow) and bool(blow.rolled.attributes or blow.bonuses)
    return Source(blow.attacker.name, blow.skill.name, was_pending=bool(pending), hides_its_dice=hides_its_dice)


def has_lost_something(before: Creature, after: Creature) -> bool:
    return after.thp + after.fhp + after.hp < before.thp + before.fhp + before.hp


def is_by_an_enemy(play: Play, blow: Blow) -> bool:
    return play.party.character(blow.attacker.id) is None
