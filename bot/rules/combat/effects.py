"""All that a skill can do, as one table. Landing, aiming, summaries and permissions each loop over it."""

from dataclasses import replace

from bot import dice
from bot.errors import Refusal
from bot.rules import healing, stats, summaries
from bot.rules.ability import Hindrance, hindrance
from bot.rules.combat import remembering
from bot.rules.combat.strikes import Deed, Side, SkillEffect, Strike, has_lost_something, is_by_an_enemy, source_of
from bot.rules.health import conditions, damage, rescue
from bot.rules.names import key
from bot.rules.play import Play, bring_into_the_fight
from bot.rules.purposes import Purpose
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character, Condition, Creature, Enemy, Skill
from bot.rules.terms import DamageType, Pool

_HOW_IT_HITS: dict[DamageType | None, str] = {
    DamageType.PIERCING: " (which ignores Defense)",
    DamageType.DIRECT: " (straight to HP)",
}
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

    def in_a_sentence(self, skill: Skill) -> str:
        return f"takes {self.in_words(skill)}{_HOW_IT_HITS.get(skill.type, '')}"

    def deeds(self, skill: Skill, target: Creature, rules: Ruleset) -> list[Deed]:
        return _deeds_of_damage(target)

    def names_its_use(self, user: Creature) -> bool:
        return True

    def land(self, play: Play, strike: Strike, target: Creature) -> None:
        skill = strike.skill
        damage.hit(
            play,
            bring_into_the_fight(play, target),
            strike.blow.rolled,
            skill.type or DamageType.NORMAL,
            skill.flux,
            half=strike.half or strike.saved,
            source=source_of(play, strike.blow, strike.pending),
            failed_evade=strike.failed_evade,
            bonuses=tuple(self._roll_bonus(play, strike, target, each) for each in strike.blow.bonuses),
        )

    def _roll_bonus(self, play: Play, strike: Strike, target: Creature, condition: Condition) -> damage.Bonus:
        purpose = Purpose.PENDING_BONUS if strike.pending else Purpose.BONUS
        roll = play.dice_for(
            purpose, strike.blow.attacker.id, target.id, strike.pending, key(condition.name), *strike.blow.dice_mark
        )
        return damage.Bonus(condition.name, dice.parse(condition.bonus).roll(roll))


class Wounding(SkillEffect):
    is_stopped_by_a_save = True

    def is_in(self, skill: Skill) -> bool:
        return skill.wounds

    def is_for(self, skill: Skill) -> Side:
        return Side.FOES

    def in_words(self, skill: Skill) -> str:
        return "wounds"

    def in_a_sentence(self, skill: Skill) -> str:
        return "is wounded"

    def deeds(self, skill: Skill, target: Creature, rules: Ruleset) -> list[Deed]:
        return _deeds_of_damage(target)

    def obstacle(self, skill: Skill, target: Creature) -> str:
        return "" if isinstance(target, Character) else "is an enemy, and has no wounds"

    def land(self, play: Play, strike: Strike, target: Creature) -> None:
        got_through = not strike.skill.dice or has_lost_something(strike.before, target)
        was_up = hindrance(strike.before) in (None, Hindrance.STUNNED)
        if got_through and was_up and not strike.saved:
            strike.to_wound.append(target.id)


class Waking(SkillEffect):
    def is_in(self, skill: Skill) -> bool:
        return skill.wakes

    def is_for(self, skill: Skill) -> Side:
        return Side.FRIENDS

    def in_words(self, skill: Skill) -> str:
        return "wakes"

    def in_a_sentence(self, skill: Skill) -> str:
        return "wakes if down, with the HP of a rescue"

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
        whom = "its user " if self.goes_to_its_user(skill) else ""
        return f"heals {whom}{skill.heal} {(skill.pool or Pool.FHP).label}"

    def in_a_sentence(self, skill: Skill) -> str:
        verb = "gains" if skill.pool is Pool.THP else "regains"
        return f"{verb} {skill.heal} {(skill.pool or Pool.FHP).label}"

    def goes_to_its_user(self, skill: Skill) -> bool:
        return skill.deals_damage

    def why_needless(self, skill: Skill, user: Creature, target: Creature, rules: Ruleset) -> str:
        pool = skill.pool or Pool.FHP
        would_tell_a_secret = isinstance(user, Character) and isinstance(target, Enemy) and pool is not Pool.HP
        if would_tell_a_secret:
            return ""
        amount = _as_far_as_known(user, skill.heal)
        pools = stats.pools(target, rules)
        is_hurt_under_full_fhp = 0 < pools.hp < pools.max_hp and 0 < pools.fhp == pools.max_fhp
        if is_hurt_under_full_fhp and skill.pool is None:
            # To renew that FHP's day is hardly what was meant.
            return f"has full FHP (heal:{skill.heal} HP would heal HP, and heal:{skill.heal} FHP would renew it)"
        return self.obstacle(skill, target) or healing.why_needless(target, pool, amount, rules)

    def deeds(self, skill: Skill, target: Creature, rules: Ruleset) -> list[Deed]:
        return _deeds_of_healing(skill.pool or Pool.FHP, target)

    def obstacle(self, skill: Skill, target: Creature) -> str:
        return "" if target.hp else "is down, and nothing heals them until they are rescued"

    def names_its_use(self, user: Creature) -> bool:
        # Players are not told of healing that an enemy had no room for.
        return isinstance(user, Character)

    def land(self, play: Play, strike: Strike, target: Creature) -> None:
        rolled = strike.blow.healing
        if rolled is None:
            return
        would_show_an_enemys_attribute = rolled.attributes and is_by_an_enemy(play, strike.blow)
        if would_show_an_enemys_attribute and isinstance(target, Character):
            rolled = rolled.only_its_total()
        healing.heal(play, [target], strike.skill.pool or Pool.FHP, rolled, source=strike.source)


