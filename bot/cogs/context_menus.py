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
        """A cog can't declare these as it does its commands, so they are added to the tree by hand."""
        return [ContextMenu(name="Correct", callback=self.correct), ContextMenu(name="Sheet", callback=self.sheet)]

    async def correct(self, interaction: Interaction, message: discord.Message) -> None:
        async def work() -> Reply:
            undo = _its_undo(message) if message.author == interaction.client.user else None
            loaded = await self.runner.load_for_reading(request_of(interaction, undo.party if undo else None), Who.GM)
            if undo is None:
                raise Refusal("Correct works on a receipt with an Undo button, and that message has none.")
            return Reply(form=correction_form.draw(undo.party, *await typed.what_it_said(Lookup(loaded), undo.ids[0])))

        await self.dispatcher.answer(interaction, work)

    async def sheet(self, interaction: Interaction, member: discord.User) -> None:
        def draw(loaded: LoadedParty) -> Message:
            character = Lookup(loaded).character(member.mention)
            others = [each for each in loaded.actor.members.characters_of(character.player) if each.id != character.id]
            return status.sheet(View.of(loaded), character, loaded.actor, also_played=others)

        await self.show(interaction, Who.MEMBER, draw)


def _its_undo(message: discord.Message) -> Route | None:
    """The route of a receipt's Undo button, which names its party and its entry."""
    for control in (each for row in message.components for each in getattr(row, "children", ())):
        with suppress(ValueError):
            if (route := Route.parse(control.custom_id)).action is ButtonAction.UNDO:
                return route
    return None
