"""Python runs this at start-up, which points an unmodified bot at the stand-in for Discord."""

import os

import discord.gateway
import discord.http
import yarl

discord.http.Route.BASE = f"http://{os.environ['STAND_IN']}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{os.environ['STAND_IN']}/gateway")
