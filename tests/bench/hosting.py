"""The real process against the stand-in, and ways to make its database large."""

import re
import sqlite3
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path

from tests.hosting.host import Host


@asynccontextmanager
async def hosted(folder):
    """A host whose `launch` starts the bot afresh, and whose Discord has no rate limits."""
    async with Host.open(folder) as host:
        host.discord.limits_calls = False
        host.launch = lambda: host.start("-m", "bot", program=sys.executable)
        yield host


def mebibytes(process, field="VmRSS"):
    return int(re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024


def copy_rows(path, table, where, first, last, **changed):
    """Copies the rows once for each `n` in a range, with some columns given as SQL."""
    with closing(sqlite3.connect(path)) as db, db:
        if columns := [row[1] for row in db.execute(f"PRAGMA table_info({table})")]:
            db.execute(
                f"WITH RECURSIVE numbers(n) AS (SELECT {first} UNION ALL SELECT n + 1 FROM numbers WHERE n < {last})"
                f" INSERT INTO {table} SELECT {', '.join(changed.get(each, each) for each in columns)}"
                f" FROM numbers, (SELECT * FROM {table} WHERE {where})"
            )


def lengthen_the_journal(path, entries):
    """Repeats the first party's latest entry."""
    with closing(sqlite3.connect(path)) as db, db:
        ((latest,),) = db.execute("SELECT MAX(seq) FROM journal WHERE party_id = 1")
        db.execute(f"UPDATE parties SET campaign = json_set(campaign, '$.last_entry', {entries}) WHERE id = 1")
    renumbered = {"seq": "n", "interaction_id": "n", "entry": "json_set(entry, '$.seq', n)"}
    copy_rows(path, "journal", f"party_id = 1 AND seq = {latest}", latest + 1, entries, **renumbered)
