"""The `fluxward` command."""

import argparse
import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from pathlib import Path

import discord

from bot import doctor
from bot.app import PERMISSIONS, create_bot
from bot.config import DISCORD_ERRORS, HOW_TO_GET_A_TOKEN, Config, ConfigError, discord_trouble
from bot.errors import StoreError
from bot.store import backup, files, transfer
from bot.version import VERSION

log = logging.getLogger("bot")

_FINAL_CLOSES = {
    4004: f"It has stopped accepting DISCORD_TOKEN. Get a new one:\n\n{HOW_TO_GET_A_TOKEN}",
    4010: "It does not accept these shards. Check SHARD_COUNT and SHARD_IDS.",
    4011: "The bot is in too many servers for its shards. Raise SHARD_COUNT, or unset it and SHARD_IDS.",
}
"""The gateway's codes after which starting again would not help, each with its cure."""


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the command line, and returns 2 for a setting to mend, 130 if interrupted, and 1 for any other failure."""
    arguments = _parser().parse_args(argv)
    level = logging.ERROR if arguments.command else logging.INFO
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # The bot has no voice, so the libraries for it are not missed.
    discord.VoiceClient.warn_nacl = False
    discord.VoiceClient.warn_dave = False
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return _carry_out(arguments)
    except ConfigError as problem:
        print(problem, file=sys.stderr)
        return 2
    except StoreError as problem:
        print(f"The database can't be used: {problem}.", file=sys.stderr)
        return 1
    except DISCORD_ERRORS as problem:
        print(discord_trouble(problem), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        runs_until_stopped = arguments.command in (None, "demo")
        if runs_until_stopped:
            return 0
        print(f"Interrupted: {arguments.command} did not finish. Run it again.", file=sys.stderr)
        return 130


def _carry_out(arguments: argparse.Namespace) -> int:
    match arguments.command:
        case "demo":
            scene = "empty" if arguments.empty else arguments.scene
            _demo(arguments.port, open_browser=not arguments.no_browser, scene=scene)
        case "doctor":
            problems = asyncio.run(doctor.examine())
            return 1 if problems else 0
        case "backup":
            _back_up(Config.load(), arguments.file)
        case "restore":
            _restore(Config.load(), arguments.file)
        case "move-to-postgres":
            asyncio.run(_move_to_postgres(Config.load()))
        case _:
            asyncio.run(_until_stopped(_run_the_bot(Config.load())))
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="fluxward", description="With no command, runs the bot on Discord.")
    parser.add_argument("--version", action="version", version=f"Fluxward {VERSION}")
    commands = parser.add_subparsers(dest="command")

    demo = commands.add_parser("demo", help="play on a simulated server in your browser, with no token")
    demo.add_argument("--port", type=int, help="the port on 127.0.0.1 (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.add_argument("--scene", choices=("rescue", "battle", "journey"), default="rescue", help="where it opens")
    demo.add_argument("--empty", action="store_true", help="start with no party, as after an invite")

    commands.add_parser("doctor", help="check the set-up without changing it, and say how to mend each problem")

    back_up = commands.add_parser("backup", help="copy the SQLite database, even while the bot runs")
    back_up.add_argument("file", type=Path)

    restore = commands.add_parser("restore", help="put a backup in place of the SQLite database, which is kept aside")
    restore.add_argument("file", type=Path)

    commands.add_parser("move-to-postgres", help="copy the SQLite database into the empty one at DATABASE_URL")
    return parser


async def _run_the_bot(config: Config) -> None:
    if not config.token:
        raise ConfigError(f"Fluxward needs a Discord bot token, and DISCORD_TOKEN is not set.\n\n{HOW_TO_GET_A_TOKEN}")
    log.info("Fluxward %s is starting", VERSION)
    await config.require_moved()
    database = config.database()
    log.info("The database is %s", "PostgreSQL, at DATABASE_URL" if config.postgres_url else database)
    if not config.postgres_url and Path(database).is_file():
        files.check(Path(database), quick=True)
    bot = create_bot(database, shard_count=config.shard_count, shard_ids=config.shard_ids)
    async with bot:
        try:
            await bot.login(config.token)
        except discord.LoginFailure:
            raise ConfigError(f"Discord rejected DISCORD_TOKEN. Get a new one:\n\n{HOW_TO_GET_A_TOKEN}") from None
        invite = discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)
        print(f"Invite Fluxward to a server: {invite}", flush=True)
        _favour_the_event_loop()
        await _spare_the_logins(bot)
        try:
            await bot.connect()
        except discord.ConnectionClosed as closed:
            if closed.code not in _FINAL_CLOSES:
                raise
            raise ConfigError(
                f"Discord closed the connection with code {closed.code}. {_FINAL_CLOSES[closed.code]}"
            ) from None


async def _spare_the_logins(bot: discord.AutoShardedClient) -> None:
    """Once half of the day's logins are used, spreads the rest over the day. Discord resets a token that runs out."""
    recommended_shards, _, logins = await bot.http.get_bot_gateway()
    if logins["remaining"] >= logins["total"] / 2:
        return
    logins_for_a_start = bot.shard_count or recommended_shards
    starts_left = logins["remaining"] // logins_for_a_start
    seconds_until_reset = logins["reset_after"] / 1000
    seconds = seconds_until_reset / max(1, starts_left)
    log.warning("Discord allows %d more logins today, so this start waits %.0f s", logins["remaining"], seconds)
    await asyncio.sleep(seconds)


