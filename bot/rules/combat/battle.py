"""Battles. Sides act together, so there is a round number and no initiative."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from bot.errors import Refusal, slash
from bot.rules import renewals
from bot.rules.ability import can_act, require_able, takes_part
from bot.rules.combat import pending_attacks, reserves
from bot.rules.health import conditions, round_end
from bot.rules.play import Doing, Play, Step, bring_into_the_fight
from bot.rules.purposes import Purpose
from bot.rules.state import Battle, Character, Enemy, Hand, Party


class RoundBegan(Step, frozen=True, tag="round_began"):
    round: int
    against: tuple[str, ...] = ()
    """The enemies with whom a battle begins."""


class Finished(Step, frozen=True, tag="finished"):
    """A character is done with this round."""

    name: str


class DidNotAct(Step, frozen=True, tag="did_not_act"):
    """A round ended without the turn of these enemies."""

    is_an_aside = True

    names: tuple[str, ...]


class BattleEnded(Step, frozen=True, tag="battle_ended"):
    rounds: int
    kept: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    """The enemies that left with the battle, though they were not defeated."""


def start(play: Play, groups: Collection[str] = (), fighters: Collection[int] | None = None) -> None:
    """Begins a battle against some groups, or with none against every enemy that is not in reserve.

    `fighters` are the ids of the characters in it, if not all are. A battle with no enemy standing takes groups too.
    """
    by_id = {enemy.id: enemy for group in groups for enemy in reserves.in_group(play.party, group)}
    entering = list(by_id.values())
    if play.scene.battle:
        _bring_into(play, play.scene.battle, entering, fighters)
        return
    for character in play.party.characters:
        play.put(replace(character, sits_out=fighters is not None and character.id not in fighters))
    at_large = [enemy for enemy in play.party.enemies if not enemy.group]
    if entering:
        aimed_at_them = play.party.pending_on([enemy.id for enemy in at_large])
        pending_attacks.apply_pending(play, aimed_at_them)
        reserves.keep_out(play, [play.current(enemy) for enemy in at_large])
    reserves.enter(play, entering or at_large)
    renewals.renew(play, play.party.creatures, "battle")
    _begin_round(play, 1)


def _bring_into(play: Play, battle: Battle, entering: Sequence[Enemy], fighters: Collection[int] | None) -> None:
    """Lets groups into a battle that has no enemy standing, and refuses any other start while one is on."""
    already_on = f"A battle is already in round {battle.round}."
    if not entering:
        raise Refusal(f"{already_on} Use {slash('battle next')}, or {slash('battle end')}.")
    if play.party.standing_enemies or fighters is not None:
        raise Refusal(f"{already_on} {slash('enemy reveal')} brings a group in.")
    reserves.reveal(play, entering)


def next_round(play: Play, overlooked: Collection[int] = ()) -> None:
    """Ends the round and begins the next. What is pending lands first, and then conditions take their turn.

    `overlooked` are the ids of the enemies whose turn this skips.
    """
    ending = _require_battle(play).round
    with play.group(Doing.ROUND):
        pending_attacks.apply_pending(play, play.party.pending)
        idle = [each for each in play.party.enemies if each.id in overlooked and can_act(each) and not each.has_acted]
        if idle:
            play.tell(DidNotAct(tuple(enemy.name for enemy in idle)), *idle)
        round_end.end_round(play)
        _begin_round(play, ending + 1)


def finish(play: Play, character: Character) -> None:
    """Marks a character as done with this round."""
    character = bring_into_the_fight(play, character)
    round = _require_battle(play).round
    require_able(character)
    if character.hand.done:
        raise Refusal(f"{character.name} is already done with round {round}.")
    play.put(replace(character, hand=replace(character.hand, done=True)))
    play.tell(Finished(character.name), character)


def end(play: Play, *, keep: bool = False) -> None:
    """Ends the battle, once what is pending has landed. Its enemies leave, but with `keep` those standing stay."""
    rounds = _require_battle(play).round
    with play.group(Doing.ROUND):
        pending_attacks.apply_pending(play, play.party.pending)
        _clear_the_field(play, rounds, keep=keep)


def _clear_the_field(play: Play, rounds: int, *, keep: bool) -> None:
    standing = play.party.standing_enemies
    staying = (enemy for enemy in play.party.enemies if enemy.in_reserve or (keep and enemy.hp))
    play.party = replace(play.party, enemies=tuple(staying))
    play.scene = replace(play.scene, battle=None)
    _clear_the_round(play)
    names = tuple(enemy.name for enemy in standing if enemy.known)
    play.tell(BattleEnded(rounds, kept=names) if keep else BattleEnded(rounds, removed=names))
    conditions.end_battle(play)
    renewals.renew(play, play.party.creatures, "battle", "recharge")
    for character in play.party.characters:
        play.put(replace(character, sits_out=False))
    reserves.let_back(play)


def begins_in(steps: Iterable[Step]) -> bool:
    """Whether a battle begins in these steps."""
    return any(isinstance(step, RoundBegan) and step.round == 1 for step in steps)


def unfinished(party: Party) -> list[Character]:
    """Those whom the round waits for. It waits for no NPC, and for nobody once every enemy is defeated."""
    if party.is_victorious:
        return []
    return [each for each in party.characters if takes_part(each) and not (each.hand.done or each.npc)]


def _begin_round(play: Play, round: int) -> None:
    renewals.roll_recharges(play)
    play.scene = replace(play.scene, battle=Battle(play.new_id(Purpose.ROUND), round))
    _clear_the_round(play)
    against = play.party.standing_enemies if round == 1 else []
    play.tell(RoundBegan(round, tuple(enemy.name for enemy in against)))


def _clear_the_round(play: Play) -> None:
    """Clears all that lasts for one round: the characters' hands, and which enemies have acted."""
    for character in play.party.characters:
        play.put(replace(character, hand=Hand()))
    for enemy in play.party.enemies:
        if enemy.has_acted:
            play.put(replace(enemy, has_acted=False))


def _require_battle(play: Play) -> Battle:
    if play.scene.battle is None:
        raise Refusal(f"There is no battle on. Begin one with {slash('battle start')}.")
    return play.scene.battle
