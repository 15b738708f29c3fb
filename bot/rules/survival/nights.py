"""Sleeping through a rest: Tension Rolls, healing block by block, and downtime of several nights."""

from collections import Counter
from dataclasses import replace
from typing import Literal

from msgspec import Struct

from bot.rules import stats
from bot.rules.health import wounds
from bot.rules.health.wounds import Suffering
from bot.rules.play import Play, Step
from bot.rules.purposes import Purpose
from bot.rules.state import Camp, Character, Clock, Party, Rest
from bot.rules.survival import clock, fatigue, rations, recovery, tension, treatment

Ending = Literal["finished", "paused", "broken", "stopped", "called off"]


class RestRoll(Struct, frozen=True):
    night: int
    block: int
    """0 for the roll of the pool, before the first block."""
    dice: tension.TensionDice


class Recovery(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    before: stats.Pools
    after: stats.Pools
    blocks: int
    hours_used_up: bool = False
    hungry: bool = False
    fatigue_cleared: int = 0
    may_treat: bool = False
    help: int = 0
    wounds: tuple[Suffering, ...] = ()
    """Those that are left after downtime."""


class Rested(Step, frozen=True, tag="rested", kw_only=True):
    camp: Camp
    ending: Ending
    start: Clock
    end: Clock
    night: int
    hours_rested: int
    minutes_left: int = 0
    percent: int
    dice: int
    """The dice that lay ahead when this stretch of the rest began."""
    complication_odds: tuple[int, int]
    """For one of those dice: the faces that are a complication, and its sides."""
    rolls: tuple[RestRoll, ...]
    recoveries: tuple[Recovery, ...]
    sat_out: tuple[str, ...] = ()
    pool_emptied: bool = False
    minutes_waited: int = 0
    hours_before_the_pause: int = 0


def dice_ahead(party: Party, rest: Rest) -> int:
    """The tension dice that the remainder of a rest rolls, if nothing interrupts it."""
    rules, camp, pool = party.rules, rest.camp, party.scene.tension
    blocks = camp.hours // rules.rest.block_hours
    pool_later = 0 if camp.safe and rules.tension.safe_rest_empties else pool
    unrolled = max(0, blocks - rest.blocks_done - rest.block_rolled)
    tonight = unrolled * camp.danger * tension.dice_in_a_tension_roll(pool, rules)
    each_later = pool_later + blocks * camp.danger * tension.dice_in_a_tension_roll(pool_later, rules)
    return (0 if party.scene.rest else pool) + tonight + ((camp.nights or 1) - rest.night) * each_later


class Stretch:
    """A rest from one GM decision to the next. A method returns an ending if the rest goes no further."""

    def __init__(self, play: Play, rest: Rest) -> None:
        self.play, self.rules, self.rest, self.camp = play, play.rules, rest, rest.camp
        self.before = play.party
        self.start = play.scene.clock
        self.dice = dice_ahead(play.party, rest)
        self.rolls: list[RestRoll] = []
        self.blocks_healed: Counter[int] = Counter()
        self.fatigue_cleared: Counter[int] = Counter()
        self.hours_used_up: set[int] = set()
        self.shortfalls: dict[int, list[recovery.FellShort]] = {}
        self.minutes_left = self.minutes_waited = 0
        self.hours_before = self.hours_in_blocks

    @property
    def resting(self) -> list[Character]:
        return [c for c in self.play.party.characters if c.present and c.blocks_this_rest is not None]

    @property
    def hours_in_blocks(self) -> int:
        return self.rest.blocks_done * self.rules.rest.block_hours

    def open_night(self, wait: int) -> Ending | None:
        if self._interrupted(wait, resting=False):
            return "called off"
        self.rest = replace(self.rest, day=self.play.scene.clock.day)
        if self.rest.night == 1:
            self.start, self.minutes_waited = self.play.scene.clock, wait
        for character in self.resting:
            self.play.put(replace(character, blocks_this_rest=0))
        return "paused" if self._complication(self.play.scene.tension, block=0) else None

    def carry_on(self) -> Ending:
        while True:
            ending = self._sleep()
            if ending == "stopped":
                self.close_night(self.hours_in_blocks, completed=False)
            if ending:
                return ending
            self.close_night(self.camp.hours, completed=True)
            if self.camp.nights:
                self._treat_everyone()
            if self.rest.night >= (self.camp.nights or 1):
                return "finished"
            self.rest = Rest(camp=self.camp, day=self.rest.day, night=self.rest.night + 1)
            nightfall = self.rules.clock.night_starts_at * 60
            if ending := self.open_night(clock.minutes_until(self.play.scene.clock, nightfall)):
                return ending

    def close_night(self, hours: int, *, completed: bool) -> None:
        rules, camp = self.rules, self.camp
        for character in self.resting:
            if completed and character.hp:
                character = replace(character, thp=max(character.thp, camp.thp))
            # Someone who finds no ration as they get up has still slept the night fed.
            slept_hungry = character.without_food and not rations.just_went_without(self.play, character)
            sleeper = replace(character, without_food=slept_hungry)
            self.shortfalls[character.id] = list(recovery.shortfalls(sleeper, camp, hours, self.rest.day, rules))
            rested = recovery.after_the_night(sleeper, camp, hours, self.rest.day, rules)
            rested = replace(rested, without_food=character.without_food)
            self.fatigue_cleared[character.id] += stats.fatigue(character, rules) - stats.fatigue(rested, rules)
            fatigue.settle(self.play, rested)
        if completed and camp.safe and rules.tension.safe_rest_empties:
            self.play.scene = replace(self.play.scene, tension=0)

    def report(self, ending: Ending) -> None:
        play = self.play
        paused = replace(self.rest, id=play.new_id(Purpose.PAUSE)) if ending == "paused" else None
        play.scene = replace(play.scene, rest=paused)
        step = Rested(
            camp=self.camp,
            ending=ending,
            start=self.start,
            end=play.scene.clock,
            night=self.rest.night,
            hours_rested=self.camp.hours if ending == "finished" else self.hours_in_blocks,
            minutes_left=self.minutes_left,
            percent=recovery.heal_percent(self.camp, self.rules),
            dice=0 if ending == "broken" else self.dice,
            complication_odds=(self.rules.tension.complication_on, self.rules.tension.die),
            rolls=tuple(self.rolls),
            recoveries=tuple(map(self._recovery, self.resting)),
            sat_out=tuple(c.name for c in play.party.characters if c.present and c.blocks_this_rest is None),
            pool_emptied=play.scene.tension < self.before.scene.tension,
            minutes_waited=self.minutes_waited,
            hours_before_the_pause=self.hours_before,
        )
        play.head(step, *self.resting)
        if not paused:
            self._tell_shortfalls()
            for character in play.party.characters:
                play.put(replace(character, blocks_this_rest=None))

    def _tell_shortfalls(self) -> None:
        for character in self.resting:
            for shortfall in self.shortfalls.get(character.id, ()):
                self.play.tell(shortfall, character)
            if treatment.holds_an_attempt(character) and not character.is_standing:
                self.play.tell(recovery.FellShort(character.name, "treatment", (character.status,)), character)

    def _sleep(self) -> Ending | None:
        block_hours = self.rules.rest.block_hours
        while self.hours_in_blocks + block_hours <= self.camp.hours:
            if not self.rest.block_rolled:
                self.rest = replace(self.rest, block_rolled=True)
                dice = self.camp.danger * tension.dice_in_a_tension_roll(self.play.scene.tension, self.rules)
                if self._complication(dice, block=self.rest.blocks_done + 1):
                    return "paused"
            hours_after = self.camp.hours - self.hours_in_blocks - block_hours
            interrupted = self._interrupted(block_hours * 60, resting=True)
            if not self.minutes_left:
                for character in self.resting:
                    self._heal(character)
                self.rest = replace(self.rest, blocks_done=self.rest.blocks_done + 1, block_rolled=False)
            if interrupted and (self.minutes_left or hours_after):
                self.minutes_left += hours_after * 60
                return "stopped"
        self._interrupted(max(0, self.camp.hours - self.hours_in_blocks) * 60, resting=True)
        return "stopped" if self.minutes_left else None

    def _interrupted(self, minutes: int, *, resting: bool) -> bool:
        """Passes time, and says whether anyone has collapsed in this stretch or, in downtime, died."""
        downtime = self.camp.nights is not None
        self.minutes_left = minutes
        if not self._casualty(downtime):
            self.minutes_left = clock.run(
                self.play, minutes, resting=resting, stop_at_death=downtime, at_an_inn=self.camp.inn
            )
        return self._casualty(downtime)

    def _casualty(self, counting_deaths: bool) -> bool:
        """An inn looks after a guest who collapses, so that is none."""
        guests = [each.id for each in self.resting if self.camp.inn]
        return any(
            (after.exhaustion and not before.exhaustion and after.id not in guests)
            or (counting_deaths and after.dead and not before.dead)
            for before, after in zip(self.before.characters, self.play.party.characters, strict=True)
        )

    def _complication(self, dice: int, block: int) -> bool:
        if not dice:
            return False
        roll = self.play.dice_for(Purpose.TENSION, self.rest.night, block)
        self.rolls.append(RestRoll(self.rest.night, block, tension.roll_dice(self.play, dice, roll)))
        if self.rolls[-1].dice.complication:
            tension.draw_complication(self.play)
        return self.rolls[-1].dice.complication

    def _heal(self, character: Character) -> None:
        if not character.hp:
            return
        if recovery.can_heal_on(self.rest.day, character, self.rules):
            healed = self.play.put(recovery.after_a_block(character, self.camp, self.rest.day, self.rules))
            self.blocks_healed[character.id] += healed.hp > character.hp
        else:
            self.hours_used_up.add(character.id)

    def _treat_everyone(self) -> None:
        for patient in self.resting:
            if treatment.may_treat(self.play.party, patient):
                treatment.treat_best_odds(self.play, patient, patient.help_on_hand)

    def _recovery(self, character: Character) -> Recovery:
        return Recovery(
            name=character.name,
            before=stats.pools(self.before.character(character.id) or character, self.rules),
            after=stats.pools(character, self.rules),
            blocks=self.blocks_healed[character.id],
            hours_used_up=character.id in self.hours_used_up,
            hungry=character.without_food,
            fatigue_cleared=self.fatigue_cleared[character.id],
            may_treat=treatment.may_treat(self.play.party, character),
            help=character.help_on_hand if character.attempts else 0,
            wounds=tuple(wounds.suffering(each, self.rules) for each in character.wounds if self.camp.nights),
        )
