"""/rest, /tension, /time, /fatigue, /rations and /fall."""

from typing import Literal

from discord import Interaction
from discord.app_commands import Group, command, describe, rename

from bot.actions.base import Action
from bot.actions.clock import PassTime, PassUntil, SetClock
from bot.actions.damage import Fall
from bot.actions.fatigue import MarkNeeds
from bot.actions.rations import AddRations, SetRations
from bot.actions.rest import MakeCamp
from bot.actions.tension import AddTension, ClearTension, RollTension
from bot.campaign.permissions import Who
from bot.cogs import options
from bot.cogs.base import Commands
from bot.cogs.descriptions import CHARACTERS, NOTE, TARGETS
from bot.errors import Refusal
from bot.parsing import durations, measures, text
from bot.rules.survival import fatigue, rest
from bot.service.load.loading import LoadedParty
from bot.service.load.lookup import Lookup
from bot.ui.kit.message import Message
from bot.ui.screens import status

HOUR = "Such as 18:00, 6pm, morning, noon, dusk, nightfall or midnight"


class Survival(Commands):
    pool = Group(name="tension", description="GM: the Tension Pool, whose 1s are complications")
    time = Group(name="time", description="GM: the game clock")

    @command(name="rest", description="GM: make camp for a few hours, a night, or several nights of downtime")
    @describe(
        hours="How long, from 1 to 24. Default: a full night",
        danger="Tension Rolls for each block of hours, from 0 to 3. Default: 0",
        inn="An inn heals faster, and feeds its guests",
        thp="Temporary HP that the lodging grants at the end",
        safe="A safe rest clears fatigue and allows treatment. Default: safe at danger 0",
        when="Tonight first passes the time until nightfall. Default: Now",
        nights="Downtime: up to 30 nights in a row, with treatments rolled for everyone",
        help="What a healer or supplies add to treatment rolls after this rest",
        without="Who sits it out, such as the one on watch",
        note=NOTE,
    )
    async def make_camp(
        self,
        interaction: Interaction,
        hours: int | None = None,
        danger: int = 0,
        inn: bool = False,
        thp: int = 0,
        safe: bool | None = None,
        when: Literal["Now", "Tonight"] = "Now",
        nights: int | None = None,
        help: int = 0,
        without: options.Characters | None = None,
        note: str | None = None,
    ) -> None:
        def action(find: Lookup) -> Action:
            rules = find.party.rules
            camp = rest.plan(rules, hours=hours, danger=danger, safe=safe, inn=inn, thp=thp, help=help, nights=nights)
            sitting_out = tuple(character.id for character in find.characters(without)) if without else ()
            waits_for_nightfall = when == "Tonight" or bool(nights)
            days_ahead = 0 if waits_for_nightfall else None
            return MakeCamp(camp, sitting_out, days_ahead, text.note(note)).or_ask_first(find.party)

        await self.run(interaction, MakeCamp, action)

    @pool.command(name="add", description="GM: add dice to the pool. The one that fills it rolls and empties it")
    @describe(count="How many dice. Default: 1")
    async def tension_add(self, interaction: Interaction, count: int = 1) -> None:
        await self.run(interaction, AddTension, lambda _: AddTension(count))

    @pool.command(name="roll", description="GM: roll the pool for a complication, and put its dice back")
    async def tension_roll(self, interaction: Interaction) -> None:
        await self.run(interaction, RollTension, lambda _: RollTension())

    @pool.command(name="clear", description="GM: empty the pool without rolling it")
    async def tension_clear(self, interaction: Interaction) -> None:
        await self.run(interaction, ClearTension, lambda _: ClearTension())

    @time.command(name="pass", description="GM: let time go by, and hear what it does to everyone")
    @describe(duration="Such as 90 min, 3h, 2d 4h or 1 week. Up to 365 days", note=NOTE)
    async def time_pass(self, interaction: Interaction, duration: str, note: str | None = None) -> None:
        def action(find: Lookup) -> Action:
            span = durations.of_game_time(duration, find.party.rules)
            if span.until is not None:
                return PassUntil(span.until, note=text.note(note)).or_ask_first(find.party)
            return PassTime(span.minutes, times=span.dice, note=text.note(note)).or_ask_first(find.party)

        await self.run(interaction, PassTime, action)

    @time.command(name="until", description="GM: let time go by until the clock next shows an hour")
    @describe(hour=HOUR)
    async def time_until(self, interaction: Interaction, hour: options.Hour) -> None:
        def action(find: Lookup) -> Action:
            return PassUntil(measures.hour(hour, find.party.rules)).or_ask_first(find.party)

        await self.run(interaction, PassUntil, action)

    @time.command(name="set", description="GM: correct the clock, with no effect on anyone")
    @describe(day="The day’s number, from 1", hour=HOUR)
    async def time_set(self, interaction: Interaction, day: int, hour: options.Hour) -> None:
        await self.run(interaction, SetClock, lambda find: SetClock(day, measures.hour(hour, find.party.rules)))

    @command(name="fatigue", description="GM: mark who goes without food or sleep, or care for the exhausted")
    @describe(
        target=CHARACTERS,
        food="False: they go without food or water from now on. True: they eat again",
        sleep="False: they go without sleep from now on. True: they sleep again",
        care="True keeps someone exhausted alive. False withdraws the care",
        hungry="Set their whole days without food outright",
        sleepless="Set their whole days without sleep outright",
    )
    @rename(hungry="hungry_days", sleepless="sleepless_days")
    async def mark(
        self,
        interaction: Interaction,
        target: options.Characters,
        food: bool | None = None,
        sleep: bool | None = None,
        care: bool | None = None,
        hungry: int | None = None,
        sleepless: int | None = None,
    ) -> None:
        marks = fatigue.Marks(food=food, sleep=sleep, care=care, hungry_days=hungry, sleepless_days=sleepless)
        await self.run(interaction, MarkNeeds, lambda find: MarkNeeds(find.patients(target), marks))

    @command(description="See how long the food will last. A GM can count it, and everyone then eats as days start")
    @describe(
        add="GM: how many more, or with a minus fewer", to="GM: how many there are", off="GM: True stops the count"
    )
    @rename(to="set")
    async def rations(
        self, interaction: Interaction, add: int | None = None, to: int | None = None, off: bool = False
    ) -> None:
        options_given = [add is not None, to is not None, off].count(True)

        def action(_: Lookup) -> AddRations | SetRations:
            if options_given > 1:
                raise Refusal("Give only one of add, set and off.")
            if add is not None:
                return AddRations(add)
            return SetRations(None if off else to)

        def draw(loaded: LoadedParty) -> Message:
            uncounted = "🍞 Rations are not counted, so everyone eats. A GM starts the count with `/rations set`."
            return Message(status.food(loaded.party) or uncounted, private=True)

        if options_given:
            await self.run(interaction, SetRations, action)
        else:
            await self.show(interaction, Who.MEMBER, draw)

    @command(description="GM: someone falls. The height decides between damage, going down and death")
    @describe(target=TARGETS, height="In metres or feet, such as 8, 7.5 m or 30 ft", note=NOTE)
    async def fall(
        self, interaction: Interaction, target: options.Targets, height: str, note: str | None = None
    ) -> None:
        def action(find: Lookup) -> Fall:
            fallers = find.targets(target)
            drop = measures.height(height)
            feet = str(drop.feet) if drop.feet else None
            return Fall(fallers, metres=str(drop.metres), feet=feet, note=text.note(note))

        await self.run(interaction, Fall, action)
