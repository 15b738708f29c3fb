"""The enemies' turn: who would use what on whom, and making all those attacks."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle

from bot.errors import Refusal
from bot.rules import attacks, costs, landing, pending_attacks, skills
from bot.rules.attacks import Intent
from bot.rules.play import Play, Step
from bot.rules.state import Creature, Enemy, Party, Skill


@dataclass(frozen=True, slots=True)
class Choice:
    """What a GM has changed of one enemy's part."""

    skill: str = ""
    targets: tuple[int, ...] = ()
    left_out: bool = False


class EnemiesTurnBegan(Step, frozen=True, tag="enemies_turn_began"):
    """Heads their attacks."""


def has_a_move(enemy: Enemy) -> bool:
    """Whether it has anything to use, and has not acted in this round."""
    return not enemy.has_acted and bool(enemy.latest_attack or any(each.count != 0 for each in enemy.skills_and_items))


def yet_to_act(party: Party) -> list[Enemy]:
    return list(filter(has_a_move, party.standing_enemies))


def plan(party: Party, choices: Mapping[int, Choice]) -> dict[int, Intent]:
    """The skill and the targets of each enemy that would act, by its id."""
    standing = [each.id for each in party.characters if each.acts]
    in_turn, planned = cycle(standing), {}
    for enemy in yet_to_act(party):
        choice = choices.get(enemy.id, Choice())
        default, victim = attacks.default_attack(enemy), _last_attacker(party, enemy)
        # The turn is taken whatever the GM chose, so that changing one enemy moves no other.
        if victim not in standing:
            victim = next(in_turn if default else iter(standing), 0)
        skill = (skills.called(enemy, choice.skill) if choice.skill else None) or default
        if choice.left_out or skill is None or costs.shortfall(party, enemy, skill):
            continue
        if not (targets := tuple(each.id for each in possible_targets(party, skill) if each.id in choice.targets)):
            if not skill.harms:
                targets = (_ally(party, enemy, skill).id,)
            elif victim:
                targets = (victim,)
        if targets:
            planned[enemy.id] = Intent(skill=skill, targets=targets)
    return planned


def possible_targets(party: Party, skill: Skill) -> list[Creature]:
    characters = [each for each in party.characters if each.in_the_scene]
    return [*characters] if skill.harms else [*party.standing_enemies, *characters]


def take(play: Play, planned: Mapping[int, Intent], aimed: Collection[int] = ()) -> None:
    """Carries out a plan. A skill passes over someone who has dropped, unless the enemy's id is in `aimed`."""
    pending_attacks.apply_pending(play, pending_attacks.pending_on(play.party, planned))
    if standing := [each for each in landing.found(play, planned) if each.hp]:
        play.tell(EnemiesTurnBegan())
    for enemy in standing:
        play.attempt(enemy, partial(_act, play, intent=planned[enemy.id], is_aimed=enemy.id in aimed))
    if not play.steps:
        raise Refusal("None of those enemies is standing.")


def _act(play: Play, enemy: Creature, intent: Intent, is_aimed: bool) -> None:
    skill, targets = intent.skill, landing.found(play, intent.targets)
    if not is_aimed and not any(each.hp for each in targets):
        targets = _next_standing(play.party, intent.targets[0]) if skill.harms else [_ally(play.party, enemy, skill)]
        if not targets:
            raise Refusal(f"{enemy.name} has nobody left standing to attack.", is_for_players=True)
    if not (targets := [each for each in targets if each.hp or not isinstance(each, Enemy)]):
        raise Refusal(f"{enemy.name}’s target is gone.", is_for_players=True)
    attacks.attack(play, [enemy], targets, Skill(), intents={enemy.id: replace(intent, targets=())})


def _ally(party: Party, enemy: Creature, skill: Skill) -> Creature:
    """Whom a skill that does no harm goes to: healing to the most hurt, and any other to its user."""
    return min(party.standing_enemies, key=lambda each: each.hp / each.max_hp, default=enemy) if skill.heal else enemy


def _last_attacker(party: Party, enemy: Enemy) -> int:
    """The id of whoever last attacked it, counting what is pending, which lands first."""
    pending = [
        blow.attacker
        for each in pending_attacks.pending_on(party, [enemy.id])
        for blow in each.blows
        if blow.skill.harms
    ]
    return last.id if (last := pending[-1] if pending else enemy.last_attacker) else 0


def _next_standing(party: Party, after: int) -> list[Creature]:
    standing: list[Creature] = [each for each in party.characters if each.acts]
    return sorted(standing, key=lambda each: each.id <= after)[:1]
