"""Using a skill, of which an attack is the plainest: take aim, pay, roll, and land it or leave it for a GM."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from bot import dice, limits
from bot.errors import Refusal, slash
from bot.rules.ability import require_able
from bot.rules.combat import costs, effects, landing, skills
from bot.rules.combat.landing import still_present
from bot.rules.combat.pending_attacks import apply_pending, leave_pending, pending_on
from bot.rules.health import checks
from bot.rules.play import C, Doing, Play, Step, in_the_fight
from bot.rules.purposes import Purpose
from bot.rules.state import Blow, Character, Creature, Enemy, Skill


class AttackSaved(Step, frozen=True, tag="attack_saved"):
    name: str
    skill: Skill
    enemy: bool = False

    def for_players(self) -> Step | None:
        return None if self.enemy else self


class AttackedAgain(Step, frozen=True, tag="attacked_again"):
    """It is allowed, and marked for the GM."""

    is_an_aside = True
    name: str
    was_done: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Intent:
    """What one attacker meant. An action keeps it, so that playing it again can't come to mean another attack."""

    skill: Skill
    saved: Skill | None = None
    """The saved attack that the skill came from."""
    instead: Skill | None = None
    """A correction of this one blow. The attacker still remembers `skill`."""
    targets: tuple[int, ...] = ()
    """A correction of whom this one attacker struck."""
    half: tuple[int, ...] | None = None
    """A correction of who took half of this one blow."""


def attack(
    play: Play,
    attackers: Sequence[Creature],
    targets: Sequence[Creature],
    typed: Skill,
    *,
    half: Collection[int] = (),
    pending: bool = False,
    intents: Mapping[int, Intent] | None = None,
    in_turn: bool = False,
) -> None:
    """Uses a skill. Whoever has no intent yet, by their id, means whatever `intent_of` makes of `typed`.

    Several attackers take the targets in turn, and with `in_turn` so does one.
    """
    meant: dict[int, Intent] = {}

    def take_aim(attacker: Creature) -> None:
        require_able(attacker := play.current(attacker))
        meant[attacker.id] = (intents or {}).get(attacker.id) or intent_of(attacker, typed)

    play.each(attackers, take_aim)
    used = [each.instead or each.skill for each in meant.values()]
    if (
        sum(dice.parse(expression).count for each in used for expression in (each.dice, each.heal) if expression)
        > limits.DICE_IN_AN_ATTACK
    ):
        raise Refusal(
            f"All the attackers together may roll up to {limits.DICE_IN_AN_ATTACK:,} dice. Send fewer at once."
        )
    standing: list[Creature] = []

    def aim_at(target: Creature) -> None:
        landing.require_some_use(used[0], play.current(target), by_an_enemy=not play.party.character(next(iter(meant))))
        standing.append(target)

    apply_pending(play, pending_on(play.party, [id for id in meant if not play.party.character(id)]))
    with play.group(Doing.USE, next(iter(meant))):
        play.each(targets, aim_at)

    def each_blow() -> Iterator[Blow | None]:
        for attacker in attackers:
            intent, saves = meant.get(attacker.id), bool(typed.dice and typed.name)
            with play.group(Doing.USE, attacker.id):
                blow = _use(play, play.current(attacker), intent, standing, saves=saves) if intent else None
            yield blow

    if not pending:
        landing.land(play, each_blow(), standing, half, take_turns=bool(standing) and (in_turn or len(attackers) > 1))
    elif waiting := tuple(filter(None, each_blow())):
        leave_pending(play, waiting, standing, half)


def intent_of(attacker: Creature, typed: Skill) -> Intent:
    """What `typed` means for this attacker. What it leaves out comes from the skill that it names, or their default."""
    if typed.dice:
        known = skills.called(attacker, typed.name)
        if known and known.is_item:
            raise Refusal(
                f"{attacker.name}’s {known.name} is an item. "
                f"Leave the dice out to use it, or change it with {slash('item add')}."
            )
        skill, saved = (
            replace(known, name=typed.name, dice=typed.dice, type=typed.type, flux=typed.flux) if known else typed,
            None,
        )
    else:
        if (earlier := saved_attack(attacker, typed.name) if typed.name else default_attack(attacker)) is None:
            raise Refusal(f"{attacker.name} has no attack to repeat yet. Give dice, such as 2d6+3.")
        skill = replace(earlier, type=typed.type or earlier.type, flux=typed.flux or earlier.flux)
        saved = None if earlier.is_item else skills.called(attacker, earlier.name)
    skill = replace(skill, save=typed.save or skill.save)
    return Intent(skill=skill, saved=saved)


