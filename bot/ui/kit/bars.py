"""A creature's pools, as a bar and in numbers."""

from bot.rules.stats import Pools
from bot.ui.kit.text import dotted

_BAR_CELLS = 10


def pool_changes(before: Pools, after: Pools) -> str:
    """Each pool or maximum that has changed: `FHP 4 → 0 · HP 20 → 17`."""
    pools = (
        ("THP", before.thp, after.thp),
        ("FHP", before.fhp, after.fhp),
        ("HP", before.hp, after.hp),
        ("max FHP", before.max_fhp, after.max_fhp),
        ("max HP", before.max_hp, after.max_hp),
    )
    return dotted(*(f"{label} {old} → {new}" for label, old, new in pools if old != new))


def bar(pools: Pools) -> str:
    """A health bar: HP, then the FHP and THP that lie over it, then the HP that is missing.

    Each layer gets its share of the ten cells, rounded down, but at least one. Cells are then added to the layer that
    is furthest below its share, or taken from the one furthest above it, until there are ten. So 14 of 20 HP with
    10 FHP have shares of 4.7, 3.3 and 2 (the missing HP). That makes nine cells, and the tenth goes to HP.
    """
    layers = {"🟥": pools.hp, "🟦": pools.fhp, "🟨": pools.thp, "⬛": pools.max_hp - pools.hp}
    whole = sum(layers.values())
    cells = {symbol: max(1, points * _BAR_CELLS // whole) for symbol, points in layers.items() if points}

    def below_its_share(symbol: str) -> int:
        return layers[symbol] * _BAR_CELLS - cells[symbol] * whole

    while sum(cells.values()) < _BAR_CELLS:
        cells[max(cells, key=below_its_share)] += 1
    while sum(cells.values()) > _BAR_CELLS:
        can_spare_one = [symbol for symbol, width in cells.items() if width > 1]
        cells[min(can_spare_one, key=below_its_share)] -= 1
    return "".join(symbol * width for symbol, width in cells.items())


def health(pools: Pools) -> str:
    """A health bar with its numbers."""
    return f"{bar(pools)} {pools.hp}/{pools.max_hp}{_over_hp(pools)}"


def pools_in_brief(pools: Pools) -> str:
    """The pools as they stand, such as `14/20 HP +4 FHP`."""
    return f"{pools.hp}/{pools.max_hp} HP{_over_hp(pools)}"


def all_pools(pools: Pools) -> str:
    """The pools with their maxima, such as `HP 14/20 · FHP 4/10`."""
    return dotted(
        f"HP {pools.hp}/{pools.max_hp}",
        pools.max_fhp and f"FHP {pools.fhp}/{pools.max_fhp}",
        pools.thp and f"THP {pools.thp}",
    )


def _over_hp(pools: Pools) -> str:
    return "".join(f" +{points} {name}" for name, points in (("FHP", pools.fhp), ("THP", pools.thp)) if points)
