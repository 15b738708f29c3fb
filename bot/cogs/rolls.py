"""/roll, /check and /flux."""

from contextlib import suppress

from discord import Interaction
from discord.app_commands import Group, allowed_contexts, command, describe

from bot.actions.battle import RollFlux, SpendFlux
from bot.actions.checks import Check, GroupCheck, RollDice
from bot.campaign.permissions import NotAMember
from bot.cogs import options
from bot.cogs.base import Commands
from bot.errors import Refusal, slash
from bot.frontend.answer.requests import request_of
from bot.parsing import amounts, notation, sheets
from bot.parsing import flux as flux_types
from bot.rules.health import checks
from bot.service.load.loading import NoParty
from bot.service.load.lookup import Lookup
from bot.ui import replies
from bot.ui.kit.message import Reply

CHARACTER = "Who does it. Default: your own character"
SECRET = "Others see only that you rolled. GMs find the result in /log"


class Rolls(Commands):
    flux = Group(name="flux", description="Roll and spend your Flux Dice")

    @command(description="Roll any dice. In a battle, the GM can apply the result as damage")
    @describe(
        dice="Such as 2d6+3, 4d6kh3, 1d10+STR or 1d20+6 dex save. What follows the dice is a comment", secret=SECRET
    )
    @allowed_contexts(guilds=True, dms=True)
    async def roll(self, interaction: Interaction, dice: str, secret: bool = False) -> None:
        def action(find: Lookup) -> RollDice:
            roller = find.actor.acting_as
            expression = notation.read(dice, attributes=True)
            if expression.attributes and roller is None:
                raise Refusal(
                    f"You have no sheet to take {expression.attributes[0][0]} from. Write a number, or choose a "
                    f"character with {slash('character use')}."
                )
            heals = amounts.speaks_of_healing(expression.comment)
            return RollDice(expression.text, expression.comment, secret, roller.id if roller else None, heals)

        async def work() -> Reply:
            # The request is made here, because in a direct message that alone raises `NoParty`.
            with suppress(NoParty, NotAMember):
                return await self.dispatcher.run(request_of(interaction), RollDice, action)
            # Anyone may roll anywhere. Outside a party, it goes into no log.
            expression = notation.read(dice)
            rolled = checks.DiceRolled(expression.roll(self.runner.roll), expression.comment, secret)
            return replies.loose_roll(rolled, interaction.user.id)

        await self.dispatcher.answer(interaction, work)

    @command(description="Roll a check, with your attribute, fatigue and wounds worked in")
    @describe(
        attribute="Such as CON, INT or any other on the sheet",
        difficulty="The total to meet. With it, you see your exact chance",
        bonus="Anything else to add, or to take off",
        character="Who rolls. Default: your own character. A GM may name several, party or enemies",
        secret=SECRET,
    )
    async def check(
        self,
        interaction: Interaction,
        attribute: options.Attribute | None = None,
        difficulty: int | None = None,
        bonus: int = 0,
        character: options.Attackers | None = None,
        secret: bool = False,
    ) -> None:
        def action(find: Lookup) -> Check | GroupCheck:
            rollers = find.patients(character or "me")
            attribute_name = sheets.attribute(attribute or "")
            is_one_character = len(rollers) == 1 and find.party.character(rollers[0]) is not None
            if is_one_character:
                return Check(rollers[0], attribute_name, difficulty, bonus, secret)
            return GroupCheck(rollers, attribute_name, difficulty, bonus, secret)

        await self.run(interaction, Check, action)

    @flux.command(name="roll", description="Make your Focus roll: one Flux Die for each point of Focus")
    @describe(character=CHARACTER)
    async def flux_roll(self, interaction: Interaction, character: options.OwnCharacter | None = None) -> None:
        await self.run(interaction, RollFlux, lambda find: RollFlux(find.character(character).id))

    @flux.command(name="spend", description="Spend Flux Dice from your hand")
    @describe(dice="Their types, such as 2 ivris, wava", character=CHARACTER)
    async def flux_spend(
        self, interaction: Interaction, dice: str, character: options.OwnCharacter | None = None
    ) -> None:
        def action(find: Lookup) -> SpendFlux:
            return SpendFlux(find.character(character).id, tuple(flux_types.dice_to_spend(dice)))

        await self.run(interaction, SpendFlux, action)
