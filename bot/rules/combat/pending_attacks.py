"""Uses that wait for a GM: leaving one pending, applying it and dismissing it."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot import dice, limits
from bot.errors import Refusal
from bot.rules.ability import Hindrance, hindrance, require_in_play
from bot.rules.combat import landing, returning
from bot.rules.health import conditions
from bot.rules.play import Doing, Play, Skipped, Step
from bot.rules.purposes import Purpose
from bot.rules.state import Blow, Condition, Creature, Enemy, PendingAttack, Reference, Skill


class AttackRolled(Step, frozen=True, tag="attack_rolled"):
    """A use has been paid for and rolled, and waits for a GM."""

    attack: PendingAttack


class AttackDismissed(Step, frozen=True, tag="attack_dismissed"):
    attack: PendingAttack


def leave_pending(play: Play, blows: Sequence[Blow], targets: Sequence[Creature], half: Collection[int] = ()) -> None:
    """Keeps rolled blows in the party, until a GM applies or dismisses them."""
    if len(play.party.pending) >= limits.PENDING_ATTACKS:
        raise Refusal(f"{limits.PENDING_ATTACKS} attacks are pending, which is the limit. A GM must settle some.")
    waiting = PendingAttack(
        id=play.new_id(Purpose.ATTACK, blows[0].attacker.id),
        blows=tuple(blows),
        targets=tuple(target.reference for target in targets),
        half=tuple(target.reference for target in targets if target.id in half),
    )
    play.party = replace(play.party, pending=(*play.party.pending, waiting))
    with play.group(Doing.USE, blows[-1].attacker.id):
        play.tell(AttackRolled(waiting), *targets)


def leave_condition_pending(play: Play, condition: Condition, targets: Sequence[Creature]) -> None:
    """Leaves a player's condition for a GM. It waits as a skill that does nothing else."""
    assert condition.added_by
    conditions.check(condition)
    for target in targets:
        require_in_play(target)
    skill = Skill(condition=replace(condition, added_by=None))
    leave_pending(play, [Blow(condition.added_by, skill, dice.Rolled.plain(0))], targets)


def apply_pending(play: Play, attacks: Sequence[PendingAttack]) -> None:
    """Lands pending attacks, oldest first. One that is left with no target in the scene is returned."""
    for waiting in attacks:
        _stop_waiting(play, waiting)
        found = [(aimed_at, _still_there(play, aimed_at)) for aimed_at in waiting.targets]
        targets = [target for _, target in found if target]
        gone = [aimed_at.name for aimed_at, target in found if target is None]
        if gone:
            play.tell(Skipped(_why_it_is_skipped(waiting, gone)))
        if targets:
            half = {each.id for each in waiting.half}
            landing.land(play, waiting.blows, targets, half, take_turns=len(waiting.blows) > 1, pending=waiting.id)
        else:
            _give_back(play, waiting)


def apply_before_time_passes(play: Play) -> None:
    """Lands all that is pending, if no battle is on. In one, it waits for the enemies' turn or the round's end."""
    if not play.scene.battle:
        apply_pending(play, play.party.pending)


def dismiss(play: Play, waiting: PendingAttack) -> None:
    """Drops a pending attack, and gives back what it cost."""
    _stop_waiting(play, waiting)
    play.tell(AttackDismissed(waiting), *waiting.targets)
    _give_back(play, waiting)


def _give_back(play: Play, waiting: PendingAttack) -> None:
    for blow in waiting.blows:
        with play.group(Doing.USE, blow.attacker.id, waiting.id):
            returning.give_back(play, blow, waiting.id)


def _stop_waiting(play: Play, waiting: PendingAttack) -> None:
    play.party = replace(play.party, pending=tuple(each for each in play.party.pending if each.id != waiting.id))


def _still_there(play: Play, aimed_at: Reference) -> Creature | None:
    """The creature that was aimed at, unless it has died or left the scene. A defeated enemy still lies there."""
    target = play.party.creature(aimed_at.id)
    is_gone = target is None or hindrance(target) is Hindrance.DEAD or (isinstance(target, Enemy) and target.in_reserve)
    return None if is_gone else target


def _why_it_is_skipped(waiting: PendingAttack, gone: Sequence[str]) -> str:
    attackers = " and ".join(blow.attacker.name for blow in waiting.blows)
    skill = waiting.blows[0].skill
    return f"{attackers}’s {skill.noun} on {' and '.join(gone)} is skipped: that target is gone."
