"""Whom a skill goes to. Commands, the panel, the enemies' plan and standing orders all ask here."""

from bot.errors import Refusal
from bot.rules.combat import effects, landing
from bot.rules.combat.pending_attacks import pending_on
from bot.rules.combat.strikes import Side
from bot.rules.state import Character, Creature, Enemy, Party, Skill


def foes(party: Party, user: Creature) -> list[Creature]:
    """Those of the other side whom the user could aim at."""
    return _enemies_in_sight(party) if isinstance(user, Character) else _characters_in_the_scene(party)


def friends(party: Party, user: Creature) -> list[Creature]:
    """Those of the user's own side whom they could aim at."""
    return _characters_in_the_scene(party) if isinstance(user, Character) else _enemies_in_sight(party)


def possible_targets(party: Party, user: Creature, skill: Skill) -> list[Creature]:
    """Those whom the plan may aim a skill at. Harm to the user's own side has to be named in a command."""
    return foes(party, user) if effects.harms(skill) else [*friends(party, user), *foes(party, user)]


def suits(party: Party, user: Creature, skill: Skill, target: Creature) -> bool:
    """Whether a target that was picked for all of the user's skills at once is meant for this one."""
    is_only_for_friends = effects.side_for(skill) is Side.FRIENDS
    side = friends(party, user) if is_only_for_friends else possible_targets(party, user, skill)
    return target in side and not landing.obstacles(skill, target)


def usual_target(party: Party, user: Creature, skill: Skill) -> Creature:
    """Whom a skill goes to when nobody is named."""
    if effects.harms(skill):
        foe = usual_foe(party, user)
        if foe is None:
            raise Refusal(f"Nobody is standing for {skill.name or 'that attack'} to go to. Name a target.")
        return foe
    downed = [each for each in party.characters if each.rescue and each.present]
    wakes_an_ally = skill.wakes and isinstance(user, Character) and downed
    if not wakes_an_ally:
        return user
    if len(downed) > 1:
        raise Refusal(f"{' and '.join(each.name for each in downed)} are down. Name the target.")
    return downed[0]


def usual_foe(party: Party, user: Creature) -> Creature | None:
    """The foe whom the user was last fighting if they still stand, or else the first who does."""
    return present_foe(party, user) or next(iter(standing_foes(party, user)), None)


def present_foe(party: Party, user: Creature) -> Creature | None:
    """The enemy that a character last attacked, or the character who last attacked an enemy, if they still stand."""
    if isinstance(user, Enemy):
        # What is pending on an enemy lands before it acts, and so counts as having attacked it.
        blows = [blow for attack in pending_on(party, [user.id]) for blow in attack.blows if effects.harms(blow.skill)]
        last = blows[-1].attacker if blows else user.last_attacker
    else:
        assert isinstance(user, Character)
        last = user.last_target
    if last is None:
        return None
    return next((foe for foe in standing_foes(party, user) if foe.id == last.id), None)


def standing_foes(party: Party, user: Creature) -> list[Creature]:
    """The user's foes, but for characters who are down or exhausted."""
    return [each for each in foes(party, user) if not isinstance(each, Character) or each.is_standing]


def next_standing_foe(party: Party, user: Creature, after: int) -> Creature | None:
    """Who takes the place of the fallen target with this id: the next in the party's order, going round."""
    standing = standing_foes(party, user)
    if not standing:
        return None
    return next((foe for foe in standing if foe.id > after), standing[0])


def planned_friend(party: Party, enemy: Creature, skill: Skill) -> Creature:
    """Whom the plan aims a skill at that does no harm: healing at the most hurt enemy, and any other at its user."""
    if not skill.heal:
        return enemy
    return min(friends(party, enemy), key=lambda each: each.hp / each.max_hp, default=enemy)


def _characters_in_the_scene(party: Party) -> list[Creature]:
    return [each for each in party.characters if each.in_the_scene]


def _enemies_in_sight(party: Party) -> list[Creature]:
    return [each for each in party.standing_enemies if each.known]
