"""The game's fixed vocabulary. The values are stored, so they never change."""

from enum import StrEnum


class Term(StrEnum):
    @property
    def label(self) -> str:
        """The term as people read it: `max_hp` is `Max HP`."""
        words = self.replace("_", " ").capitalize().split()
        return " ".join(word.upper() if word.lower() in ("hp", "fhp", "thp") else word for word in words)


class Flux(Term):
    IVRIS = "ivris"
    WAVA = "wava"
    VOLTIK = "voltik"
    FENIL = "fenil"
    NIRUM = "nirum"
    LUMIR = "lumir"

    @property
    def position(self) -> int:
        return list(Flux).index(self)

    @property
    def symbol(self) -> str:
        return "🔥💧⚡🌱🌑🌟"[self.position]


class Pool(Term):
    HP = "hp"
    FHP = "fhp"
    THP = "thp"


class DamageType(Term):
    NORMAL = "normal"
    PIERCING = "piercing"
    DIRECT = "direct"

    @property
    def unit(self) -> str:
        return {"normal": "DMG", "piercing": "pDMG", "direct": "dDMG"}[self]


class Status(Term):
    DEAD = "dead"
    DOWN = "down"
    EXHAUSTED = "exhausted"
    OK = "ok"


class Severity(Term):
    MINOR = "minor"
    MAJOR = "major"
    SEVERE = "severe"
    CRITICAL = "critical"

    @property
    def position(self) -> int:
        return list(Severity).index(self)


class WoundKind(Term):
    INJURY = "injury"
    TRAUMA = "trauma"


class Effect(Term):
    """What a wound does to whoever has it."""

    SPEED = "speed"
    MAX_HP = "max_hp"
    MAX_FHP = "max_fhp"
    VULNERABILITY = "vulnerability"
    ATTRIBUTE = "attribute"
    NONE = "none"


class Band(Term):
    """All that players learn of an enemy's HP."""

    UNHURT = "unhurt"
    HURT = "hurt"
    BLOODIED = "bloodied"
    NEAR_DEATH = "near_death"
    DEFEATED = "defeated"
