"""A sheet in plain words, and how two sheets differ."""

from bot.rules import stats
from bot.rules.combat.effects import in_words
from bot.rules.state import Character, Creature, Enemy
from bot.rules.summaries import Change, changed, changed_things, signed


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
    fields |= {name: signed(value) for name, value in stats.attributes(creature).items()}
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


def _player(creature: Creature) -> dict[str, str]:
    return {"Player": str(creature.player)} if isinstance(creature, Character) and creature.player else {}
