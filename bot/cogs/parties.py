"""/party and /me."""

import dataclasses
import re

from discord import Attachment, Interaction, Thread, User
from discord.app_commands import Group, describe
from msgspec.structs import replace

from bot.actions.house_rules import AdoptRules
from bot.actions.imports import ImportParty
from bot.actions.party import Appoint, Configure, Link, MoveBoard, in_words
from bot.campaign.permissions import Who
from bot.cogs import options
from bot.cogs.base import Commands
from bot.errors import Refusal
from bot.frontend import channels
from bot.frontend.answer.requests import places_of
from bot.frontend.answer.uploads import read_upload
from bot.parsing import exports as export_file
from bot.parsing import house_rules as rules_file
from bot.parsing import roster
from bot.service.admin import exports, imports, places, privacy
from bot.service.load import loading
from bot.service.load.loading import LoadedParty, Request
from bot.service.load.lookup import Lookup
from bot.service.run.outcome import Outcome
from bot.service.threads import in_thread
from bot.service.views.view import View
from bot.ui import replies
from bot.ui.cards import prompts
from bot.ui.kit.message import File, Message, Reply, private
from bot.ui.kit.text import bold, count


class Parties(Commands):
    party = Group(name="party", description="Start and run a party")
    me = Group(name="me", description="Your pings and your data in this server")

    @party.command(description="Start a party in this channel, with you as its GM")
    @describe(name="What the party is called, such as Skyfarers")
    async def create(self, interaction: Interaction, name: str) -> None:
        async def work(request: Request) -> Reply:
            displaced = await places.playing_at(self.runner.db, request)
            outcome = await places.found_party(self.runner, request, name)
            reply = dataclasses.replace(replies.reply(outcome), outcome=outcome)
            if displaced:
                reply.messages[0] = prompts.after_taking_a_channel(reply.messages[0], outcome.view.id, displaced)
            if request.in_a_forum:
                tip = f"It plays in this post only. For the whole forum, use `/party link` with <#{request.places[1]}>."
                reply.messages.append(Message(f"🔗 {tip}", private=True))
            return _warning_if_unseen(interaction, request.channel, reply)

        await self.answer(interaction, work)

    @party.command(description="GM: play in another channel, forum or category too. Threads follow their channel")
    @describe(channel="Where. Default: here", party="Which party, if you run several")
    async def link(
        self, interaction: Interaction, channel: options.Place | None = None, party: options.PartyName | None = None
    ) -> None:
        async def work(request: Request) -> Reply:
            if channel and not channel.permissions.view_channel:
                raise Refusal("You can link only a channel that you can see.")
            where = places_of(channel.id, channel, interaction.guild) if channel else request.places
            request = replace(request, party=await places.party_to_link(self.runner.db, request, party, where))
            reply = await self.dispatcher.run(request, Link, lambda _: Link(where[0]))
            return _warning_if_unseen(interaction, where[0], reply)

        await self.answer(interaction, work)

    @party.command(description="GM: stop playing in a channel, forum or category. The party keeps everything")
    @describe(channel="Where. Default: here")
    async def unlink(self, interaction: Interaction, channel: options.Place | None = None) -> None:
        async def work(request: Request) -> Reply:
            where = channel.id if channel else request.channel
            request = replace(request, party=await places.party_to_unlink(self.runner, request, where))
            return await self.dispatcher.run(request, Link, lambda _: Link(where, linked=False))

        await self.answer(interaction, work)

    @party.command(description="GM, or Manage Server: appoint another GM, or remove one")
    @describe(user="Who to appoint or remove", remove="True takes the role away")
    async def gm(self, interaction: Interaction, user: User, remove: bool = False) -> None:
        def action(find: Lookup) -> Appoint:
            if user.bot:
                raise Refusal("A bot can’t be a GM. Pick a person.")
            return Appoint(find.actor.members.enrol(user.id), remove)

        await self.run(interaction, Appoint, action)

    @party.command(
        description="GM: what players may do, reminders and the deadline. With no option, shows the settings"
    )
    @describe(
        joining="False closes the party, so that new characters need a GM",
        players_damage="True: players’ attacks, damage and conditions land on enemies at once",
        players_heal="Which pools players may /heal",
        remind_after="Real hours before whoever is awaited gets a reminder. 0 turns pings for rounds and reminders off",
        deadline="Real hours before I follow the standing orders of whoever is awaited. 0 turns that off",
    )
    async def settings(
        self,
        interaction: Interaction,
        joining: bool | None = None,
        players_damage: bool | None = None,
        players_heal: options.HealingChoice | None = None,
        remind_after: int | None = None,
        deadline: int | None = None,
    ) -> None:
        def render(outcome: Outcome) -> Reply:
            if outcome.entry:
                return replies.reply(outcome)
            current = in_words(outcome.view.settings)
            return private(f"⚙️ {bold(outcome.view.name)}’s settings", *(f"{k}: {v}" for k, v in current.items()))

        action = Configure(joining, players_damage, players_heal, remind_after, deadline)
        await self.run(interaction, Configure, lambda _: action, render=render)

    @party.command(description="GM: pin one message here that always shows the party as it stands")
    @describe(off="True takes the board down")
    async def board(self, interaction: Interaction, off: bool = False) -> None:
        async def work(request: Request) -> Reply:
            action = MoveBoard(None if off else request.channel)
            party = await self.runner.run(request, MoveBoard, lambda _: action, lambda outcome: outcome.view.id)
            report = await self.dispatcher.live_messages.redraw_now(party)
            if report.troubles:
                await self.runner.update_campaign(request, lambda loaded: setattr(loaded.campaign, "notice", ""))
            done = "The board is taken down" if off else "The board is pinned, and follows every change"
            late = "I couldn’t post the board just now, and will keep trying."
            lines = [each.words for each in report.troubles] or [late if report.failure else done]
            return private(*(f"📌 {line}" for line in lines))

        await self.answer(interaction, work)

    @party.command(description="GM: download the whole state of play as a JSON file. Only you see it")
    async def export(self, interaction: Interaction) -> None:
        async def work(request: Request) -> Reply:
            loaded = await self.runner.load_for_reading(request, Who.GM)
            words = f"📤 {bold(loaded.campaign.name)}, enemies’ numbers included. `/party import` restores it anywhere."
            export = await in_thread(exports.export, loaded)
            return private(words, file=File(_file_name(loaded, "json"), export))

        await self.answer(interaction, work)

    @party.command(name="import", description="GM: restore an export, or add and update characters from a CSV roster")
    @describe(file="A file from /party export, or a CSV with columns such as name, hp and affinity")
    async def import_file(self, interaction: Interaction, file: Attachment) -> None:
        is_json = file.filename.lower().endswith(".json")

        def export_or_roster(content: str) -> export_file.Export | roster.Roster:
            return export_file.read(content) if is_json or export_file.looks_like_one(content) else roster.read(content)

        async def work(request: Request) -> Reply:
            read = await read_upload(self.runner, request, file, export_or_roster, export=is_json)
            return await self.dispatcher.run(request, ImportParty, lambda find: imports.action_for(read, find.loaded))

        await self.answer(interaction, work)

    @party.command(description="GM: house rules. With no option, gives every number as a file to edit")
    @describe(file="A TOML file with the values to change. Up to 1 MiB", reset="True goes back to the standard rules")
    async def rules(self, interaction: Interaction, file: Attachment | None = None, reset: bool = False) -> None:
        def draw(loaded: LoadedParty) -> Message:
            changed = len(loaded.party.scene.house_rules)
            which = count(changed, "house rule") if changed else "the standard rules"
            words = (
                f"📖 {bold(loaded.campaign.name)} plays with {which}. "
                "Change any value in this file, and send it back with `/party rules file`."
            )
            return Message(
                words,
                private=True,
                file=File(_file_name(loaded, "toml"), rules_file.write(loaded.party.rules).encode()),
            )

        async def work(request: Request) -> Reply:
            new = await read_upload(self.runner, request, file, rules_file.read) if file else {}
            return await self.dispatcher.run(request, AdoptRules, lambda _: AdoptRules(new, reset))

        await (self.answer(interaction, work) if file or reset else self.show(interaction, Who.GM, draw))

    @party.command(description="GM: erase the party and its whole log, for good. Asks for its name first")
    async def delete(self, interaction: Interaction) -> None:
        async def work(request: Request) -> Reply:
            loaded = await self.runner.load_for_reading(request, Who.GM)
            return Reply(form=prompts.confirm_deletion(View.of(loaded)))

        await self.answer(interaction, work)

    @me.command(description="Turn my pings to you off or on, for every party in this server")
    @describe(on="False mutes every ping, and True brings them back")
    async def reminders(self, interaction: Interaction, on: bool) -> None:
        async def work(request: Request) -> Reply:
            await privacy.set_muted(self.runner.db, request, muted=not on)
            muted = "🔕 I won’t ping you in this server. `/recap` still shows what waits for you."
            return private("🔔 I’ll ping you when the table needs you." if on else muted)

        await self.answer(interaction, work)

    @me.command(description="Erase your Discord id from this server’s parties and logs, for good. Asks first")
    async def forget(self, interaction: Interaction) -> None:
        async def work(request: Request) -> Reply:
            if theirs := await loading.parties_of(self.runner.db, request):
                return Reply([prompts.confirm_forgetting(list(map(View.of, theirs)), interaction.user.id)])
            await privacy.forget(self.runner, request)
            return Reply([prompts.forgotten()])

        await self.answer(interaction, work)


def _file_name(loaded: LoadedParty, ending: str) -> str:
    stem = re.sub(r"[^a-z0-9]+", "-", loaded.campaign.name.lower()).strip("-")
    return f"{stem or 'party'}.{ending}"


def _warning_if_unseen(interaction: Interaction, channel: int | None, reply: Reply) -> Reply:
    """Commands arrive even from a channel that the bot cannot see, so nothing else would tell the GM."""
    if channel == interaction.channel_id:
        here = interaction.channel
        outside_thread = isinstance(here, Thread) and here.is_private() and here.me is None
        unseen = outside_thread or not interaction.app_permissions.view_channel
    else:
        unseen = channels.lacks(interaction.client, channel or 0, "view_channel")
    if channel and unseen:
        reply.messages.append(Message(f"⚠️ {channels.cannot_see_notice(channel)}", private=True))
    return reply