def restore_skill(play: Play, creature: C, skill: Skill | None) -> C:
    """Gives back a skill that was used by its name, in case what first defined it has been undone."""
    if skill is None or skills.called(creature, skill.name) or len(creature.skills) >= play.rules.skills.kept:
        return creature
    return skills.with_skill(play, creature, None, skill)


def saved_attack(attacker: Creature, name: str) -> Skill:
    """The skill or item that a name, or its beginning, stands for."""
    return skills.find(attacker, name, attacker.skills_and_items, "saved attack, skill or item")


def default_attack(attacker: Creature) -> Skill | None:
    """An enemy's prepared attack or a character's latest, or else their first skill that deals damage."""
    return attacker.latest_attack or next((each for each in attacker.skills if each.dice), None)


def _use(play: Play, user: Creature, intent: Intent, targets: Sequence[Creature], *, saves: bool) -> Blow | None:
    """Pays for a skill and rolls it. The result is None if it comes to nothing."""
    if not user.hp:
        play.skip(user, f"{user.name} has fallen, and makes no attack.")
        return None
    skill, own_targets = intent.instead or intent.skill, still_present(play, intent.targets)
    if not (used := costs.pay(play, user, skill)):
        return None
    _remember(play, in_the_fight(play, user), intent, own_targets or targets, saves=saves)
    shows_by_itself = any(effect.names_its_use(user) for effect in effects.of(skill))
    if used.paid or skill.is_item or skill.test or not shows_by_itself:
        play.tell(used, user)
    if test := skill.test:
        roll = play.dice_for(Purpose.TEST, user.id)
        checked = checks.rolled_check(play, play.current(user), test.attribute, test.difficulty, roll)
        play.tell(structs.replace(checked, is_a_test=True), user)
        if not checked.succeeded:
            return None
    rolled = dice.parse(skill.dice or "0").roll(play.dice_for(Purpose.BLOW, user.id))
    limits.within("Damage", max(0, rolled.total))
    return Blow(
        attacker=user.reference,
        skill=skill,
        rolled=rolled,
        targets=tuple(each.reference for each in own_targets),
        half=None if intent.half is None else tuple(each.reference for each in still_present(play, intent.half)),
        healing=dice.parse(skill.heal).roll(play.dice_for(Purpose.HEALING, user.id)) if skill.heal else None,
        paid=used.paid,
    )


def _remember(play: Play, user: Creature, intent: Intent, targets: Sequence[Creature], *, saves: bool) -> None:
    """Notes that they have acted, on whom, and with what."""
    skill, in_battle, had_a_default = intent.skill, play.scene.battle is not None, default_attack(user) is not None
    user = _saving(play, user, skill) if saves else restore_skill(play, user, intent.saved)
    user, is_repeatable = replace(user, uses=user.uses + 1), bool(skill.dice) and not skill.is_item
    if isinstance(user, Enemy):
        repeats = is_repeatable and (user.repeats_latest or not had_a_default)
        user = replace(user, latest_attack=skill, repeats_latest=True) if repeats else user
        play.put(replace(user, known=True, has_acted=in_battle))
    elif isinstance(user, Character) and effects.harms(skill):
        if in_battle and (user.hand.attacked or user.hand.done):
            play.tell(AttackedAgain(user.name, user.hand.done), user)
        enemy = next((target.reference for target in targets if isinstance(target, Enemy)), user.last_target)
        latest_attack = skill if is_repeatable else user.latest_attack
        play.put(
            replace(user, hand=replace(user.hand, attacked=in_battle), last_target=enemy, latest_attack=latest_attack)
        )
    else:
        play.put(user)


def _saving(play: Play, attacker: Creature, skill: Skill) -> Creature:
    old, saved = skills.called(attacker, skill.name), sum(each.is_plain_attack for each in attacker.skills_and_items)
    if old == skill:
        return attacker
    if not old and saved >= play.rules.attacks.saved:
        raise Refusal(
            f"{attacker.name} keeps {saved} saved attacks, which is the limit. Leave the name out, reuse one, "
            f"or make room with the forget_attack option of {slash('character edit')} or {slash('enemy edit')}."
        )
    play.tell(AttackSaved(attacker.name, skill, isinstance(attacker, Enemy)), attacker)
    return skills.with_skill(play, attacker, old, skill)
