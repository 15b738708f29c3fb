from pathlib import Path

import pytest

SAMPLE = Path(__file__).parents[2] / "data" / "roster.csv"
CLEAN = 'name,hp,affinity,con\nZoë,21,"Wava, Lumir",-1\nUlric,9,Nirum,\n'


async def send(world, roster, verb=None):
    data = roster.encode() if isinstance(roster, str) else roster
    return await (verb or world.gm)("party import", file=("roster.csv", data))


async def test_the_sample_roster_loads(world):
    assert "4 added, 0 updated" in await send(world, SAMPLE.read_bytes())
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
    await send(world, CLEAN)
    clean = await world.export()
    await world.gm("undo")
    await send(world, saved)
    assert await world.export() == clean and len(clean["characters"]) == 5


async def test_a_known_name_is_updated_empty_cells_are_left_and_unknown_columns_are_listed(world):
    answer = await send(world, "name,hp,defense,Eye colour\nkael,30,,green")
    assert "0 added, 1 updated" in answer and "Eye colour" in answer
    kael = await world.sheet("Kael")
    assert (kael["hp"], kael["max_hp"], kael["defense"], kael["player"]) == (20, 30, 2, str(world.kael.id))


async def test_one_bad_row_imports_nothing_and_every_bad_row_is_named(world):
    roster = "Party\nname,Max HP,affinity\nSefa,9,Wava\nUlric,lots,Nirum\n\nTamsin,9,cheese\nBrannoch,9,\nsefa,9,Wava"
    refusal = await send(world, roster, world.gm.is_refused)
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
    assert reason in await send(world, roster, world.gm.is_refused)


async def test_an_oversized_file_is_refused_before_it_is_downloaded(world, monkeypatch):
    monkeypatch.setattr("discord.Attachment.read", lambda _: pytest.fail("downloaded"))
    assert "1 MiB" in await send(world, b" " * (1024 * 1024 + 1), world.gm.is_refused)
