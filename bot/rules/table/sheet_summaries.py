"""A sheet in plain words, and how two sheets differ."""

from bot.rules import renewals, stats
from bot.rules.combat.wording import in_words
from bot.rules.state import Armor, Character, Creature, Enemy
from bot.rules.summaries import Change, changed, changed_things, signed


def summary(creature: Creature) -> dict[str, str]:
    """A sheet in words, field by field, without its skills and items."""
    fields: dict[str, object] = {
        "Name": creature.name,
        "Affinity": ", ".join(f"{flux.symbol} {flux.label}" for flux in creature.affinities) or "none",
        "Max HP": creature.max_hp,
        "Max FHP": creature.max_fhp,
        "HP": creature.hp,
        "FHP": creature.fhp,
        "THP": creature.thp,
        "Defense": creature.defense,
        "Armor": _armor(creature.armor),
        "Evade": creature.evade,
        "Resistances": ", ".join(flux.label for flux in creature.resist) or "none",
        "Immunities": ", ".join(flux.label for flux in creature.immune) or "none",
    }
    fields |= {name: signed(value) for name, value in stats.attributes(creature).items()}
    if isinstance(creature, Enemy):
        fields["Attack"] = _attack(creature)
        fields["Reserve"] = _reserve(creature)
    if isinstance(creature, Character):
        fields["Focus"] = creature.focus
        fields["Speed"] = creature.speed
        fields["Refreshes FHP"] = "yes" if creature.refreshes_fhp else "no"
        fields["Away"] = "yes" if creature.away else "no"
        fields["NPC"] = "yes" if creature.npc else "no"
    return {field: str(value) for field, value in fields.items()}


def without_maxima(creature: Creature) -> dict[str, str]:
    """A sheet's fields, less those that a line of pools gives."""
    return {field: value for field, value in summary(creature).items() if not field.startswith("Max ")}


def changes(before: Creature, after: Creature) -> tuple[Change, ...]:
    """How two sheets differ, skills, items and player included."""
    return (
        *changed(_summary_with_player(before), _summary_with_player(after)),
        *changed_things("skill", _skills(before), _skills(after)),
        *changed_things("item", _items(before), _items(after)),
    )


def _armor(armor: Armor | None) -> str:
    if armor is None:
        return "none"
    return f"{armor.points} {armor.flux.label}" if armor.flux else str(armor.points)


def _attack(enemy: Enemy) -> str:
    attack = enemy.latest_attack
    if attack is None:
        return "none"
    return f"{attack.name} ({in_words(attack)})" if enemy.has_a_named_attack else in_words(attack)


def _reserve(enemy: Enemy) -> str:
    if enemy.group:
        return enemy.group
    return "until this battle ends" if enemy.sits_out else "none"


def _summary_with_player(creature: Creature) -> dict[str, str]:
    fields = summary(creature)
    if isinstance(creature, Character) and creature.player:
        fields["Player"] = str(creature.player)
    return fields


def _skills(creature: Creature) -> dict[str, list[str]]:
    return {skill.name: [in_words(skill), renewals.what_is_left(skill)] for skill in creature.skills}


def _items(creature: Creature) -> dict[str, list[str]]:
    return {item.name: [f"×{item.count:,}", in_words(item)] for item in creature.items}
