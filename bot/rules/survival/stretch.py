"""Sleeping through a rest: Tension Rolls, healing block by block, and downtime of several nights."""

from collections import Counter
from dataclasses import replace

from bot.rules import renewals, stats
from bot.rules.health import wounds
from bot.rules.play import Play
from bot.rules.purposes import Purpose
from bot.rules.state import Character, Rest
from bot.rules.survival import clock, fatigue, rations, recovery, tension, treatment
from bot.rules.survival.nights import Ending, MissedTheRest, Recovery, Rested, RestRoll, dice_ahead, dice_in_a_block


class Stretch:
    """A rest from one decision of a GM's to the next. It keeps count of what happens, for the `Rested` step.

    A method that returns an ending means that the rest goes no further.
    """

    def __init__(self, play: Play, rest: Rest) -> None:
        self.play = play
        self.rules = play.rules
        self.rest = rest
        self.camp = rest.camp
        self.before = play.party
        self.start = play.scene.clock
        self.dice = dice_ahead(play.party, rest)
        self.rolls: list[RestRoll] = []
        self.blocks_healed: Counter[int] = Counter()
        self.fatigue_cleared: Counter[int] = Counter()
        self.hours_used_up: set[int] = set()
        self.shortfalls: dict[int, list[recovery.FellShort]] = {}
        self.minutes_left = 0
        self.minutes_waited = 0
        self.hours_before = self.hours_in_blocks

    @property
    def resting(self) -> list[Character]:
        return [each for each in self.play.party.characters if each.present and each.blocks_this_rest is not None]

    @property
    def sitting_out(self) -> list[Character]:
        return [each for each in self.play.party.characters if each.present and each.blocks_this_rest is None]

    @property
    def hours(self) -> int:
        """How long this night is to be."""
        return self.camp.hours_of(self.rest.night)

    @property
    def block_hours(self) -> int:
        return self.rest.block_hours or self.rules.rest.block_hours

    @property
    def hours_in_blocks(self) -> int:
        """The hours of this night's finished blocks."""
        return self.rest.blocks_done * self.block_hours

    def open_night(self, wait: int) -> Ending | None:
        """Waits so many minutes for the night to begin, and rolls the Tension Pool."""
        self._pass_time(wait, resting=False)
        if self._has_a_casualty():
            return "called off"
        self.rest = replace(self.rest, day=self.play.scene.clock.day)
        if self.rest.night == 1 and not self.camp.journey:
            self.start = self.play.scene.clock
            self.minutes_waited = wait
        for character in self.resting:
            self.play.put(replace(character, blocks_this_rest=0))
        return "paused" if self._rolls_a_complication(self.play.scene.tension, block=0) else None

    def carry_on(self) -> Ending:
        """Sleeps through what is left of this night, and then through each later one."""
        while True:
            ending = self._sleep()
            if ending == "stopped":
                self.close_night(self.hours_in_blocks, completed=False)
            if ending:
                return ending
            self.close_night(self.hours, completed=True)
            if self.camp.nights:
                self._treat_everyone()
            if self.rest.night >= (self.camp.nights or 1):
                self._travel_on()
                return "finished"
            self.rest = Rest(camp=self.camp, day=self.rest.day, night=self.rest.night + 1)
            nightfall = self.rules.clock.night_starts_at * 60
            ending = self.open_night(self.play.scene.clock.minutes_until(nightfall))
            if ending:
                return ending

    def close_night(self, hours: int, *, completed: bool) -> None:
        """Gives everyone what so many hours have earned. Only a completed night gives THP, or empties the pool."""
        for character in self.resting:
            if completed and character.hp:
                character = replace(character, thp=max(character.thp, self.camp.thp))
            self._get_up(character, hours)
        if completed:
            renewals.renew(self.play, [*self.resting, *self.play.party.enemies], "rest")
        if completed and self.camp.safe and self.rules.tension.safe_rest_empties:
            self.play.scene = replace(self.play.scene, tension=0)

    def report(self, ending: Ending) -> None:
        """Tells the `Rested` step. A paused rest is kept in the scene, and any other is over."""
        play = self.play
        paused = replace(self.rest, id=play.new_id(Purpose.PAUSE)) if ending == "paused" else None
        play.scene = replace(play.scene, rest=paused)
        step = Rested(
            camp=self.camp,
            ending=ending,
            start=self.start,
            end=play.scene.clock,
            night=self.rest.night,
            hours_rested=self.hours if ending == "finished" else self.hours_in_blocks,
            minutes_left=self.minutes_left,
            percent=recovery.heal_percent(self.camp, self.rules),
            dice=0 if ending == "broken" else self.dice,
            complication_odds=(self.rules.tension.complication_on, self.rules.tension.die),
            rolls=tuple(self.rolls),
            recoveries=tuple(map(self._recovery, self.resting)),
            sat_out=tuple(character.name for character in self.sitting_out),
            pool_emptied=play.scene.tension < self.before.scene.tension,
            minutes_waited=self.minutes_waited,
            hours_before_the_pause=self.hours_before,
            minutes_to_arrival=self._minutes_to_arrival(),
        )
        play.tell_first(step, *self.resting)
        if not paused:
            self._tell_shortfalls()
            self._tell_who_is_away()
            for character in play.party.characters:
                play.put(replace(character, blocks_this_rest=None))

    def _get_up(self, character: Character, hours: int) -> None:
        """Ends one character's night, and notes what it did and did not do for them."""
        rules = self.rules
        # Someone who finds no ration as they get up has still slept the night fed.
        slept_hungry = character.without_food and not rations.just_went_without(self.play, character)
        sleeper = replace(character, without_food=slept_hungry)
        self.shortfalls[character.id] = list(recovery.shortfalls(sleeper, self.camp, hours, self.rest.day, rules))
        rested = recovery.after_the_night(sleeper, self.camp, hours, self.rest.day, rules)
        rested = replace(rested, without_food=character.without_food)
        self.fatigue_cleared[character.id] += stats.fatigue(character, rules) - stats.fatigue(rested, rules)
        fatigue.settle(self.play, rested)

    def _tell_shortfalls(self) -> None:
        for character in self.resting:
            for shortfall in self.shortfalls.get(character.id, ()):
                self.play.tell(shortfall, character)
            if treatment.holds_an_attempt(character) and not character.is_standing:
                self.play.tell(recovery.FellShort(character.name, "treatment", (character.status,)), character)

    def _tell_who_is_away(self) -> None:
        away = [each for each in self.play.party.characters if each.away and not each.dead]
        if away:
            self.play.tell(MissedTheRest(tuple(each.name for each in away)), *away)

    def _minutes_to_arrival(self) -> int:
        journey = self.camp.journey
        return max(0, clock.minutes_between(self.play.scene.clock, journey.arrival, self.rules)) if journey else 0

    def _travel_on(self) -> None:
        """Passes what is left of a journey after its last camp."""
        if minutes := self._minutes_to_arrival():
            clock.run(self.play, minutes)

    def _sleep(self) -> Ending | None:
        """Sleeps block by block, and then through any hours that are too few for a block."""
        while self.hours_in_blocks + self.block_hours <= self.hours:
            ending = self._sleep_a_block()
            if ending:
                return ending
        odd_hours = max(0, self.hours - self.hours_in_blocks)
        self._pass_time(odd_hours * 60, resting=True)
        return "stopped" if self.minutes_left else None

    def _sleep_a_block(self) -> Ending | None:
        """Rolls for a block, passes its time, and heals everyone if all of it passed."""
        if not self.rest.block_rolled:
            self.rest = replace(self.rest, block_rolled=True)
            dice = dice_in_a_block(self.camp, self.play.scene.tension, self.rules)
            if self._rolls_a_complication(dice, block=self.rest.blocks_done + 1):
                return "paused"
        block_hours = self.block_hours
        hours_after = self.hours - self.hours_in_blocks - block_hours
        self._pass_time(block_hours * 60, resting=True)
        interrupted = self._has_a_casualty()
        if not self.minutes_left:
            for character in self.resting:
                self._heal(character)
            self.rest = replace(self.rest, blocks_done=self.rest.blocks_done + 1, block_rolled=False)
        if interrupted and (self.minutes_left or hours_after):
            self.minutes_left += hours_after * 60
            return "stopped"
        return None

    def _pass_time(self, minutes: int, *, resting: bool) -> None:
        """Passes time until there is a casualty, and keeps what did not pass in `minutes_left`."""
        self.minutes_left = minutes
        if not self._has_a_casualty():
            self.minutes_left = clock.run(
                self.play, minutes, resting=resting, stop_at_death=self._is_downtime, at_an_inn=self.camp.inn
            )

    @property
    def _is_downtime(self) -> bool:
        return self.camp.nights is not None

    def _has_a_casualty(self) -> bool:
        """Whether anyone has collapsed in this stretch or, in downtime, died. An inn looks after its guests."""
        guests = [each.id for each in self.resting] if self.camp.inn else []
        for before, after in zip(self.before.characters, self.play.party.characters, strict=True):
            has_collapsed = after.exhaustion and not before.exhaustion
            has_died = after.dead and not before.dead
            if (has_collapsed and after.id not in guests) or (has_died and self._is_downtime):
                return True
        return False

    def _rolls_a_complication(self, dice: int, block: int) -> bool:
        """Rolls so many tension dice, and says whether they bring a complication."""
        if not dice:
            return False
        rolled = tension.roll_dice(self.play, dice, self.play.dice_for(Purpose.TENSION, self.rest.night, block))
        self.rolls.append(RestRoll(self.rest.night, block, rolled))
        if rolled.complication:
            tension.draw_complication(self.play)
        return rolled.complication

    def _heal(self, character: Character) -> None:
        if not character.hp:
            return
        if recovery.can_heal_on(self.rest.day, character, self.rules):
            healed = self.play.put(recovery.after_a_block(character, self.camp, self.rest.day, self.rules))
            if healed.hp > character.hp:
                self.blocks_healed[character.id] += 1
        else:
            self.hours_used_up.add(character.id)

    def _treat_everyone(self) -> None:
        for patient in self.resting:
            if treatment.may_treat(self.play.party, patient):
                treatment.treat_best_odds(self.play, patient, patient.help_on_hand)

    def _recovery(self, character: Character) -> Recovery:
        wounds_to_tell = character.wounds if self.camp.nights else ()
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
            wounds=tuple(wounds.suffering(each, self.rules) for each in wounds_to_tell),
        )
