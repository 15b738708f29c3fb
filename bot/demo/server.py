"""The only module of the package that knows simcord."""

import asyncio
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.app import create_bot, system_roll
from bot.config import ConfigError
from bot.demo import scene


async def serve(port: int | None = None, *, open_browser: bool = True, empty: bool = False) -> None:
    opening_dice = iter(() if empty else scene.OPENING_DICE)
    with TemporaryDirectory() as folder:
        bot = create_bot(Path(folder) / "demo.db", roll=lambda sides: next(opening_dice, 0) or system_roll(sides))
        # The simulator's clock stands still, so an edit that waited its turn would wait for ever.
        bot.dispatcher.live_messages.pacing.SECONDS_BETWEEN_EDITS = 0
        bot.dispatcher.live_messages.pacing.calls_left = 10**9
        try:
            async with simcord.run(bot, shard_count=1, check_errors=False) as env:
                await _host(env, port, open_browser, empty)
        except simcord.SetupError as problem:
            raise ConfigError(f"The demo can't start: {problem}. Without --port, it picks a free one.") from None
        finally:
            await bot.close()


async def _host(env: simcord.Env, port: int | None, open_browser: bool, empty: bool) -> None:
    advice = "There is no party yet. As the GM, type /help." if empty else scene.WHAT_TO_TRY
    env.backend.bot_user.name = "Fluxward"
    guild = env.create_guild("Fluxward demo")
    channel = guild.create_text_channel("skyfarers", topic="A simulated server. Nothing here is kept.")
    people = {name: guild.add_member(env.create_user(name)) for name in (*scene.PLAYERS, scene.GM)}
    if not empty:
        for name, command, options in scene.OPENING:
            await people[name].slash(channel, command, **options)
    await people[scene.GM].send(channel, advice)

    viewers = sorted(people.values(), key=lambda person: empty and person.name != scene.GM)
    async with env.preview(channel, viewers=viewers, layout="channel", port=port) as preview:
        print(f"The demo is at {preview.url}\n\n{advice}\n\nCtrl-C ends it.", flush=True)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        await preview.wait_closed()
