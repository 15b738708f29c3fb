"""/battle and /enemy. Anyone can read the options behind a public answer, so /enemy never gives one."""

from discord import Interaction
from discord.app_commands import Group, describe

from bot.actions.battle import EndBattle, NextRound, StartBattle
from bot.actions.enemies import AddEnemies, EditEnemies, RemoveEnemies
from bot.campaign.permissions import Who
from bot.cogs.base import Commands
from bot.cogs.characters import CURRENT, SHEET
from bot.frontend import options
from bot.parsing.sheets import sheet
from bot.service.lookup import Lookup
from bot.ui import status

ENEMIES = "Which: one or more names with commas between, or enemies"
ENEMY = {option: SHEET[option] for option in ("hp", "fhp", "defense", "armor", "affinity")}


class Battles(Commands):
    fight = Group(name="battle", description="GM: run a fight, one card to a round")
    enemy = Group(name="enemy", description="GM: enemies, whose numbers only GMs see")

    @fight.command(description="GM: begin round 1, show the enemies, and post the round card")
    async def start(self, interaction: Interaction) -> None:
        await self.run(interaction, StartBattle, lambda _: StartBattle())

    @fight.command(description="GM: begin the next round, with empty hands and a new card")
    async def next(self, interaction: Interaction) -> None:
        await self.run(interaction, NextRound, lambda _: NextRound())

    @fight.command(description="GM: end the battle, and remove its enemies")
    @describe(keep="Keep the undefeated enemies for another day")
    async def end(self, interaction: Interaction, keep: bool = False) -> None:
        await self.run(interaction, EndBattle, lambda _: EndBattle(keep))

    @enemy.command(description="GM: add enemies. Players learn of them in battle, or at the first hit")
    @describe(**ENEMY, name="What players will know it as", count="How many. 3 makes Goblin 1 to Goblin 3")
    async def add(
        self,
        interaction: Interaction,
        name: str,
        hp: int,
        count: int = 1,
        fhp: int | None = None,
        defense: int | None = None,
        armor: str | None = None,
        affinity: options.FluxTypes | None = None,
    ) -> None:
        def action(_: Lookup) -> AddEnemies:
            return AddEnemies(sheet(name=name, hp=hp, fhp=fhp, defense=defense, armor=armor, affinity=affinity), count)

        await self.run(interaction, AddEnemies, action, private=True)

    @enemy.command(description="GM: change an enemy’s numbers or name")
    @describe(**ENEMY, **CURRENT, target=ENEMIES, name="A new name")
    async def edit(
        self,
        interaction: Interaction,
        target: options.Enemies,
        name: str | None = None,
        hp: int | None = None,
        fhp: int | None = None,
        defense: int | None = None,
        armor: str | None = None,
        affinity: options.FluxTypes | None = None,
        current_hp: int | None = None,
        current_fhp: int | None = None,
        current_thp: int | None = None,
    ) -> None:
        def action(find: Lookup) -> EditEnemies:
            fields = sheet(name=name, hp=hp, fhp=fhp, defense=defense, armor=armor, affinity=affinity)
            fields |= sheet(current_hp=current_hp, current_fhp=current_fhp, current_thp=current_thp)
            return EditEnemies(find.enemies(target), fields)

        await self.run(interaction, EditEnemies, action, private=True)

    @enemy.command(description="GM: take enemies out of play")
    @describe(target=ENEMIES)
    async def remove(self, interaction: Interaction, target: options.Enemies) -> None:
        await self.run(interaction, RemoveEnemies, lambda find: RemoveEnemies(find.enemies(target)), private=True)

    @enemy.command(name="list", description="GM: every enemy, with its numbers")
    async def list_all(self, interaction: Interaction) -> None:
        await self.show(interaction, Who.GM, lambda loaded: status.enemies(loaded.party))
