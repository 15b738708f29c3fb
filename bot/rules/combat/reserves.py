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
    """The names of the groups in reserve, each in one spelling."""
    spellings = {key(enemy.group): enemy.group for enemy in party.enemies if enemy.group}
    return list(spellings.values())


def in_group(party: Party, group: str) -> list[Enemy]:
    """The enemies of one group in reserve. It refuses a name that no group has."""
    members = [enemy for enemy in party.enemies if enemy.group and key(enemy.group) == key(group)]
    if members:
        return members
    others = groups(party)
    advice = f"There is {', '.join(others)}." if others else f"{slash('enemy add')} with a group prepares one."
    raise Refusal(f"No group in reserve is called “{group}”. {advice}")


def reveal(play: Play, enemies: Sequence[Enemy]) -> None:
    """Brings in those of these enemies that players don't know, and tells of them."""
    hidden = [enemy for enemy in map(play.current, enemies) if not enemy.known]
    if not hidden:
        raise Refusal(f"Players know of {', '.join(enemy.name for enemy in enemies)} already.")
    entered = enter(play, hidden)
    play.tell(Revealed(tuple(enemy.name for enemy in entered)), *hidden)


def enter(play: Play, enemies: Sequence[Enemy]) -> list[Enemy]:
    """Shows enemies to the players, and returns them as they then are. One that is new to them may be renumbered."""
    for enemy in enemies:
        play.put(replace(play.current(enemy), known=True, group="", withdrawn=False, sits_out=False))
    for enemy in enemies:
        if not (enemy.known or enemy.withdrawn):
            _take_the_lowest_number(play, enemy)
    return [play.current(enemy) for enemy in enemies]


def _take_the_lowest_number(play: Play, enemy: Enemy) -> None:
    """Swaps an enemy's name with the lowest of its kind that players have yet to meet, if that is lower.

    If Goblin 3 entered while Goblin 1 stayed in reserve, its number would give the other away. So it enters as
    Goblin 1, and the other waits as Goblin 3.
    """
    kind, number = _kind_and_number(enemy)
    unmet_kin = [each for each in play.party.enemies if is_unmet(each) and _kind_and_number(each)[0] == kind]
    if not unmet_kin:
        return
    lowest = min(unmet_kin, key=_kind_and_number)
    _, lowest_number = _kind_and_number(lowest)
    if lowest_number < number:
        play.put(replace(play.current(enemy), name=lowest.name))
        play.put(replace(lowest, name=enemy.name))


def keep_out(play: Play, enemies: Sequence[Enemy]) -> None:
    """Puts enemies in reserve for as long as this battle lasts."""
    for enemy in enemies:
        play.put(replace(enemy, sits_out=True, known=False, withdrawn=enemy.known))
    standing = tuple(enemy.name for enemy in enemies if enemy.hp)
    if standing:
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
