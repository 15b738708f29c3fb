"""What the entries of format 1 did not say, and that only the rest of their party's journal can tell."""

from collections.abc import Iterable

import msgspec

from bot.migrations import Fetch, Json

_ENTRIES_AT_ONCE = 500
_SCENE = 0
"""Stands for the scene among the ids of what an entry changed."""
_BARRIER = -1
"""Marks a barrier among those ids."""
_ANONYMOUS = 2
"""The `public` of an entry that holds a secret roll."""


async def index_entries(fetch: Fetch, party: int, campaign: Json) -> None:
    """Notes what each entry changed, and puts each roll in the logs of its roller's characters."""
    characters = campaign.get("party", {}).get("characters", ())
    [(newest,)] = await fetch("SELECT MAX(seq) FROM journal WHERE party_id = $1 AND changed IS NULL", party)
    for first in range(1, (newest or 0) + 1, _ENTRIES_AT_ONCE):
        in_this_batch = f"party_id = $1 AND journal.seq >= {first} AND journal.seq < {first + _ENTRIES_AT_ONCE}"
        rows = await fetch(f"SELECT seq, public, entry FROM journal WHERE {in_this_batch} AND changed IS NULL", party)
        values = [_index_of(seq, public, msgspec.json.decode(entry), characters) for seq, public, entry in rows]
        if values:
            await fetch(
                f"WITH found (seq, rollers, changed, public) AS (VALUES {', '.join(values)})"
                " UPDATE journal SET about = about || rollers, changed = found.changed, public = found.public"
                f" FROM found WHERE {in_this_batch} AND journal.seq = found.seq",
                party,
            )


async def note_pauses(fetch: Fetch, party: int, campaign: Json) -> None:
    """Writes into each entry that paused a rest the id of that pause, which only its buttons held.

    The card of a pause becomes the receipt of that entry.
    """
    pausing = await fetch(
        "SELECT seq, entry FROM journal WHERE party_id = $1 AND entry LIKE $2",
        party,
        '{"version":1,%"ending":"paused"%',
    )
    for seq, stored in pausing:
        entry = msgspec.json.decode(stored)
        paused = (await _scene_after(fetch, party, seq, campaign)).get("rest")
        if paused and any(step["step"] == "rested" for step in entry["steps"]):
            entry["opened"] = {"pause": paused["id"]}
            upgraded = msgspec.json.encode(entry).decode()
            await fetch("UPDATE journal SET entry = $3 WHERE party_id = $1 AND seq = $2", party, seq, upgraded)
    await _turn_pauses_into_receipts(fetch, party)


async def _turn_pauses_into_receipts(fetch: Fetch, party: int) -> None:
    """Gives each live message about `pause.3.7` the subject `receipt.7`."""
    cards = "SELECT message_id, subject FROM live_messages WHERE party_id = $1 AND subject LIKE 'pause.%'"
    for message, subject in await fetch(cards, party):
        seq = subject.rpartition(".")[2]
        await fetch("UPDATE live_messages SET subject = $2 WHERE message_id = $1", message, f"receipt.{seq}")


async def _scene_after(fetch: Fetch, party: int, seq: int, campaign: Json) -> Json:
    """The scene as an entry left it, which is how the next entry to change it found it."""
    rows = await fetch(
        "SELECT entry FROM journal WHERE party_id = $1 AND seq > $2 AND changed LIKE $3 ORDER BY seq LIMIT 1",
        party,
        seq,
        f"%,{_SCENE},%",
    )
    if rows:
        [(next_entry,)] = rows
        state = msgspec.json.decode(next_entry)["before"]
    else:
        state = campaign["party"]
    scene: Json = state["scene"]
    return scene


def _index_of(seq: int, public: int, entry: Json, characters: Iterable[Json]) -> str:
    """An entry's row of SQL values, such as `(7, ',2,', ',0,2,', 1)`. Being only numbers, it needs no escaping."""
    rollers = []
    if any(step["step"] == "dice_rolled" for step in entry["steps"]):
        rollers = [character["id"] for character in characters if character.get("player") == entry["by"]]
    is_a_secret_roll = any(step["step"] in ("dice_rolled", "checked") and step.get("secret") for step in entry["steps"])
    publicity = _ANONYMOUS if is_a_secret_roll else public
    return f"({seq:d}, '{_listed(rollers)}', '{_listed(_ids_changed_by(entry))}', {publicity:d})"


def _ids_changed_by(entry: Json) -> list[int]:
    before = entry.get("before", {})
    ids = [creature["id"] for creature in (*before.get("characters", ()), *before.get("enemies", ()))]
    ids += before.get("absent", ())
    if before.get("scene"):
        ids.append(_SCENE)
    if entry.get("barrier"):
        ids.append(_BARRIER)
    return ids


def _listed(ids: Iterable[int]) -> str:
    """Ids as the journal's columns list them: `,0,2,`."""
    numbers = ",".join(f"{id:d}" for id in sorted(ids))
    return f",{numbers},"
