"""Filling a pool."""

from collections.abc import Sequence
from dataclasses import replace

from bot import limits
from bot.dice import Dice, Rolled, parse
from bot.errors import Refusal, slash
from bot.rules import stats
from bot.rules.ability import require_alive
from bot.rules.play import Play, Step, is_secret
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character, Creature, Enemy
from bot.rules.terms import Band, Pool


class Mended(Step, frozen=True, tag="mended"):
    """Healing on an enemy, as players see it."""

    name: str
    band: Band
    pool: Pool | None = None
    source: str = ""


class Healed(Step, frozen=True, tag="healed"):
    name: str
    pool: Pool
    rolled: Rolled | None
    """None for a full heal."""
    before: stats.Pools
    after: stats.Pools
    band: Band | None = None
    """Set when the target is an enemy."""
    secret: bool = False
    source: str = ""
    """What it came from, such as `Mira’s Potion` or a condition's name, if more than someone's word."""

    def for_players(self) -> Step | None:
        if self.secret:
            return None
        if self.band is None:
            return self
        if self.source and self.before == self.after:
            return None
        return Mended(self.name, self.band, self.pool, self.source)


def heal(play: Play, targets: Sequence[Creature], pool: Pool, rolled: Rolled | None, *, source: str = "") -> None:
    """Heals one pool of each target, by a roll that they share. With no roll, the pool is filled."""
    if rolled is None:
        if pool is Pool.THP:
            raise Refusal("THP has no maximum, so it can’t be filled. Give a number or dice.")
        play.each(targets, lambda target: _heal(play, target, pool, limits.STAT, None, source))
    else:
        amount = limits.within("Healing", max(0, rolled.total))
        play.each_sharing(targets, rolled, lambda target, share: _heal(play, target, pool, amount, share, source))


def why_needless(target: Creature, pool: Pool, amount: Dice, rules: Ruleset) -> str:
    """Why healing could change nothing for a target, in words that follow its name. It is empty if it might.

    A character's full FHP is worth refilling, since that renews its day.
    """
    pools = stats.pools(target, rules)
    if pool is Pool.HP and pools.hp == pools.max_hp:
        return "is at full HP"
    if pool is Pool.FHP and not pools.max_fhp:
        return f"has no FHP (heal:{amount.text} HP would heal HP)"
    if pool is Pool.FHP and pools.fhp == pools.max_fhp and isinstance(target, Enemy):
        return "is at full FHP"
    may_explode = "!" in amount.text
    _, highest = parse(amount.in_figures).extremes
    if pool is Pool.THP and highest <= pools.thp and not may_explode:
        return "has as much THP already"
    return ""


def _heal(play: Play, target: Creature, pool: Pool, amount: int, rolled: Rolled | None, source: str) -> None:
    target = play.current(target)
    require_alive(target)
    if target.hp == 0:
        raise Refusal(
            f"{target.name} is down, and nothing heals them until they are rescued. Use {slash('stabilize')}."
        )
    match pool:
        case Pool.HP:
            healed = replace(target, hp=target.hp + amount)
        case Pool.FHP:
            healed = replace(target, fhp=target.fhp + amount)
            if amount and isinstance(healed, Character):
                healed = replace(healed, fhp_age_minutes=0)
        case Pool.THP:
            healed = replace(target, thp=max(target.thp, amount))
    healed = play.put(stats.cut_to_maxima(healed, play.rules))
    before = stats.pools(target, play.rules)
    after = stats.pools(healed, play.rules)
    band = stats.band(healed, play.rules) if isinstance(healed, Enemy) else None
    play.tell(Healed(target.name, pool, rolled, before, after, band, is_secret(target), source), target)
