"""All that a skill can do, as one table. Landing, aiming, summaries and permissions each loop over it."""

from collections import Counter
from dataclasses import replace

from bot.rules import healing, summaries
from bot.rules.ability import Hindrance, hindrance
from bot.rules.combat import remembering
from bot.rules.combat.strikes import Deed, Side, SkillEffect, Strike
from bot.rules.health import conditions, damage, rescue
from bot.rules.play import Play
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character, Creature, Enemy, Skill
from bot.rules.terms import DamageType, Pool

_RESTORING = {Pool.HP: Deed.RESTORE_HP, Pool.FHP: Deed.RESTORE_FHP, Pool.THP: Deed.RESTORE_THP}


class Damage(SkillEffect):
    is_stopped_by_a_save = True

    def is_in(self, skill: Skill) -> bool:
        return bool(skill.dice)

    def is_for(self, skill: Skill) -> Side:
        return Side.FOES

    def in_words(self, skill: Skill) -> str:
        amount = summaries.damage_in_words(skill)
        return f"{amount} damage" if amount.isdigit() else amount

    def deeds(self, skill: Skill, target: Creature, rules: Ruleset) -> list[Deed]:
        return _deeds_of_damage(target)

    def names_its_use(self, user: Creature) -> bool:
        return True

    def land(self, play: Play, strike: Strike, target: Creature) -> None:
        skill = strike.skill
        damage.hit(
            play,
            target,
            strike.blow.rolled,
            skill.type or DamageType.NORMAL,
            skill.flux,
            half=strike.half or strike.saved,
            source=damage.Source(strike.blow.attacker.name, skill.name, was_pending=strike.was_pending),
            failed_evade=strike.failed_evade,
        )


class Waking(SkillEffect):
    def is_in(self, skill: Skill) -> bool:
        return skill.wakes

    def is_for(self, skill: Skill) -> Side:
        return Side.FRIENDS

    def in_words(self, skill: Skill) -> str:
        return "wakes"

    def obstacle(self, skill: Skill, target: Creature) -> str:
        return "" if hindrance(target) is Hindrance.DOWN else "is not down"

    def names_its_use(self, user: Creature) -> bool:
        return isinstance(user, Character)

    def land(self, play: Play, strike: Strike, target: Creature) -> None:
        assert isinstance(target, Character)
        rescue.wake(play, target, strike.source)


class Healing(SkillEffect):
    def is_in(self, skill: Skill) -> bool:
        return bool(skill.heal)

    def is_for(self, skill: Skill) -> Side:
        return Side.FRIENDS

    def in_words(self, skill: Skill) -> str:
        return f"heals {skill.heal} {(skill.pool or Pool.FHP).label}"

    def deeds(self, skill: Skill, target: Creature, rules: Ruleset) -> list[Deed]:
        return _deeds_of_healing(skill.pool or Pool.FHP, target)

    def obstacle(self, skill: Skill, target: Creature) -> str:
        return "" if target.hp else "is down, and nothing heals them until they are rescued"

    def names_its_use(self, user: Creature) -> bool:
        # Players are not told of healing that an enemy had no room for.
        return isinstance(user, Character)

    def land(self, play: Play, strike: Strike, target: Creature) -> None:
        if strike.blow.healing:
            healing.heal(play, [target], strike.skill.pool or Pool.FHP, strike.blow.healing, source=strike.source)


class Cure(SkillEffect):
    def is_in(self, skill: Skill) -> bool:
        return bool(skill.cures)

    def is_for(self, skill: Skill) -> Side:
        return Side.EITHER

    def in_words(self, skill: Skill) -> str:
        return f"cures {skill.cures}"

    def deeds(self, skill: Skill, target: Creature, rules: Ruleset) -> list[Deed]:
        return [Deed.CHANGE_AN_ENEMY if isinstance(target, Enemy) else Deed.GIVE_A_BOON]

    def obstacle(self, skill: Skill, target: Creature) -> str:
        return "" if conditions.named(target, skill.cures) else f"has no {skill.cures}"

    def land(self, play: Play, strike: Strike, target: Creature) -> None:
        conditions.remove(play, target, strike.skill.cures)


