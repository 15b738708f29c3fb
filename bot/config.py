"""Settings, from the environment and from a .env file in the working directory."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import aiohttp
import discord
from dotenv import find_dotenv, load_dotenv

from bot.store.drivers import is_postgres

DEFAULT_DATABASE = "data/fluxward.db"
DISCORD_ERRORS = (aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound, TimeoutError)
HOW_TO_GET_A_TOKEN = """\
  1. Open https://discord.com/developers/applications and create or pick an application.
  2. Under Bot, press Reset Token and copy it.
  3. Put DISCORD_TOKEN=<the token> in a file called .env here, or in the environment.

To try Fluxward with no token and no Discord, run: fluxward demo"""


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
        return cls(token, path, url, *_shards(), on_heroku="DYNO" in os.environ and not _has_storage(Path(path)))

    def database(self) -> str:
        if self.on_heroku and not self.postgres_url:
            raise ConfigError(
                "This is a Heroku dyno (DYNO is set), whose disk is wiped at least once a day. A SQLite database "
                "would lose every party. Attach PostgreSQL, so that DATABASE_URL is set. "
                "On Dokku, which sets DYNO too, mount storage for the database's folder."
            )
        return self.postgres_url or self.sqlite_path


def discord_trouble(error: Exception) -> str:
    """For one of `DISCORD_ERRORS`, whose own text is not repeated: it can hold a token."""
    if isinstance(error, aiohttp.ClientSSLError):
        return (
            "Discord's certificate could not be checked. Install this system's CA certificates, check its date, "
            "or set SSL_CERT_FILE if a proxy stands in between."
        )
    if not isinstance(error, discord.HTTPException):
        return f"Discord can't be reached ({type(error).__name__}). Check the network, and try again."
    if error.status >= 500:
        return f"Discord has trouble of its own (HTTP {error.status}). Try again in a few minutes."
    return (
        f"Discord refused this host (HTTP {error.status}). Its address may be limited or blocked: try again in an hour."
    )


def _has_storage(database: Path) -> bool:
    """Heroku mounts no disk, and sets nothing of Dokku's. A path outside the app's folder is taken for a volume."""
    inside = [folder for folder in database.resolve().parents if Path.cwd() in folder.parents]
    is_outside = not database.resolve().is_relative_to(Path.cwd()) and database.resolve().parent != Path("/tmp")
    return is_outside or any(map(os.path.ismount, inside)) or any(name.startswith("DOKKU_") for name in os.environ)


def _setting(name: str) -> str:
    return os.environ.get(name, "").strip()


def _shards() -> tuple[int | None, tuple[int, ...] | None]:
    count, ids = _setting("SHARD_COUNT"), _setting("SHARD_IDS").replace(",", " ").split()
    if not (count or ids):
        return None, None
    if not (count.isdecimal() and int(count) > 0 and all(id.isdecimal() and int(id) < int(count) for id in ids)):
        raise ConfigError("SHARD_COUNT must be 1 or more, and SHARD_IDS numbers below it, such as 4 and 0,1.")
    return int(count), tuple(sorted(set(map(int, ids)))) or None
