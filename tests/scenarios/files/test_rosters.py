"""Spreadsheets of characters and enemies."""

from pathlib import Path

import pytest

from tests.scenarios.steps import enemies_hp, enemy_file

SAMPLE = Path(__file__).parents[3] / "data" / "roster.csv"


CLEAN = 'name,hp,affinity,con\nZoë,21,"Wava, Lumir",-1\nUlric,9,Nirum,\n'


def roster_file(text):
    return "roster.csv", text.encode()


async def import_roster(world, roster, verb=None):
    data = roster.encode() if isinstance(roster, str) else roster
    return await (verb or world.gm)("party import", file=("roster.csv", data))


async def test_one_bad_row_imports_no_enemy(world):
    file = ("enemies.csv", b"Tomorrow\nName;HP;Count;Attack\nOgre;30;1;2d6\nBat;3;many;1d4 e4")
    refusal = await world.gm.is_refused("enemy import", file=file)
    assert "Line 4, column Count" in refusal and "Line 4, column Attack" in refusal


async def test_dice_in_a_spreadsheets_hp_column_are_rolled(world):
    world.dice.show(2, 3)
    await world.gm("enemy import", file=("enemies.csv", b"name,hp\nBat,2d4"))
    assert await enemies_hp(world) == [5]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("name,hp,affinity,Player\nSefa,9,Wava,Sam", "player option of `/character edit` assigns one"),
        ("[Season 2] roster\nname,hp,affinity\nSefa,9,Wava", "1 added"),
        ("name,hp,affinity,Constitution\nSefa,9,Wava,15", "looks like a score"),
        ("name,hp,affinity,Hat\nSefa,9,Wava,red", "left out: Hat"),
        ("name,hp,affinity\nSefa,９,Wava\nTotal,9,", "Line 3 is a row of totals"),
    ],
)
async def test_a_roster_is_imported_with_a_word_on_what_is_odd(world, text, words):
    assert words in await world.gm("party import", file=roster_file(text))
    assert (await world.sheet("Sefa"))["player"] is None


async def test_a_roster_with_no_name_column_is_told_what_was_seen(world):
    refusal = await world.gm.is_refused("party import", file=roster_file("Players,Health,Affinity\nSefa,9,Wava"))
    assert "“Players”, “Health”, “Affinity”, and need one called name" in refusal


async def test_the_sample_roster_loads(world):
    assert "4 added, 0 updated" in await import_roster(world, SAMPLE.read_bytes())
    brannoch = await world.sheet("Brannoch")
    assert (brannoch["hp"], brannoch["attributes"]) == (28, {"DEX": -1, "STR": 3})
    assert brannoch["armor"] == {"points": 2, "flux": "ivris"}


@pytest.mark.parametrize(
    "saved",
    [
        "name;hp;affinity;con\nZoë;21;Wava, Lumir;-1\nUlric;9;Nirum;",
        "name\thp\taffinity\tcon\nZoë\t21\tWava, Lumir\t-1\nUlric\t9\tNirum",
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        'CON,Affinity,Max HP,NAME\n−1,"Wava, Lumir",21.0,Zoë\n,Nirum,9.0,Ulric',
        "The Skyfarers, year two\n,,,\n\n" + CLEAN.replace("\nUlric", "\n\n,,,\nUlric") + ",,,\n",
        'name,hp,affinity,con\nZoë,2.10E+01,"Wava, Lumir",-1.00E+00\nUlric,9E+00,Nirum,0.00E+00',
        "sep=;\nname;hp;affinity;con;;\n Zoë ; 21,0 ;Wava/Lumir;-1;;\nUlric;9;Nirum;;;",
    ],
)
async def test_however_it_is_saved_it_gives_the_same_party(world, saved):
    await import_roster(world, CLEAN)
    clean = await world.export()
    await world.gm("undo")
    await import_roster(world, saved)
    assert await world.export() == clean and len(clean["characters"]) == 5


async def test_a_known_name_is_updated_empty_cells_are_left_and_unknown_columns_are_listed(world):
    answer = await import_roster(world, "name,hp,defense,Eye colour\nkael,30,,green")
    assert "0 added, 1 updated" in answer and "Eye colour" in answer
    kael = await world.sheet("Kael")
    assert (kael["hp"], kael["max_hp"], kael["defense"], kael["player"]) == (20, 30, 2, str(world.kael.id))


async def test_one_bad_row_imports_nothing_and_every_bad_row_is_named(world):
    roster = "Party\nname,Max HP,affinity\nSefa,9,Wava\nUlric,lots,Nirum\n\nTamsin,9,cheese\nBrannoch,9,\nsefa,9,Wava"
    refusal = await import_roster(world, roster, world.gm.is_refused)
    assert [line.partition(":")[0] for line in refusal.splitlines()[1:]] == [
        "Line 4, column Max HP",
        "Line 6, column affinity",
        "Line 7, column affinity",
        "Line 8, column name",
    ]


@pytest.mark.parametrize(
    ("roster", "reason"),
    [
        (CLEAN.encode("cp1252"), "CSV UTF-8"),
        (CLEAN.encode("utf-16"), "CSV UTF-8"),
        ("", "no header"),
        ("name,hp\n", "no characters"),
        ("name,hp,Max HP\nSefa,1,2", "mean the same"),
        ("name,hp,affinity\nSefa,21.5,Wava", "whole number"),
        ("name,hp,affinity\nSefa,1e999,Wava", "whole number"),
        ("name,hp,affinity\nSefa,9,Wava,Lumir", "past the header"),
        ("name,hp,affinity\nSefa,1.23E+05,Wava", "Write it like 21"),
        ("name,hp,affinity,player\nSefa,9,Wava,1.23E+17", "text column"),
        ('name,hp,affinity\n"Sefa' + "a" * 200_000, "never closes"),
        ("name,hp,affinity\n" + "Sefa,9,Wava\n" * 80_000, "more than 50 rows"),
    ],
    ids=lambda value: str(value)[:16],
)
async def test_a_bad_roster_is_refused_with_its_cause(world, roster, reason):
    assert reason in await import_roster(world, roster, world.gm.is_refused)


async def test_an_oversized_file_is_refused_before_it_is_downloaded(world, monkeypatch):
    monkeypatch.setattr("discord.Attachment.read", lambda _: pytest.fail("downloaded"))
    assert "1 MiB" in await import_roster(world, b" " * (1024 * 1024 + 1), world.gm.is_refused)


async def test_an_id_that_a_spreadsheet_has_rounded_is_refused(world):
    def roster(player):
        return "roster.csv", f"name,hp,affinity,player\nSefa,9,Wava,{player}".encode()

    assert "looks rounded" in await world.gm.is_refused("party import", file=roster("123456789012345000"))
    await world.gm("party import", file=roster("<@123456789012345000>"))
    assert (await world.sheet("Sefa"))["player"] == "123456789012345000"


@pytest.mark.parametrize(
    ("text", "words", "hp"),
    [
        ("name,hp,attack\nRat,5,+3", "looks like a bonus to hit", [5]),
        ("name,hit dice\nRat,4", "For dice, write 4d8", [4]),
        ("name,HP,HPDice\nRat,7,2d6", "I used the HP of 7", [7]),
        ("```csv\nname,hp\nRat,5\n```", "1 enemy imported", [5]),
        ("name,hp,count\nRat,5,1d4", "3 enemies imported", [5, 5, 5]),
    ],
)
async def test_a_file_of_enemies(world, text, words, hp):
    world.dice.show(3)
    assert words in await world.gm("enemy import", **enemy_file(text))
    assert [each["hp"] for each in (await world.export())["enemies"]] == hp
