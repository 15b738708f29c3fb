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

_PAGE = {"": "index.html", **{name: name for name in ("style.css", "app.js", "messages.js", "markdown.js", "forms.js")}}
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}


async def serve(port: int | None = None, *, open_browser: bool = True, scene: str = "rescue") -> None:
    async with Table.open(SCENES[scene]) as table:
        # Any site in the same browser can reach loopback, and none of them knows this path.
        page, path = _Page(table), f"/{secrets.token_urlsafe(8)}/"
        app = web.Application(client_max_size=2 * limits.EXPORT_BYTES)
        app.add_routes(
            [
                web.post(path + "{verb}", page.act),
                web.get(path + "file", page.file),
                web.get(path + "{name:.*}", _static),
                web.route("*", "/{anything:.*}", _an_old_address),
            ]
        )
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", port or 0).start()
        except (OSError, OverflowError):
            raise ConfigError(f"The demo can't use port {port}. Without --port, it picks a free one.") from None
        try:
            url = f"http://127.0.0.1:{runner.addresses[0][1]}{path}"
            print(
                f"The demo is at {url}\nThe page says what to try next. Ctrl-C ends it, and keeps nothing.", flush=True
            )
            if open_browser:
                await asyncio.to_thread(webbrowser.open, url)
            await page.keep_time()
        finally:
            await runner.cleanup()


class _Page:
    def __init__(self, table: Table) -> None:
        self._table, self._turn = table, asyncio.Lock()

    async def keep_time(self) -> None:
        """The simulator's clock moves only when it is told to, and the bot merges its edits by that clock."""
        while True:
            await asyncio.sleep(1)
            async with self._turn:
                await self._table.wait(1)

    async def act(self, request: web.Request) -> web.Response:
        """Every answer carries the channel as the asker now sees it, unless they have that already."""
        asked, table = await request.json(), self._table
        async with self._turn:
            try:
                answer = await self._carry_out(request.match_info["verb"], asked["who"], asked)
            except Hint as hint:
                answer = {"hint": str(hint)}
            if "suggestions" not in answer and asked.get("version") != table.version:
                answer["state"] = await self._state(asked["who"])
        return web.json_response(answer)

    async def file(self, request: web.Request) -> web.Response:
        if (data := self._table.file(request.query["url"])) is None:
            raise web.HTTPNotFound
        return web.Response(body=data, content_type="image/png" if data.startswith(b"\x89PNG") else None)

    async def _carry_out(self, verb: str, who: str, asked: dict[str, Any]) -> dict[str, Any]:
        table = self._table
        match verb:
            case "send":
                file = (asked["file"]["name"], base64.b64decode(asked["file"]["data"])) if asked.get("file") else None
                return {"form": await table.send(who, asked["text"], file)}
            case "press":
                return {"form": await table.press(who, int(asked["message"]), asked["control"], asked.get("values"))}
            case "menu":
                return {"form": await table.use_menu(who, asked["name"], asked["on"])}
            case "submit":
                await table.submit(who, asked["values"])
            case "skip":
                await table.wait(24 * 3600)
            case "suggest":
                return {"suggestions": await suggestions.for_line(table, who, asked["text"])}
        return {}

    async def _state(self, who: str) -> dict[str, Any]:
        table, step = self._table, await self._table.next_step()
        return {
            "version": table.version,
            "now": table.now,
            "names": {str(person.id): name for name, person in table.people.items()},
            "messages": [self._message(each) for each in table.messages(who)],
            "step": {"who": step.who, "words": step.words} if step else {"words": THE_END},
        }

    def _message(self, message: discord.Message) -> dict[str, Any]:
        return {
            "id": str(message.id),
            "used": self._table.used.get(message.id, ""),
            "text": message.content,
            "embeds": [each.description for each in message.embeds],
            "rows": [row.to_dict() for row in message.components],
            "files": [
                {"name": each.filename, "url": each.url, "alt": each.description} for each in message.attachments
            ],
            "private": message.flags.ephemeral,
            "pinned": message.pinned,
        }


async def _static(request: web.Request) -> web.Response:
    if (name := _PAGE.get(request.match_info["name"])) is None:
        raise web.HTTPNotFound
    body = files(__package__).joinpath("page", name).read_bytes()
    return web.Response(body=body, content_type=_TYPES[name.rpartition(".")[2]], charset="utf-8")


async def _an_old_address(_: web.Request) -> web.Response:
    return web.Response(
        status=404, text="The demo has a new address each time it starts. Open the one that it printed."
    )
