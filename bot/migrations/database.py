"""The steps that make a database, and bring one of an earlier format up to date. The store runs them all or none."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from importlib.resources import files

import msgspec

from bot.migrations import Fetch, Json, documents, first_journal

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Migration:
    """The step from one format to the next."""

    script: str
    """The SQL that changes the tables. `{counter}` stands for the type of an id that counts up."""
    finish: Callable[[Fetch], Awaitable[None]] | None = None
    """What SQL cannot do, since it has to read documents and entries."""

    async def run(self, fetch: Fetch, counter: str) -> None:
        """Takes the step. `counter` is this database's type for an id that counts up."""
        for statement in self.script.replace("{counter}", counter).split(";"):
            if statement.strip():
                await fetch(statement)
        if self.finish:
            await self.finish(fetch)


def _script(name: str) -> str:
    return files(__package__).joinpath("tables", f"{name}.sql").read_text(encoding="utf-8")


async def _upgrade_parties(fetch: Fetch) -> None:
    # A party with no campaign is being erased.
    for (party,) in await fetch("SELECT id FROM parties WHERE campaign <> ''"):
        try:
            await _upgrade_party(fetch, party)
        except (msgspec.DecodeError, LookupError, TypeError, AttributeError, ValueError):
            log.exception("Party %s is damaged, and its upgrade stopped part of the way", party)


async def _upgrade_party(fetch: Fetch, party: int) -> None:
    campaign = await _upgrade_campaign(fetch, party)
    await _upgrade_remembered(fetch, party)
    await first_journal.index_entries(fetch, party, campaign)
    await first_journal.note_pauses(fetch, party, campaign)


async def _upgrade_campaign(fetch: Fetch, party: int) -> Json:
    [(stored,)] = await fetch("SELECT campaign FROM parties WHERE id = $1", party)
    campaign: Json = msgspec.json.decode(stored)
    documents.upgrade_campaign(campaign)
    for posted in documents.take_posted_messages(campaign):
        await _keep_redrawing(fetch, party, posted)
    upgraded = msgspec.json.encode(campaign).decode()
    await fetch("UPDATE parties SET campaign = $2 WHERE id = $1", party, upgraded)
    return campaign


async def _upgrade_remembered(fetch: Fetch, party: int) -> None:
    for (stored,) in await fetch("SELECT document FROM remembered WHERE party_id = $1", party):
        remembered = msgspec.json.decode(stored)
        documents.upgrade_remembered(remembered)
        upgraded = msgspec.json.encode(remembered).decode()
        await fetch("UPDATE remembered SET document = $2 WHERE party_id = $1", party, upgraded)


async def _keep_redrawing(fetch: Fetch, party: int, posted: documents.Posted) -> None:
    """Lists a message among the live ones, with a digest that no drawing has, so that it is redrawn."""
    await fetch(
        "INSERT INTO live_messages (message_id, channel_id, subject, party_id, digest) VALUES ($1, $2, $3, $4, '?')"
        " ON CONFLICT DO NOTHING",
        posted.message,
        posted.channel,
        posted.subject,
        party,
    )
    await fetch("UPDATE parties SET messages_stale = 1 WHERE id = $1", party)


MIGRATIONS = [
    Migration(_script("0001_initial")),
    Migration(_script("0002_actions_and_live_messages")),
    Migration(_script("0003_journal_indexes")),
    Migration(_script("0004_campaigns"), finish=_upgrade_parties),
]
"""In order. A database of format N has had the first N."""
