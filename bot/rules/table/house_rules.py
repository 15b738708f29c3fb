"""Changing a party's ruleset in the middle of a campaign."""

from dataclasses import replace
from typing import Any

from msgspec import Struct

from bot.errors import Refusal, slash
from bot.rules import overrides, stats
from bot.rules.play import Play, Step
from bot.rules.ruleset import Ruleset
from bot.rules.state import Clock
from bot.rules.survival import fatigue

_COMPLICATIONS = "tension.complications"


class RuleChange(Struct, frozen=True):
    key: str
    before: Any
    after: Any


class RulesChanged(Step, frozen=True, tag="rules_changed"):
    changes: tuple[RuleChange, ...]

    def for_players(self) -> Step:
        """Players learn how many complications there are, and not which."""
        if all(change.key != _COMPLICATIONS for change in self.changes):
            return self
        return RulesChanged(tuple(map(_without_complications, self.changes)))


def adopt(play: Play, new: overrides.Overrides, *, reset: bool = False) -> None:
    """Lays overrides over the party's house rules, or with `reset` over the defaults."""
    old_rules = play.rules
    kept = {} if reset else play.scene.house_rules
    play.scene = replace(play.scene, house_rules=overrides.checked(kept | new))
    changes = _differences(old_rules, play.rules)
    if not changes:
        raise Refusal(f"Those are already this party’s rules, so nothing changed. {slash('party rules')} shows them.")
    play.tell(RulesChanged(changes))
    _bring_into_line(play, old_rules)


def _differences(old_rules: Ruleset, new_rules: Ruleset) -> tuple[RuleChange, ...]:
    old = overrides.values_of(old_rules)
    new = overrides.values_of(new_rules)
    return tuple(RuleChange(key, old[key], new[key]) for key in new if old[key] != new[key])


def _bring_into_line(play: Play, old_rules: Ruleset) -> None:
    """Fits the clock, the Tension Pool and the characters to new rules. A clock still at its start takes theirs."""
    clock = play.scene.clock
    if clock == _starting_clock(old_rules):
        clock = _starting_clock(play.rules)
    clock = replace(clock, day_turns_at=play.rules.clock.day_turns_at)
    tension = min(play.scene.tension, play.rules.tension.pool_size - 1)
    paused = play.scene.rest
    if paused and old_rules.rest.block_hours != play.rules.rest.block_hours:
        # Its night is counted in blocks, so it is finished in those that it began with.
        paused = replace(paused, block_hours=paused.block_hours or old_rules.rest.block_hours)
    play.scene = replace(play.scene, clock=clock, tension=tension, rest=paused)
    for character in play.party.characters:
        fatigue.settle(play, stats.cut_to_maxima(character, play.rules))


def _without_complications(change: RuleChange) -> RuleChange:
    if change.key != _COMPLICATIONS:
        return change
    return RuleChange(change.key, f"{len(change.before)} hidden", f"{len(change.after)} hidden")


def _starting_clock(rules: Ruleset) -> Clock:
    return Clock(rules.clock.start_day, rules.clock.start_hour * 60)
