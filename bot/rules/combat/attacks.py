"""Using a skill, of which an attack is the plainest: take aim, pay, roll, and land it or leave it for a GM."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.errors import Refusal, slash
from bot.rules.ability import is_stunned, require_able, why_stunned
from bot.rules.combat import costs, effects, landing, named_skills, rolling, sides, skills, uses
from bot.rules.combat.landing import still_present
from bot.rules.combat.pending_attacks import apply_pending, leave_pending
from bot.rules.play import C, Doing, Play, Step, bring_into_the_fight
from bot.rules.state import Blow, Character, Creature, Enemy, Skill


class AttackSaved(Step, frozen=True, tag="attack_saved"):
    """An attack was typed with dice and a name, and so is kept as a skill."""

    name: str
    skill: Skill
    enemy: bool = False

    def for_players(self) -> Step | None:
        return None if self.enemy else self


class AttackedAgain(Step, frozen=True, tag="attacked_again"):
    """A character made a second free attack in a round, or one after they were done. It is allowed, and marked."""

    is_an_aside = True

    name: str
    was_done: bool

    def for_players(self) -> None:
        return None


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
    targets_of_parts: tuple[tuple[int, tuple[int, ...]], ...] = ()
    """Corrections of whom some of the skills in its `then` struck, each after its place among the parts."""

    @property
    def as_corrected(self) -> Skill:
        """The skill that is rolled and lands."""
        return self.instead or self.skill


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
    take_turns = in_turn or len(attackers) > 1
    meant = _intents_of_the_able(play, attackers, typed, intents or {})
    users_and_skills = [(play.current(each), meant[each.id].as_corrected) for each in attackers if each.id in meant]
    uses.refuse_too_many_dice(users_and_skills, hits=1 if take_turns else len(targets))
    first_user, first_skill = users_and_skills[0]
    if not take_turns:
        uses.require_room(first_user, first_skill, targets)

    # The players acted first, so a potion that waits for the GM is drunk before the blow falls.
    if not all(map(play.party.character, meant)):
        apply_pending(play, play.party.pending)
    has_its_own_friends = all(_is_aimed_at_friends(play, intent) for intent in meant.values())
    standing = list(targets) if has_its_own_friends else uses.worth_using_on(play, first_user, first_skill, targets)
    its_share = 1 if take_turns else len(standing)
    saves_the_attack = bool(typed.dice and typed.name)

    def each_blow() -> Iterator[Blow | None]:
        # One at a time, so that a blow can land before the next attacker pays and rolls.
        for attacker in attackers:
            intent = meant.get(attacker.id)
            blow = None
            if intent:
                with play.group(Doing.USE, attacker.id):
                    blow = _pay_and_roll(
                        play, play.current(attacker), intent, standing, its_share, saves_the_attack=saves_the_attack
                    )
            yield blow

    if pending:
        blows = [blow for blow in each_blow() if blow]
        if blows:
            leave_pending(play, blows, standing, half)
    else:
        landing.land(play, each_blow(), standing, half, take_turns=take_turns and bool(standing))


def intent_of(attacker: Creature, typed: Skill) -> Intent:
    """What `typed` means for this attacker. What it leaves out comes from the skill that it names, or their default."""
    if typed.dice:
        skill = _with_typed_damage(attacker, typed)
        saved = None
    else:
        earlier = find_skill_or_item(attacker, typed.name) if typed.name else default_attack(attacker)
        if earlier is None:
            raise Refusal(f"{attacker.name} has no attack to repeat yet. Give dice, such as 2d6+3.")
        if earlier.then and not earlier.dice and (typed.type or typed.flux or typed.save):
            raise Refusal(f"Each skill in {earlier.name} has its own type, Flux and save. Leave those options out.")
        skill = replace(earlier, type=typed.type or earlier.type, flux=typed.flux or earlier.flux)
        saved = None if earlier.is_item else skills.called(attacker, earlier.name)
    skill = replace(skill, save=typed.save or skill.save)
    return Intent(skill=named_skills.linked(attacker, skill), saved=saved)


def restore_skill(play: Play, creature: C, skill: Skill | None) -> C:
    """Gives back a skill that was used by its name, in case what first defined it has been undone."""
    if skill is None or skills.called(creature, skill.name) or len(creature.skills) >= play.rules.skills.kept:
        return creature
    return skills.with_skill(play, creature, None, skill)


def find_skill_or_item(attacker: Creature, name: str) -> Skill:
    """The skill or item that a name, or its beginning, stands for."""
    return skills.find(attacker, name, attacker.skills_and_items, "saved attack, skill or item")


def default_attack(attacker: Creature) -> Skill | None:
    """An enemy's prepared attack or a character's latest, or else their first damaging skill, at will if any is."""
    if latest := attacker.latest_attack:
        # Only the sheet's own copy keeps count of the uses.
        with_its_uses = skills.called(attacker, latest.name) if latest.limit else None
        return named_skills.linked(attacker, with_its_uses or latest)
    attacks = [each for each in named_skills.usable_alone(attacker) if each.deals_damage and not each.is_item]
    at_will = [each for each in attacks if not each.limit]
    return next(iter(at_will or attacks), None)


def _intents_of_the_able(
    play: Play, attackers: Sequence[Creature], typed: Skill, given: Mapping[int, Intent]
) -> dict[int, Intent]:
    """What each attacker means, by their id. Those who can't attack are passed over, and it refuses if none can."""
    meant: dict[int, Intent] = {}

    def take_aim(attacker: Creature) -> None:
        attacker = play.current(attacker)
        require_able(attacker)
        intent = given.get(attacker.id) or intent_of(attacker, typed)
        skill = uses.by(attacker, intent.as_corrected)
        own_targets = still_present(play, intent.targets)
        uses.require_room(attacker, skill, own_targets)
        if _is_aimed_at_friends(play, intent):
            worthwhile = uses.worth_using_on(play, attacker, skill, own_targets)
            intent = replace(intent, targets=tuple(each.id for each in worthwhile))
        meant[attacker.id] = intent

    play.each(attackers, take_aim)
    return meant


