"""Settings, from the environment and from a .env file in the working directory."""

import os
from dataclasses import dataclass, field

from dotenv import find_dotenv, load_dotenv

from bot.store.drivers import is_postgres

DEFAULT_DATABASE = "data/fluxward.db"


class ConfigError(Exception):
    """The host has something to set or mend, and the message says what."""


@dataclass(frozen=True, slots=True)
class Config:
    token: str = field(repr=False)
    sqlite_path: str
    postgres_url: str = field(repr=False)
    shard_count: int | None
    shard_ids: tuple[int, ...] | None
    on_heroku: bool

    @classmethod
    def load(cls) -> "Config":
        try:
            load_dotenv(find_dotenv(usecwd=True), encoding="utf-8-sig")
        except UnicodeDecodeError:
            raise ConfigError("The .env file is not UTF-8 text. Save it again with the encoding UTF-8.") from None
        url = _setting("DATABASE_URL")
        if url and not is_postgres(url):
            raise ConfigError("DATABASE_URL must start with postgresql://. For a SQLite file, set DATABASE_PATH.")
        token, path = _setting("DISCORD_TOKEN"), _setting("DATABASE_PATH") or DEFAULT_DATABASE
        return cls(token, path, url, *_shards(), on_heroku="DYNO" in os.environ)

    def database(self) -> str:
        if self.on_heroku and not self.postgres_url:
            raise ConfigError(
                "This is a Heroku dyno (DYNO is set), whose disk is wiped at least once a day. A SQLite database "
                "would lose every party. Attach PostgreSQL, so that DATABASE_URL is set."
            )
        return self.postgres_url or self.sqlite_path


def _setting(name: str) -> str:
    return os.environ.get(name, "").strip()


def _shards() -> tuple[int | None, tuple[int, ...] | None]:
    count, ids = _setting("SHARD_COUNT"), _setting("SHARD_IDS").replace(",", " ").split()
    if not (count or ids):
        return None, None
    if not (count.isdecimal() and int(count) > 0 and all(id.isdecimal() and int(id) < int(count) for id in ids)):
        raise ConfigError("SHARD_COUNT must be 1 or more, and SHARD_IDS numbers below it, such as 4 and 0,1.")
    return int(count), tuple(sorted(set(map(int, ids)))) or None
