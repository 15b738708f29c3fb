"""Attacks: roll the damage, let the target try to evade, and hit. A player's may have to wait for a GM."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from bot import dice, limits
from bot.dice.expression import Roll
from bot.errors import Refusal
from bot.rules import damage, stats
from bot.rules.damage import EvadeRoll, Source
from bot.rules.names import key
from bot.rules.play import C, CreatureStep, Play, Skipped, Step, require_awake, require_in_play
from bot.rules.purposes import Purpose
from bot.rules.state import Blow, Character, Creature, Enemy, Move, Party, PendingAttack, Reference
from bot.rules.terms import DamageType, Status


class Evaded(CreatureStep, frozen=True, tag="evaded", kw_only=True):
    name: str
    source: Source
    rolled: dice.Rolled
    roll: EvadeRoll | None
    enemy: bool = False

    def for_players(self) -> Step:
        return Evaded(name=self.name, source=self.source, rolled=self.rolled, roll=None) if self.enemy else self

    def names_involved(self) -> tuple[str, ...]:
        return self.name, self.source.attacker


class AttackSaved(CreatureStep, frozen=True, tag="attack_saved"):
    name: str
    move: Move
    enemy: bool = False

    def for_players(self) -> Step | None:
        return None if self.enemy else self


class AttackRolled(Step, frozen=True, tag="attack_rolled"):
    """It waits for a GM."""

    attack: PendingAttack

    def names_involved(self) -> tuple[str, ...]:
        return self.attack.names


class AttackDismissed(Step, frozen=True, tag="attack_dismissed"):
    attack: PendingAttack

    def names_involved(self) -> tuple[str, ...]:
        return self.attack.names


@dataclass(frozen=True, slots=True, kw_only=True)
class Intent:
    """What one attacker meant. An action keeps it, so that playing it again can't come to mean another attack."""

    move: Move
    saved: Move | None = None
    """The saved attack that the move came from."""
    instead: Move | None = None
    """A correction of this one blow. The attacker still remembers `move`."""
    targets: tuple[int, ...] = ()
    """A correction of whom this one attacker struck."""
    half: tuple[int, ...] | None = None
    """A correction of who took half of this one blow."""


def attack(
    play: Play,
    attackers: Sequence[Creature],
    targets: Sequence[Creature],
    typed: Move,
    *,
    half: Collection[int] = (),
    pending: bool = False,
    dice_instead: str | None = None,
    intents: Mapping[int, Intent] | None = None,
) -> None:
    """Makes an attack. Whoever has no intent yet, by their id, means whatever `intent_of` makes of `typed`."""
    meant: dict[int, Intent] = {}

    def take_aim(attacker: Creature) -> None:
        _require_able(attacker := play.current(attacker))
        intent = (intents or {}).get(attacker.id) or intent_of(attacker, typed, dice_instead)
        _remember(
            play, attacker, intent, _found(play, intent.targets) or targets, saves=bool(typed.dice and typed.name)
        )
        meant[attacker.id] = intent

    play.each(attackers, take_aim)
    standing: list[Creature] = []

    def aim_at(target: Creature) -> None:
        require_in_play(play.current(target))
        standing.append(target)

    play.each(targets, aim_at)
    if sum(dice.parse((each.instead or each.move).dice).count for each in meant.values()) > limits.DICE_IN_AN_ATTACK:
        raise Refusal(
            f"All the attackers together may roll up to {limits.DICE_IN_AN_ATTACK:,} dice. Send fewer at once."
        )
    blows = (_rolled(play, attacker, meant[attacker.id]) if attacker.id in meant else None for attacker in attackers)
    if not pending:
        _land(play, blows, standing, half, take_turns=len(attackers) > 1)
        return
    if len(play.party.pending) >= limits.PENDING_ATTACKS:
        raise Refusal(f"{limits.PENDING_ATTACKS} attacks are pending, which is the limit. A GM must settle some.")
    waiting = PendingAttack(
        id=play.new_id(Purpose.ATTACK, attackers[0].id),
        blows=tuple(filter(None, blows)),
        targets=tuple(target.reference for target in standing),
        half=tuple(target.reference for target in standing if target.id in half),
    )
    play.party = replace(play.party, pending=(*play.party.pending, waiting))
    play.tell(AttackRolled(waiting))