def _is_aimed_at_friends(play: Play, intent: Intent) -> bool:
    """Whether it has targets of its own, for a skill that some of them may not need."""
    return bool(intent.targets) and not sides.harms(intent.as_corrected, play.rules)


def _with_typed_damage(attacker: Creature, typed: Skill) -> Skill:
    """The attacker's skill of the typed name with the typed damage, or just what was typed if they have none."""
    known = skills.called(attacker, typed.name)
    if known is None:
        return typed
    if known.is_item:
        raise Refusal(
            f"{attacker.name}’s {known.name} is an item. "
            f"Leave the dice out to use it, or change it with {slash('item add')}."
        )
    if not known.dice:
        raise Refusal(
            f"{attacker.name}’s {known.name} deals no damage, so those dice can’t be saved under its name. "
            f"Choose another name, or change it with {slash('skill add')}."
        )
    return replace(known, name=typed.name, dice=typed.dice, type=typed.type, flux=typed.flux)


def _pay_and_roll(
    play: Play, user: Creature, intent: Intent, targets: Sequence[Creature], its_share: int, *, saves_the_attack: bool
) -> Blow | None:
    """Pays for a skill and rolls it. The result is None if it comes to nothing.

    `its_share` is how many targets to spend items on, if the intent has none of its own.
    """
    if not user.hp:
        play.skip(user, f"{user.name} has fallen, and makes no attack.")
        return None
    if is_stunned(user):
        play.skip(user, why_stunned(user))
        return None
    skill = uses.by(user, intent.as_corrected)
    own_targets = still_present(play, intent.targets)
    used_up = costs.items_needed(skill, len(own_targets) or its_share, play.rules)
    used = costs.pay(play, user, skill, used_up)
    if used is None:
        return None
    _remember(play, bring_into_the_fight(play, user), intent, own_targets or targets, saves_the_attack=saves_the_attack)

    shows_by_itself = any(effect.names_its_use(user) for effect in effects.in_skill(skill))
    if used.paid or skill.limit or skill.is_item or skill.test or not shows_by_itself:
        play.tell(used, user)
    blow = rolling.roll(play, user, skill, dict(intent.targets_of_parts))
    if blow is None:
        return None
    return replace(
        blow,
        targets=tuple(each.reference for each in own_targets),
        half=None if intent.half is None else tuple(each.reference for each in still_present(play, intent.half)),
        paid=used.paid,
        used_up=used_up,
    )


def _remember(
    play: Play, user: Creature, intent: Intent, targets: Sequence[Creature], *, saves_the_attack: bool
) -> None:
    """Notes that they have acted, on whom, and with what."""
    skill = named_skills.unlinked(intent.skill)
    had_a_default = default_attack(user) is not None
    user = _with_attack_saved(play, user, skill) if saves_the_attack else restore_skill(play, user, intent.saved)
    user = replace(user, uses=user.uses + 1)
    if isinstance(user, Enemy):
        if _is_repeatable(skill) and (user.repeats_latest or not had_a_default):
            user = replace(user, latest_attack=skill, repeats_latest=True)
        user = replace(user, known=True, has_acted=play.scene.battle is not None)
    elif isinstance(user, Character) and sides.is_for_foes(intent.skill, play.rules):
        user = _having_attacked(play, user, skill, targets)
    play.put(user)


def _having_attacked(play: Play, character: Character, skill: Skill, targets: Sequence[Creature]) -> Character:
    """The character with this as their latest attack. Costs limit the others, so only a free one is marked."""
    hand = character.hand
    if play.scene.battle:
        is_one_too_many = hand.free_attacks or (hand.done and not hand.paid_attacks)
        if skill.is_free and is_one_too_many:
            play.tell(AttackedAgain(character.name, hand.done), character)
        hand = hand.counting_attacks(1, free=skill.is_free)
    enemies = (target.reference for target in targets if isinstance(target, Enemy))
    return replace(
        character,
        hand=hand,
        last_target=next(enemies, character.last_target),
        latest_attack=skill if _is_repeatable(skill) else character.latest_attack,
    )


def _is_repeatable(skill: Skill) -> bool:
    """Whether it can become someone's default attack."""
    return bool(skill.dice or skill.then) and not (skill.is_item or skill.limit)


def _with_attack_saved(play: Play, attacker: Creature, skill: Skill) -> Creature:
    """The attacker with a typed attack among their skills, in place of any of the same name."""
    old = skills.called(attacker, skill.name)
    if old and old.limit == skill.limit:
        # The sheet's own copy has paid for this use.
        skill = replace(skill, uses_left=old.uses_left)
    if old == skill:
        return attacker
    saved = [each for each in attacker.skills_and_items if each.is_plain_attack]
    if not old and len(saved) >= play.rules.attacks.saved:
        raise Refusal(
            f"{attacker.name} keeps {len(saved)} saved attacks, which is the limit. Leave the name out, reuse one, "
            f"or make room with the forget_attack option of {slash('character edit')} or {slash('enemy edit')}."
        )
    play.tell(AttackSaved(attacker.name, skill, isinstance(attacker, Enemy)), attacker)
    return skills.with_skill(play, attacker, old, skill)
