"""The enemies' turn: who would use what on whom, and making all those attacks."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle

from bot.errors import Refusal
from bot.rules.ability import is_stunned, why_stunned
from bot.rules.combat import (
    aiming,
    attacks,
    costs,
    landing,
    named_skills,
    pending_attacks,
    sides,
    skills,
    uses,
)
from bot.rules.combat.attacks import Intent
from bot.rules.play import Play, Step
from bot.rules.state import Creature, Enemy, Party, Skill


@dataclass(frozen=True, slots=True)
class Choice:
    """What a GM has changed of one enemy's part."""

    skill: str = ""
    targets: tuple[int, ...] = ()
    left_out: bool = False
    default: bool = False
    """Whether it makes its default attack, whatever the plan would propose."""


class EnemiesTurnBegan(Step, frozen=True, tag="enemies_turn_began"):
    """The enemies take their turn. The steps of their attacks come after this one."""

    is_an_aside = True

    round_id: int = 0
    have_all_fallen: bool = False
    """Whether what was pending has defeated all who were to act."""


def has_a_move(enemy: Enemy) -> bool:
    """Whether it has anything to use, is not stunned, and has not acted in this round."""
    if enemy.has_acted or is_stunned(enemy):
        return False
    return enemy.latest_attack is not None or bool(at_hand(enemy))


def at_hand(enemy: Enemy) -> list[Skill]:
    """The skills and items that it could use now."""
    return [each for each in named_skills.usable_alone(enemy) if each.count != 0 and each.uses_left != 0]


def proposed_skill(party: Party, enemy: Enemy) -> Skill | None:
    """The skill to propose for an enemy's turn.

    It is the first there is of: a ready recharge, the skill named as its attack, one with `then`, and its default.
    If that default is spent, any attack that it has at will stands in.
    """
    ready = [each for each in at_hand(enemy) if _would_do_something(party, enemy, each)]
    recharged = [each for each in ready if each.limit and each.limit.per == "recharge"]
    default = attacks.default_attack(enemy)
    named = [each for each in ready if enemy.has_a_named_attack and each == default]
    with_several_blows = [each for each in ready if each.then]
    at_will = [each for each in ready if each.dice and not (each.is_item or each.limit)]
    usable_default = [default] if default and default.uses_left != 0 else at_will
    return next(iter([*recharged, *named, *with_several_blows, *usable_default]), None)


def _would_do_something(party: Party, enemy: Enemy, skill: Skill) -> bool:
    if sides.is_for_foes(skill, party.rules):
        return True
    friends = aiming.beginning_with(party, enemy, skill, aiming.planned_friend(party, enemy, skill))
    return not all(uses.why_needless(skill, enemy, friend, party.rules) for friend in friends)


def yet_to_act(party: Party) -> list[Enemy]:
    return list(filter(has_a_move, party.standing_enemies))


def overlooked(party: Party, choices: Mapping[int, Choice]) -> list[Enemy]:
    """The enemies that could attack in this round, and have neither acted nor been left out."""
    if not any(each.is_standing for each in party.characters):
        return []

    def could_attack(enemy: Enemy) -> bool:
        options = filter(None, (attacks.default_attack(enemy), *at_hand(enemy)))
        return any(each.uses_left != 0 and sides.is_for_foes(each, party.rules) for each in options)

    left_out = {id for id, choice in choices.items() if choice.left_out}
    return [enemy for enemy in yet_to_act(party) if enemy.id not in left_out and could_attack(enemy)]


def stunned(party: Party) -> list[Enemy]:
    """The enemies that would act in this round, but for a stun."""
    return [enemy for enemy in party.standing_enemies if is_stunned(enemy) and not enemy.has_acted]


def unarmed(party: Party) -> list[Enemy]:
    """The enemies that would act in this round, but have nothing to use."""
    return [each for each in party.standing_enemies if not (each.has_acted or is_stunned(each) or has_a_move(each))]


