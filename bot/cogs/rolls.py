"""/roll, /check and /flux."""

from discord import Interaction
from discord.app_commands import Group, allowed_contexts, command, describe

from bot.cogs import options
from bot.cogs.desk import Commands, request_of
from bot.dice import parse
from bot.parsing import flux as flux_types
from bot.parsing import sheets
from bot.rules import checks, hands
from bot.service.service import NoParty
from bot.service.table import Table, Who
from bot.ui import receipts
from bot.ui.message import Reply

CHARACTER = "Who does it. Default: your own character"
SECRET = "Others see only that you rolled. GMs find the result in /log"


class Rolls(Commands):
    flux = Group(name="flux", description="Roll and spend your Flux Dice")

    @command(description="Roll any dice. In a battle, the GM can apply the result as damage")
    @describe(dice="Such as 2d6+3, 4d6kh3 or 1d20+6 dex save. What follows the dice is a comment", secret=SECRET)
    @allowed_contexts(guilds=True, dms=True)
    async def roll(self, interaction: Interaction, dice: str, secret: bool = False) -> None:
        def in_party(table: Table) -> None:
            if not table.is_member:
                raise NoParty
            checks.roll_dice(table.play, parse(dice), secret=secret)

        async def work() -> Reply:
            try:
                return await self.desk.change(request_of(interaction), Who.ANYONE, in_party)
            except NoParty:
                expression = parse(dice)
                rolled = checks.DiceRolled(expression.roll(self.desk.service.roll), expression.comment, secret)
                return receipts.loose_roll(rolled, interaction.user.id)

        await self.desk.answer(interaction, work, private=secret)

    @command(description="Roll a check, with your attribute, fatigue and wounds worked in")
    @describe(
        attribute="Such as CON, INT or any other on the sheet",
        difficulty="The total to meet. With it, you see your exact chance",
        bonus="Anything else to add, or to take off",
        character=CHARACTER,
        secret=SECRET,
    )
    async def check(
        self,
        interaction: Interaction,
        attribute: options.Attribute | None = None,
        difficulty: int | None = None,
        bonus: int = 0,
        character: options.OwnCharacter | None = None,
        secret: bool = False,
    ) -> None:
        def action(table: Table) -> None:
            tested = sheets.attribute(attribute or "")
            checks.check(table.play, table.own_character(character), tested, difficulty, bonus, secret=secret)

        await self.desk.act(interaction, Who.MEMBER, action, private=secret)

    @flux.command(name="roll", description="Make your Focus roll: one Flux Die for each point of Focus")
    @describe(character=CHARACTER)
    async def flux_roll(self, interaction: Interaction, character: options.OwnCharacter | None = None) -> None:
        await self.desk.act(interaction, Who.MEMBER, lambda t: hands.roll_focus(t.play, t.own_character(character)))

    @flux.command(name="spend", description="Spend Flux Dice from your hand")
    @describe(dice="Their types, such as 2 ivris, wava", character=CHARACTER)
    async def flux_spend(
        self, interaction: Interaction, dice: str, character: options.OwnCharacter | None = None
    ) -> None:
        def action(table: Table) -> None:
            hands.spend(table.play, table.own_character(character), flux_types.dice_to_spend(dice))

        await self.desk.act(interaction, Who.MEMBER, action)
