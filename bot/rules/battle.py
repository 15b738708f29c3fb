"""Battles. Sides act together, so there is a round number and no initiative."""

from collections.abc import Collection
from dataclasses import replace

from bot.errors import Refusal
from bot.rules import attacks, conditions, reserves
from bot.rules.play import CreatureStep, Play, Step, require_awake
from bot.rules.purposes import Purpose
from bot.rules.state import Battle, Character, Hand, Party


class RoundBegan(Step, frozen=True, tag="round_began"):
    round: int


class Finished(CreatureStep, frozen=True, tag="finished"):
    name: str


class BattleEnded(Step, frozen=True, tag="battle_ended"):
    rounds: int
    kept: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    """Those that were not defeated."""


def start(play: Play, groups: Collection[str] = ()) -> None:
    if battle := play.scene.battle:
        raise Refusal(f"A battle is already in round {battle.round}. Use /battle next, or /battle end.")
    entering = [enemy for group in groups for enemy in reserves.in_group(play.party, group)]
    reserves.enter(play, [enemy for enemy in play.party.enemies if enemy in entering or not enemy.group])
    _begin_round(play, 1)


def next_round(play: Play) -> None:
    ending = _current(play).round
    attacks.apply_pending(play, play.party.pending)
    conditions.end_round(play)
    _begin_round(play, ending + 1)


def finish(play: Play, character: Character) -> None:
    character = play.current(character)
    round = _current(play).round
    require_awake(character)
    if character.hand.done:
        raise Refusal(f"{character.name} is already done with round {round}.")
    play.put(replace(character, hand=replace(character.hand, done=True)))
    play.tell(Finished(character.name))


def end(play: Play, *, keep: bool = False) -> None:
    rounds = _current(play).round
    attacks.apply_pending(play, play.party.pending)
    standing = play.party.standing_enemies
    staying = (enemy for enemy in play.party.enemies if enemy.group or (keep and enemy.hp))
    play.party = replace(play.party, enemies=tuple(staying))
    play.scene = replace(play.scene, battle=None)
    _empty_hands(play)
    names = tuple(enemy.name for enemy in standing)
    play.tell(BattleEnded(rounds, kept=names) if keep else BattleEnded(rounds, removed=names))
    conditions.end_battle(play)


def unfinished(party: Party) -> list[Character]:
    """Those whom the round waits for, which an NPC never is."""
    return [each for each in party.characters if each.acts and not (each.hand.done or each.npc)]


def _begin_round(play: Play, round: int) -> None:
    play.scene = replace(play.scene, battle=Battle(play.new_id(Purpose.ROUND), round))
    _empty_hands(play)
    play.tell(RoundBegan(round))


def _empty_hands(play: Play) -> None:
    for character in play.party.characters:
        play.put(replace(character, hand=Hand()))
    for enemy in play.party.enemies:
        if enemy.has_acted:
            play.put(replace(enemy, has_acted=False))


def _current(play: Play) -> Battle:
    if play.scene.battle is None:
        raise Refusal("There is no battle on. Begin one with /battle start.")
    return play.scene.battle
