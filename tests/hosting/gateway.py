"""The stand-in's gateway: a real websocket, and the events that it carries."""

import itertools

import discord

from bot.app import PERMISSIONS

APPLICATION, GUILD, GM = 11, 1 << 23, 33
BOT = {"id": str(APPLICATION), "username": "Fluxward", "discriminator": "0", "avatar": None, "bot": True}
MEMBER = {"user": BOT, "roles": [], "flags": 0}
DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 7, 10, 11
VIEW = discord.Permissions(view_channel=True).value
_OBSCURED = 1 << 17


class Session:
    def __init__(self, socket, shard):
        self.socket, self.shard, self._sequence = socket, shard, itertools.count(1)

    async def dispatch(self, event, data):
        await self.socket.send_json({"op": DISPATCH, "t": event, "s": next(self._sequence), "d": data})

    async def ask_to_reconnect(self):
        await self.socket.send_json({"op": RECONNECT, "d": None})


def server(channels=()):
    everyone = {"id": GUILD, "name": "@everyone", "permissions": str(PERMISSIONS.value)}
    everyone["colors"] = {"primary_color": 0, "secondary_color": None, "tertiary_color": None}
    return {
        "id": GUILD,
        "name": "Server",
        "owner_id": GM,
        "roles": [everyone],
        "members": [MEMBER],
        "channels": channels,
    }


def channel(id, denied=0, *, obscured=False):
    """An obscured channel has a placeholder for its name, and one overwrite that hides it from everyone."""
    overwrite = {"id": GUILD, "type": 0, "deny": VIEW} if obscured else {"id": APPLICATION, "type": 1, "deny": denied}
    fields = {"name": "___hidden___", "flags": _OBSCURED} if obscured else {"name": f"table-{id}"}
    return {"id": id, "guild_id": GUILD, "type": 0, "position": 0, "permission_overwrites": [overwrite], **fields}