def intent_of(attacker: Creature, typed: Move, dice_instead: str | None = None) -> Intent:
    """What `typed` means for this attacker. What it leaves out comes from their saved or latest attack."""
    move, saved = typed, None
    if not typed.dice:
        if (earlier := saved_attack(attacker, typed.name) if typed.name else attacker.latest_attack) is None:
            raise Refusal(f"{attacker.name} has no attack to repeat yet. Give dice, such as 2d6+3.")
        move = replace(earlier, type=typed.type or earlier.type, flux=typed.flux or earlier.flux)
        saved = _saved_as(attacker, earlier.name)
    return Intent(move=move, saved=saved, instead=replace(move, dice=dice_instead) if dice_instead else None)


def with_it_saved(play: Play, creature: C, move: Move | None) -> C:
    """Saves an attack again that was used by its name, in case what first saved it has been undone."""
    is_lost = move and not _saved_as(creature, move.name) and len(creature.attacks) < play.rules.attacks.saved
    return replace(creature, attacks=(*creature.attacks, move)) if move and is_lost else creature


def apply_pending(play: Play, attacks: Sequence[PendingAttack]) -> None:
    for waiting in attacks:
        _stop_waiting(play, waiting)
        found = [(each.name, _still_there(play, each)) for each in waiting.targets]
        targets = [target for _, target in found if target]
        if gone := [name for name, target in found if not target]:
            attackers = " and ".join(blow.attacker.name for blow in waiting.blows)
            reason = f"{attackers}’s attack on {' and '.join(gone)} is skipped: that target is gone."
            play.tell(Skipped(reason, attack=0 if targets else waiting.id))
        if targets:
            half = {each.id for each in waiting.half}
            _land(play, waiting.blows, targets, half, take_turns=len(waiting.blows) > 1, pending=waiting.id)


def dismiss(play: Play, waiting: PendingAttack) -> None:
    _stop_waiting(play, waiting)
    play.tell(AttackDismissed(waiting))


def saved_attack(attacker: Creature, name: str) -> Move:
    exact = [move for move in attacker.attacks if key(move.name) == key(name)]
    found = exact or [move for move in attacker.attacks if key(move.name).startswith(key(name))]
    if len(found) != 1:
        theirs = ", ".join(move.name for move in attacker.attacks) or "none"
        raise Refusal(
            f"{attacker.name} has no saved attack called “{name}”. They have {theirs}. "
            "/attack with a name and dice saves one."
        )
    return found[0]


def usual_target(party: Party, attacker: Character) -> Enemy | None:
    """The enemy that they last attacked if it stands, or else the first that does."""
    standing = [enemy for enemy in party.standing_enemies if enemy.known]
    last = (enemy for enemy in standing if attacker.last_target and enemy.id == attacker.last_target.id)
    return next(last, standing[0] if standing else None)


def _saved_as(creature: Creature, name: str) -> Move | None:
    return next((move for move in creature.attacks if key(move.name) == key(name)), None)


def _require_able(attacker: Creature) -> None:
    if isinstance(attacker, Enemy) and not attacker.hp:
        raise Refusal(f"{attacker.name} is defeated, and makes no attack.")
    require_in_play(attacker)
    if isinstance(attacker, Character):
        require_awake(attacker)


def _found(play: Play, ids: Iterable[int]) -> list[Creature]:
    return [creature for id in ids if (creature := play.party.creature(id))]


def _remember(play: Play, attacker: Creature, intent: Intent, targets: Sequence[Creature], *, saves: bool) -> None:
    """Makes the move the attacker's latest, and notes that they have attacked."""
    attacker = _saving(play, attacker, intent.move) if saves else with_it_saved(play, attacker, intent.saved)
    attacker = replace(attacker, latest_attack=intent.move)
    if isinstance(attacker, Character):
        enemy = next((target.reference for target in targets if isinstance(target, Enemy)), attacker.last_target)
        hand = replace(attacker.hand, attacked=play.scene.battle is not None)
        play.put(replace(attacker, hand=hand, last_target=enemy))
    elif isinstance(attacker, Enemy):
        play.put(replace(attacker, known=True))


