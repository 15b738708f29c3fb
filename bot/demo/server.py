"""Serves the demo's page on loopback, and passes what is done there to the table."""

import asyncio
import base64
import secrets
import webbrowser
from importlib.resources import files
from typing import Any

import discord
from aiohttp import web

from bot import limits
from bot.config import ConfigError
from bot.demo import suggestions
from bot.demo.command_line import Hint
from bot.demo.scenes import SCENES, THE_END
from bot.demo.table import Table

_FILES_BY_PATH = {
    "": "index.html",
    "style.css": "style.css",
    "app.js": "app.js",
    "messages.js": "messages.js",
    "markdown.js": "markdown.js",
    "forms.js": "forms.js",
}
_CONTENT_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
_SECONDS_IN_A_DAY = 24 * 3600


async def serve(port: int | None = None, *, open_browser: bool = True, scene: str = "rescue") -> None:
    """Runs the demo until it is cancelled. With no port, it picks a free one."""
    async with Table.open(SCENES[scene]) as table:
        page = _Page(table)
        # Any site in the same browser can reach loopback, and none of them knows this path.
        path = f"/{secrets.token_urlsafe(8)}/"
        runner = web.AppRunner(_application(page, path), access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", port or 0).start()
        except (OSError, OverflowError):
            raise ConfigError(f"The demo can't use port {port}. Without --port, it picks a free one.") from None
        try:
            _, chosen_port = runner.addresses[0]
            url = f"http://127.0.0.1:{chosen_port}{path}"
            print(
                f"The demo is at {url}\nThe page says what to try next. Ctrl-C ends it, and keeps nothing.", flush=True
            )
            if open_browser:
                await asyncio.to_thread(webbrowser.open, url)
            await page.keep_time()
        finally:
            await runner.cleanup()


def _application(page: "_Page", path: str) -> web.Application:
    application = web.Application(client_max_size=2 * limits.EXPORT_BYTES)
    application.add_routes(
        [
            web.post(path + "{verb}", page.act),
            web.get(path + "file", page.file),
            web.get(path + "{name:.*}", _static),
            web.route("*", "/{anything:.*}", _an_old_address),
        ]
    )
    return application


class _Page:
    """Answers the page's requests, which take turns at the table."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._turn = asyncio.Lock()

    async def keep_time(self) -> None:
        """Moves the simulator's clock on each second. It stands still otherwise, and the bot times its edits by it."""
        while True:
            await asyncio.sleep(1)
            async with self._turn:
                await self._table.wait(1)

    async def act(self, request: web.Request) -> web.Response:
        """Does what the page asks. The answer carries the channel as the asker sees it, unless they have it already."""
        asked = await request.json()
        async with self._turn:
            try:
                answer = await self._carry_out(request.match_info["verb"], asked["who"], asked)
            except Hint as hint:
                answer = {"hint": str(hint)}
            if "suggestions" not in answer and asked.get("version") != self._table.version:
                answer["state"] = await self._state(asked["who"])
        return web.json_response(answer)

    async def file(self, request: web.Request) -> web.Response:
        """Serves an attachment of one of the bot's messages."""
        data = self._table.file(request.query["url"])
        if data is None:
            raise web.HTTPNotFound
        return web.Response(body=data, content_type="image/png" if data.startswith(b"\x89PNG") else None)

    async def _carry_out(self, verb: str, who: str, asked: dict[str, Any]) -> dict[str, Any]:
        table = self._table
        match verb:
            case "send":
                return {"form": await table.send(who, asked["text"], _upload(asked))}
            case "press":
                return {"form": await table.press(who, int(asked["message"]), asked["control"], asked.get("values"))}
            case "menu":
                return {"form": await table.use_menu(who, asked["name"], asked["on"])}
            case "submit":
                await table.submit(who, asked["values"])
            case "skip":
                await table.wait(_SECONDS_IN_A_DAY)
            case "suggest":
                return {"suggestions": await suggestions.for_line(table, who, asked["text"])}
        return {}

    async def _state(self, who: str) -> dict[str, Any]:
        """All that the page draws, as one person sees it."""
        table = self._table
        step = await table.next_step()
        return {
            "version": table.version,
            "now": table.now,
            "names": {str(person.id): name for name, person in table.people.items()},
            "messages": [self._message(message) for message in table.messages(who)],
            "step": {"who": step.who, "words": step.words} if step else {"words": THE_END},
        }

    def _message(self, message: discord.Message) -> dict[str, Any]:
        return {
            "id": str(message.id),
            "used": self._table.used.get(message.id, ""),
            "text": message.content,
            "embeds": [embed.description for embed in message.embeds],
            "rows": [row.to_dict() for row in message.components],
            "files": [
                {"name": file.filename, "url": file.url, "alt": file.description} for file in message.attachments
            ],
            "private": message.flags.ephemeral,
            "pinned": message.pinned,
        }


def _upload(asked: dict[str, Any]) -> tuple[str, bytes] | None:
    """The name and the bytes of the file that came with a command, if one did."""
    file = asked.get("file")
    if not file:
        return None
    return file["name"], base64.b64decode(file["data"])


async def _static(request: web.Request) -> web.Response:
    name = _FILES_BY_PATH.get(request.match_info["name"])
    if name is None:
        raise web.HTTPNotFound
    body = files(__package__).joinpath("page", name).read_bytes()
    extension = name.rpartition(".")[2]
    return web.Response(body=body, content_type=_CONTENT_TYPES[extension], charset="utf-8")


async def _an_old_address(_: web.Request) -> web.Response:
    return web.Response(
        status=404, text="The demo has a new address each time it starts. Open the one that it printed."
    )