class Affliction(SkillEffect):
    """Gives a condition, whether it harms or helps."""

    is_stopped_by_a_save = True

    def is_in(self, skill: Skill) -> bool:
        return skill.condition is not None

    def is_for(self, skill: Skill) -> Side:
        assert skill.condition
        if skill.condition.harms:
            return Side.FOES
        return Side.FRIENDS if skill.condition.helps else Side.EITHER

    def in_words(self, skill: Skill) -> str:
        assert skill.condition
        lasts = summaries.lasting(skill.condition.lasts) or "until removed"
        details = ", ".join([*summaries.effects(skill.condition), lasts])
        return f"{skill.condition.name} ({details})"

    def deeds(self, skill: Skill, target: Creature, rules: Ruleset) -> list[Deed]:
        condition = skill.condition
        assert condition
        deeds = []
        if condition.damage:
            deeds += _deeds_of_damage(target)
        if condition.heal:
            deeds += _deeds_of_healing(condition.pool or rules.conditions.heal_pool, target)
        if isinstance(target, Enemy):
            deeds.append(Deed.CHANGE_AN_ENEMY)
        elif condition.helps:
            deeds.append(Deed.GIVE_A_BOON)
        return deeds

    def land(self, play: Play, strike: Strike, target: Creature) -> None:
        condition = strike.skill.condition
        assert condition
        if strike.saved:
            return
        user = strike.blow.attacker
        added_by = user if play.party.character(user.id) else None
        old = conditions.named(target, condition.name)
        if added_by and old and old.added_by is None:
            play.skip(target, f"{target.name} keeps the {old.name} that a GM gave.")
            return
        conditions.add(play, [target], replace(condition, added_by=added_by))
        # A skill with no name stands for a player's /condition add, which is remembered once it has landed.
        if not strike.skill.name:
            remembering.keep_condition(play, condition, secret=False, by_gm=False)


EFFECTS: tuple[SkillEffect, ...] = (Damage(), Waking(), Healing(), Cure(), Affliction())
"""In the order in which they land."""


def in_skill(skill: Skill) -> list[SkillEffect]:
    """The effects that a skill has, in the order in which they land."""
    return [effect for effect in EFFECTS if effect.is_in(skill)]


def side_for(skill: Skill) -> Side:
    """Whom a skill as a whole is for. Any harm in it, or a save, makes it one for foes."""
    sides = {effect.is_for(skill) for effect in in_skill(skill)}
    if skill.save or Side.FOES in sides:
        return Side.FOES
    return Side.FRIENDS if Side.FRIENDS in sides else Side.EITHER


def harms(skill: Skill) -> bool:
    """Whether a skill is one for foes."""
    return side_for(skill) is Side.FOES


def in_words(skill: Skill) -> str:
    """All that a skill costs and does, in the order that it happens, such as `costs 2 Wava; 1d8+2 Wava`."""
    parts = []
    if skill.cost:
        parts.append(f"costs {_cost_in_words(skill)}")
    if skill.test:
        parts.append(f"test {skill.test.attribute} {skill.test.difficulty}")
    if skill.save:
        parts.append(f"save {skill.save.attribute} {skill.save.difficulty}")
    parts += [effect.in_words(skill) for effect in in_skill(skill)]
    return "; ".join(parts)


def _cost_in_words(skill: Skill) -> str:
    """Such as `2 Wava, 1 any`."""
    dice = Counter(flux.label if flux else "any" for flux in skill.cost)
    return ", ".join(f"{count} {label}" for label, count in dice.items())


def _deeds_of_damage(target: Creature) -> list[Deed]:
    return [Deed.DEAL_DAMAGE, Deed.DAMAGE_A_CHARACTER] if isinstance(target, Character) else [Deed.DEAL_DAMAGE]


def _deeds_of_healing(pool: Pool, target: Creature) -> list[Deed]:
    return [_RESTORING[pool], Deed.HEAL_AN_ENEMY] if isinstance(target, Enemy) else [_RESTORING[pool]]
