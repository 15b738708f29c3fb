"""/battle and /enemy."""

from functools import partial

from discord import Attachment, Interaction
from discord.app_commands import Group, describe

from bot.actions.battle import EndBattle, NextRound, StartBattle
from bot.actions.enemies import AddEnemies, EditEnemies, RemoveEnemies, RevealEnemies
from bot.actions.rosters import ImportEnemies
from bot.campaign.permissions import Who
from bot.cogs import options
from bot.cogs.base import Commands
from bot.cogs.descriptions import CURRENT, FORGET_ATTACK, SHEET
from bot.frontend.answer.uploads import read_upload
from bot.parsing import roster, targets
from bot.parsing.sheets import sheet
from bot.service.load.loading import Request
from bot.service.load.lookup import Lookup
from bot.service.views import rounds
from bot.ui.kit.message import Reply
from bot.ui.screens import status

ENEMIES = "Which: names with commas between, Goblins, Goblin 2-4, a group in reserve, or enemies"
GROUP = "Keeps them in reserve under this name, unknown to players until they enter"
ENEMY = {
    **{option: SHEET[option] for option in ("hp", "fhp", "defense", "armor", "affinity", "evade", "resist", "immune")},
    "hp_dice": "Max HP as dice, such as 2d6+2, rolled for each",
    "attack": "Their default attack, such as 1d6+2 Ivris, or the name of one of their skills",
    "attributes": "Modifiers for their checks and saves, such as DEX +3, CON -1. Default: +0",
    "group": GROUP,
}
"""The descriptions of the options that adding and editing an enemy share."""


class Battles(Commands):
    fight = Group(name="battle", description="GM: run a fight, one card to a round")
    enemy = Group(name="enemy", description="GM: enemies, whose numbers only GMs see")

    @fight.command(description="GM: begin round 1, show the enemies, and post the round card")
    @describe(
        group="The group in reserve to fight. Default: every enemy that is not in reserve",
        fighters="Who is in it, if not the whole party. Others join by acting or being hit",
    )
    async def start(
        self, interaction: Interaction, group: options.Groups | None = None, fighters: options.Characters | None = None
    ) -> None:
        def action(find: Lookup) -> StartBattle:
            fighter_ids = tuple(fighter.id for fighter in find.characters(fighters)) if fighters else None
            return StartBattle(groups=tuple(targets.split(group or "")), fighters=fighter_ids)

        await self.run(interaction, StartBattle, action)

    @fight.command(description="GM: begin the next round, with empty hands and a new card")
    async def next(self, interaction: Interaction) -> None:
        async def action(find: Lookup) -> NextRound:
            return NextRound(await rounds.overlooked_enemies(find.loaded))

        await self.run(interaction, NextRound, action)

    @fight.command(description="GM: end the battle, and remove its enemies")
    @describe(keep="Keep the undefeated enemies for another day")
    async def end(self, interaction: Interaction, keep: bool = False) -> None:
        await self.run(interaction, EndBattle, lambda _: EndBattle(keep))

    @enemy.command(description="GM: add enemies. Players learn of them in battle, or at the first hit")
    @describe(
        **ENEMY,
        name="What players will know it as. Alone, a name used before brings that enemy back",
        count="How many. 3 makes Goblin 1 to Goblin 3",
    )
    async def add(
        self,
        interaction: Interaction,
        name: options.EnemyName,
        hp: int | None = None,
        count: int = 1,
        fhp: int | None = None,
        defense: int | None = None,
        armor: str | None = None,
        affinity: options.FluxTypes | None = None,
        hp_dice: str | None = None,
        evade: int | None = None,
        resist: options.FluxTypes | None = None,
        immune: options.FluxTypes | None = None,
        attack: str | None = None,
        group: options.Groups | None = None,
        attributes: str | None = None,
    ) -> None:
        def action(find: Lookup) -> AddEnemies:
            fields = sheet(
                name=name,
                hp=hp,
                fhp=fhp,
                defense=defense,
                armor=armor,
                affinity=affinity,
                hp_dice=hp_dice,
                evade=evade,
                resist=resist,
                immune=immune,
                attack=attack,
                group=group,
                enemy_attributes=attributes,
            )
            return AddEnemies(fields, count)

        await self.run(interaction, AddEnemies, action)

    @enemy.command(description="GM: change an enemy’s numbers or name")
    @describe(**ENEMY, **CURRENT, target=ENEMIES, name="A new name", forget_attack=FORGET_ATTACK)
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
        hp_dice: str | None = None,
        evade: int | None = None,
        resist: options.FluxTypes | None = None,
        immune: options.FluxTypes | None = None,
        attack: str | None = None,
        group: options.Groups | None = None,
        forget_attack: str = "",
        attributes: str | None = None,
    ) -> None:
        def action(find: Lookup) -> EditEnemies:
            fields = sheet(
                name=name,
                hp=hp,
                fhp=fhp,
                defense=defense,
                armor=armor,
                affinity=affinity,
                current_hp=current_hp,
                current_fhp=current_fhp,
                current_thp=current_thp,
                hp_dice=hp_dice,
                evade=evade,
                resist=resist,
                immune=immune,
                attack=attack,
                group=group,
                enemy_attributes=attributes,
            )
            return EditEnemies(find.enemies(target), fields, forget_attack)

        await self.run(interaction, EditEnemies, action)

    @enemy.command(description="GM: take enemies out of play")
    @describe(target=ENEMIES)
    async def remove(self, interaction: Interaction, target: options.Enemies) -> None:
        def action(find: Lookup) -> RemoveEnemies:
            return RemoveEnemies(find.enemies(target, fallen=True))

        await self.run(interaction, RemoveEnemies, action)

    @enemy.command(description="GM: bring enemies out of reserve, and show them to the players")
    @describe(target="Which: enemies, or the name of a group")
    async def reveal(self, interaction: Interaction, target: options.HiddenEnemies) -> None:
        await self.run(interaction, RevealEnemies, lambda find: RevealEnemies(find.hidden_enemies(target)))

    @enemy.command(name="import", description="GM: add enemies from a spreadsheet")
    @describe(file="A CSV with columns such as name, hp, count and attack. Up to 1 MiB", group=GROUP)
    async def import_file(
        self, interaction: Interaction, file: Attachment, group: options.Groups | None = None
    ) -> None:
        async def work(request: Request) -> Reply:
            rows = await read_upload(self.runner, request, file, partial(roster.read, enemies=True))
            group_name = sheet(group=group).get("group", "")
            action = ImportEnemies(rows, group_name)
            return await self.dispatcher.run(request, ImportEnemies, lambda _: action)

        await self.answer(interaction, work)

    @enemy.command(name="list", description="GM: every enemy, with its numbers")
    async def list_all(self, interaction: Interaction) -> None:
        await self.show(interaction, Who.GM, lambda loaded: status.enemies(loaded.party))
