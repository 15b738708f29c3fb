"""Settings, from the environment and from a .env file in the working directory or above it."""

import logging
import os
from dataclasses import dataclass, field
from pathlib import Path

import aiohttp
import discord
from dotenv import find_dotenv, load_dotenv

from bot.store import files, transfer
from bot.store.drivers import is_postgres

log = logging.getLogger(__name__)

DEFAULT_DATABASE = "data/fluxward.db"
DISCORD_ERRORS = (aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound, TimeoutError)
_SET_BY_RAILWAY = ("RAILWAY_PROJECT", "RAILWAY_ENVIRONMENT", "RAILWAY_SERVICE", "RAILWAY_DEPLOYMENT")
HOW_TO_GET_A_TOKEN = """\
  1. Open https://discord.com/developers/applications and create or pick an application.
  2. Under Bot, press Reset Token and copy it.
  3. Put DISCORD_TOKEN=<the token> in a file called .env here, or in the environment.

To try Fluxward with no token and no Discord, run: fluxward demo"""


class ConfigError(Exception):
    """The host has something to set or mend, and the message says what."""


@dataclass(frozen=True, slots=True)
class Config:
    """What the host has set. A text that is not set is empty."""

    token: str = field(repr=False)
    sqlite_places: tuple[Path, ...]
    """Where the SQLite file belongs, and then where an earlier release may have put it."""
    postgres_url: str = field(repr=False)
    shard_count: int | None
    shard_ids: tuple[int, ...] | None

    @classmethod
    def load(cls) -> "Config":
        """Reads the settings, and raises a `ConfigError` for one that can't be used."""
        env_file = find_dotenv(usecwd=True)
        try:
            load_dotenv(env_file, encoding="utf-8-sig")
        except UnicodeDecodeError:
            raise ConfigError("The .env file is not UTF-8 text. Save it again with the encoding UTF-8.") from None
        url = _setting("DATABASE_URL")
        if url and not is_postgres(url):
            raise ConfigError("DATABASE_URL must start with postgresql://. For a SQLite file, set DATABASE_PATH.")
        folder = Path(env_file).parent if env_file else Path.cwd()
        sqlite_places = _places(_setting("DATABASE_PATH") or DEFAULT_DATABASE, folder)
        shard_count, shard_ids = _shards()
        return cls(
            token=_setting("DISCORD_TOKEN"),
            sqlite_places=sqlite_places,
            postgres_url=url,
            shard_count=shard_count,
            shard_ids=shard_ids,
        )

    def sqlite_path(self) -> Path:
        """Finds the SQLite file: the one that has the parties, if there are several."""
        proper = self.sqlite_places[0]
        candidates = [place for place in self.sqlite_places if place.is_file()]
        if len(candidates) > 1:
            candidates = [place for place in candidates if files.may_hold_parties(place)]
        if len(candidates) > 1:
            raise ConfigError(
                f"There are parties in both {candidates[0]} and {candidates[1]}. "
                "Set DATABASE_PATH to the full path of the one to use."
            )
        path = candidates[0] if candidates else proper
        if path != proper:
            log.warning("%s is found only from this folder. Set DATABASE_PATH to that full path.", path)
        return path

    def database(self) -> str:
        """The URL or path for the bot to run on. It refuses a path on a disk that gets wiped."""
        if self.postgres_url:
            return self.postgres_url
        path = self.sqlite_path()
        _require_a_lasting_disk(path.resolve())
        return str(path)

    async def require_moved(self) -> None:
        """Refuses a PostgreSQL database that was never used, while a SQLite file has parties."""
        if not self.postgres_url:
            return
        left_behind = next(filter(files.may_hold_parties, self.sqlite_places), None)
        if left_behind and await transfer.is_unused(self.postgres_url):
            raise ConfigError(
                f"DATABASE_URL names an empty database, while the parties are in {left_behind}. "
                "Bring them along with `fluxward move-to-postgres`, or rename that file to start without them."
            )


def discord_trouble(error: Exception) -> str:
    """Tells the host what one of `DISCORD_ERRORS` means. The error's own text is left out: it can hold a token."""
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


def _places(setting: str, folder: Path) -> tuple[Path, ...]:
    """Lists where a path may lead. Earlier releases took it from the working directory, with `~` as a plain name."""
    expanded = os.path.expanduser(setting)  # noqa: PTH111 (pathlib's raises if it finds no such home)
    by_real_path: dict[Path, Path] = {}
    for place in (folder / expanded, folder / setting, Path.cwd() / setting):
        by_real_path.setdefault(place.resolve(), place)
    return tuple(by_real_path.values())


def _require_a_lasting_disk(database: Path) -> None:
    """Refuses a SQLite file on a host that is known to wipe its disk."""
    is_heroku = "DYNO" in os.environ
    if is_heroku and not _is_on_a_mount(database):
        raise ConfigError(
            "This is a Heroku dyno (DYNO is set), whose disk is wiped at least once a day. A SQLite database "
            "would lose every party. Attach PostgreSQL, so that DATABASE_URL is set. "
            "On Dokku, which sets DYNO too, mount storage for the database's folder."
        )
    is_railway = any(name.startswith(_SET_BY_RAILWAY) for name in os.environ)
    if is_railway and not _is_on_railways_volume(database):
        raise ConfigError(
            f"This is Railway, whose disk is wiped at every deploy, and {database} is not on a volume. It would lose "
            "every party. Attach a volume and set DATABASE_PATH to a file on it, or set DATABASE_URL to PostgreSQL."
        )


def _is_on_a_mount(database: Path) -> bool:
    """Whether the file is on mounted storage. The app's own folder, those above it and /tmp never count as that."""
    wiped = {Path.cwd(), *Path.cwd().parents, Path("/tmp")}
    return any(os.path.ismount(folder) for folder in database.parents if folder not in wiped)


def _is_on_railways_volume(database: Path) -> bool:
    volume = _setting("RAILWAY_VOLUME_MOUNT_PATH")
    return bool(volume) and database.is_relative_to(Path(volume).resolve())


def _setting(name: str) -> str:
    return os.environ.get(name, "").strip()


def _shards() -> tuple[int | None, tuple[int, ...] | None]:
    """The number of shards, and those that this process runs. Each is None if it is not set."""
    count = _setting("SHARD_COUNT")
    ids = _setting("SHARD_IDS").replace(",", " ").split()
    if not count and not ids:
        return None, None
    is_a_count = count.isdecimal() and int(count) > 0
    if not is_a_count or not all(id.isdecimal() and int(id) < int(count) for id in ids):
        raise ConfigError("SHARD_COUNT must be 1 or more, and SHARD_IDS numbers below it, such as 4 and 0,1.")
    distinct_ids = sorted({int(id) for id in ids})
    return int(count), tuple(distinct_ids) or None
