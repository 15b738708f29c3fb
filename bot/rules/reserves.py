"""Enemies that wait in a named group, unknown to players, until they enter."""

from collections.abc import Sequence
from dataclasses import replace

from bot.errors import Refusal
from bot.rules.names import key
from bot.rules.play import Play, Step
from bot.rules.state import Enemy, Party


class Revealed(Step, frozen=True, tag="revealed"):
    names: tuple[str, ...]

    def names_involved(self) -> tuple[str, ...]:
        return self.names


def groups(party: Party) -> list[str]:
    return list({key(enemy.group): enemy.group for enemy in party.enemies if enemy.group}.values())


def in_group(party: Party, group: str) -> list[Enemy]:
    if found := [enemy for enemy in party.enemies if enemy.group and key(enemy.group) == key(group)]:
        return found
    there = f"There is {', '.join(groups(party))}." if groups(party) else "/enemy add with a group prepares one."
    raise Refusal(f"No group in reserve is called “{group}”. {there}")


def reveal(play: Play, enemies: Sequence[Enemy]) -> None:
    hidden = [enemy for enemy in map(play.current, enemies) if not enemy.known]
    if not hidden:
        raise Refusal(f"Players know of {', '.join(enemy.name for enemy in enemies)} already.")
    for enemy in hidden:
        play.put(replace(enemy, known=True, group=""))
    play.tell(Revealed(tuple(enemy.name for enemy in hidden)))
