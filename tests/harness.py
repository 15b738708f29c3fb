"""The real bot on a simulated server. Only this module and `posts` know simcord."""

import asyncio
import json
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager
from unittest import mock

import discord
import simcord
from simcord.actors import MemberActor
from simcord.backend.models import Overwrite
from simcord.backend.ops.commands import COMMAND_FIELDS
from simcord.builders import ChannelHandle

from bot import create_bot
from bot.frontend import command_sync
from bot.frontend.answer import responder
from bot.service.load import loading
from bot.service.load.loading import Request
from tests.loaded_dice import LoadedDice
from tests.posts import BUTTON, MENU, Answer, Post, pings_in

TEXT, FORM = 4, 5


class EagerEnv(simcord.Env):
    commands = None

    async def register_commands(self, bot, _):
        """Stands in for the bot's own sync, which would be half of a world's start. `tests/hosting` runs that."""
        if not self.commands:
            payloads = [each.to_dict(bot.tree) for each in bot.tree.get_commands()]
            EagerEnv.commands = [{key: each[key] for key in each.keys() & COMMAND_FIELDS} for each in payloads]
        registered = self.backend.register_commands(None, self.commands)
        command_sync.note_ids(bot, {each["name"]: int(each["id"]) for each in registered})

    async def _settle_internal(self, **options):
        """Looks every 2 ms whether the bot has come to rest. simcord's 50 ms would be much of a scenario's time."""
        await super()._settle_internal(**options | {"idle": 0.002})


@asynccontextmanager
async def simulated(bot, **options):
    env = EagerEnv(bot, **options)
    try:
        with mock.patch("bot.app.sync_commands", env.register_commands):
            await env.start()
            yield env
    finally:
        await env.bot.close()
        await env.shutdown()
    env.raise_errors()


def filled_in(form):
    """The values with which a form opens."""
    fields = [row["component"] for row in form.result.modal["components"]]
    values = {
        each["custom_id"]: each.get("value") or [one["value"] for one in each.get("options", ()) if one.get("default")]
        for each in fields
    }
    return {id: value for id, value in values.items() if value}


