"""One blow reaching its targets: the save or Evade, and then each of its effects in order."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from msgspec import structs

from bot import dice
from bot.dice.expression import Roll
from bot.errors import Refusal
from bot.rules import stats
from bot.rules.ability import is_alive, is_helpless, require_in_play
from bot.rules.combat import aiming, effects, sides, uses
from bot.rules.combat.strikes import Side, SkillEffect, Strike, has_lost_something, is_by_an_enemy, source_of
from bot.rules.health import checks
from bot.rules.health.damage import EvadeRoll, Source
from bot.rules.play import Play, Step, bring_into_the_fight
from bot.rules.purposes import Purpose
from bot.rules.state import Blow, Challenge, Character, Creature, Enemy, Reference


class Evaded(Step, frozen=True, tag="evaded", kw_only=True):
    name: str
    source: Source
    rolled: dice.Rolled
    roll: EvadeRoll | None
    enemy: bool = False

    def for_players(self) -> Step:
        if not (self.enemy or self.source.hides_its_dice):
            return self
        rolled = self.rolled.only_its_total() if self.source.hides_its_dice else self.rolled
        return Evaded(name=self.name, source=self.source, rolled=rolled, roll=None if self.enemy else self.roll)


@dataclass(frozen=True, slots=True)
class Landing:
    """What all the blows of one use share while they land."""

    half: Collection[int]
    """The ids of those who take half."""
    pending: int
    """The id of the pending attack that it is, or 0."""
    to_wound: list[int] = field(default_factory=list)


def reach(play: Play, blow: Blow, targets: Sequence[Creature], landing: Landing, *, can_be_evaded: bool = True) -> None:
    """Strikes each target with a blow, and gives its user their share if any was reached. Its on-hit skill follows.

    Its dice are told for the first target, and only their totals for the others.
    """
    blow = replace(blow, skill=sides.as_used(blow.skill, play.rules))
    in_totals = replace(
        blow, rolled=blow.rolled.only_its_total(), healing=blow.healing and blow.healing.only_its_total()
    )
    only_leads_to_others = bool(blow.skill.then) and not effects.for_targets(blow.skill)
    reached_anyone = only_leads_to_others
    hurt = []
    for place, target in enumerate([] if only_leads_to_others else targets):
        before = play.current(target)
        with passing_over(play, blow, target):
            reached_anyone |= _strike(play, in_totals if place else blow, before, landing, can_be_evaded)
        after = play.current(target)
        if after.hp and has_lost_something(before, after):
            hurt.append(after)

    user = play.party.creature(blow.attacker.id)
    if reached_anyone and user:
        its_share = Strike(blow=blow, before=user, to_wound=landing.to_wound, pending=landing.pending)
        with passing_over(play, blow, user):
            _give_its_user_their_share(play, its_share, user)
    if blow.on_hit and hurt:
        reach(play, blow.on_hit, _targets_on_a_hit(play, blow.on_hit, hurt), landing, can_be_evaded=False)


def _targets_on_a_hit(play: Play, rider: Blow, hurt: Sequence[Creature]) -> Sequence[Creature]:
    """Those whom the hit hurt, unless the skill that rides on it is for its user's own side."""
    if sides.side_for(rider.skill, play.rules) is not Side.FRIENDS:
        return hurt
    user = play.party.creature(rider.attacker.id)
    return aiming.beginning_with(play.party, user, rider.skill, user) if user else []


def _give_its_user_their_share(play: Play, strike: Strike, user: Creature) -> None:
    """Lands the effects that are for a skill's user, or says why none can."""
    its_effects = effects.for_its_user(strike.skill)
    obstacles = [effect.obstacle(strike.skill, user) for effect in its_effects]
    if obstacles and all(obstacles) and isinstance(user, Character):
        play.skip(user, f"{user.name} {obstacles[0]}.")
    _land_effects(play, strike, user, its_effects)


@contextmanager
def passing_over(play: Play, blow: Blow, target: Creature) -> Iterator[None]:
    """Tells of a refusal as a skip, so that the rest of the use goes ahead."""
    try:
        yield
    except Refusal as refusal:
        play.pass_over(target, refusal, f"{blow.attacker.name}’s {blow.skill.noun} is skipped. ")


def _strike(play: Play, blow: Blow, target: Creature, landing: Landing, can_be_evaded: bool) -> bool:
    """Lets a target save or evade, and lands the skill's effects on them. It is false if they avoid all of it."""
    skill = blow.skill
    pending = landing.pending
    require_in_play(target)
    obstacles = [effect.obstacle(skill, target) for effect in effects.for_targets(skill)]
    uses.refuse_if_all_stopped(skill, target, obstacles, by_an_enemy=is_by_an_enemy(play, blow))
    if sides.is_for_foes(skill, play.rules):
        target = _attacked(play, target, blow.attacker)

    purpose = Purpose.PENDING_EVADE if pending else Purpose.EVADE
    roll = play.dice_for(purpose, target.id, blow.attacker.id, pending, *blow.dice_mark)
    saved = skill.save is not None and _saves(play, blow, skill.save, target, roll)
    if saved and skill.save and skill.save.negates:
        return False
    is_an_attack = (skill.dice or skill.wounds) and not skill.save
    evade = _roll_to_evade(play, target, roll) if is_an_attack and can_be_evaded else None
    if evade and evade.face <= evade.evade:
        source = source_of(play, blow, pending)
        is_an_enemy = isinstance(target, Enemy)
        play.tell(Evaded(name=target.name, source=source, rolled=blow.rolled, roll=evade, enemy=is_an_enemy), target)
        return False

    strike = Strike(
        blow=blow,
        before=target,
        to_wound=landing.to_wound,
        half=target.id in landing.half,
        saved=saved,
        failed_evade=evade,
        pending=pending,
    )
    _land_effects(play, strike, target, effects.for_targets(skill))
    return True


def _land_effects(play: Play, strike: Strike, target: Creature, its_effects: Sequence[SkillEffect]) -> None:
    """Lands each effect that can do something for the target, as the earlier ones have left them."""
    for effect in its_effects:
        target = play.current(target)
        if is_alive(target) and not effect.obstacle(strike.skill, target):
            effect.land(play, strike, target)


def _attacked(play: Play, target: Creature, attacker: Reference) -> Creature:
    """Brings a target into the fight. An enemy comes into the open, and notes the character who went for it."""
    if not isinstance(target, Enemy):
        return bring_into_the_fight(play, target)
    last_attacker = attacker if play.party.character(attacker.id) else target.last_attacker
    return play.put(replace(target, known=True, last_attacker=last_attacker))


def _saves(play: Play, blow: Blow, save: Challenge, target: Creature, roll: Roll) -> bool:
    """Whether the target passes. Someone who is down or exhausted makes no save."""
    if is_helpless(target):
        return False
    checked = checks.rolled_check(play, target, save.attribute, save.difficulty, roll)
    by_an_enemy = is_by_an_enemy(play, blow)
    play.tell(structs.replace(checked, in_a_group=True, is_a_save=True, difficulty_is_secret=by_an_enemy), target)
    return checked.succeeded


def _roll_to_evade(play: Play, target: Creature, roll: Roll) -> EvadeRoll | None:
    """The target's roll to evade. Nobody rolls at Evade 0, or while they are down or exhausted."""
    evade = stats.evade(target, play.rules)
    if not evade or is_helpless(target):
        return None
    die = play.rules.attacks.evade_die
    return EvadeRoll(die, roll(die), evade, stats.from_conditions(target, "evade"))
