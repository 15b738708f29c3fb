"""What the frozen files happen not to hold, and migrations that are long or are cut short."""

import shutil
import sqlite3
from contextlib import closing
from unittest import mock

import pytest

from bot.migrations import buttons, first_journal, house_rules
from bot.migrations.database import MIGRATIONS, Migration
from bot.service.views import subjects
from bot.ui import subjects as drawings
from tests.audit import opened
from tests.formats.frozen import FORMAT_1, FORMATS

LONG = " and so on" * 19


@pytest.mark.parametrize(
    ("stored", "readable"),
    [
        ("1d4", "1d4"),
        ("1d4 + 1", "1d4 + 1"),
        ("1d4 # per level", "1d4 # per level"),
        ("1d4 twice", "1d4 # twice"),
        ("1d4 + 1 twice", "1d4 + 1 # twice"),
        ("1d4 twice" + LONG, ("1d4 # twice" + LONG)[:200]),
        ("no dice", "no dice"),
        (3, 3),
    ],
)
def test_words_after_dice_that_format_1_took_for_a_comment_stay_one(stored, readable):
    rules = {"rescue.hp": stored, "falls.damage": ["1d6", stored], "tension.complications": [stored]}
    house_rules.upgrade(rules)
    assert rules == {"rescue.hp": readable, "falls.damage": ["1d6", readable], "tension.complications": [stored]}


@pytest.mark.parametrize(
    ("posted", "now"),
    [
        ("fw:undo:1:7::", "fw:undo:1:7:receipt.7:"),
        ("fw:undo:1:7:round.3.7:", "fw:undo:1:7:round.3.7:"),
        ("fw:break:2:21:pause.21.44:", "fw:break:2:21:receipt.44:"),
        ("fw:attackform:1:9.3:round.9.5:", "fw:attackform:1:9.3.0:round.9.5:"),
        ("fw:attackform:1:9.3.8:round.9.5:", "fw:attackform:1:9.3.8:round.9.5:"),
    ],
)
def test_an_old_id_reads_as_a_new_one(posted, now):
    assert buttons.upgraded(posted) == now


async def test_a_paused_rest_of_format_1_keeps_its_buttons_when_its_receipt_is_redrawn(empty_world):
    world = empty_world
    await world.open_frozen(FORMAT_1 / "fluxward.db", {"gm": 1456074443980800030})
    await world.gm("battle end")
    pressed = (await world.gm("status"))[0]
    facts = await subjects.facts_for(await world.loaded(), [subjects.Receipt(44)])
    drawn = drawings.draw(subjects.Receipt(44), facts)
    assert [button.label for button in drawn.rows[0]] == ["Continue the rest", "Break camp", "Undo"]
    assert "Camp is broken" in await world.gm.press_id(pressed, "fw:break:1:21:pause.21.44:")


@pytest.mark.parametrize("folder", FORMATS[:-1], ids=lambda folder: folder.name)
async def test_a_migration_that_is_cut_short_leaves_the_old_data(tmp_path, monkeypatch, folder):
    def dump():
        with closing(sqlite3.connect(path)) as db:
            return list(db.iterdump()), db.execute("PRAGMA user_version").fetchall()

    path = shutil.copy(folder / "fluxward.db", tmp_path)
    before = dump()
    monkeypatch.setattr(first_journal, "note_pauses", mock.AsyncMock(side_effect=SystemError))
    with pytest.raises(SystemError):
        async with opened(path):
            pass
    assert dump() == before


async def test_a_migration_on_postgres_outlasts_the_usual_time_for_a_statement(postgres_url, monkeypatch):
    async with opened(postgres_url):
        pass
    monkeypatch.setattr("bot.store.postgres._SECONDS_TO_WAIT", 0.3)
    monkeypatch.setattr("bot.store.database.MIGRATIONS", [*MIGRATIONS, Migration("SELECT pg_sleep(0.4)")])
    async with opened(postgres_url) as db:
        assert [tuple(row) for row in await db.fetch("SELECT MAX(version) FROM migrations")] == [(5,)]
