"""/skill, /item and /use."""

from collections.abc import Mapping, Sequence

from discord import Interaction
from discord.app_commands import Group, command, describe
from msgspec.structs import replace

from bot.actions.attacks import Use
from bot.actions.base import creatures_in
from bot.actions.skills import DefineSkill, GiveItem, RemoveSkill
from bot.campaign.permissions import Who
from bot.cogs import options
from bot.cogs.base import Commands, Option, with_options
from bot.cogs.descriptions import BONUS, NOTE, STUNS
from bot.errors import Refusal
from bot.parsing import text
from bot.parsing.skills import read as read_parts
from bot.rules.combat import definitions, doubts
from bot.rules.names import key
from bot.rules.state import Character, Creature
from bot.service.load.loading import LoadedParty
from bot.service.load.lookup import Lookup
from bot.ui.cards import panel, panel_aims
from bot.ui.kit.message import Message

OWNER = "Whose it is. Default: your own character. A GM may name anyone, enemies too"
REUSABLE = Option("reusable", bool, "True if it is not used up, like a sword")
COST = Option(
    "cost", str, "Flux Dice such as 1 Ivris, 1 any, and a limit such as once a day, 2 a battle or recharge 5-6"
)
THEN = Option("then", str, "Its owner’s skills that are used after it, in order, such as Bite, Claw, Claw")
WOUNDS = Option("wounds", bool, "True if it wounds a character whom it hurts")
EFFECT_OPTIONS = (
    Option("damage", str, "An attack, such as 1d8+2 Wava or 1d10+STR. Here and below, none clears a part"),
    Option("heal", str, "Such as 2d4 HP. It goes to FHP unless it says HP or THP. With damage, it heals its user"),
    Option("wakes", bool, "True if it wakes someone who is down"),
    Option("cures", options.ConditionName, "The name of a condition that it ends"),
    Option("test", str, "A check that its user must pass, such as DEX 12"),
    Option("save", str, "A check that each target makes, for half damage and no condition: DEX 14, or DEX 14 negates"),
    Option(
        "condition",
        options.ConditionName,
        "The name of the condition that it gives. Default: its own. A name used before is enough",
    ),
    Option(
        "lasts",
        options.Lasts,
        "How long the condition lasts, such as 2 rounds, save ends or battle. Default: until removed",
    ),
    Option("defense", int, "The condition’s change to Defense, such as 3 or -2"),
    Option("evade", int, "The condition’s change to Evade"),
    Option("checks", int, "The condition’s change to checks and treatments"),
    Option("round_damage", str, "What the condition deals as each round ends, such as 1d4"),
    Option("round_heal", str, "What the condition heals as each round ends, such as 1d4 HP. It is FHP unless it says"),
    Option("targets", options.Reach, "Whom one use is for: me, 1 ally, allies, 1 enemy, 3 enemies or enemies"),
    Option("stuns", bool, STUNS),
    Option("bonus", str, BONUS),
    Option("on_hit", options.SkillName, "Its owner’s skill that also lands on whoever it hurts, such as Venom"),
)
"""The options that skills and items share."""


