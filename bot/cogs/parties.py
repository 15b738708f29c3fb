"""/party and /me."""

import re
from dataclasses import replace

from discord import Attachment, Interaction, User
from discord.app_commands import AppCommandChannel, AppCommandThread, Group, describe

from bot import limits
from bot.cogs import options
from bot.cogs.desk import Commands, places_of, request_of
from bot.cogs.responder import DISCORD_FAILURES
from bot.errors import Refusal
from bot.parsing import house_rules as rules_file
from bot.parsing import text
from bot.rules import house_rules
from bot.service import characters, exports, places, running
from bot.service.table import Table, Who
from bot.store import erasure
from bot.ui import receipts
from bot.ui.cards import prompts
from bot.ui.message import File, Message, Reply, private
from bot.ui.text import bold, count

Channel = AppCommandChannel | AppCommandThread


class Parties(Commands):
    party = Group(name="party", description="Start and run a party")
    me = Group(name="me", description="Your pings and your data in this server")

    @party.command(description="Start a party in this channel, with you as its GM")
    @describe(name="What the party is called, such as Skyfarers")
    async def create(self, interaction: Interaction, name: str) -> None:
        def render(table: Table) -> Reply:
            return replace(receipts.receipt(table), table=table)

        await self.desk.answer(
            interaction, lambda: self.desk.service.create_party(request_of(interaction), name, render)
        )

    @party.command(description="GM: play in another channel, forum or category too. Threads follow their channel")
    @describe(channel="Where. Default: here", party="Which party, if you run several")
    async def link(
        self, interaction: Interaction, channel: Channel | None = None, party: options.PartyName | None = None
    ) -> None:
        async def work() -> Reply:
            request = request_of(interaction)
            if channel and not channel.permissions.view_channel:
                raise Refusal("You can link only a channel that you can see.")
            where = places_of(channel.id, channel, interaction.guild) if channel else request.places
            request = replace(request, party=await places.party_to_link(self.desk.service, request, party, where))
            return await self.desk.change(request, Who.GM, lambda table: places.link(table, where[0]))

        await self.desk.answer(interaction, work)

    @party.command(description="GM: stop playing in a channel, forum or category. The party keeps everything")
    @describe(channel="Where. Default: here")
    async def unlink(self, interaction: Interaction, channel: Channel | None = None) -> None:
        async def work() -> Reply:
            request = request_of(interaction)
            where = channel.id if channel else request.channel
            request = replace(request, party=await places.party_at(self.desk.service, request, where))
            return await self.desk.change(request, Who.GM, lambda table: places.unlink(table, where))

        await self.desk.answer(interaction, work)

    @party.command(description="GM, or Manage Server: appoint another GM, or remove one")
    @describe(user="Who to appoint or remove", remove="True takes the role away")
    async def gm(self, interaction: Interaction, user: User, remove: bool = False) -> None:
        def action(table: Table) -> None:
            if user.bot:
                raise Refusal("A bot can’t be a GM. Pick a person.")
            running.appoint(table, user.id, remove=remove)

        await self.desk.act(interaction, Who.ANYONE, action)

    @party.command(description="GM: what players may do, and reminders. With no option, shows the settings")
    @describe(
        joining="False closes the party, so that new characters need a GM",
        players_damage="True: players may /damage enemies",
        players_heal="Which pools players may /heal",
        remind_after="Real hours before whoever is awaited gets a reminder. 0 turns pings for rounds and reminders off",
    )
    async def settings(
        self,
        interaction: Interaction,
        joining: bool | None = None,
        players_damage: bool | None = None,
        players_heal: options.HealingChoice | None = None,
        remind_after: int | None = None,
    ) -> None:
        def render(table: Table) -> Reply:
            if table.entry:
                return receipts.receipt(table)
            current = running.in_words(table.campaign.settings)
            return private(f"⚙️ {bold(table.campaign.name)}’s settings", *(f"{k}: {v}" for k, v in current.items()))

        await self.desk.act(
            interaction,
            Who.GM,
            lambda t: running.configure(t, joining, players_damage, players_heal, remind_after),
            render=render,
        )

    @party.command(description="GM: pin one message here that always shows the party as it stands")
    @describe(off="True takes the board down")
    async def board(self, interaction: Interaction, off: bool = False) -> None:
        async def work() -> Reply:
            table = await self.desk.service.change(
                request_of(interaction), Who.GM, lambda table: running.move_board(table, off=off), lambda table: table
            )
            await self.desk.boards.take_down(table.result)
            trouble = await self.desk.boards.draw(table.stored.id, leave_notice=False)
            done = "The board is taken down" if off else "The board is pinned, and follows every change"
            return private(f"📌 {trouble or done}")

        await self.desk.answer(interaction, work, private=True)

    @party.command(description="GM: download the whole state of play as a JSON file. Only you see it")
    async def export(self, interaction: Interaction) -> None:
        def draw(table: Table) -> Message:
            words = (
                f"📤 {bold(table.campaign.name)}, enemies’ numbers included. `/party import` restores it in any server."
            )
            return Message(words, private=True, file=File(_file_name(table, "json"), exports.export(table)))

        await self.desk.show(interaction, Who.GM, draw)

    @party.command(name="import", description="GM: restore an export, or add and update characters from a CSV roster")
    @describe(file="A file from /party export, or a CSV with columns such as name, hp and affinity. Up to 1 MiB")
    async def import_file(self, interaction: Interaction, file: Attachment) -> None:
        async def work() -> Reply:
            content = await self._download(interaction, file)
            is_export = content.lstrip().startswith(("{", "[")) or file.filename.lower().endswith(".json")
            read = exports.restore if is_export else characters.import_roster
            return await self.desk.change(request_of(interaction), Who.GM, lambda t: read(t, content))

        await self.desk.answer(interaction, work, private=True)

    @party.command(description="GM: house rules. With no option, gives every number as a file to edit")
    @describe(file="A TOML file with the values to change. Up to 1 MiB", reset="True goes back to the standard rules")
    async def rules(self, interaction: Interaction, file: Attachment | None = None, reset: bool = False) -> None:
        def draw(table: Table) -> Message:
            changed = len(table.party.scene.house_rules)
            which = count(changed, "house rule") if changed else "the standard rules"
            words = (
                f"📖 {bold(table.campaign.name)} plays with {which}. "
                "Change any value in this file, and send it back with `/party rules file`."
            )
            return Message(
                words, private=True, file=File(_file_name(table, "toml"), rules_file.write(table.party.rules).encode())
            )

        async def work() -> Reply:
            new = rules_file.read(await self._download(interaction, file)) if file else {}
            request = request_of(interaction)
            return await self.desk.change(request, Who.GM, lambda t: house_rules.adopt(t.play, new, reset=reset))

        await (self.desk.answer(interaction, work) if file or reset else self.desk.show(interaction, Who.GM, draw))

    @party.command(description="GM: erase the party and its whole log, for good. Asks for its name first")
    async def delete(self, interaction: Interaction) -> None:
        async def work() -> Reply:
            table = await self.desk.service.look(request_of(interaction), Who.GM)
            return Reply(form=prompts.confirm_deletion(table.view))

        await self.desk.answer(interaction, work, private=True)

    @me.command(description="Turn my pings to you off or on, for every party in this server")
    @describe(on="False mutes every ping, and True brings them back")
    async def reminders(self, interaction: Interaction, on: bool) -> None:
        async def work() -> Reply:
            request = request_of(interaction)
            await erasure.set_muted(self.desk.service.db, request.guild, request.user, not on)
            muted = "🔕 I won’t ping you in this server. `/recap` still shows what waits for you."
            return private("🔔 I’ll ping you when the table needs you." if on else muted)

        await self.desk.answer(interaction, work, private=True)

    @me.command(description="Erase your Discord id from this server’s parties and logs, for good")
    async def forget(self, interaction: Interaction) -> None:
        async def work() -> Reply:
            request = request_of(interaction)
            await erasure.forget(self.desk.service.db, request.guild, request.user)
            return private(
                "👋 **Your Discord id is erased from this server’s data**",
                "Your characters stay in their parties with no player, and you are a GM of none.",
                "-# A GM can hand a character on with `/character edit`. Manage Server appoints GMs with `/party gm`.",
            )

        await self.desk.answer(interaction, work, private=True)

    async def _download(self, interaction: Interaction, file: Attachment) -> str:
        await self.desk.service.look(request_of(interaction), Who.GM)
        if file.size > limits.FILE_BYTES:
            raise Refusal(f"That file has {file.size:,} bytes, and the limit is 1 MiB. Send a smaller one.")
        try:
            return text.file_text(await file.read())
        except DISCORD_FAILURES:
            raise Refusal("Discord would not hand me that file. Send it again.") from None


def _file_name(table: Table, ending: str) -> str:
    stem = re.sub(r"[^a-z0-9]+", "-", table.campaign.name.lower()).strip("-")
    return f"{stem or 'party'}.{ending}"
