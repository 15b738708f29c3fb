"""Real `fluxward` processes, run against the stand-in."""

import asyncio
import os
import signal
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from subprocess import PIPE

from tests.hosting.launcher import REDIRECT
from tests.hosting.stand_in import TOKEN, StandIn

FLUXWARD = Path(sys.executable).parent / "fluxward"
_SETTINGS = ("DISCORD_TOKEN", "DATABASE_URL", "DATABASE_PATH", "SHARD_COUNT", "SHARD_IDS", "DYNO", "VIRTUAL_ENV")


def plain_environment():
    """This process's environment, without the bot's settings."""
    inherited = {name: value for name, value in os.environ.items() if name not in _SETTINGS}
    # Compiling discord.py anew would be most of every start.
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)
    return inherited


class Host:
    def __init__(self, discord, folder, launcher):
        self.discord, self.folder, self.processes = discord, folder, []
        self.database = folder / "data" / "fluxward.db"
        self._launcher = launcher

    @classmethod
    @asynccontextmanager
    async def open(cls, folder, launcher=None):
        async with StandIn() as discord:
            host = cls(discord, folder, launcher)
            try:
                yield host
            finally:
                for process in host.processes:
                    if process.returncode is None:
                        process.kill()
                    await process.communicate()

    @property
    def log(self):
        return (self.folder / "stderr").read_text()

    async def spawn(self, *arguments, program=None, cwd=".", **settings):
        """Starts `fluxward` through the launcher. With a program named, or no launcher, it starts from nothing."""
        redirect = {"PYTHONPATH": str(REDIRECT), "STAND_IN": self.discord.address}
        environment = plain_environment() | ({} if "demo" in arguments else redirect) | settings
        with (self.folder / "stderr").open("a") as stderr:
            options = {"cwd": self.folder / cwd, "env": environment, "stderr": stderr}
            if self._launcher and not program:
                process = await self._launcher.fork(arguments, **options)
            else:
                process = await asyncio.create_subprocess_exec(program or FLUXWARD, *arguments, stdout=PIPE, **options)
        self.processes.append(process)
        return process

    async def run(self, *arguments, **settings):
        """Runs to the end, and returns the exit code and all that was printed."""
        process = await self.spawn(*arguments, **settings)
        output, _ = await asyncio.wait_for(process.communicate(), 60)
        return process.returncode, output.decode() + self.log

    async def refused(self, *arguments, **settings):
        """Runs with a token, expects a plain refusal, and returns its exit code and only what this process printed."""
        (self.folder / "stderr").write_text("")
        code, output = await self.run(*arguments, DISCORD_TOKEN=TOKEN, **settings)
        assert code and "Traceback" not in output, output
        return code, output

    async def start(self, *arguments, **settings):
        """Returns the process and its gateway session."""
        process = await self.spawn(*arguments, DISCORD_TOKEN=TOKEN, **settings)
        return process, await self.session()

    async def session(self):
        try:
            return await asyncio.wait_for(self.discord.sessions.get(), 30)
        except TimeoutError:
            raise AssertionError(f"The bot did not connect:\n{self.log}") from None

    async def stop(self, process):
        process.send_signal(signal.SIGTERM)
        return await asyncio.wait_for(process.wait(), 5)

    async def create_party(self, session, channel=50):
        await self.discord.type(session, "party create", channel=channel, name=f"Party {channel}")
        await self.discord.type(session, "character create", channel=channel, name="Kael", hp=10**6, affinity="Wava")


async def until(holds):
    async with asyncio.timeout(30):
        while not holds():
            await asyncio.sleep(0.05)