def _saving(play: Play, attacker: Creature, move: Move) -> Creature:
    if move in attacker.attacks:
        return attacker
    others = tuple(each for each in attacker.attacks if key(each.name) != key(move.name))
    if len(others) >= play.rules.attacks.saved and others == attacker.attacks:
        raise Refusal(
            f"{attacker.name} keeps {len(others)} saved attacks, which is the limit. Leave the name out, reuse one, "
            "or make room with the forget_attack option of /character edit or /enemy edit."
        )
    play.tell(AttackSaved(attacker.name, move, isinstance(attacker, Enemy)))
    return replace(attacker, attacks=(*others, move))


def _rolled(play: Play, attacker: Creature, intent: Intent) -> Blow:
    move = intent.instead or intent.move
    rolled = dice.parse(move.dice).roll(play.dice_for(Purpose.BLOW, attacker.id))
    limits.within("Damage", max(0, rolled.total))
    targets, half = (tuple(each.reference for each in _found(play, ids or ())) for ids in (intent.targets, intent.half))
    return Blow(attacker.reference, move, rolled, targets, None if intent.half is None else half)


def _land(
    play: Play,
    blows: Iterable[Blow | None],
    targets: Sequence[Creature],
    half: Collection[int],
    *,
    take_turns: bool,
    pending: int = 0,
) -> None:
    """One attacker strikes every target. Several take the targets in turn, and None is a turn that is lost."""
    turn = 0
    for blow in blows:
        if take_turns:
            turn = _next_standing(play, targets, turn)
        if blow is None:
            turn += 1
            continue
        halved = half if blow.half is None else [each.id for each in blow.half]
        own = _found(play, (each.id for each in blow.targets))
        for target in own or ([targets[turn]] if take_turns else targets):
            try:
                _strike(play, blow, play.current(target), target.id in halved, pending)
            except Refusal as refusal:
                play.skip(target, f"{blow.attacker.name}’s attack is skipped. {refusal}")
            blow = replace(blow, rolled=blow.rolled.only_its_total())
        turn += 1


def _next_standing(play: Play, targets: Sequence[Creature], turn: int) -> int:
    """Passes over whoever has dropped, while another still stands."""
    in_order = [(turn + step) % len(targets) for step in range(len(targets))]
    return next((place for place in in_order if play.current(targets[place]).hp), in_order[0])


def _strike(play: Play, blow: Blow, target: Creature, half: bool, pending: int) -> None:
    require_in_play(target)
    move, source = blow.move, Source(blow.attacker.name, blow.move.name)
    purpose = Purpose.PENDING_EVADE if pending else Purpose.EVADE
    roll = _roll_to_evade(play, target, play.dice_for(purpose, target.id, blow.attacker.id, pending))
    if roll and roll.face <= roll.evade:
        if isinstance(target, Enemy):
            play.put(replace(target, known=True))
        play.tell(
            Evaded(name=target.name, source=source, rolled=blow.rolled, roll=roll, enemy=isinstance(target, Enemy))
        )
    else:
        type = move.type or DamageType.NORMAL
        damage.hit(play, target, blow.rolled, type, move.flux, half=half, source=source, failed_evade=roll)


def _roll_to_evade(play: Play, target: Creature, roll: Roll) -> EvadeRoll | None:
    """Nobody rolls at Evade 0, or while they are down or exhausted."""
    evade, die = stats.evade(target, play.rules), play.rules.attacks.evade_die
    if not evade or (isinstance(target, Character) and target.status is not Status.OK):
        return None
    return EvadeRoll(die, roll(die), evade, stats.from_conditions(target, "evade"))


def _stop_waiting(play: Play, waiting: PendingAttack) -> None:
    play.party = replace(play.party, pending=tuple(each for each in play.party.pending if each.id != waiting.id))


def _still_there(play: Play, aimed_at: Reference) -> Creature | None:
    target = play.party.creature(aimed_at.id)
    is_there = not target.dead if isinstance(target, Character) else target in play.party.standing_enemies
    return target if is_there else None
