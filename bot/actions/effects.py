"""The one check of whether a player's attack, skill, item or condition lands at once, or waits for a GM."""

from collections.abc import Iterator, Sequence

from bot.campaign.document import PlayersHeal
from bot.campaign.permissions import Actor
from bot.rules.state import Character, Creature, Enemy, Skill
from bot.rules.terms import Pool


def must_wait(actor: Actor, skill: Skill, targets: Sequence[Creature]) -> bool:
    """Whether any effect of it needs a GM, in which case all of it is pending."""
    return not actor.is_gm and any(any(_needs_a_gm_to(actor, skill, target)) for target in targets)


def permit(actor: Actor, skill: Skill, targets: Sequence[Creature]) -> None:
    """Refuses a player for whom it cannot land at once."""
    for target in targets:
        for deed in _needs_a_gm_to(actor, skill, target):
            actor.require_gm(deed)


def _needs_a_gm_to(actor: Actor, skill: Skill, target: Creature) -> Iterator[str]:
    settings, condition = actor.settings, skill.condition
    deals_damage = bool(skill.dice or (condition and condition.damage))
    if deals_damage and not settings.players_damage:
        yield "deal damage"
    pools = [skill.pool or Pool.FHP] if skill.heal else []
    pools += [condition.pool or actor.party.rules.conditions.heal_pool] if condition and condition.heal else []
    for pool in pools:
        if settings.players_heal is PlayersHeal.NOTHING or (
            settings.players_heal is PlayersHeal.FHP_AND_THP and pool is Pool.HP
        ):
            yield f"restore {pool.label}"
    if isinstance(target, Enemy):
        if pools:
            yield "heal an enemy"
        if (condition or skill.cures) and not settings.players_damage:
            yield "change an enemy’s conditions"
    elif isinstance(target, Character):
        if deals_damage:
            yield "deal damage to characters"
        if skill.harms and not actor.owns(target):
            yield f"harm {target.name}"
        if (skill.cures or (condition and condition.helps)) and settings.players_heal is PlayersHeal.NOTHING:
            yield "give a boon or a cure"
