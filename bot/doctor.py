"""`fluxward doctor`: checks a set-up without changing it, and gives each problem its cure."""

import os
import platform
import sqlite3
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from pathlib import Path

import aiohttp
import discord

from bot.app import PERMISSIONS
from bot.config import DISCORD_ERRORS, HOW_TO_GET_A_TOKEN, Config, ConfigError, discord_trouble
from bot.errors import Damaged, StoreError
from bot.frontend.channels import granted_in
from bot.migrations.database import MIGRATIONS
from bot.store import files, parties, sqlite
from bot.store.drivers import database_at
from bot.version import VERSION

_SECONDS_OF_CLOCK_ERROR = 5
_PERMISSION_NAMES = {"read_messages": "View Channel", "send_messages_in_threads": "Send Messages in Threads"}


@dataclass(frozen=True, slots=True)
class Finding:
    """What one check found, and what to do about it."""

    what: str
    cure: str = ""
    """Empty if all is well."""


async def examine() -> int:
    """Prints a line for each check, and returns the number of problems."""
    problems = 0
    async for finding in _findings():
        if finding.cure:
            problems += 1
            print(f"PROBLEM  {finding.what}\n         {finding.cure}")
        else:
            print(f"ok       {finding.what}")
    print(f"\n{problems} to mend." if problems else "\nAll is well.")
    return problems


async def _findings() -> AsyncIterator[Finding]:
    yield Finding(f"Fluxward {VERSION}, on Python {platform.python_version()}")
    try:
        config = Config.load()
    except ConfigError as problem:
        yield Finding("The settings can't be used, so nothing more was checked.", str(problem))
        return
    if not config.postgres_url:
        yield Finding(f"SQLite {sqlite3.sqlite_version}", sqlite.version_problem())
    finding, links = await _check_database(config)
    yield finding
    if not config.token:
        yield Finding("DISCORD_TOKEN is not set, so nothing was asked of Discord.", f"Get one:\n{HOW_TO_GET_A_TOKEN}")
        return
    try:
        async for finding in _check_discord(config.token, links):
            yield finding
    except discord.LoginFailure:
        yield Finding("Discord rejected DISCORD_TOKEN.", f"Get a new one:\n{HOW_TO_GET_A_TOKEN}")
    except DISCORD_ERRORS as error:
        yield Finding("The checks with Discord could not be finished.", discord_trouble(error))


async def _check_database(config: Config) -> tuple[Finding, list[parties.Link]]:
    """Checks that the database opens, and returns the channels that its parties play in."""
    try:
        location = config.database()
        await config.require_moved()
        if not config.postgres_url:
            finding = _check_sqlite_file(Path(location))
            if finding:
                return finding, []
        db = database_at(location)
        try:
            version = await db.connect()
            links = await parties.links(db) if version else []
            obstacle = await db.obstacle(will_migrate=version < len(MIGRATIONS))
        finally:
            await db.close()
    except ConfigError as problem:
        return Finding("The bot would not start, since parties could be lost.", str(problem)), []
    except Damaged as damage:
        return Finding(f"The database at {location} is damaged: {damage.sign}.", damage.CURE), []
    except StoreError as problem:
        setting = "DATABASE_URL" if config.postgres_url else "DATABASE_PATH"
        return Finding(f"The database can't be used: {problem}.", f"Mend that, or change {setting}."), []
    if obstacle:
        return Finding(f"The database opens, but {obstacle.what}.", obstacle.cure), links
    name = "The database" if config.postgres_url else f"The database at {location}"
    return _database_opens(name, version), links


def _database_opens(name: str, version: int) -> Finding:
    if not version:
        return Finding(f"{name} opens, and is empty")
    if version < len(MIGRATIONS):
        return Finding(f"{name} opens: format {version}, which the next start brings up to date")
    return Finding(f"{name} opens: format {version}")


def _check_sqlite_file(path: Path) -> Finding | None:
    """Says why there is no file to open. It is None for one that is there, can be written, and is whole."""
    if not _can_be_written(path):
        return Finding(f"The database at {path} can't be written.", "Let this user write there, or set DATABASE_PATH.")
    if not path.exists():
        return Finding(f"There is no database yet. The first start creates {path}")
    files.check(path)
    return None


def _can_be_written(path: Path) -> bool:
    """Whether this user may write the file, or create it, and put SQLite's other files beside it."""
    nearest_folder = next(parent for parent in path.resolve().parents if parent.exists())
    if not nearest_folder.is_dir() or not os.access(nearest_folder, os.W_OK):
        return False
    return not path.exists() or os.access(path, os.W_OK)


