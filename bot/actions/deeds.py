"""The one check of whether a player's attack, skill, item or condition lands at once, or waits for a GM."""

from collections.abc import Iterator, Sequence

from bot.campaign.document import PlayersHeal, Settings
from bot.campaign.permissions import Actor
from bot.rules.combat import effects, sides
from bot.rules.combat.strikes import Deed, Side
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character, Creature, Skill


def must_wait(actor: Actor, skill: Skill, targets: Sequence[Creature]) -> bool:
    """Whether this use of a skill needs a GM. If any one effect does, all of it is pending."""
    return not actor.is_gm and any(_needing_a_gm_for(actor, skill, targets))


def permit(actor: Actor, skill: Skill, targets: Sequence[Creature], *, instead: str = "") -> None:
    """Refuses a player whose use of a skill cannot land at once. `instead` says what they can do."""
    for deed in _needing_a_gm_for(actor, skill, targets):
        actor.require_gm(deed, instead=instead)


def needing_a_gm(
    skill: Skill, targets: Sequence[Creature], own: Sequence[Character], settings: Settings, rules: Ruleset
) -> Iterator[str]:
    """Yields each thing that a use would do and a player may not, in words that end “Only a GM can …”.

    `own` are that player's characters, one of whom is the user.
    """
    skill = sides.as_used(skill, rules)
    own_ids = {character.id for character in own}
    for effect in effects.in_skill(skill):
        for creature in own[:1] if effect.goes_to_its_user(skill) else targets:
            yield from (deed for deed in effect.deeds(skill, creature, rules) if not _is_allowed(deed, settings))
    for target in targets:
        is_someone_elses = isinstance(target, Character) and target.id not in own_ids
        if is_someone_elses and sides.harms(skill, rules):
            yield f"harm {target.name}"
    for part in filter(None, (skill.on_hit_skill, *skill.then_skills)):
        its_targets = own[:1] if sides.side_for(part, rules) is Side.FRIENDS else targets
        yield from needing_a_gm(part, its_targets, own, settings, rules)
        if part.targets and part.targets.side != "me":
            # Whom it reaches is known only as it lands.
            is_plain_for_that_side = sides.sides_of(part, rules) == {sides.side_for(part, rules)}
            if not is_plain_for_that_side:
                yield f"land {part.name} on {part.targets.side}"


def _needing_a_gm_for(actor: Actor, skill: Skill, targets: Sequence[Creature]) -> Iterator[str]:
    return needing_a_gm(skill, targets, actor.characters, actor.settings, actor.party.rules)


def _is_allowed(deed: Deed, settings: Settings) -> bool:
    """Whether these settings let a player do it without a GM."""
    match deed:
        case Deed.DEAL_DAMAGE | Deed.CHANGE_AN_ENEMY:
            return settings.players_damage
        case Deed.RESTORE_HP:
            return settings.players_heal is PlayersHeal.EVERYTHING
        case Deed.RESTORE_FHP | Deed.RESTORE_THP | Deed.GIVE_A_BOON:
            return settings.players_heal is not PlayersHeal.NOTHING
        case Deed.DAMAGE_A_CHARACTER | Deed.HEAL_AN_ENEMY:
            return False