class Cure(SkillEffect):
    def is_in(self, skill: Skill) -> bool:
        return bool(skill.cures)

    def is_for(self, skill: Skill) -> Side:
        return Side.EITHER

    def in_words(self, skill: Skill) -> str:
        return f"cures {skill.cures}"

    def in_a_sentence(self, skill: Skill) -> str:
        return f"is cured of {skill.cures}"

    def deeds(self, skill: Skill, target: Creature, rules: Ruleset) -> list[Deed]:
        return [Deed.CHANGE_AN_ENEMY if isinstance(target, Enemy) else Deed.GIVE_A_BOON]

    def obstacle(self, skill: Skill, target: Creature) -> str:
        return "" if conditions.cured_by(target, skill.cures) else f"has no {skill.cures}"

    def land(self, play: Play, strike: Strike, target: Creature) -> None:
        cured = conditions.cured_by(target, strike.skill.cures)
        assert cured
        conditions.remove(play, target, cured.name)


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
        whom = " for its user" if self.goes_to_its_user(skill) else ""
        return f"{summaries.condition_in_words(skill.condition)}{whom}"

    def in_a_sentence(self, skill: Skill) -> str:
        assert skill.condition
        reminder = "" if summaries.effects(skill.condition) else " as a reminder"
        return f"gets {summaries.condition_in_words(skill.condition)}{reminder}"

    def goes_to_its_user(self, skill: Skill) -> bool:
        return skill.deals_damage and self.is_for(skill) is Side.FRIENDS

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
        ending_save = strike.skill.save if condition.lasts.save_ends else None
        waits = (
            added_by is None and play.scene.battle is not None and conditions.needs_a_whole_round(condition, play.rules)
        )
        conditions.add(
            play, [target], replace(condition, added_by=added_by, save=ending_save, counts_from_next_round=waits)
        )
        # A player's /condition add is remembered only once it has landed.
        if strike.skill.is_a_bare_condition:
            remembering.keep_condition(play, condition, secret=False, by_gm=False)


EFFECTS: tuple[SkillEffect, ...] = (Damage(), Wounding(), Waking(), Healing(), Cure(), Affliction())
"""In the order in which they land."""


def in_skill(skill: Skill) -> list[SkillEffect]:
    """The effects that a skill has, in the order in which they land."""
    return [effect for effect in EFFECTS if effect.is_in(skill)]


def for_targets(skill: Skill) -> list[SkillEffect]:
    """Those of a skill's effects that land on its targets."""
    return [effect for effect in in_skill(skill) if not effect.goes_to_its_user(skill)]


def for_its_user(skill: Skill) -> list[SkillEffect]:
    """Those of a skill's effects that land on its user, as the healing of a life drain does."""
    return [effect for effect in in_skill(skill) if effect.goes_to_its_user(skill)]


def _as_far_as_known(user: Creature, text: str) -> dice.Dice:
    """Dice with their user's attributes. A use refuses one that is missing, but a panel must still be drawn."""
    try:
        return stats.dice_of(user, text)
    except Refusal:
        return dice.parse(text, attributes=True)


def _deeds_of_damage(target: Creature) -> list[Deed]:
    return [Deed.DEAL_DAMAGE, Deed.DAMAGE_A_CHARACTER] if isinstance(target, Character) else [Deed.DEAL_DAMAGE]


def _deeds_of_healing(pool: Pool, target: Creature) -> list[Deed]:
    return [_RESTORING[pool], Deed.HEAL_AN_ENEMY] if isinstance(target, Enemy) else [_RESTORING[pool]]
