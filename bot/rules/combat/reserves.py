"""Enemies that wait in a named group, unknown to players, until they enter."""

from collections.abc import Sequence
from dataclasses import replace

from bot.errors import Refusal, slash
from bot.rules.names import key, without_its_number
from bot.rules.play import Play, Step
from bot.rules.state import Creature, Enemy, Party


class Revealed(Step, frozen=True, tag="revealed"):
    names: tuple[str, ...]


class StayedOut(Step, frozen=True, tag="stayed_out"):
    """The enemies that a battle has begun without."""

    names: tuple[str, ...]

    def for_players(self) -> None:
        return None


def groups(party: Party) -> list[str]:
    return list({key(enemy.group): enemy.group for enemy in party.enemies if enemy.group}.values())


def in_group(party: Party, group: str) -> list[Enemy]:
    if found := [enemy for enemy in party.enemies if enemy.group and key(enemy.group) == key(group)]:
        return found
    there = (
        f"There is {', '.join(groups(party))}." if groups(party) else f"{slash('enemy add')} with a group prepares one."
    )
    raise Refusal(f"No group in reserve is called “{group}”. {there}")


def reveal(play: Play, enemies: Sequence[Enemy]) -> None:
    hidden = [enemy for enemy in map(play.current, enemies) if not enemy.known]
    if not hidden:
        raise Refusal(f"Players know of {', '.join(enemy.name for enemy in enemies)} already.")
    play.tell(Revealed(tuple(enemy.name for enemy in enter(play, hidden))), *hidden)


def enter(play: Play, enemies: Sequence[Enemy]) -> list[Enemy]:
    """Shows enemies to the players. Each swaps numbers with a lower one in reserve, which the gap would give away."""
    for enemy in enemies:
        play.put(replace(play.current(enemy), known=True, group="", withdrawn=False, sits_out=False))
    for enemy in (each for each in enemies if not (each.known or each.withdrawn)):
        kind, number = _kind_and_number(enemy)
        kin = [each for each in play.party.enemies if is_unmet(each) and _kind_and_number(each)[0] == kind]
        if kin and _kind_and_number(lowest := min(kin, key=_kind_and_number))[1] < number:
            play.put(replace(play.current(enemy), name=lowest.name))
            play.put(replace(lowest, name=enemy.name))
    return [play.current(enemy) for enemy in enemies]


def keep_out(play: Play, enemies: Sequence[Enemy]) -> None:
    """Puts enemies in reserve for as long as this battle lasts."""
    for enemy in enemies:
        play.put(replace(enemy, sits_out=True, known=False, withdrawn=enemy.known))
    if standing := tuple(enemy.name for enemy in enemies if enemy.hp):
        play.tell(StayedOut(standing), *enemies)


def let_back(play: Play) -> None:
    """Returns those that were kept out of a battle to play, known to the players only if they were before."""
    for enemy in play.party.enemies:
        if enemy.sits_out:
            play.put(replace(enemy, sits_out=False, known=enemy.withdrawn, withdrawn=False))


def is_unmet(creature: Creature) -> bool:
    """Whether it is in reserve, and players have never seen it."""
    return isinstance(creature, Enemy) and creature.in_reserve and not creature.withdrawn


def _kind_and_number(enemy: Enemy) -> tuple[str, int]:
    kind, number = without_its_number(enemy.name)
    return key(kind), number or 1
