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


class RuleChange(Struct, frozen=True):
    key: str
    before: Any
    after: Any


class RulesChanged(Step, frozen=True, tag="rules_changed"):
    changes: tuple[RuleChange, ...]

    def for_players(self) -> Step:
        """Players learn how many complications there are, and not which."""
        if all(change.key != "tension.complications" for change in self.changes):
            return self
        return RulesChanged(tuple(map(_without_complications, self.changes)))


def adopt(play: Play, new: overrides.Overrides, *, reset: bool = False) -> None:
    """Lays overrides over the party's house rules, or with `reset` over the defaults."""
    before = play.rules
    kept = {} if reset else play.scene.house_rules
    play.scene = replace(play.scene, house_rules=overrides.checked(kept | new))
    old, now = overrides.values_of(before), overrides.values_of(play.rules)
    changes = tuple(RuleChange(key, old[key], now[key]) for key in now if old[key] != now[key])
    if not changes:
        raise Refusal(f"Those are already this party’s rules, so nothing changed. {slash('party rules')} shows them.")
    play.tell(RulesChanged(changes))

    clock = _start(play.rules) if play.scene.clock == _start(before) else play.scene.clock
    tension = min(play.scene.tension, play.rules.tension.pool_size - 1)
    clock = replace(clock, day_turns_at=play.rules.clock.day_turns_at)
    play.scene = replace(play.scene, clock=clock, tension=tension)
    for character in play.party.characters:
        fatigue.settle(play, stats.cut_to_maxima(character, play.rules))


def _without_complications(change: RuleChange) -> RuleChange:
    if change.key != "tension.complications":
        return change
    return RuleChange(change.key, f"{len(change.before)} hidden", f"{len(change.after)} hidden")


def _start(rules: Ruleset) -> Clock:
    return Clock(rules.clock.start_day, rules.clock.start_hour * 60)