class Skills(Commands):
    skill = Group(name="skill", description="What a character or an enemy can do")
    item = Group(name="item", description="Potions, salts and whatever else is carried and used up")

    @skill.command(name="add", description="Define a skill, or change the parts that you give of one")
    @describe(name="Such as Tide lash", owner=OWNER)
    @with_options(COST, *EFFECT_OPTIONS, THEN, WOUNDS)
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
        count="How many to add. A new item with damage or a condition needs this, or reusable",
        owner=OWNER,
    )
    @with_options(*EFFECT_OPTIONS, REUSABLE)
    async def item_add(
        self,
        interaction: Interaction,
        /,
        name: options.KnownItem,
        count: int | None = None,
        *,
        owner: options.Owners | None = None,
        **typed: object,
    ) -> None:
        def action(find: Lookup) -> DefineSkill:
            try:
                definition = _definition(find, owner, name, typed, more=1 if count is None else count)
            except Refusal as refusal:
                says_how_many = count is not None or typed["reusable"] is not None
                will_be_asked = not says_how_many and (typed["damage"] or typed["condition"])
                # Asking now makes one more try enough. A subclass is passed on as it is, to keep what it carries.
                if will_be_asked and type(refusal) is Refusal:
                    raise Refusal(f"{refusal}\n{doubts.IS_IT_USED_UP}") from None
                raise
            return replace(definition, counted=count is not None)

        await self.run(interaction, DefineSkill, action)

    @item.command(name="give", description="Hand some of an item to another character")
    @describe(name="Which item", to="Who gets it", count="How many. Default: 1", owner=OWNER)
    async def item_give(
        self,
        interaction: Interaction,
        name: options.ItemName,
        to: options.AnyCharacter,
        count: int = 1,
        owner: options.Owners | None = None,
    ) -> None:
        def action(find: Lookup) -> GiveItem:
            giver, *others = find.owners(owner)
            if others:
                raise Refusal("Name one owner to take it from.")
            receiver, *more_receivers = find.characters(to)
            if more_receivers:
                raise Refusal("Name one character to give it to.")
            return GiveItem(giver, receiver.id, text.name(name), count)

        await self.run(interaction, GiveItem, action)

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
        note=NOTE,
    )
    async def use(
        self,
        interaction: Interaction,
        name: options.SkillOrItem | None = None,
        target: options.Targets | None = None,
        by: options.Attackers | None = None,
        note: str | None = None,
    ) -> None:
        def action(find: Lookup) -> Use:
            use = _use(find, find.users(by), text.name(name), target, as_a_group=find.is_a_group(by or ""))
            return replace(use, note=text.note(note)).asked_by(find.actor)

        def draw_panel(loaded: LoadedParty) -> Message:
            find = Lookup(loaded)
            users = find.users(by)
            targets = find.targets(target) if target else ()
            if len(users) > 1 or len(targets) > panel_aims.MOST_PICKS:
                raise Refusal("For several at once, give the name of the skill or item as well.")
            if note:
                raise Refusal("A note goes with one use. Give the name of the skill or item as well.")
            return panel.draw(loaded, users[0].id, targets)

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
    # This comes first, so that no refusal tells a player of an enemy's sheet.
    for creature in creatures_in(find.party, owners):
        find.actor.require_control_of(creature)
    first_owner = find.party.creature(owners[0])
    if isinstance(first_owner, Character) and key(str(typed.get("targets"))) in ("party", "theparty", "myparty"):
        typed = {**typed, "targets": "allies"}
    skill_names = [each.name for each in first_owner.skills] if first_owner else []
    parts, find.remarks = read_parts(typed, find.party.rules, skill_names)
    if first_owner:
        find.remarks += doubts.about_its_pool(find.party, first_owner, parts)

    like = None
    is_an_item_by_name_alone = more is not None and not parts
    if first_owner and is_an_item_by_name_alone:
        like = definitions.item_like(find.party, first_owner, name)

    parts = definitions.with_its_condition_recalled(find.party, parts, by_gm=find.actor.is_gm)
    return DefineSkill(owners, name, parts, more, like)


def _use(find: Lookup, users: Sequence[Creature], name: str, target: str | None, *, as_a_group: bool) -> Use:
    """The action of `/use`. A group shares the targets out in turn, even a group of one."""
    if target:
        attackers = tuple(user.id for user in users)
        return Use(find.targets(target, repeats=True), attackers=attackers, name=name, in_turn=as_a_group)
    # This comes first, so that a refusal about the skill tells a player nothing of what an enemy can do.
    for user in users:
        find.actor.require_control_of(user)
    return Use.aimed_as_usual(find.party, users, name, in_turn=as_a_group)
