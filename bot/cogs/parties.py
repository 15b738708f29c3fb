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
from bot.errors import Refusal, slash
from bot.frontend import channels
from bot.frontend.answer.uploads import read_upload
from bot.frontend.channels import places_of
from bot.parsing import exports as export_file
from bot.parsing import file_kinds, roster
from bot.parsing import house_rules as rules_file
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

_NOWHERE_TO_REMIND = f"With no linked place, there are no reminders or deadlines. {slash('party link')} adds one."


class Parties(Commands):
    party = Group(name="party", description="Start and run a party")
    me = Group(name="me", description="Your pings and your data in this server")

    @party.command(description="Start a party in this channel, with you as its GM")
    @describe(name="What the party is called, such as Skyfarers")
    async def create(self, interaction: Interaction, name: str) -> None:
        async def work(request: Request) -> Reply:
            displaced = await places.playing_at(self.runner.db, request)
            outcome = await places.create_party(self.runner, request, name)
            reply = dataclasses.replace(replies.reply(outcome), outcome=outcome)
            if displaced:
                reply.messages[0] = prompts.after_taking_a_channel(reply.messages[0], outcome.view.id, displaced)
            if request.in_a_forum:
                forum = request.places[1]
                tip = f"It plays in this post only. For the whole forum, use `/party link` with <#{forum}>."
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
            place_and_parents = places_of(channel.id, channel, interaction.guild) if channel else request.places
            party_id = await places.party_to_link(self.runner.db, request, party, place_and_parents)
            place = place_and_parents[0]
            reply = await self.dispatcher.run(replace(request, party=party_id), Link, lambda _: Link(place))
            return _warning_if_unseen(interaction, place, reply)

        await self.answer(interaction, work)

    @party.command(description="GM: stop playing in a channel, forum or category. The party keeps everything")
    @describe(channel="Where. Default: here")
    async def unlink(self, interaction: Interaction, channel: options.Place | None = None) -> None:
        async def work(request: Request) -> Reply:
            place = channel.id if channel else request.channel
            party_id = await places.party_to_unlink(self.runner, request, place)

            def action(find: Lookup) -> Link:
                if set(find.loaded.stored.places) == {place}:
                    find.remarks.append(_NOWHERE_TO_REMIND)
                return Link(place, linked=False)

            return await self.dispatcher.run(replace(request, party=party_id), Link, action)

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
            """The receipt, or the settings as they stand if nothing changed."""
            if outcome.entry:
                return replies.reply(outcome)
            lines = [f"{label}: {value}" for label, value in in_words(outcome.view.settings).items()]
            return private(f"⚙️ {bold(outcome.view.name)}’s settings", *lines)

        def action(find: Lookup) -> Configure:
            configure = Configure(joining, players_damage, players_heal, remind_after, deadline)
            find.remarks += configure.remarks(find.actor.settings)
            if (remind_after or deadline) and not find.loaded.stored.places:
                find.remarks.append(_NOWHERE_TO_REMIND)
            return configure

        await self.run(interaction, Configure, action, render=render)

    @party.command(description="GM: pin one message here that always shows the party as it stands")
    @describe(off="True takes the board down")
    async def board(self, interaction: Interaction, off: bool = False) -> None:
        async def work(request: Request) -> Reply:
            action = MoveBoard(None if off else request.channel)
            party_id = await self.runner.run(request, MoveBoard, lambda _: action, lambda outcome: outcome.view.id)
            report = await self.dispatcher.live_messages.redraw_now(party_id)
            if report.troubles:
                # This reply tells the GM of them, so their next command need not.
                await self.runner.update_campaign(request, _clear_notice)
                return private(*(f"📌 {trouble.words}" for trouble in report.troubles))
            if report.failure:
                return private("📌 I couldn’t post the board just now, and will keep trying.")
            if off:
                return private("📌 The board is taken down")
            return private("📌 The board is pinned, and follows every change")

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
            if is_json or file_kinds.looks_like_json(content):
                return export_file.read(content)
            return roster.read(content)

        async def work(request: Request) -> Reply:
            upload = await read_upload(self.runner, request, file, export_or_roster, export=is_json)
            return await self.dispatcher.run(request, ImportParty, lambda find: imports.action_for(upload, find.loaded))

        await self.answer(interaction, work)

    @party.command(description="GM: house rules. With no option, gives every number as a file to edit")
    @describe(file="A TOML file with the values to change. Up to 1 MiB", reset="True goes back to the standard rules")
    async def rules(self, interaction: Interaction, file: Attachment | None = None, reset: bool = False) -> None:
        async def adopt(request: Request) -> Reply:
            overrides = await read_upload(self.runner, request, file, rules_file.read) if file else {}
            return await self.dispatcher.run(request, AdoptRules, lambda _: AdoptRules(overrides, reset))

        if file or reset:
            await self.answer(interaction, adopt)
        else:
            await self.show(interaction, Who.GM, _rules_to_edit)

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
            if on:
                return private("🔔 I’ll ping you when the table needs you.")
            return private("🔕 I won’t ping you in this server. `/recap` still shows what waits for you.")

        await self.answer(interaction, work)

    @me.command(description="Erase your Discord id from this server’s parties and logs, for good. Asks first")
    async def forget(self, interaction: Interaction) -> None:
        async def work(request: Request) -> Reply:
            their_parties = await loading.parties_of(self.runner.db, request)
            if their_parties:
                views = [View.of(loaded) for loaded in their_parties]
                return Reply([prompts.confirm_forgetting(views, interaction.user.id)])
            await privacy.forget(self.runner, request)
            return Reply([prompts.forgotten()])

        await self.answer(interaction, work)


def _clear_notice(loaded: LoadedParty) -> None:
    loaded.campaign.notice = ""


def _rules_to_edit(loaded: LoadedParty) -> Message:
    """A private message with every number of the party's rules, as a TOML file."""
    house_rules = loaded.party.scene.house_rules
    which_rules = count(len(house_rules), "house rule") if house_rules else "the standard rules"
    words = (
        f"📖 {bold(loaded.campaign.name)} plays with {which_rules}. "
        "Change any value in this file, and send it back with `/party rules file`."
    )
    content = rules_file.write(loaded.party.rules).encode()
    return Message(words, private=True, file=File(_file_name(loaded, "toml"), content))


def _file_name(loaded: LoadedParty, ending: str) -> str:
    """A file name from the party's name: The Sky Farers gives `the-sky-farers.json`."""
    stem = re.sub(r"[^a-z0-9]+", "-", loaded.campaign.name.lower()).strip("-")
    return f"{stem or 'party'}.{ending}"


def _warning_if_unseen(interaction: Interaction, channel: int | None, reply: Reply) -> Reply:
    """The reply, with a private warning added if the bot cannot see the channel.

    Commands arrive even from such a channel, so nothing else would tell the GM.
    """
    if channel and _is_unseen(interaction, channel):
        reply.messages.append(Message(f"⚠️ {channels.cannot_see_notice(channel)}", private=True))
    return reply


def _is_unseen(interaction: Interaction, channel: int) -> bool:
    if channel != interaction.channel_id:
        return channels.lacks(interaction.client, channel, "view_channel")
    here = interaction.channel
    is_outside_a_private_thread = isinstance(here, Thread) and here.is_private() and here.me is None
    return is_outside_a_private_thread or not interaction.app_permissions.view_channel
