"""/skill, /item and /use."""

from collections.abc import Mapping, Sequence

from discord import Interaction
from discord.app_commands import Group, command, describe

from bot.actions.attacks import Use
from bot.actions.skills import DefineSkill, RemoveSkill
from bot.campaign.permissions import Who
from bot.cogs import options
from bot.cogs.base import Commands, Option, with_options
from bot.errors import Refusal
from bot.parsing import text
from bot.parsing.skills import read as read_parts
from bot.rules.combat import aiming, attacks, skills
from bot.rules.combat.skills import SkillParts
from bot.rules.state import Creature, Enemy
from bot.rules.terms import Pool
from bot.service.load.loading import LoadedParty
from bot.service.load.lookup import Lookup
from bot.ui.cards import panel
from bot.ui.kit.message import Message

OWNER = "Whose it is. Default: your own character. A GM may name anyone, enemies too"
COST = Option("cost", str, "Flux Dice, such as 2 Wava, or 1 Ivris, 1 any")
EFFECT_OPTIONS = (
    Option("damage", str, "An attack, such as 1d8+2 Wava. Here and below, none clears a part"),
    Option("heal", str, "Such as 2d4. It goes to FHP, unless it says HP or THP"),
    Option("wakes", bool, "True if it wakes someone who is down"),
    Option("cures", options.ConditionName, "The name of a condition that it ends"),
    Option("test", str, "A check that its user must pass, such as DEX 12"),
    Option("save", str, "A check that each target makes, for half damage and no condition, such as DEX 14"),
    Option(
        "condition",
        options.ConditionName,
        "The name of the condition that it gives. Default: its own. A name used before is enough",
    ),
    Option("lasts", options.Lasts, "How long the condition lasts, such as 2 rounds or battle. Default: until removed"),
    Option("defense", int, "The condition’s change to Defense, such as 3 or -2"),
    Option("evade", int, "The condition’s change to Evade"),
    Option("checks", int, "The condition’s change to checks and treatments"),
    Option("round_damage", str, "What the condition deals as each round ends, such as 1d4"),
    Option("round_heal", str, "What the condition heals as each round ends, such as 1d4"),
)
"""The options that skills and items share."""


class Skills(Commands):
    skill = Group(name="skill", description="What a character or an enemy can do")
    item = Group(name="item", description="Potions, salts and whatever else is carried and used up")

    @skill.command(name="add", description="Define a skill, or change the parts that you give of one")
    @describe(name="Such as Tide lash", owner=OWNER)
    @with_options(COST, *EFFECT_OPTIONS)
    async def skill_add(
        self,
        interaction: Interaction,
        /,
        name: options.SkillName,
        *,
        owner: options.Owners | None = None,
        **typed: object,
    ) -> None:
        await self.run(interaction, DefineSkill, lambda find: _definition(find, owner, name, typed))

    @item.command(name="add", description="Carry more of an item. A new one can have effects, as a skill does")
    @describe(
        name="Such as Potion. A name alone adds more, or copies a companion’s",
        count="How many to add. Default: 1",
        owner=OWNER,
    )
    @with_options(*EFFECT_OPTIONS)
    async def item_add(
        self,
        interaction: Interaction,
        /,
        name: options.KnownItem,
        count: int = 1,
        *,
        owner: options.Owners | None = None,
        **typed: object,
    ) -> None:
        await self.run(interaction, DefineSkill, lambda find: _definition(find, owner, name, typed, count))

    @skill.command(name="remove", description="Forget a skill")
    @describe(name="Which skill", owner=OWNER)
    async def skill_remove(
        self, interaction: Interaction, name: options.SkillName, owner: options.Owners | None = None
    ) -> None:
        await self.run(interaction, RemoveSkill, lambda find: RemoveSkill(find.owners(owner), text.name(name)))

    @item.command(name="remove", description="Drop some of an item, or forget it")
    @describe(name="Which item", count="How many to drop. Default: all, and the item is forgotten", owner=OWNER)
    async def item_remove(
        self,
        interaction: Interaction,
        name: options.ItemName,
        count: int | None = None,
        owner: options.Owners | None = None,
    ) -> None:
        def action(find: Lookup) -> RemoveSkill:
            return RemoveSkill(find.owners(owner), text.name(name), is_item=True, count=count)

        await self.run(interaction, RemoveSkill, action)

    @command(description="Use a skill or item. With no name, you get a button for each")
    @describe(
        name="Which skill or item",
        target="On whom. Default: your last enemy for harm, whoever is down for waking, or else yourself",
        by="Who uses it. Default: your character. A GM may name enemies",
    )
    async def use(
        self,
        interaction: Interaction,
        name: options.SkillOrItem | None = None,
        target: options.Targets | None = None,
        by: options.Attackers | None = None,
    ) -> None:
        def action(find: Lookup) -> Use:
            users = find.users(by)
            skill_name = text.name(name)
            targets = find.targets(target, repeats=True) if target else _default_targets(find, users, skill_name)
            use = Use(
                targets,
                attackers=tuple(user.id for user in users),
                name=skill_name,
                in_turn=find.is_a_group(by or ""),
            )
            return use.asked_by(find.actor)

        def draw_panel(loaded: LoadedParty) -> Message:
            find = Lookup(loaded)
            users = find.users(by)
            targets = find.targets(target) if target else ()
            if len(users) > 1 or len(targets) > 1:
                raise Refusal("For several at once, give the name of the skill or item as well.")
            return panel.draw(loaded, users[0].id, *targets)

        if text.one_line(name or ""):
            await self.run(interaction, Use, action)
        else:
            await self.show(interaction, Who.MEMBER, draw_panel)


def _definition(
    find: Lookup, owner: str | None, name: str, typed: Mapping[str, object], more: int | None = None
) -> DefineSkill:
    """The action of `/skill add`, or with `more` that of `/item add`. `typed` has the options for its parts."""
    owners = find.owners(owner)
    name = text.name(name)
    parts, find.remarks = read_parts(typed, find.party.rules)
    first_owner = find.party.creature(owners[0])
    if isinstance(first_owner, Enemy):
        _warn_if_it_heals_no_enemy(find, name, parts)

    like = None
    is_an_item_by_name_alone = more is not None and not parts
    if first_owner and is_an_item_by_name_alone:
        like = skills.item_like(find.party, first_owner, name)

    parts = skills.with_its_condition_recalled(find.party, parts, by_gm=find.actor.is_gm)
    return DefineSkill(owners, name, parts, more, like)


def _warn_if_it_heals_no_enemy(find: Lookup, name: str, parts: SkillParts) -> None:
    """Adds a remark if a healing goes to FHP, as it does by default, and no enemy has any."""
    heals_fhp = parts.get("heal") and parts.get("pool") in (None, Pool.FHP)
    if heals_fhp and not any(enemy.max_fhp for enemy in find.party.enemies):
        find.remarks.append(
            f"No enemy has FHP, so {name} will heal nothing. With heal:{parts['heal']} HP, it heals HP."
        )


def _default_targets(find: Lookup, users: Sequence[Creature], name: str) -> tuple[int, ...]:
    """The id of the usual target of each user's skill of that name."""
    # This comes first, so that a refusal about the skill tells a player nothing of what an enemy can do.
    for user in users:
        find.actor.require_control_of(user)
    return tuple(aiming.usual_target(find.party, user, attacks.find_skill_or_item(user, name)).id for user in users)
