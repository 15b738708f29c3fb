"""Spreadsheets of characters and enemies."""

from pathlib import Path

import pytest

from tests.scenarios.steps import enemies_hp, enemy_file

SAMPLE = Path(__file__).parents[3] / "data" / "roster.csv"


def roster_file(text, encoding="utf-8"):
    return {"file": ("roster.csv", text.encode(encoding))}


async def test_the_sample_roster_loads(world):
    assert "4 added, 0 updated" in await world.gm("party import", file=("roster.csv", SAMPLE.read_bytes()))
    brannoch = await world.sheet("Brannoch")
    assert (brannoch["hp"], brannoch["attributes"]) == (28, {"DEX": -1, "STR": 3})
    assert brannoch["armor"] == {"points": 2, "flux": "ivris"}


async def test_a_known_name_is_updated_empty_cells_are_left_and_unknown_columns_are_listed(world):
    answer = await world.gm("party import", **roster_file("name,hp,defense,Eye colour\nkael,30,,green"))
    assert "0 added, 1 updated" in answer and "left out: Eye colour" in answer
    kael = await world.sheet("Kael")
    assert (kael["hp"], kael["max_hp"], kael["defense"], kael["player"]) == (20, 30, 2, str(world.kael.id))


async def test_a_roster_may_begin_with_a_byte_order_mark_and_a_title_in_brackets(world):
    await world.gm("party import", **roster_file("[Season 2] roster\nname,hp,affinity\nSefa,9,Wava", "utf-8-sig"))
    assert (await world.sheet("Sefa"))["hp"] == 9


async def test_a_mention_assigns_a_player_and_a_name_earns_a_remark(world):
    roster = "name,hp,affinity,Player\nSefa,9,Wava,<@123456789012345000>\nUlric,9,Nirum,Sam"
    assert "player option of `/character edit` assigns one" in await world.gm("party import", **roster_file(roster))
    assert (await world.sheet("Sefa"))["player"] == "123456789012345000"
    assert (await world.sheet("Ulric"))["player"] is None


async def test_one_bad_row_imports_nothing_and_every_bad_row_is_named(world):
    roster = "Party\nname,Max HP,affinity\nSefa,9,Wava\nUlric,lots,Nirum\n\nTamsin,9,cheese\nBrannoch,9,\nsefa,9,Wava"
    refusal = await world.gm.is_refused("party import", **roster_file(roster))
    assert [line.partition(":")[0] for line in refusal.splitlines()[1:]] == [
        "Line 4, column Max HP",
        "Line 6, column affinity",
        "Line 7, column affinity",
        "Line 8, column name",
    ]


async def test_a_bad_file_is_refused_with_its_cause(world):
    for file, cause in (
        (roster_file("name,hp,affinity\nZoë,9,Wava", "cp1252"), "CSV UTF-8"),
        (roster_file(""), "no header"),
        (roster_file("name,hp,affinity\n" + "Sefa,9,Wava\n" * 80_000), "more than 50 rows"),
    ):
        assert cause in await world.gm.is_refused("party import", **file), cause


async def test_an_oversized_file_is_refused_before_it_is_downloaded(world, monkeypatch):
    monkeypatch.setattr("discord.Attachment.read", lambda _: pytest.fail("downloaded"))
    assert "1 MiB" in await world.gm.is_refused("party import", **roster_file(" " * (1024 * 1024 + 1)))


async def test_dice_for_an_enemys_hp_or_count_are_rolled(world):
    world.dice.show(2, 3, 3)
    assert "4 enemies imported" in await world.gm("enemy import", **enemy_file("name,hp,count\nBat,2d4,\nRat,7,1d4"))
    assert await enemies_hp(world) == [5, 7, 7, 7]


async def test_hit_dice_with_no_sides_are_refused_unless_there_is_hp_too(world):
    assert "4d8, or hp:4" in await world.gm.is_refused("enemy import", **enemy_file("name,hit dice\nRat,4"))
    assert "I used its HP" in await world.gm("enemy import", **enemy_file("name,hit dice,hp\nRat,4,9"))
    assert await enemies_hp(world) == [9]


async def test_one_bad_row_imports_no_enemy(world):
    file = ("enemies.csv", b"Tomorrow\nName;HP;Count;Attack\nOgre;30;1;2d6\nBat;3;many;1d4 e4")
    refusal = await world.gm.is_refused("enemy import", file=file)
    assert "Line 4, column Count" in refusal and "Line 4, column Attack" in refusal


async def test_a_clash_of_names_is_put_down_to_the_name_whatever_the_name_is(world):
    await world.gm("enemy add", name="Viscount", hp=9)
    await world.gm("battle start")
    roster = ("roster.csv", b"name,hp,affinity\nViscount,9,Wava")
    assert "column name:" in await world.gm.is_refused("party import", file=roster)
