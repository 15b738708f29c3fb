"""Correct, in the context menu of a message, and Sheet, in that of a member."""

from contextlib import suppress

import discord
from discord import Interaction
from discord.app_commands import ContextMenu

from bot.campaign.permissions import Who
from bot.cogs.base import Commands
from bot.errors import Refusal
from bot.frontend.answer.requests import request_of
from bot.service.load.loading import LoadedParty
from bot.service.load.lookup import Lookup
from bot.service.revise import typed
from bot.service.views.view import View
from bot.ui.cards import correction_form
from bot.ui.kit.controls import ButtonAction, Route
from bot.ui.kit.message import Message, Reply
from bot.ui.screens import status


class ContextMenus(Commands):
    @property
    def menus(self) -> list[ContextMenu]:
        """The context menus, for the bot to add to its tree. A cog can't declare them as it does its commands."""
        return [ContextMenu(name="Correct", callback=self.correct), ContextMenu(name="Sheet", callback=self.sheet)]

    async def correct(self, interaction: Interaction, message: discord.Message) -> None:
        """Opens a form with what a receipt's entry said, for a GM to put right."""

        async def work() -> Reply:
            is_from_the_bot = message.author == interaction.client.user
            undo = _undo_route(message) if is_from_the_bot else None
            request = request_of(interaction, undo.party if undo else None)
            loaded = await self.runner.load_for_reading(request, Who.GM)
            if undo is None:
                raise Refusal("Correct works on a receipt with an Undo button, and that message has none.")
            entry_number = undo.ids[0]
            said = await typed.form_values(Lookup(loaded), entry_number)
            return Reply(form=correction_form.draw(View.of(loaded), *said, draft={}))

        await self.dispatcher.answer(interaction, work)

    async def sheet(self, interaction: Interaction, member: discord.User) -> None:
        """Shows the sheet of a member's active character, and names their others."""

        def draw(loaded: LoadedParty) -> Message:
            character = Lookup(loaded).character(member.mention)
            theirs = loaded.actor.members.characters_of(character.player)
            others = [each for each in theirs if each.id != character.id]
            return status.sheet(View.of(loaded), character, loaded.actor, also_played=others)

        await self.show(interaction, Who.MEMBER, draw)


def _undo_route(message: discord.Message) -> Route | None:
    """The route of a receipt's Undo button, which names its party and its entry."""
    for row in message.components:
        for control in getattr(row, "children", ()):
            with suppress(ValueError):
                route = Route.parse(control.custom_id)
                if route.action is ButtonAction.UNDO:
                    return route
    return None