async def _check_discord(token: str, links: list[parties.Link]) -> AsyncIterator[Finding]:
    """Checks the token, the clock, the application and each party's channel, without connecting to the gateway."""
    clock_errors: list[float] = []

    async def note_the_date(_: object, __: object, ended: aiohttp.TraceRequestEndParams) -> None:
        if date := ended.response.headers.get("Date"):
            clock_errors.append((discord.utils.utcnow() - parsedate_to_datetime(date)).total_seconds())

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(note_the_date)
    async with discord.Client(intents=discord.Intents(guilds=True), http_trace=trace) as client:
        await client.login(token)
        assert client.user and client.application
        yield Finding(f"Discord accepts the token, for {client.user.name}")
        # A slow answer makes the clock look wrong, so the smallest error is the truest.
        yield _check_clock(min(clock_errors, key=abs, default=None))
        yield _check_privacy(client.application)
        for finding in _check_that_commands_can_arrive(client.application):
            yield finding
        members: dict[int, discord.Member | None] = {}
        for link in links:
            yield await _check_channel(client, link, members)


def _check_clock(seconds_fast: float | None) -> Finding:
    if seconds_fast is None:
        cure = "Look for a proxy that drops it."
        return Finding("Discord's answers carry no time, so the clock was not checked.", cure)
    if abs(seconds_fast) <= _SECONDS_OF_CLOCK_ERROR:
        return Finding("The clock agrees with Discord's")
    fast_or_slow = "fast" if seconds_fast > 0 else "slow"
    cure = "Turn on time synchronisation, such as with: timedatectl set-ntp true"
    return Finding(f"The clock is {abs(seconds_fast):.0f} s {fast_or_slow}, and so are deadlines.", cure)


def _check_privacy(application: discord.AppInfo) -> Finding:
    if not application.bot_public:
        return Finding("The application is private")
    cure = (
        "Unless you mean to host it for everyone: in the Developer Portal, set Install Link to None under "
        "Installation, and then untick Public Bot under Bot."
    )
    return Finding("The application is public: anyone can add it to their server.", cure)


def _check_that_commands_can_arrive(application: discord.AppInfo) -> Iterator[Finding]:
    if application.interactions_endpoint_url:
        cure = "Empty Interactions Endpoint URL, under General Information in the Developer Portal."
        yield Finding(
            "The application has an endpoint, so Discord sends every command there and none to the bot.", cure
        )
    if application.bot_require_code_grant:
        cure = "Untick Requires OAuth2 Code Grant, under Bot in the Developer Portal."
        yield Finding("The application requires a code grant, so the invite link can't add the bot.", cure)


async def _check_channel(
    client: discord.Client, link: parties.Link, members: dict[int, discord.Member | None]
) -> Finding:
    """Checks that the bot can do its work in a party's channel. `members` has its member in each server so far."""
    assert client.user
    where = f"{link.party}, in channel {link.channel}"
    if link.guild not in members:
        try:
            guild = await client.fetch_guild(link.guild)
            members[link.guild] = await guild.fetch_member(client.user.id)
        except (discord.Forbidden, discord.NotFound):
            members[link.guild] = None
    me = members[link.guild]
    if me is None:
        invite = discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)
        return Finding(f"{where}: the bot is not in that server.", f"Invite it again: {invite}")

    try:
        channel = await me.guild.fetch_channel(link.channel)
        # A thread has the permissions of its parent.
        place = await me.guild.fetch_channel(channel.parent_id) if isinstance(channel, discord.Thread) else channel
    except discord.NotFound:
        return Finding(f"{where}: that channel is gone.", "Use /party link where the party plays now.")
    except discord.Forbidden:
        cure = "Give it View Channel there. In a private thread, mention the bot once."
        return Finding(f"{where}: the bot can't see it.", cure)
    assert not isinstance(place, discord.Thread)

    missing = ", ".join(_missing_permissions(granted_in(place, me), channel))
    if missing:
        return Finding(f"{link.party}, in #{channel.name}: permissions are missing.", f"Give the bot {missing} there.")
    return Finding(f"{link.party} has every permission in #{channel.name}")


def _missing_permissions(granted: discord.Permissions, channel: object) -> list[str]:
    """What the bot needs in the channel and lacks, by the names that Discord's settings show."""
    needed = [name for name, is_needed in PERMISSIONS if is_needed and _applies(name, channel)]
    missing = [name for name in needed if not getattr(granted, name)]
    return [_PERMISSION_NAMES.get(name, name.replace("_", " ").title()) for name in missing]


def _applies(permission: str, channel: object) -> bool:
    """Whether a permission has any effect in that kind of channel."""
    if isinstance(channel, discord.Thread | discord.ForumChannel):
        return permission != "send_messages"
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        return permission not in ("pin_messages", "send_messages_in_threads")
    return True
