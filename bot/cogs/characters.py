"""/character."""

from dataclasses import replace

from discord import Interaction, User
from discord.app_commands import Group, describe, rename

from bot.actions.orders import SetOrders
from bot.actions.party import UseCharacter
from bot.actions.sheets import CreateCharacter, EditCharacter, RemoveCharacter
from bot.campaign.permissions import Who
from bot.cogs import options
from bot.cogs.base import Commands
from bot.cogs.descriptions import (
    CURRENT,
    FORGET_ATTACK,
    SHEET,
)
from bot.parsing import targets
from bot.parsing.sheets import remarks, sheet
from bot.rules.names import key
from bot.service.load.loading import LoadedParty
from bot.service.load.lookup import Lookup
from bot.service.views.view import View
from bot.ui.kit.message import Message
from bot.ui.screens import status


class Characters(Commands):
    character = Group(name="character", description="Create, see and change characters")

    @character.command(description="Join the party with a new character, at full health")
    @describe(**SHEET)
    @rename(int_="int")
    async def create(
        self,
        interaction: Interaction,
        name: str,
        hp: int,
        affinity: options.FluxTypes,
        fhp: int | None = None,
        defense: int | None = None,
        con: int | None = None,
        int_: int | None = None,
        focus: int | None = None,
        speed: int | None = None,
        armor: str | None = None,
        attributes: str | None = None,
        refreshes_fhp: bool | None = None,
        player: User | None = None,
        evade: int | None = None,
        resist: options.FluxTypes | None = None,
        immune: options.FluxTypes | None = None,
        npc: bool | None = None,
    ) -> None:
        def action(find: Lookup) -> CreateCharacter:
            fields = sheet(
                name=name,
                hp=hp,
                affinity=affinity,
                fhp=fhp,
                defense=defense,
                con=con,
                int=int_,
                focus=focus,
                speed=speed,
                armor=armor,
                attributes=attributes,
                refreshes_fhp=refreshes_fhp,
                evade=evade,
                resist=resist,
                immune=immune,
                npc=npc,
            )
            if player:
                fields["player"] = find.actor.members.enrol(player.id)
            elif not npc:
                fields["player"] = find.actor.members.enrol(interaction.user.id)
            find.remarks += remarks(fields["name"], fields, in_battle=bool(find.party.scene.battle))
            return CreateCharacter(fields)

        await self.run(interaction, CreateCharacter, action)

    @character.command(description="Change a sheet. Everyone sees what changed")
    @describe(
        **SHEET,
        **CURRENT,
        character="Whose sheet. Default: your own character",
        away="True leaves them out of party, time, rests and reminders",
        forget_attack=FORGET_ATTACK,
    )
    @rename(int_="int")
    async def edit(
        self,
        interaction: Interaction,
        character: options.OwnCharacter | None = None,
        name: str | None = None,
        hp: int | None = None,
        affinity: options.FluxTypes | None = None,
        fhp: int | None = None,
        defense: int | None = None,
        con: int | None = None,
        int_: int | None = None,
        focus: int | None = None,
        speed: int | None = None,
        armor: str | None = None,
        attributes: str | None = None,
        refreshes_fhp: bool | None = None,
        player: User | None = None,
        away: bool | None = None,
        current_hp: int | None = None,
        current_fhp: int | None = None,
        current_thp: int | None = None,
        evade: int | None = None,
        resist: options.FluxTypes | None = None,
        immune: options.FluxTypes | None = None,
        npc: bool | None = None,
        forget_attack: options.SavedAttack | None = None,
    ) -> None:
        def action(find: Lookup) -> EditCharacter:
            fields = sheet(
                name=name,
                hp=hp,
                affinity=affinity,
                fhp=fhp,
                defense=defense,
                con=con,
                int=int_,
                focus=focus,
                speed=speed,
                armor=armor,
                attributes=attributes,
                refreshes_fhp=refreshes_fhp,
                away=away,
                current_hp=current_hp,
                current_fhp=current_fhp,
                current_thp=current_thp,
                evade=evade,
                resist=resist,
                immune=immune,
                npc=npc,
            )
            if player:
                fields["player"] = find.actor.members.enrol(player.id)
            edited = find.character(character)
            find.remarks += remarks(edited.name, fields)
            return EditCharacter(edited.id, fields, forget_attack or "")

        await self.run(interaction, EditCharacter, action)

    @character.command(description="Take a character out of the party. For a break, edit them as away instead")
    @describe(character="Who leaves")
    async def remove(self, interaction: Interaction, character: options.OwnCharacter) -> None:
        await self.run(interaction, RemoveCharacter, lambda find: RemoveCharacter(find.character(character).id))

    @character.command(name="sheet", description="See a full sheet: pools, wounds and their odds, and what is coming")
    @describe(character="Whose sheet. Default: your own character")
    async def show_sheet(self, interaction: Interaction, character: options.AnyCharacter | None = None) -> None:
        def draw(loaded: LoadedParty) -> Message:
            find = Lookup(loaded)
            if enemies := find.enemies_for_a_gm(character):
                return status.enemies(replace(loaded.party, enemies=enemies))
            return status.sheet(View.of(loaded), find.character(character), loaded.actor)

        await self.show(interaction, Who.MEMBER, draw)

    @character.command(description="Pick which of your characters your commands and presses are for")
    @describe(character="Who you act as from now on, in this party. A GM can pick anyone, or nobody")
    async def use(self, interaction: Interaction, character: options.OwnCharacter) -> None:
        def action(find: Lookup) -> UseCharacter:
            means_nobody = key(character) == "nobody" and not targets.exact(character, find.party.characters)
            if find.actor.is_gm and means_nobody:
                return UseCharacter(None)
            return UseCharacter(find.character(character).id)

        await self.run(interaction, UseCharacter, action)

    @character.command(description="What a character does when the table has waited too long for you")
    @describe(
        character="Whose orders. Default: your own character",
        attack="A saved attack to make in battle, or none",
        give="Whether they give Flux Dice and care to whoever needs them. Default: True",
        treat="Whether they use an attempt to treat a wound. Default: True",
    )
    async def orders(
        self,
        interaction: Interaction,
        character: options.OwnCharacter | None = None,
        attack: options.SavedAttackOrNone | None = None,
        give: bool | None = None,
        treat: bool | None = None,
    ) -> None:
        def action(find: Lookup) -> SetOrders:
            means_no_attack = attack is not None and key(attack) in ("none", "-")
            ordered_attack = "" if means_no_attack else attack
            return SetOrders(find.character(character).id, ordered_attack, give, treat)

        def draw(loaded: LoadedParty) -> Message:
            asked_about = Lookup(loaded).character(character)
            loaded.actor.require_control_of(asked_about)
            return status.orders(View.of(loaded), asked_about)

        if attack is None and give is None and treat is None:
            await self.show(interaction, Who.MEMBER, draw)
        else:
            await self.run(interaction, SetOrders, action)
