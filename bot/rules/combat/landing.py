"""A skill reaching its targets: the save or Evade, and then each of its effects in order."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from msgspec import structs

from bot import dice
from bot.dice.expression import Roll
from bot.errors import Refusal
from bot.rules import stats
from bot.rules.ability import is_alive, require_in_play
from bot.rules.combat import effects, uses
from bot.rules.combat.strikes import SkillEffect, Strike, source_of
from bot.rules.health import checks
from bot.rules.health.damage import EvadeRoll, Source
from bot.rules.play import Doing, Play, Skipped, Step, bring_into_the_fight, is_secret
from bot.rules.purposes import Purpose
from bot.rules.state import Blow, Challenge, Character, Creature, Enemy, Reference
from bot.rules.terms import Status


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


def still_present(play: Play, ids: Iterable[int]) -> list[Creature]:
    """The creatures with these ids, but for any that have left the party."""
    creatures = (play.party.creature(id) for id in ids)
    return [creature for creature in creatures if creature]


def land(
    play: Play,
    blows: Iterable[Blow | None],
    targets: Sequence[Creature],
    half: Collection[int],
    *,
    take_turns: bool,
    pending: int = 0,
) -> None:
    """Lands each blow on every target or, with `take_turns`, on the next one who stands. None is a turn that is lost.

    Three blows that take turns at Kael and Mira go to Kael, Mira and Kael. If the first drops Kael, Mira takes the
    other two. A blow with targets of its own goes to those instead.
    """
    turn = 0
    reached: set[int] = set()
    for blow in blows:
        its_share = targets
        if take_turns:
            turn = _next_standing(play, targets, turn)
            its_share = [targets[turn]]
        if blow is not None:
            its_targets = still_present(play, (each.id for each in blow.targets)) or its_share
            _land_one_blow(play, blow, its_targets, half, pending)
            reached.update(target.id for target in its_targets)
        turn += 1
    if take_turns:
        _tell_who_was_missed(play, targets, reached)


def _land_one_blow(play: Play, blow: Blow, targets: Sequence[Creature], half: Collection[int], pending: int) -> None:
    """Strikes each target with one blow, and gives its user their share if any was reached.

    Its dice are told for the first target, and only their totals for the others.
    """
    halved = half if blow.half is None else [each.id for each in blow.half]
    in_totals = replace(
        blow, rolled=blow.rolled.only_its_total(), healing=blow.healing and blow.healing.only_its_total()
    )
    reached_anyone = False
    with play.group(Doing.USE, blow.attacker.id, pending):
        for place, target in enumerate(targets):
            as_told = in_totals if place else blow
            with _passing_over(play, blow, target):
                reached_anyone |= _strike(play, as_told, play.current(target), target.id in halved, pending)
        user = play.party.creature(blow.attacker.id)
        if reached_anyone and user:
            with _passing_over(play, blow, user):
                _land_effects(play, Strike(blow=blow, pending=pending), user, effects.for_its_user(blow.skill))


@contextmanager
def _passing_over(play: Play, blow: Blow, target: Creature) -> Iterator[None]:
    """Tells of a refusal as a skip, so that the rest of the use goes ahead."""
    try:
        yield
    except Refusal as refusal:
        what = "attack" if blow.skill.dice else blow.skill.title
        play.pass_over(target, refusal, f"{blow.attacker.name}’s {what} is skipped. ")


def _tell_who_was_missed(play: Play, targets: Sequence[Creature], reached: Collection[int]) -> None:
    missed = dict.fromkeys(target.name for target in targets if target.id not in reached and target.hp)
    if missed:
        play.tell(Skipped(f"Nobody reached {' or '.join(missed)}.", secret=any(map(is_secret, targets))))


def _next_standing(play: Play, targets: Sequence[Creature], turn: int) -> int:
    """The place of the target whose turn it is. Whoever has dropped is passed over, while another still stands."""
    in_order = [(turn + step) % len(targets) for step in range(len(targets))]
    return next((place for place in in_order if play.current(targets[place]).hp), in_order[0])


def _strike(play: Play, blow: Blow, target: Creature, half: bool, pending: int) -> bool:
    """Lets a target save or evade, and lands the skill's effects on them. It is false if they avoid all of it."""
    skill = blow.skill
    require_in_play(target)
    obstacles = [effect.obstacle(skill, target) for effect in effects.for_targets(skill)]
    uses.refuse_if_all_stopped(skill, target, obstacles, by_an_enemy=not play.party.character(blow.attacker.id))
    if effects.is_for_foes(skill, play.rules):
        target = _attacked(play, target, blow.attacker)

    purpose = Purpose.PENDING_EVADE if pending else Purpose.EVADE
    roll = play.dice_for(purpose, target.id, blow.attacker.id, pending)
    saved = skill.save is not None and _saves(play, blow, skill.save, target, roll)
    if saved and skill.save and skill.save.negates:
        return False
    evade = _roll_to_evade(play, target, roll) if skill.dice and not skill.save else None
    if evade and evade.face <= evade.evade:
        source = source_of(play, blow, pending)
        is_an_enemy = isinstance(target, Enemy)
        play.tell(Evaded(name=target.name, source=source, rolled=blow.rolled, roll=evade, enemy=is_an_enemy), target)
        return False

    strike = Strike(blow=blow, half=half, saved=saved, failed_evade=evade, pending=pending)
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
    if _is_helpless(target):
        return False
    checked = checks.rolled_check(play, target, save.attribute, save.difficulty, roll)
    by_an_enemy = not play.party.character(blow.attacker.id)
    play.tell(structs.replace(checked, in_a_group=True, is_a_save=True, difficulty_is_secret=by_an_enemy), target)
    return checked.succeeded


def _roll_to_evade(play: Play, target: Creature, roll: Roll) -> EvadeRoll | None:
    """The target's roll to evade. Nobody rolls at Evade 0, or while they are down or exhausted."""
    evade = stats.evade(target, play.rules)
    if not evade or _is_helpless(target):
        return None
    die = play.rules.attacks.evade_die
    return EvadeRoll(die, roll(die), evade, stats.from_conditions(target, "evade"))


def _is_helpless(target: Creature) -> bool:
    return isinstance(target, Character) and target.status is not Status.OK
