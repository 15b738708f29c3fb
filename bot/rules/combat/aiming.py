"""Whom a skill goes to. Commands, the panel, the enemies' plan and standing orders all ask here."""

from collections.abc import Collection

from bot.errors import Refusal
from bot.rules.combat import sides, uses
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
    if skill.targets:
        return meant_for(party, user, skill)
    is_for_foes = sides.is_for_foes(skill, party.rules)
    return foes(party, user) if is_for_foes else [*friends(party, user), *foes(party, user)]


def meant_for(party: Party, user: Creature, skill: Skill) -> list[Creature]:
    """Those of the side that a skill is for."""
    if skill.targets and skill.targets.side == "me":
        return [user]
    match sides.side_for(skill, party.rules):
        case Side.FOES:
            return foes(party, user)
        case Side.FRIENDS:
            return friends(party, user)
    return [*friends(party, user), *foes(party, user)]


def usual_targets(party: Party, user: Creature, skill: Skill) -> list[Creature]:
    """Whom a skill goes to when nobody is named."""
    return beginning_with(party, user, skill, _usual_target(party, user, skill))


def beginning_with(party: Party, user: Creature, skill: Skill, first: Creature) -> list[Creature]:
    """One target, and as many more of the skill's side as it has room for. Those who don't need it take no room."""
    reach = skill.targets
    if reach is None:
        return [first]
    if reach.side == "me":
        return [user]
    side = standing_foes(party, user) if reach.side == "enemies" else friends(party, user)
    in_order = [first, *(each for each in side if each.id != first.id)]
    in_need = [each for each in in_order if not uses.why_needless(skill, user, each, party.rules)]
    return (in_need or in_order)[: reach.most]


def _usual_target(party: Party, user: Creature, skill: Skill) -> Creature:
    """A foe for harm, whoever is down for a waking, and otherwise the user."""
    if sides.is_for_foes(skill, party.rules):
        foe = usual_foe(party, user)
        if foe is None:
            raise Refusal(f"Nobody is standing for {skill.name or 'that attack'} to go to. Name a target.")
        return foe
    downed = [each for each in party.characters if each.rescue and each.present]
    wakes_an_ally = skill.wakes and isinstance(user, Character) and downed
    if not wakes_an_ally:
        return user
    room = (skill.targets.most or len(downed)) if skill.targets else 1
    if len(downed) > room:
        raise Refusal(f"{' and '.join(each.name for each in downed)} are down. Name the target.")
    return downed[0]


def usual_foe(party: Party, user: Creature) -> Creature | None:
    """The foe whom the user was last fighting if they still stand, or else the first who does."""
    return present_foe(party, user) or next(iter(standing_foes(party, user)), None)


def present_foe(party: Party, user: Creature) -> Creature | None:
    """The enemy that a character last attacked, or the character who last attacked an enemy, if they still stand."""
    if isinstance(user, Enemy):
        # What is pending on an enemy lands before it acts, and so counts as having attacked it.
        blows = [blow for attack in party.pending_on([user.id]) for blow in attack.blows]
        attacks = [blow for blow in blows if sides.is_for_foes(blow.skill, party.rules)]
        last = attacks[-1].attacker if attacks else user.last_attacker
    else:
        assert isinstance(user, Character)
        last = user.last_target
    if last is None:
        return None
    return next((foe for foe in standing_foes(party, user) if foe.id == last.id), None)


def standing_foes(party: Party, user: Creature) -> list[Creature]:
    """The user's foes, but for characters who are down or exhausted."""
    return [each for each in foes(party, user) if not isinstance(each, Character) or each.is_standing]


def next_standing_foe(party: Party, user: Creature, after: int, other_than: Collection[int] = ()) -> Creature | None:
    """Who takes the place of the fallen target with this id: the next in the party's order, going round."""
    standing = [foe for foe in standing_foes(party, user) if foe.id not in other_than]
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