def _favour_the_event_loop() -> None:
    """Shortens the event loop's pauses.

    It gets its turn back sooner from a worker thread, and no garbage collection walks through the imports again.
    """
    sys.setswitchinterval(0.0001)
    gc.freeze()


async def _until_stopped(work: Coroutine[None, None, None]) -> None:
    """Runs the work until Ctrl-C or SIGTERM. It is cancelled once, so a second signal cannot cut its clean-up short."""
    task = asyncio.create_task(work)

    def cancel_once() -> None:
        if not task.cancelling():
            task.cancel()

    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        # Windows has no such handlers.
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(stop_signal, cancel_once)
    with suppress(asyncio.CancelledError):
        await task


def _demo(port: int | None, *, open_browser: bool, scene: str) -> None:
    try:
        from bot.demo import serve
    except ModuleNotFoundError:
        raise ConfigError('The demo needs its extra. In the checkout, run: pip install ".[demo]"') from None
    asyncio.run(_until_stopped(serve(port, open_browser=open_browser, scene=scene)))


def _back_up(config: Config, target: Path) -> None:
    if config.postgres_url:
        raise ConfigError("DATABASE_URL is set, so the data is in PostgreSQL. Back that up with pg_dump.")
    if target.exists():
        raise ConfigError(f"{target} exists already, and a backup never overwrites. Choose another name.")
    if not target.parent.is_dir():
        raise ConfigError(f"There is no folder {target.parent}. Make it, or choose another place.")
    source = _existing_sqlite(config)
    files.check(source, quick=True)
    backup.back_up(source, target)
    print(f"Copied {source} to {target}.")


def _restore(config: Config, source: Path) -> None:
    if config.postgres_url:
        raise ConfigError("DATABASE_URL is set, so the data is in PostgreSQL. Restore that with pg_restore.")
    if not source.is_file():
        raise ConfigError(f"There is no file at {source}. Name one that `fluxward backup` made.")
    if problem := backup.problem_with(source):
        raise ConfigError(f"Nothing changed, since {source} can't be restored: {problem}.")
    database = config.sqlite_path()
    aside = backup.restore(source, database)
    print(f"Restored {source} to {database}.")
    if aside:
        kept = [str(path) for path in (aside, files.beside(aside, "-wal")) if path.exists()]
        print(f"What was there is kept for {backup.DAYS_KEPT_ASIDE} days, as {' and '.join(kept)}")


async def _move_to_postgres(config: Config) -> None:
    if not config.postgres_url:
        raise ConfigError("Set DATABASE_URL to the empty PostgreSQL database that should receive the data.")
    source = _existing_sqlite(config)
    copied = await transfer.move(source, config.postgres_url)
    print(f"Copied {copied['parties']} parties and {copied['journal']} log entries. Start the bot with DATABASE_URL.")
    print(f"{source} is left as it was. Erasure no longer reaches it or its copies, so delete them once all is well.")


def _existing_sqlite(config: Config) -> Path:
    path = config.sqlite_path()
    if not path.is_file():
        raise ConfigError(f"There is no database at {path}. Run this where the bot runs, or set DATABASE_PATH.")
    return path


if __name__ == "__main__":
    sys.exit(main())