def plan(party: Party, choices: Mapping[int, Choice]) -> dict[int, Intent]:
    """The skill and the targets of each enemy that would act, by its id.

    A plan is never stored. It is worked out afresh from the party and the GM's choices, so it can't fall behind them.
    """
    standing = [each for each in party.characters if each.is_standing]
    in_turn = cycle(standing)
    planned = {}
    for enemy in yet_to_act(party):
        proposed = proposed_skill(party, enemy)
        victim = aiming.present_foe(party, enemy)
        if victim is None and standing:
            # Whatever the GM chose, one with an attack takes its turn, so that changing it moves no other.
            victim = next(in_turn) if proposed else standing[0]
        choice = choices.get(enemy.id, Choice())
        skill = _chosen_skill(enemy, choice) or proposed
        if choice.left_out or skill is None or costs.shortfall(party, enemy, skill):
            continue
        targets = _planned_targets(party, enemy, skill, choice, victim)
        if targets:
            planned[enemy.id] = Intent(skill=skill, targets=tuple(each.id for each in targets))
    return planned


def _chosen_skill(enemy: Enemy, choice: Choice) -> Skill | None:
    if choice.default:
        return attacks.default_attack(enemy)
    chosen = skills.called(enemy, choice.skill) if choice.skill else None
    return chosen and named_skills.linked(enemy, chosen)


def _planned_targets(
    party: Party, enemy: Enemy, skill: Skill, choice: Choice, victim: Creature | None
) -> list[Creature]:
    """Those whom the GM chose. Failing that, harm goes to the enemy's victim, and anything else to a friend."""
    chosen = [each for each in aiming.possible_targets(party, enemy, skill) if each.id in choice.targets]
    if chosen:
        return chosen[: skill.targets.most] if skill.targets else chosen
    first = victim if sides.is_for_foes(skill, party.rules) else aiming.planned_friend(party, enemy, skill)
    return aiming.beginning_with(party, enemy, skill, first) if first else []


def carry_out(play: Play, planned: Mapping[int, Intent], aimed: Collection[int] = ()) -> None:
    """Carries out a plan. A skill passes over someone who has dropped, unless the enemy's id is in `aimed`."""
    acting = [each for each in landing.still_present(play, planned) if each.hp]
    if not (acting or play.party.pending):
        raise Refusal("None of those enemies is standing.")
    most_targets = max((len(intent.targets) for intent in planned.values()), default=1)
    uses.refuse_too_many_dice([(each, planned[each.id].as_corrected) for each in acting], hits=most_targets)
    pending_attacks.apply_pending(play, play.party.pending)
    standing = [each for each in map(play.current, acting) if each.hp]
    play.tell(EnemiesTurnBegan(play.scene.battle.id if play.scene.battle else 0, have_all_fallen=not standing))
    for enemy in standing:
        play.attempt(enemy, partial(_act, play, intent=planned[enemy.id], is_aimed=enemy.id in aimed))
    for enemy in stunned(play.party):
        if enemy.id not in planned:
            play.skip(enemy, why_stunned(enemy))


def _act(play: Play, enemy: Creature, intent: Intent, is_aimed: bool) -> None:
    """Makes one enemy's planned attack, on those of its targets that are left."""
    if is_stunned(play.current(enemy)):
        raise Refusal(why_stunned(play.current(enemy)), is_for_players=True)
    targets = landing.still_present(play, intent.targets)
    if not is_aimed and not any(each.hp for each in targets):
        targets = aiming.beginning_with(play.party, enemy, intent.skill, _another_target(play.party, enemy, intent))
    targets = [each for each in targets if each.hp or not isinstance(each, Enemy)]
    if not targets:
        raise Refusal(f"{enemy.name}’s target is gone.", is_for_players=True)
    attacks.attack(play, [enemy], targets, Skill(), intents={enemy.id: replace(intent, targets=())})


def _another_target(party: Party, enemy: Creature, intent: Intent) -> Creature:
    """Whom a skill goes to, now that those whom it was planned for have fallen."""
    if not sides.is_for_foes(intent.skill, party.rules):
        return aiming.planned_friend(party, enemy, intent.skill)
    foe = aiming.next_standing_foe(party, enemy, after=intent.targets[0])
    if foe is None:
        raise Refusal(f"{enemy.name} has nobody left standing to attack.", is_for_players=True)
    return foe
