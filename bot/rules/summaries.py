"""Sheets, skills and conditions in plain words, and how two sheets differ."""

from collections.abc import Iterator

from msgspec import Struct

from bot.rules import stats
from bot.rules.state import Character, Condition, Creature, Duration, Enemy, Skill
from bot.rules.terms import DamageType, Pool


class Change(Struct, frozen=True, omit_defaults=True):
    field: str
    before: str
    after: str
    kind: str = ""
    """Set for a thing that comes and goes, such as a wound. `field` is then its name, and `none` its absence."""


def summary(creature: Creature) -> dict[str, str]:
    """A sheet in words, field by field, without its skills and items."""
    armor = creature.armor
    fields: dict[str, object] = {
        "Name": creature.name,
        "Affinity": ", ".join(f"{flux.symbol} {flux.label}" for flux in creature.affinities) or "none",
        "Max HP": creature.max_hp,
        "Max FHP": creature.max_fhp,
        "HP": creature.hp,
        "FHP": creature.fhp,
        "THP": creature.thp,
        "Defense": creature.defense,
        "Armor": f"{armor.points} {armor.flux.label if armor.flux else ''}".strip() if armor else "none",
        "Evade": creature.evade,
        "Resistances": ", ".join(flux.label for flux in creature.resist) or "none",
        "Immunities": ", ".join(flux.label for flux in creature.immune) or "none",
    }
    fields |= {name: _signed(value) for name, value in stats.attributes(creature).items()}
    if isinstance(creature, Enemy):
        fields["Attack"] = in_words(creature.latest_attack) if creature.latest_attack else "none"
        fields["Reserve"] = creature.group or ("until this battle ends" if creature.sits_out else "none")
    if isinstance(creature, Character):
        fields |= {"Focus": creature.focus, "Speed": creature.speed}
        fields["Refreshes FHP"] = "yes" if creature.refreshes_fhp else "no"
        fields["Away"] = "yes" if creature.away else "no"
        fields["NPC"] = "yes" if creature.npc else "no"
    return {field: str(value) for field, value in fields.items()}


def changes(before: Creature, after: Creature) -> tuple[Change, ...]:
    """How two sheets differ, skills, items and player included."""
    both = before, after
    skills = ({each.name: [in_words(each)] for each in one.skills} for one in both)
    items = ({each.name: [f"×{each.count:,}", in_words(each)] for each in one.items} for one in both)
    return (
        *changed(*(summary(each) | _player(each) for each in both)),
        *changed_things("skill", *skills),
        *changed_things("item", *items),
    )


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


def in_words(skill: Skill) -> str:
    """All that a skill costs and does, in the order that it happens, such as `costs 2 Wava; 1d8+2 Wava`."""
    type, condition = skill.type if skill.type is not DamageType.NORMAL else None, skill.condition
    dice = (f"{skill.cost.count(flux)} {flux.label if flux else 'any'}" for flux in dict.fromkeys(skill.cost))
    damage = " ".join(filter(None, [skill.dice, skill.flux and skill.flux.label, type]))
    parts = (
        skill.cost and f"costs {', '.join(dice)}",
        skill.test and f"test {skill.test.attribute} {skill.test.difficulty}",
        skill.save and f"save {skill.save.attribute} {skill.save.difficulty}",
        skill.dice and (f"{damage} damage" if damage.isdigit() else damage),
        skill.wakes and "wakes",
        skill.heal and f"heals {skill.heal} {(skill.pool or Pool.FHP).label}",
        skill.cures and f"cures {skill.cures}",
        condition
        and f"{condition.name} ({', '.join([*effects(condition), lasting(condition.lasts) or 'until removed'])})",
    )
    return "; ".join(str(part) for part in parts if part)


def effects(condition: Condition) -> list[str]:
    modifiers = {"Defense": condition.defense, "Evade": condition.evade, "checks": condition.checks}
    found = [f"{name} {_signed(value)}" for name, value in modifiers.items() if value]
    if condition.damage:
        found.append(f"{in_words(condition.damage).removesuffix(' damage')} damage each round")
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


def _player(creature: Creature) -> dict[str, str]:
    return {"Player": str(creature.player)} if isinstance(creature, Character) and creature.player else {}


def _signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")
