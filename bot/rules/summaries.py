"""Conditions, damage and lengths of time in plain words, and how two things in words differ."""

from collections.abc import Iterator

from msgspec import Struct

from bot.rules.state import Condition, Duration, Skill
from bot.rules.terms import DamageType


class Change(Struct, frozen=True, omit_defaults=True):
    field: str
    before: str
    after: str
    kind: str = ""
    """Set for a thing that comes and goes, such as a wound. `field` is then its name, and `none` its absence."""


def changed(old: dict[str, str], new: dict[str, str]) -> tuple[Change, ...]:
    return tuple(Change(f, old.get(f, "none"), new.get(f, "none")) for f in old | new if old.get(f) != new.get(f))


def changed_things(kind: str, old: dict[str, list[str]], new: dict[str, list[str]]) -> Iterator[Change]:
    """How things differ, given the parts of each by its name. Of one that stays, only the parts that differ."""

    def side(parts: list[str] | None, other: list[str] | None) -> str:
        if parts is None:
            return "none"
        return ", ".join(each for each in parts if each and each not in (other or ())) or ("nothing" if other else "")

    for name in old | new:
        if (was := old.get(name)) != (now := new.get(name)):
            yield Change(name, side(was, now), side(now, was), kind)


def damage_in_words(skill: Skill) -> str:
    """A skill's dice with their kind, such as `1d8+2 Wava piercing`."""
    words = [skill.dice]
    if skill.flux:
        words.append(skill.flux.label)
    if skill.type not in (None, DamageType.NORMAL):
        words.append(str(skill.type))
    return " ".join(words)


def effects(condition: Condition) -> list[str]:
    modifiers = {"Defense": condition.defense, "Evade": condition.evade, "checks": condition.checks}
    found = [f"{name} {signed(value)}" for name, value in modifiers.items() if value]
    if condition.damage:
        found.append(f"{damage_in_words(condition.damage)} damage each round")
    if condition.heal:
        found.append(f"heals {condition.heal}{f' {condition.pool.label}' if condition.pool else ''} each round")
    return found


def lasting(lasts: Duration) -> str:
    """A duration, such as `2 rounds`. It is empty for one with no end."""
    if lasts.until is not None:
        return f"until {lasts.until // 60:02}:{lasts.until % 60:02}"
    if lasts.dice:
        return f"{lasts.dice} rounds" if lasts.rounds else f"{lasts.dice} × {span(lasts.minutes)}"
    if lasts.rounds:
        return f"{lasts.rounds:,} round{'s' * (lasts.rounds > 1)}"
    return "this battle" if lasts.battle else span(lasts.minutes) if lasts.minutes else ""


def span(minutes: int) -> str:
    """A length of time. Up to three days stays in hours, which is how the rules count."""
    days, minutes = divmod(minutes, 24 * 60) if minutes > 72 * 60 else (0, minutes)
    hours, minutes = divmod(minutes, 60)
    parts = (days and f"{days:,} days", hours and f"{hours} h", minutes and f"{minutes} min")
    return " ".join(part for part in parts if part) or "0 min"


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")
