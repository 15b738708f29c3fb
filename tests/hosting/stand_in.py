"""Just enough of Discord, on loopback: real HTTP and a real gateway websocket."""

import asyncio
import itertools
from collections import Counter, defaultdict

from aiohttp import web

TOKEN = "a-token-that-must-stay-out-of-logs"
APPLICATION, GUILD, GM = 11, 1 << 23, 33
BOT = {"id": str(APPLICATION), "username": "Fluxward", "discriminator": "0", "avatar": None, "bot": True}
_OPTION_TYPES = {str: 3, int: 4, bool: 5}
_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _RECONNECT, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 7, 10, 11


class Session:
    def __init__(self, socket, shard):
        self.socket, self.shard, self._sequence = socket, shard, itertools.count(1)

    async def dispatch(self, event, data):
        await self.socket.send_json({"op": _DISPATCH, "t": event, "s": next(self._sequence), "d": data})

    async def ask_to_reconnect(self):
        await self.socket.send_json({"op": _RECONNECT, "d": None})


class StandIn:
    def __init__(self):
        self.commands, self.channel_posts, self.seen = [], [], Counter()
        self.sessions = asyncio.Queue()
        self.answers = defaultdict(asyncio.get_running_loop().create_future)
        """What the bot first said to each interaction, by its id."""
        self._ids = itertools.count(1000)

    async def __aenter__(self):
        app = web.Application()
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/api/users/@me", self._log_in),
                web.get("/api/oauth2/applications/@me", self._application),
                web.get("/api/gateway/bot", self._where_to_connect),
                web.route("*", "/api/applications/{id}/commands", self._commands),
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.route("*", "/api/webhooks/{application}/token-{id}{rest:.*}", self._follow_up),
                web.post("/api/channels/{channel}/messages", self._post),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def interaction(self, command, /, channel=50, **options):
        id, (name, *subcommand) = next(self._ids), command.split()
        typed = [{"name": key, "type": _OPTION_TYPES[type(value)], "value": value} for key, value in options.items()]
        nested = [{"name": subcommand[0], "type": 1, "options": typed}] if subcommand else typed
        user = {"id": str(GM), "username": "gm", "discriminator": "0", "avatar": None}
        return {
            "id": id,
            "token": f"token-{id}",
            "type": 2,
            "version": 1,
            "application_id": APPLICATION,
            "guild_id": GUILD,
            "channel": {"id": channel, "type": 0, "name": "table", "position": 0},
            "member": {"user": user, "roles": [], "flags": 0, "permissions": "0"},
            "attachment_size_limit": 10 << 20,
            "data": {"id": "1", "type": 1, "name": name, "options": nested},
        }

    async def type(self, session, command, /, **options):
        interaction = self.interaction(command, **options)
        await session.dispatch("INTERACTION_CREATE", interaction)
        return await self.answer_to(interaction)

    async def answer_to(self, interaction):
        return await asyncio.wait_for(asyncio.shield(self.answers[interaction["id"]]), 20)

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            op, data = frame.json()["op"], frame.json()["d"]
            if op == _HEARTBEAT:
                await socket.send_json({"op": _HEARTBEAT_ACK})
            elif op in (_IDENTIFY, _RESUME):
                session = Session(socket, data.get("shard"))
                await (self._identify(session, data) if op == _IDENTIFY else session.dispatch("RESUMED", {}))
                self.seen["identify" if op == _IDENTIFY else "resume"] += 1
                self.sessions.put_nowait(session)
        self.seen[f"close {socket.close_code}"] += 1
        return socket

    async def _identify(self, session, data):
        self.intents = data["intents"]
        guilds = [GUILD] if (GUILD >> 22) % session.shard[1] == session.shard[0] else []
        ready = {
            "user": BOT,
            "guilds": [{"id": guild, "unavailable": True} for guild in guilds],
            "session_id": "session",
            "shard": session.shard,
            "resume_gateway_url": f"ws://{self.address}/gateway",
            "application": {"id": APPLICATION, "flags": 0},
        }
        await session.dispatch("READY", ready)
        for guild in guilds:
            await session.dispatch("GUILD_CREATE", {"id": guild, "name": "Server", "unavailable": False})

    async def _log_in(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, status=401)
        return _json(BOT)

    async def _application(self, request):
        flags = {"bot_public": False, "bot_require_code_grant": False}
        return _json(
            {**BOT, **flags, "name": "Fluxward", "description": "", "icon": None, "owner": BOT, "verify_key": ""}
        )

    async def _where_to_connect(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return _json({"url": f"ws://{self.address}/gateway", "shards": 1, "session_start_limit": limit})

    async def _commands(self, request):
        if request.method == "PUT":
            self.seen["sync"] += 1
            added = {"id": "1", "application_id": str(APPLICATION), "version": "1", "integration_types": [0]}
            self.commands = [_without_defaults(command) | added for command in await request.json()]
        return _json(self.commands)

    async def _callback(self, request):
        body = await request.json()
        self.seen[f"callback {body['type']}"] += 1
        self._record(request, body.get("data", {}))
        return _json(
            {"interaction": {"id": request.match_info["id"], "type": 2, "response_message_id": next(self._ids)}}
        )

    async def _follow_up(self, request):
        if request.method == "DELETE":
            return web.Response(status=204)
        self._record(request, await request.json())
        return self._message()

    async def _post(self, request):
        self.channel_posts.append((await request.json())["content"])
        return self._message()

    def _record(self, request, message):
        answer = self.answers[int(request.match_info["id"])]
        if message.get("content", "…") != "…" and not answer.done():
            answer.set_result(message["content"])

    def _message(self):
        return _json({"id": next(self._ids), "channel_id": 50, "type": 0, "content": "", "author": BOT})


def _without_defaults(value):
    """Discord does not echo fields that are false or empty."""
    if isinstance(value, dict):
        return {key: _without_defaults(item) for key, item in value.items() if item not in (None, False, [])}
    return [_without_defaults(item) for item in value] if isinstance(value, list) else value


def _json(data, status=200):
    response = web.json_response(data, status=status)
    # discord.py reads a body as JSON only under exactly this type, with no charset.
    response.headers["Content-Type"] = "application/json"
    return response
