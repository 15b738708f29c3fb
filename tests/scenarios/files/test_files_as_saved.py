"""Files as people really write, edit and send them."""

import json
from pathlib import Path

import pytest

DATA = Path(__file__).parents[3] / "data"


def edited(export, **first_character):
    export["characters"][0] |= first_character
    return "party.json", json.dumps(export).encode()


@pytest.mark.parametrize(
    ("command", "table", "hp"),
    [
        ("party import", "name,hp,maximum hp,affinity\nSefa,4,9,Wava", (4, 9)),
        ("party import", "Max HP;Name;Health;affinity\n9;Sefa;4;Wava", (4, 9)),
        ("party import", "Name,HP (max),HP (current),Element\nSefa,9,4,Wava", (4, 9)),
        ("party import", "Name,HP,Total HP,Affinity\nSefa,4,9,Wava", (4, 9)),
        ("party import", "Players,Health,Affinity\nSefa,9,Wava", (9, 9)),
        ("enemy import", "Monster Name,Hit Points\nSefa,9", (9, 9)),
    ],
)
async def test_a_header_is_read_as_it_was_meant(world, command, table, hp):
    await world.gm(command, file=("table.csv", table.encode()))
    sheet = await world.sheet("Sefa")
    assert (sheet["hp"], sheet["max_hp"]) == hp


@pytest.mark.parametrize(
    ("command", "name", "right"),
    [
        ("party import", "house-rules.toml", "/party rules"),
        ("enemy import", "house-rules.toml", "/party rules"),
        ("party import", "enemies.csv", "/enemy import"),
    ],
)
async def test_a_file_sent_to_the_wrong_command_is_pointed_to_the_right_one(world, command, name, right):
    assert right in await world.gm.is_refused(command, file=(name, (DATA / name).read_bytes()))


async def test_a_remark_is_made_once_and_an_unchanged_roster_says_so(world):
    monsters = "name,hp,hit dice\n" + "".join(f"Rat {chr(65 + n)}{chr(65 + n)},7,2d6\n" for n in range(20))
    assert (await world.gm("enemy import", file=("m.csv", monsters.encode()))).text.count("hit dice") == 1
    assert "nothing changed" in await world.gm.is_refused("party import", file=("r.csv", b"name,hp\nKael,20\nMira,14"))
    changed = await world.gm("party import", file=("r.csv", b"name,hp\nKael,20\nMira,15"))
    assert "0 added, 1 updated" in changed and "Kael" not in changed


async def test_an_export_is_read_as_a_person_or_a_tool_has_rewritten_it(world):
    export = await world.export() | {"format": 4.0, "time": "6pm"}
    padded = json.dumps(export, indent=4).encode() + b" " * 1_100_000
    await world.gm("party import", file=("party.json", padded))
    assert (await world.export())["time"] == "18:00"
    assert "10 MiB" in await world.gm.is_refused("party import", file=("party.json", padded * 10))
    assert "Kael’s sheet. Focus" in await world.gm.is_refused("party import", file=edited(export, focus=99))


async def test_an_import_settles_what_follows_from_the_sheets(world):
    await world.gm("fatigue", target="Kael", hungry_days=10)
    answer = await world.gm("party import", file=edited(await world.export(), hungry_minutes=0, status="ok", fatigue=0))
    assert "**Kael** is up" in answer and "so it is" not in answer
    impossible = {"attempts": 50, "orders": {"attack": "Smite"}}
    answer = await world.gm("party import", file=edited(await world.export(), **impossible))
    kael = await world.sheet("Kael")
    assert (kael["attempts"], kael["orders"]["attack"]) == (1, "") and "1 of 50" in answer and "Smite" in answer


async def test_rations_that_come_by_an_import_feed_the_hungry_at_once(world):
    await world.gm("rations", set=0)
    await world.gm.passes_time("1 day")
    await world.gm("party import", file=edited(await world.export() | {"rations": 5}))
    export = await world.export()
    assert export["rations"] == 2 and not any(each["without_food"] for each in export["characters"])