class Person:
    def __init__(self, world, actor, channel):
        self._world, self.actor, self.channel = world, actor, channel
        self.id, self.mention = actor.id, actor.mention

    def at(self, channel):
        return Person(self._world, self.actor, channel)

    async def tries(self, command, /, **options):
        """Types a command that may be refused."""
        options = {name: value.actor if isinstance(value, Person) else value for name, value in options.items()}
        return await self._answer("slash", self.channel, command, **options)

    async def __call__(self, command, /, **options):
        answer = await self.tries(command, **options)
        assert not answer.refused, answer
        return answer

    async def is_refused(self, command, /, **options):
        """Types a command that must be refused, privately and with nothing changed, and returns the reason."""
        before = await self._world.stored()
        answer = await self.tries(command, **options)
        assert answer.refused, answer
        assert await self._world.stored() == before
        return answer.text

    async def press(self, post, label):
        return await self._answer("click", post.handle, label=label)

    async def uses(self, panel, skill):
        """Presses the button whose label starts with a skill's name."""
        return await self.press(panel, next(label for label in panel.buttons if label.startswith(skill)))

    async def press_late(self, post, label):
        """A press from a client that still shows the message as it was first seen."""
        control = next(each for each in post.first_controls if label in each.get("label", each.get("placeholder")))
        return await self.press_id(
            post, control["custom_id"], [each["value"] for each in control.get("options", ())][:1]
        )

    async def pick(self, post, *labels):
        menu = next(each for each in post.controls if labels[0] in [o["label"] for o in each.get("options", ())])
        options = list(menu["options"])
        values = [options.pop([o["label"] for o in options].index(label))["value"] for label in labels]
        return await self._answer("select", post.handle, values, custom_id=menu["custom_id"])

    async def press_for(self, character, post, label):
        return await self.pick((await self.press(post, label))[0], character)

    async def press_id(self, post, custom_id, values=None):
        """A press from a client that still shows a control which the message has since lost."""
        data = {"custom_id": custom_id, "component_type": MENU if values else BUTTON, "values": values}
        first_call = len(self._world.env.http_requests)
        result = await simcord.actors._component_interaction(self.actor, post._stored, data)
        return Answer(self._world, result, first_call)

    async def submit_id(self, custom_id, **values):
        """A form that was opened before this simulated server began."""
        given = ((id, "values", MENU) if isinstance(v, list) else (id, "value", TEXT) for id, v in values.items())
        fields = [{"type": 18, "component": {"type": of, "custom_id": id, key: values[id]}} for id, key, of in given]
        data, first_call = {"custom_id": custom_id, "components": fields}, len(self._world.env.http_requests)
        result = await simcord.actors._dispatch_actor_interaction(self.actor, FORM, self.channel, data)
        return Answer(self._world, result, first_call)

    async def submit(self, form, **values):
        return await self._answer("submit_modal", form.result, values)

    async def sends(self, form, **changes):
        """Sends a form as it opened, but for some fields."""
        return await self.submit(form, **filled_in(form) | changes)

    async def opens_menu(self, name, on):
        """Picks from the context menu of a post or a person."""
        return await self._answer("context_menu", self.channel, name, on.actor if isinstance(on, Person) else on.handle)

    async def confirms(self, answer):
        """Presses Confirm, if the answer is a preview."""
        return await self.press(answer[0], "Confirm") if "Confirm" in answer[0].buttons else answer

    async def passes_time(self, duration):
        """Passes time in which nobody rests."""
        answer = await self("time pass", duration=duration)
        return await self.press(answer[0], "No rest") if "No rest" in answer[0].buttons else answer

    async def imports(self, export):
        """Imports an export, whatever it removes."""
        return await self.confirms(await self("party import", file=("party.json", export)))

    async def is_forgotten(self):
        question = (await self("me forget"))[0]
        await self.press(question, question.buttons[0])
        return question.text

    async def choices(self, command, option, typed=""):
        return {
            each["name"]: each["value"] for each in await self.actor.autocomplete(self.channel, command, option, typed)
        }

    async def suggestions(self, command, option, typed=""):
        return [choice["value"] for choice in await self.actor.autocomplete(self.channel, command, option, typed)]

    async def _answer(self, verb, /, *arguments, **options):
        first_call = len(self._world.env.http_requests)
        # Unwrapped, because simcord otherwise refuses two actions at once.
        result = await getattr(MemberActor, verb).__wrapped__(self.actor, *arguments, **options)
        assert result.acknowledged or self._world.expects_silence
        return Answer(self._world, result, first_call)


