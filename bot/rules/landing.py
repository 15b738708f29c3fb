"""A skill reaching its targets: the save or Evade, and then each of its effects in order."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial

from msgspec import structs

from bot import dice
from bot.dice.expression import Roll
from bot.errors import Refusal
from bot.rules import checks, conditions, damage, healing, remembering, rescue, stats
from bot.rules.damage import EvadeRoll, Source
from bot.rules.play import Doing, Play, Skipped, Step, in_the_fight, is_secret, require_in_play
from bot.rules.purposes import Purpose
from bot.rules.state import (
    Blow,
    Challenge,
    Character,
    Condition,
    Creature,
    Enemy,
    Skill,
)
from bot.rules.terms import DamageType, Pool, Status


class Evaded(Step, frozen=True, tag="evaded", kw_only=True):
    name: str
    source: Source
    rolled: dice.Rolled
    roll: EvadeRoll | None
    enemy: bool = False

    def for_players(self) -> Step:
        return Evaded(name=self.name, source=self.source, rolled=self.rolled, roll=None) if self.enemy else self


def found(play: Play, ids: Iterable[int]) -> list[Creature]:
    """Those of these creatures that are still there."""
    return [creature for id in ids if (creature := play.party.creature(id))]


def land(
    play: Play,
    blows: Iterable[Blow | None],
    targets: Sequence[Creature],
    half: Collection[int],
    *,
    take_turns: bool,
    pending: int = 0,
) -> None:
    """One attacker strikes every target. Several take the targets in turn, and None is a turn that is lost."""
    turn, reached = 0, set[int]()
    for blow in blows:
        if take_turns:
            turn = _next_standing(play, targets, turn)
        if blow is None:
            turn += 1
            continue
        halved = half if blow.half is None else [each.id for each in blow.half]
        own = found(play, (each.id for each in blow.targets))
        for target in own or ([targets[turn]] if take_turns else targets):
            with play.group(Doing.USE, blow.attacker.id, pending):
                try:
                    _strike(play, blow, play.current(target), target.id in halved, pending)
                except Refusal as refusal:
                    what = "attack" if blow.skill.dice else blow.skill.title
                    play.pass_over(target, refusal, f"{blow.attacker.name}’s {what} is skipped. ")
            blow = replace(
                blow, rolled=blow.rolled.only_its_total(), healing=blow.healing and blow.healing.only_its_total()
            )
            reached.add(target.id)
        turn += 1
    if take_turns and (missed := dict.fromkeys(each.name for each in targets if each.id not in reached and each.hp)):
        play.tell(Skipped(f"Nobody reached {' or '.join(missed)}.", any(map(is_secret, targets))))


def _next_standing(play: Play, targets: Sequence[Creature], turn: int) -> int:
    """Passes over whoever has dropped, while another still stands."""
    in_order = [(turn + step) % len(targets) for step in range(len(targets))]
    return next((place for place in in_order if play.current(targets[place]).hp), in_order[0])


def require_some_use(skill: Skill, target: Creature, *, by_an_enemy: bool = False) -> None:
    """Refuses a skill that could do nothing at all for this target."""
    require_in_play(target)
    is_down, is_afflicted = target.hp == 0, skill.cures and conditions.named(target, skill.cures)
    if skill.dice or skill.condition or is_afflicted or (skill.wakes if is_down else skill.heal):
        return
    refusal = partial(Refusal, is_for_players=not by_an_enemy)
    if skill.heal:
        raise refusal(f"{target.name} is down, and nothing heals them until they are rescued.")
    if lacks := [*(["is not down"] if skill.wakes else []), *([f"has no {skill.cures}"] if skill.cures else [])]:
        raise refusal(f"{target.name} {' and '.join(lacks)}, so {skill.name} would do nothing.")


def _strike(play: Play, blow: Blow, target: Creature, half: bool, pending: int) -> None:
    require_some_use(skill := blow.skill, target, by_an_enemy=not play.party.character(blow.attacker.id))
    source, saved, evade = Source(blow.attacker.name, skill.name, was_pending=bool(pending)), False, None
    target = in_the_fight(play, target) if skill.harms else target
    roll = play.dice_for(Purpose.PENDING_EVADE if pending else Purpose.EVADE, target.id, blow.attacker.id, pending)
    if isinstance(target, Enemy) and skill.harms:
        is_a_character = play.party.character(blow.attacker.id)
        target = play.put(
            replace(target, known=True, last_attacker=blow.attacker if is_a_character else target.last_attacker)
        )
    if skill.save:
        saved = _saves(play, blow, skill.save, target, roll)
    elif skill.dice and (evade := _roll_to_evade(play, target, roll)) and evade.face <= evade.evade:
        play.tell(
            Evaded(name=target.name, source=source, rolled=blow.rolled, roll=evade, enemy=isinstance(target, Enemy)),
            target,
        )
        return
    if skill.dice:
        type = skill.type or DamageType.NORMAL
        damage.hit(play, target, blow.rolled, type, skill.flux, half=half or saved, source=source, failed_evade=evade)
    _mend(play, blow, target)
    if skill.condition and not saved and not _is_gone(play.current(target)):
        _afflict(play, blow, skill.condition, play.current(target))


def _saves(play: Play, blow: Blow, save: Challenge, target: Creature, roll: Roll) -> bool:
    """Whether the target passes. Someone who is down or exhausted makes no save."""
    if isinstance(target, Character) and target.status is not Status.OK:
        return False
    checked = checks.rolled_check(play, target, save.attribute, save.difficulty, roll)
    by_an_enemy = not play.party.character(blow.attacker.id)
    play.tell(structs.replace(checked, in_a_group=True, is_a_save=True, difficulty_is_secret=by_an_enemy), target)
    return checked.succeeded


def _mend(play: Play, blow: Blow, target: Creature) -> None:
    """Wakes, heals and cures, as far as each applies."""
    skill, source = blow.skill, f"{blow.attacker.name}’s {blow.skill.name}"
    if skill.wakes and isinstance(now := play.current(target), Character) and now.rescue:
        rescue.wake(play, now, source)
    if blow.healing and play.current(target).hp:
        healing.heal(play, [target], skill.pool or Pool.FHP, blow.healing, source=source)
    if skill.cures and conditions.named(play.current(target), skill.cures):
        conditions.remove(play, target, skill.cures)


def _afflict(play: Play, blow: Blow, condition: Condition, target: Creature) -> None:
    added_by = blow.attacker if play.party.character(blow.attacker.id) else None
    if added_by and (old := conditions.named(target, condition.name)) and not old.added_by:
        play.skip(target, f"{target.name} keeps the {old.name} that a GM gave.")
    else:
        conditions.add(play, [target], replace(condition, added_by=added_by))
        if not blow.skill.name:
            remembering.keep_condition(play, condition, secret=False, by_gm=False)


def _is_gone(creature: Creature) -> bool:
    return creature.dead if isinstance(creature, Character) else not creature.hp


def _roll_to_evade(play: Play, target: Creature, roll: Roll) -> EvadeRoll | None:
    """Nobody rolls at Evade 0, or while they are down or exhausted."""
    evade, die = stats.evade(target, play.rules), play.rules.attacks.evade_die
    if not evade or (isinstance(target, Character) and target.status is not Status.OK):
        return None
    return EvadeRoll(die, roll(die), evade, stats.from_conditions(target, "evade"))
