"""The one check of whether a player's attack, skill, item or condition lands at once, or waits for a GM."""

from collections.abc import Collection, Iterator, Sequence

from bot.campaign.document import PlayersHeal, Settings
from bot.campaign.permissions import Actor
from bot.rules.combat import effects
from bot.rules.combat.strikes import Deed
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character, Creature, Skill


def must_wait(actor: Actor, skill: Skill, targets: Sequence[Creature]) -> bool:
    """Whether this use of a skill needs a GM. If any one effect does, all of it is pending."""
    return not actor.is_gm and any(_needing_a_gm_for(actor, skill, targets))


def permit(actor: Actor, skill: Skill, targets: Sequence[Creature]) -> None:
    """Refuses a player whose use of a skill cannot land at once."""
    for deed in _needing_a_gm_for(actor, skill, targets):
        actor.require_gm(deed)


def needing_a_gm(
    skill: Skill, targets: Sequence[Creature], own: Collection[int], settings: Settings, rules: Ruleset
) -> Iterator[str]:
    """Yields each thing that a use would do and a player may not, in words that end “Only a GM can …”.

    `own` has the ids of that player's characters.
    """
    for target in targets:
        for effect in effects.in_skill(skill):
            for deed in effect.deeds(skill, target, rules):
                if not _is_allowed(deed, settings):
                    yield deed
        is_someone_elses = isinstance(target, Character) and target.id not in own
        if is_someone_elses and effects.harms(skill):
            yield f"harm {target.name}"


def _needing_a_gm_for(actor: Actor, skill: Skill, targets: Sequence[Creature]) -> Iterator[str]:
    own = [character.id for character in actor.characters]
    return needing_a_gm(skill, targets, own, actor.settings, actor.party.rules)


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
