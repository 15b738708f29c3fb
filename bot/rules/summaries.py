"""Conditions, damage and lengths of time in plain words, and how two things in words differ."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import Struct

from bot.rules.state import DAY, Condition, Duration, Skill, time_of_day
from bot.rules.terms import DamageType


class Change(Struct, frozen=True, omit_defaults=True):
    """One thing that differs, with its earlier and later value in words."""

    field: str
    before: str
    after: str
    kind: str = ""
    """Set for a thing that comes and goes, such as a wound. `field` is then its name, and `none` its absence.

    For a `statement`, `after` says it all.
    """


def changed(old: dict[str, str], new: dict[str, str]) -> tuple[Change, ...]:
    """The fields whose words differ. One that is missing reads `none`."""
    return tuple(
        Change(field, old.get(field, "none"), new.get(field, "none"))
        for field in old | new
        if old.get(field) != new.get(field)
    )


def changed_things(kind: str, old: dict[str, list[str]], new: dict[str, list[str]]) -> Iterator[Change]:
    """The things that came, went or changed, given the parts of each by its name.

    Of one that stays, only the parts that differ are told. A Potion that goes from `["×2", "heals 2d4"]` to
    `["×1", "heals 2d4"]` changes from `×2` to `×1`.
    """
    for name in old | new:
        before = old.get(name)
        after = new.get(name)
        if before != after:
            yield Change(name, _parts_not_shared(before, after), _parts_not_shared(after, before), kind)


def _parts_not_shared(parts: list[str] | None, other_parts: list[str] | None) -> str:
    """One side of a change, in words. None stands for a thing that is not there."""
    if parts is None:
        return "none"
    if not other_parts:
        return ", ".join(part for part in parts if part)
    return ", ".join(part for part in parts if part and part not in other_parts) or "nothing"


def damage_in_words(skill: Skill) -> str:
    """A skill's dice with their kind, such as `1d8+2 Wava piercing`."""
    words = [skill.dice]
    if skill.flux:
        words.append(skill.flux.label)
    if skill.type not in (None, DamageType.NORMAL):
        words.append(str(skill.type))
    return " ".join(words)


def effects(condition: Condition) -> list[str]:
    """A phrase for each thing that a condition does, such as `Defense −2`."""
    modifiers = {"Defense": condition.defense, "Evade": condition.evade, "checks": condition.checks}
    phrases = [f"{name} {signed(value)}" for name, value in modifiers.items() if value]
    if condition.stuns:
        phrases.insert(0, "can’t act")
    if condition.bonus:
        phrases.append(f"{condition.bonus.replace('-', '−')} damage on attacks")
    if condition.damage:
        phrases.append(f"{damage_in_words(condition.damage)} damage each round")
    if condition.heal:
        amount = f"{condition.heal} {condition.pool.label}" if condition.pool else condition.heal
        phrases.append(f"heals {amount} each round")
    return phrases


def condition_in_words(condition: Condition) -> str:
    """A condition with all that it does, such as `Ward (Defense +3, 2 rounds)`."""
    details = [*effects(condition), lasting(condition.lasts) or "until removed"]
    return f"{condition.name} ({', '.join(details)})"


def lasting(lasts: Duration) -> str:
    """A duration, such as `2 rounds`. It is empty for one with no end."""
    if lasts.save_ends:
        at_most = lasting(replace(lasts, save_ends=False))
        return f"{at_most} or save ends" if at_most else "save ends"
    if lasts.until is not None:
        return f"until {time_of_day(lasts.until)}"
    if lasts.dice:
        return f"{lasts.dice} rounds" if lasts.rounds else f"{lasts.dice} × {span(lasts.minutes)}"
    if lasts.rounds:
        unit = "rounds" if lasts.rounds > 1 else "round"
        return f"{lasts.rounds:,} {unit}"
    if lasts.battle:
        return "this battle"
    return span(lasts.minutes) if lasts.minutes else ""


def span(minutes: int) -> str:
    """A length of time, such as `2 h 30 min`. Up to three days stays in hours, which is how the rules count."""
    parts = []
    if minutes > 72 * 60:
        days, minutes = divmod(minutes, DAY)
        parts.append(f"{days:,} days")
    hours, minutes = divmod(minutes, 60)
    if hours:
        parts.append(f"{hours} h")
    if minutes:
        parts.append(f"{minutes} min")
    return " ".join(parts) or "0 min"


def signed(value: int) -> str:
    """A number with its sign, such as `+2` or `−1`."""
    return f"{value:+}".replace("-", "−")
