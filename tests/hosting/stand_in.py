"""Discord on loopback, behaving as its documentation says wherever the bot depends on that.

An interaction must be acknowledged once, within three seconds. Other calls are limited to 50 a second in all,
five in five seconds to a channel, and there three edits in six seconds of messages over an hour old. A global limit
refuses them all while it lasts. So does a channel that the bot cannot see, and an upload has a limit.
A repeated acknowledgement gets error 40060, and a follow-up is drawn as a reply to the message that was answered.
"""

import asyncio
import itertools
import json
import time
from collections import Counter, defaultdict
from datetime import UTC, datetime
from email.utils import formatdate

from aiohttp import web
from discord.utils import snowflake_time, time_snowflake

from bot.app import PERMISSIONS
from tests.hosting import gateway
from tests.hosting.gateway import APPLICATION, BOT, GM, GUILD, VIEW, Session

TOKEN = "a-token-that-must-stay-out-of-logs"
UPLOAD_LIMIT = 10 << 20
_OPTION_TYPES = {str: 3, int: 4, bool: 5, tuple: 11}


class StandIn:
    def __init__(self):
        self.commands, self.channel_posts, self.edits, self.uploads = [], [], [], []
        self.seen, self.sessions = Counter(), asyncio.Queue()
        future = asyncio.get_running_loop().create_future
        self.answers, self.first_tries = defaultdict(future), defaultdict(future)
        """What the bot first said to each interaction, and when it first tried to say anything."""
        self.calls = []
        """The time and channel of each call that counts toward the limits."""
        self.denied, self.obscured = {}, set()
        """The permissions that the bot lacks in a channel, and the unseen channels whose fields are withheld."""
        self.limits_calls, self.is_public, self.seconds_ahead = True, False, 0
        self.seconds_to_acknowledge = 3
        self.logins = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        self.slow, self.failing = {}, {}
        """By a method and a word of the path: a delay, or a status to answer with."""
        self.messages_aged, self.limited_until, self._old_edits = 0, 0, defaultdict(list)
        """How many seconds old a message is when it is posted, and when a global limit ends."""
        self.kinds = {}
        """The fields of each channel that is not a text channel."""
        self.buttons = {}
        """The id of the latest button with each label."""
        self.application = {}
        """Further fields of the application."""
        self.closes_with, self.loses_answers = None, 0
        """The code with which the gateway closes at a login, and how many answers land and then report a 500."""
        self.follow_ups, self._first_answers = [], {}
        self._ids, self._acknowledged, self._files = itertools.count(1000), set(), {}

    async def __aenter__(self):
        app = web.Application(middlewares=[self._rules], client_max_size=25 << 20)
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/files/{id}", self._file),
                web.get("/api/users/@me", self._log_in),
                web.get("/api/oauth2/applications/@me", self._application),
                web.get("/api/gateway/bot", self._where_to_connect),
                web.get("/api/guilds/{guild}{member:(/members/.*)?}", self._server),
                web.route("*", "/api/applications/{id}/commands", self._commands),
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.route("*", "/api/webhooks/{application}/token-{id}{rest:.*}", self._follow_up),
                web.route("*", "/api/channels/{channel:[0-9]+}{rest:.*}", self._in_a_channel),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def interaction(self, command, /, channel=50, seconds_ago=0, **options):
        """An option that is a name and bytes is a file."""
        sent = datetime.fromtimestamp(self._now() - seconds_ago, UTC)
        id, (name, *subcommand), files = time_snowflake(sent) + next(self._ids) % (1 << 22), command.split(), {}
        typed = [{"name": key, "type": _OPTION_TYPES[type(value)], "value": value} for key, value in options.items()]
        for option in (each for each in typed if each["type"] == _OPTION_TYPES[tuple]):
            (filename, self._files[id]), option["value"], url = (
                option["value"],
                str(id),
                f"http://{self.address}/files/{id}",
            )
            files[id] = {"id": id, "filename": filename, "size": len(self._files[id]), "url": url, "proxy_url": url}
        nested = [{"name": subcommand[0], "type": 1, "options": typed}] if subcommand else typed
        user = {"id": str(GM), "username": "gm", "discriminator": "0", "avatar": None}
        return {
            "id": id,
            "token": f"token-{id}",
            "type": 2,
            "version": 1,
            "application_id": APPLICATION,
            "guild_id": GUILD,
            "channel": self._channel(channel),
            "member": {"user": user, "roles": [], "flags": 0, "permissions": "0"},
            "app_permissions": str(0 if self._is_unseen(channel) else PERMISSIONS.value & ~self.denied.get(channel, 0)),
            "attachment_size_limit": UPLOAD_LIMIT,
            "data": {"id": "1", "type": 1, "name": name, "options": nested, "resolved": {"attachments": files}},
        }

    async def type(self, session, command, /, **options):
        interaction = self.interaction(command, **options)
        await session.dispatch("INTERACTION_CREATE", interaction)
        return await self.answer_to(interaction)

    async def press(self, session, custom_id, channel=50, message=None, *, private=False):
        pressed = self._message_json(channel, message or self._message_id()) | {"flags": 64 if private else 0}
        press = {"type": 3, "data": {"custom_id": custom_id, "component_type": 2}, "message": pressed}
        await session.dispatch("INTERACTION_CREATE", interaction := self.interaction("press", channel) | press)
        return await self.answer_to(interaction)

    async def answer_to(self, interaction, patience=60):
        return await asyncio.wait_for(asyncio.shield(self.answers[interaction["id"]]), patience)

    def _now(self):
        return time.time() + self.seconds_ahead

    def _channel(self, id):
        return gateway.channel(id, self.denied.get(id, 0), obscured=id in self.obscured) | self.kinds.get(id, {})

    def _is_unseen(self, channel):
        return channel in self.obscured or self.denied.get(channel, 0) & VIEW

    @web.middleware
    async def _rules(self, request, handler):
        words = [(request.method, word) for word in request.path.split("/")]
        await asyncio.sleep(sum(self.slow.get(each, 0) for each in words))
        if status := next((self.failing[each] for each in words if each in self.failing), None):
            return _error(status, 0)
        is_counted = request.path.startswith("/api") and not request.path.startswith(("/api/inter", "/api/webhooks"))
        response = self._over_a_limit(request) if is_counted else None
        response = await handler(request) if response is None else response
        if not response.prepared:
            response.headers["Date"] = formatdate(self._now(), usegmt=True)
        return response

    def _over_a_limit(self, request):
        now, channel = time.monotonic(), request.match_info.get("channel")
        in_all = [at for at, _ in self.calls[-50:] if at > now - 1]
        in_channel = [at for at, each in self.calls[-250:] if at > now - 5 and each == channel and channel]
        edited = request.path.rpartition("/")[2] if request.method == "PATCH" else None
        is_old = edited and self._now() - snowflake_time(int(edited)).timestamp() > 3600
        old_edits = [at for at in self._old_edits[channel][-3:] if at > now - 6 and is_old]
        for is_over, free_at, is_global in (
            (now < self.limited_until, self.limited_until, True),
            (len(in_all) >= 50, min(in_all, default=0) + 1, True),
            (len(in_channel) >= 5, min(in_channel, default=0) + 5, False),
            (len(old_edits) >= 3, min(old_edits, default=0) + 6, False),
        ):
            if is_over and self.limits_calls:
                self.seen["429"] += 1
                return web.Response(
                    status=429,
                    body=json.dumps({"retry_after": free_at - now, "global": is_global}).encode(),
                    headers={"Via": "1.1 stand-in", "Content-Type": "application/json"},
                )
        self.calls.append((now, channel))
        self._old_edits[channel] += [now] if is_old else []
        return None

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": gateway.HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            op, data = frame.json()["op"], frame.json()["d"]
            if op == gateway.HEARTBEAT:
                await socket.send_json({"op": gateway.HEARTBEAT_ACK})
            elif op == gateway.IDENTIFY and self.closes_with:
                await socket.close(code=self.closes_with)
            elif op in (gateway.IDENTIFY, gateway.RESUME):
                session, is_new = Session(socket, data.get("shard")), op == gateway.IDENTIFY
                await (self._identify(session, data) if is_new else session.dispatch("RESUMED", {}))
                self.seen["identify" if is_new else "resume"] += 1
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
        for _ in guilds:
            channels = [self._channel(id) for id in {50, *self.denied, *self.obscured}]
            await session.dispatch("GUILD_CREATE", gateway.server(channels) | {"unavailable": False})

    async def _file(self, request):
        return web.Response(body=self._files[int(request.match_info["id"])])

    async def _log_in(self, request):
        return _json(BOT) if request.headers["Authorization"] == f"Bot {TOKEN}" else _error(401, 0)

    async def _application(self, request):
        about = {"name": "Fluxward", "description": "", "icon": None, "owner": BOT, "verify_key": ""}
        return _json({**BOT, **about, "bot_public": self.is_public, "bot_require_code_grant": False} | self.application)

    async def _where_to_connect(self, request):
        return _json({"url": f"ws://{self.address}/gateway", "shards": 1, "session_start_limit": self.logins})

    async def _server(self, request):
        return _json(gateway.MEMBER if request.match_info["member"] else gateway.server())

    async def _commands(self, request):
        if request.method == "PUT":
            self.seen["sync"] += 1
            added = {"application_id": str(APPLICATION), "version": "1", "integration_types": [0]}
            self.commands = [
                {"id": str(id), "description": ""} | _without_defaults(command) | added
                for id, command in enumerate(await request.json(), 1)
            ]
        return _json(self.commands)

    async def _callback(self, request):
        id = int(request.match_info["id"])
        if not self.first_tries[id].done():
            self.first_tries[id].set_result(time.perf_counter())
        if (body := await self._body(request)) is None:
            return _error(413, 40005)
        if id in self._acknowledged:
            return _error(400, 40060)
        if self._now() - snowflake_time(id).timestamp() > self.seconds_to_acknowledge:
            self.seen["expired"] += 1
            return _error(404, 10062)
        self._acknowledged.add(id)
        self.seen[f"callback {body['type']}"] += 1
        self._record(id, body.get("data", {}))
        self._first_answers[id] = body.get("data", {}).get("content") or ""
        if self.loses_answers:
            self.loses_answers -= 1
            return _error(500, 0)
        return _json({"interaction": {"id": id, "type": 2, "response_message_id": self._message_id()}})

    async def _follow_up(self, request):
        if (id := int(request.match_info["id"])) not in self._acknowledged:
            return _error(404, 10015)
        if request.method == "DELETE":
            return web.Response(status=204)
        if request.method == "GET":
            return _json(self._message_json(50, self._message_id()) | {"content": self._first_answers[id]})
        if (body := await self._body(request)) is None:
            return _error(413, 40005)
        self.follow_ups += [body.get("content")] if request.method == "POST" else []
        self._record(id, body)
        return self._message(50)

    async def _in_a_channel(self, request):
        channel = int(request.match_info["channel"])
        if self._is_unseen(channel):
            self.seen["no access"] += 1
            return _error(403, 50001)
        if request.method == "GET":
            return _json(self._channel(channel))
        if request.method in ("PUT", "DELETE"):
            return web.Response(status=204)
        body = await self._body(request)
        (self.channel_posts if request.method == "POST" else self.edits).append(body.get("content"))
        # The receipt of a command that was acknowledged in private has that command's id in its nonce.
        if (id := str(body.get("nonce")).partition("-")[0]).isdigit() and int(id) in self._acknowledged:
            self._record(int(id), body)
        return self._message(channel)

    async def _body(self, request):
        """None if a file is too large."""
        if not request.content_type.startswith("multipart"):
            return await request.json()
        parts = await request.post()
        files = [part.file.read() for name, part in parts.items() if name.startswith("files")]
        self.uploads += files
        return None if any(len(file) > UPLOAD_LIMIT for file in files) else json.loads(parts["payload_json"])

    def _record(self, id, message):
        controls = (each for row in message.get("components") or () for each in row.get("components", ()))
        self.buttons |= {each["label"]: each["custom_id"] for each in controls if "label" in each}
        words = message.get("content") or message.get("title", "…")
        if words != "…" and not self.answers[id].done():
            self.answers[id].set_result(words)

    def _message(self, channel):
        return _json(self._message_json(channel, self._message_id()))

    def _message_id(self):
        return time_snowflake(datetime.fromtimestamp(self._now() - self.messages_aged, UTC)) + next(self._ids) % (
            1 << 22
        )

    def _message_json(self, channel, id):
        return {"id": id, "channel_id": channel, "type": 0, "content": "", "author": BOT}


def _without_defaults(value):
    """Discord does not echo fields that are false or empty."""
    if isinstance(value, dict):
        return {key: _without_defaults(item) for key, item in value.items() if item not in (None, False, [])}
    return [_without_defaults(item) for item in value] if isinstance(value, list) else value


def _error(status, code):
    return _json({"message": "Refused by the stand-in", "code": code}, status)


def _json(data, status=200):
    response = web.json_response(data, status=status)
    # discord.py reads a body as JSON only under exactly this type, with no charset.
    response.headers["Content-Type"] = "application/json"
    return response
