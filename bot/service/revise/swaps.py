"""Handing dice and ids from one entry to another, when a revision moves what they were for.

`replay.play_again` has a worked example.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set

from msgspec.structs import replace

from bot.rules.purposes import Purpose
from bot.service.journal.entries import Entry
from bot.service.revise.history import History

Swap = tuple[str, int, int]
"""The key of some draws, and the two entries that exchange them."""


def needed(keys: Set[str], original: History, replayed: History) -> list[Swap]:
    """Pairs, in order, the entries that have stopped using the draws of a key with those that have begun to."""
    old_users = _entries_using(keys, original)
    new_users = _entries_using(keys, replayed)
    swaps = []
    for key in sorted(keys):
        stopped = {seq: round for seq, round in old_users[key].items() if seq not in new_users[key]}
        begun = {seq: round for seq, round in new_users[key].items() if seq not in old_users[key]}
        for moved_from, round_then in stopped.items():
            moved_to = next((seq for seq, round in begun.items() if _may_move(key, round_then, round)), None)
            if moved_to is not None:
                del begun[moved_to]
                swaps.append((key, moved_from, moved_to))
    return swaps


def made(swaps: Sequence[Swap], entries: Mapping[int, Entry]) -> dict[int, Entry]:
    """The entries, by their numbers, with these swaps made."""
    swapped = dict(entries)
    for key, one, other in swaps:
        for receiver, giver in ((one, other), (other, one)):
            given = entries[giver].draws.get(key, [])
            swapped[receiver] = replace(swapped[receiver], draws=swapped[receiver].draws | {key: given})
    return swapped


def _entries_using(keys: Set[str], history: History) -> Mapping[str, dict[int, int]]:
    """For each of these keys, the numbers of the entries that use draws of it, each with the id of its round or 0."""
    users: dict[str, dict[int, int]] = defaultdict(dict)
    for entry, before, _ in history:
        for key in (entry.draws.keys() & keys) - entry.unused:
            users[key][entry.seq] = before.scene.battle.id if before.scene.battle else 0
    return users


def _may_move(key: str, from_round: int, to_round: int) -> bool:
    """An event takes its draws anywhere. A Focus roll belongs to its round, and with no battle on to its entry."""
    if not key.startswith(Purpose.FOCUS):
        return True
    return from_round == to_round != 0