class World:
    def __init__(self, env, database, dice):
        self.env, self.database, self.dice = env, database, dice
        self.expects_silence = False
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("skyfarers")
        self.gm, self.kael, self.mira, self.oren, self.stranger = map(
            self.person, ("gm", "kael", "mira", "oren", "stranger")
        )

    @classmethod
    @asynccontextmanager
    async def open(cls, database):
        dice = LoadedDice()
        async with simulated(create_bot(database, roll=dice), shard_count=1) as env:
            yield cls(env, database, dice)

    @property
    def bot(self):
        return self.env.bot

    def person(self, name, *, manages_server=False, channel=None):
        channel = channel or self.channel
        guild, permissions = channel.guild, discord.Permissions(manage_guild=True)
        roles = [guild.create_role("admin", permissions=permissions)] if manages_server else []
        return Person(self, guild.add_member(self.env.create_user(name), roles=roles), channel)

    def other_server(self):
        return self.env.create_guild("elsewhere").create_text_channel("general")

    def thread(self, parent, name="scene", *, private=False):
        kind = discord.ChannelType.private_thread if private else discord.ChannelType.public_thread
        thread = self.env.backend.create_thread(parent.id, name, self.gm.id, type=kind.value)
        return ChannelHandle(self.env, parent.guild, thread)

    async def delete(self, channel):
        self.env.backend.delete_channel(channel.id)
        await self.env.settle()

    @contextmanager
    def slow_database(self):
        """Defers every answer before its work begins, as when the database takes over two seconds."""
        begin = responder.Responder.__init__

        def begin_late(self, *arguments):
            begin(self, *arguments)
            self._defer()

        with mock.patch.object(responder.Responder, "__init__", begin_late):
            yield

    def deny(self, user, channel, **permissions):
        denied = discord.Permissions(**permissions).value
        self.env.backend.set_overwrite(channel.id, Overwrite(user.id, 1, allow=0, deny=denied))

    async def remove_bot(self):
        self.env.backend.remove_guild(self.guild.id)
        await self.env.settle()

    async def invite_bot_back(self):
        self.env.backend.emit("GUILD_CREATE", self._gateway_event("GUILD_CREATE"))
        await self.env.settle()

    def posts(self, channel=None):
        """The public messages of a channel, oldest first."""
        stored = self.env.backend.messages.get((channel or self.channel).id, {}).values()
        return [Post(self, message) for message in stored if not message.is_ephemeral]

    def round_card(self):
        """The newest card of a round, which moves down the channel as play goes on."""
        return [post for post in self.posts() if post.text.startswith("### ⚔️ Round")][-1]

    def post_as_the_bot(self, reader, content, components, private):
        """A message that an earlier version posted."""
        backend, only_for = (
            self.env.backend,
            {
                "id": "1",
                "type": 2,
                "user": {"id": str(reader.id), "username": "reader", "discriminator": "0", "avatar": None},
                "authorizing_integration_owners": {},
            },
        )
        options = {"flags": 64, "interaction_metadata": only_for} if private else {}
        stored = backend.create_message(
            self.channel.id, backend.bot_user.id, content, components=components, broadcast=False, **options
        )
        return Post(self, stored)

    async def open_frozen(self, database, people):
        """Restarts on a copy of a frozen database, with its Discord ids moved to those of this simulated server."""
        await self.bot.close()
        shutil.copy(database, self.database)
        with closing(sqlite3.connect(self.database)) as db, db:
            db.execute("UPDATE journal SET interaction_id = party_id * 1000 + seq")
            db.execute("UPDATE parties SET guild_id = ?", [self.guild.id])
            db.execute(
                "UPDATE links SET channel_id = ? WHERE channel_id = (SELECT MIN(channel_id) FROM links)",
                [self.channel.id],
            )
            db.execute("UPDATE members SET user_id = -user_id")
            for name, frozen in people.items():
                db.execute("UPDATE members SET user_id = ? WHERE user_id = ?", [getattr(self, name).id, -frozen])
        await self.restart()

    async def form_party(self):
        await self.gm("party create", name="Skyfarers")
        await self.kael("character create", name="Kael", hp=20, affinity="Fenil", fhp=5, defense=2)
        await self.mira("character create", name="Mira", hp=14, affinity="Wava", fhp=6, con=2)
        await self.oren("character create", name="Oren", hp=25, affinity="Lumir", attributes="DEX +3")

    async def restart(self, *, down_for_hours=0):
        await self.bot.close()
        await self.wait(hours=down_for_hours)
        await self.env.restart_bot(create_bot(self.database, roll=self.dice))

    async def wait(self, *, days=0, hours=0, seconds=0):
        """Lets real time pass, and returns who was pinged meanwhile."""
        first_call = len(self.env.http_requests)
        await self.env.advance_time(days * 86400 + hours * 3600 + seconds)
        return pings_in(self.env.http_requests[first_call:])

    async def settle(self):
        """Lets the five seconds pass within which every posted message follows the state."""
        await self.wait(seconds=5)

    async def together(self, *actions):
        return await asyncio.gather(*actions)

    async def deliver_again(self):
        """Repeats the latest interaction, as Discord may."""
        self.env.backend.emit("INTERACTION_CREATE", self._gateway_event("INTERACTION_CREATE"))
        await self.env.settle()

    async def export(self, gm=None):
        return json.loads((await (gm or self.gm)("party export"))[0].file)

    async def sheet(self, name, gm=None):
        exported = await self.export(gm)
        return next(each for each in (*exported["characters"], *exported["enemies"]) if each["name"] == name)

    async def house_rules(self, toml):
        return await self.gm("party rules", file=("rules.toml", toml.encode()))

    async def last_entry(self, person=None):
        return (await self.loaded(person)).campaign.last_entry

    async def loaded(self, person=None):
        """The party of that person's channel, as the bot reads it."""
        place = (person or self.gm).channel
        request = Request(now=0, user=None, guild=place.guild.id, places=(place.id,))
        return await loading.find(self.bot.db, request)

    async def stored(self):
        return [tuple(row) for row in await self.bot.db.fetch("SELECT id, version, campaign FROM parties ORDER BY id")]

    def _gateway_event(self, name):
        return next(payload for _, event, payload in reversed(self.env.backend.transcript) if event == name)
