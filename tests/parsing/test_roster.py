"""Tables of characters and enemies, as spreadsheets save them."""

import pytest

from bot.errors import Refusal
from bot.parsing import roster, text
from bot.rules.terms import Flux

CLEAN = 'name,hp,affinity,con\nZoë,21,"Wava, Lumir",-1\nUlric,9,Nirum,\n'


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        "name;hp;affinity;con\nZoë;21;Wava, Lumir;-1\nUlric;9;Nirum;",
        "name\thp\taffinity\tcon\nZoë\t21\tWava, Lumir\t-1\nUlric\t9\tNirum",
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        'CON,Affinity,Max HP,NAME\n−1,"Wava, Lumir",21.0,Zoë\n,Nirum,9.0,Ulric',
        "The Skyfarers, year two\n,,,\n\n" + CLEAN.replace("\nUlric", "\n\n,,,\nUlric") + ",,,\n",
        'name,hp,affinity,con\nZoë,2.10E+01,"Wava, Lumir",-1.00E+00\nUlric,9E+00,Nirum,0.00E+00',
        "[Season 2] roster\n" + CLEAN,
        f"```csv\n{CLEAN}```",
        CLEAN.replace("9", "９"),
        "sep=;\nname;hp;affinity;con;;\n Zoë ; 21,0 ;Wava/Lumir;-1;;\nUlric;9;Nirum;;;",
    ],
)
def test_however_it_is_saved_it_gives_the_same_sheets(saved):
    read = roster.read(text.file_text(saved.encode()))
    assert [{"constitution": 0} | row.sheet for row in read.rows] == [
        {"name": "Zoë", "max_hp": 21, "affinities": (Flux.WAVA, Flux.LUMIR), "constitution": -1},
        {"name": "Ulric", "max_hp": 9, "affinities": (Flux.NIRUM,), "constitution": 0},
    ]
    assert read.problems == read.unknown_columns == read.remarks == []


@pytest.mark.parametrize(
    ("saved", "words"),
    [
        ("name,hp,affinity,Player\nSefa,9,Wava,Sam", "not a Discord id"),
        ("name,hp,affinity,Constitution\nSefa,9,Wava,15", "looks like a score"),
        ("name,hp,affinity\nSefa,9,Wava\nTotal,9,", "Line 3 is a row of totals"),
    ],
)
def test_a_character_is_read_with_a_word_on_what_is_odd(saved, words):
    read = roster.read(saved)
    assert [(row.sheet["name"], row.user) for row in read.rows] == [("Sefa", None)]
    assert words in read.remarks[0] and read.problems == []


@pytest.mark.parametrize(
    ("saved", "words", "hp"),
    [
        ("name,HP,HPDice\nRat,7,2d6", "I used its HP", (7, None)),
    ],
)
def test_an_enemy_is_read_with_a_word_on_what_is_odd(saved, words, hp):
    read = roster.read(saved, enemies=True)
    assert [(row.sheet.get("max_hp"), row.sheet.get("hp_dice")) for row in read.rows] == [hp]
    assert words in read.remarks[0] and read.problems == []


def test_an_id_that_looks_rounded_is_taken_as_a_mention():
    (row,) = roster.read("name,player\nSefa,<@123456789012345000>").rows
    assert row.user == 123456789012345000


@pytest.mark.parametrize(
    ("row", "column", "cause"),
    [
        ("Sefa,21.5,Wava", "hp", "whole number"),
        ("Sefa,1e999,Wava", "hp", "whole number"),
        ("Sefa,1.23E+05,Wava", "hp", "Write it like 21"),
        ("Sefa,9,Wava,1.23E+17", "player", "text column"),
        ("Sefa,9,Wava,123456789012345000", "player", "looks rounded"),
        ("Sefa,9,Wava,,Lumir", "5", "past the header"),
    ],
)
def test_a_bad_cell_is_named_by_its_line_and_column(row, column, cause):
    read = roster.read(f"name,hp,affinity,player\n{row}")
    (problem,) = read.problems
    assert problem[:2] == (2, column) and cause in problem[2]
    assert read.rows == []


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("", "no header"),
        ("Who,Health,Affinity\nSefa,9,Wava", "“Who”, “Health”, “Affinity”, and need one called name"),
        ("name,hp\n", "no characters"),
        ("name,hp,Health\nSefa,1,2", "mean the same"),
        ('name,hp,affinity\n"Sefa' + "a" * 200_000, "never closes"),
        ("name,hp,affinity\n" + "Sefa,9,Wava\n" * 80_000, "more than 50 rows"),
    ],
    ids=lambda value: value[:16],
)
def test_a_bad_file_is_refused_with_its_cause(saved, cause):
    with pytest.raises(Refusal, match=cause):
        roster.read(saved)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_refused_with_the_way_to_save_it(encoding):
    with pytest.raises(Refusal, match="CSV UTF-8"):
        text.file_text(CLEAN.encode(encoding))
