"""The small pieces of wording that every message shares."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import groupby

from bot.dice import Rolled, Throw
from bot.rules.health.damage import EvadeRoll, Source
from bot.rules.names import BLANK_LETTERS, DIRECTION_CONTROLS
from bot.rules.stats import Modifier, Pools
from bot.rules.summaries import Change
from bot.rules.terms import Band, Flux

_EMOJI_OR_MARKUP = re.compile(
    r"(<a?:[A-Za-z0-9_]{2,32}:[0-9]{15,20}>)"
    r"|[\\*_~|`<>@#\[\]]|:(?=//)|^[-+]|(?<=^\d)\.(?= )|(?<=^\d\d)\.(?= )|(?<=^\d{3})\.(?= )"
)
_FORMATTING = re.compile(r"\\([^\w\s]|_)|<@(\d+)>|<t:\d+:\w>|\*\*|~~|`|^-# |^### ", re.MULTILINE)
_DISCORDS_ADDRESS = re.compile(r"(?:(?<=discord\.)|(?<=discordapp\.))(?=\w+/)", re.IGNORECASE)
_NO_WIDTH = "\N{ZERO WIDTH SPACE}"
_LEGIBLE = str.maketrans("\n" + BLANK_LETTERS, " " + "␣" * len(BLANK_LETTERS), DIRECTION_CONTROLS)
_GLYPHS = {Fraction(1, 2): "½", Fraction(1, 4): "¼", Fraction(1, 8): "⅛"}
_BAR_CELLS = 10
_LETTERS_ACROSS_A_PHONE = 42
_BAND_SYMBOLS = dict(zip(Band, "🟢🟡🟠🔴💀", strict=True))


def escape(typed: str) -> str:
    """Users' text, made to show as typed. discord.py's own escaping lets links and mentions through."""
    # Discord finds an invite in the raw text, whatever is escaped, so only a character inside it helps.
    words = _DISCORDS_ADDRESS.sub(_NO_WIDTH, legible(typed))
    return _EMOJI_OR_MARKUP.sub(lambda found: found[1] or f"\\{found[0]}", words)


def legible(stored: str) -> str:
    """A name on one line, which reads forwards and can be seen, whatever it holds."""
    return stored.translate(_LEGIBLE)


def bold(typed: str) -> str:
    return f"**{escape(typed)}**"


def plain(markdown: str) -> str:
    """A message as it should read in a text file."""
    return _FORMATTING.sub(
        lambda found: found[1] or (f"user {found[2]}" if found[2] else ""), markdown.replace(_NO_WIDTH, "")
    )


def lines_on_a_phone(markdown: str) -> int:
    """About how many lines it takes on a narrow screen."""
    return sum(1 + len(plain(line)) // _LETTERS_ACROSS_A_PHONE for line in markdown.split("\n"))


def dotted(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def small(line: str) -> str:
    """A line in small grey type, for arithmetic and footnotes."""
    return f"-# {line}" if line else ""


def names(people: Iterable[str]) -> str:
    return listed(map(escape, people))


def few(people: Sequence[str], most: int = 6) -> str:
    return names([*people[:most], f"{len(people) - most} more"] if people[most:] else people)


def listed(parts: Iterable[str]) -> str:
    *others, last = parts
    return f"{', '.join(others)} and {last}" if others else last


def ranges(numbers: Sequence[int]) -> str:
    """Rising numbers, such as `3, 7–12`."""
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda each: each[1] - each[0]))
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def member(id: int | str) -> str:
    """A placeholder for a person, until `bot.ui.kit.people` names them."""
    return f"<member:{id}>"


def deadline(time: int | None) -> str:
    return small(f"⏰ Standing orders act <t:{time}:R>, at <t:{time}:f>") if time else ""


def change(each: Change) -> str:
    if each.kind:
        return escape(_change_of_a_thing(each))
    if each.field == "Player":
        return "Player " + " → ".join(member(who) if who.isdigit() else who for who in (each.before, each.after))
    return escape(f"{each.field} {each.before} → {each.after}")


def _change_of_a_thing(each: Change) -> str:
    thing = f"{each.field} wound" if each.kind == "wound" else f"{each.kind} {each.field}"
    if each.before == "none":
        return f"new {thing}" + (f" ({each.after})" if each.after else "")
    return f"{thing} is gone" if each.after == "none" else f"{thing}: {each.before} → {each.after}"


def count(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def decimal(value: Fraction | str, places: int = 2) -> str:
    """A number to so many places. It is cut and not rounded, so that a fall of 1.999 m never reads as 2 m."""
    whole, decimals = divmod(int(Fraction(value) * 10**places), 10**places)
    return f"{whole}.{decimals:0{places}}".rstrip("0").rstrip(".")


def factor(value: Fraction | str) -> str:
    exact = Fraction(value)
    return "×" + _GLYPHS.get(exact, str(exact) if 10_000 % exact.denominator else decimal(exact, 4))


def percent(chance: Fraction | str, places: int = 1) -> str:
    """A chance as a percentage. Only a certainty reads as 0% or 100%."""
    exact, step = Fraction(chance) * 100, Fraction(1, 10**places)
    rounded = int(exact / step + Fraction(1, 2)) * step
    if rounded != exact and rounded in (0, 100):
        return f"over {decimal(100 - step)}%" if rounded else f"under {decimal(step)}%"
    return f"{decimal(rounded)}%"


def nights(expected: Fraction | str) -> str:
    rounded = decimal(Fraction(expected) + Fraction(1, 20), 1)
    return "1 night" if rounded == "1" else f"about {rounded} nights"


def flux(type: Flux) -> str:
    return f"{type.symbol} {type.label}"


def flux_dice(dice: Iterable[Flux]) -> str:
    return "".join(die.symbol for die in sorted(dice, key=lambda die: die.position))


def flux_counted(dice: Sequence[Flux]) -> str:
    """Flux Dice by their types, such as `2 🔥 Ivris, 💧 Wava`."""
    return ", ".join(f"{dice.count(type)} {flux(type)}".removeprefix("1 ") for type in Flux if type in dice)


def band(value: Band) -> str:
    return f"{_BAND_SYMBOLS[value]} {value.label}"


def roll(rolled: Rolled) -> str:
    """A roll with its working, such as `2d6+3 (4, 2) = 9`, or just `12` where there was nothing to work out."""
    total, expression = number(rolled.total), rolled.expression.replace("*", "×").replace("-", "−")
    if rolled.throws:
        return f"{expression} ({'; '.join(map(_faces, rolled.throws))}) = {total}"
    return total if expression == total else f"{expression} = {total}"


def amount(rolled: Rolled) -> str:
    return roll(rolled) + (", and a negative amount counts as 0" if rolled.total < 0 else "")


def modifiers(found: Sequence[Modifier]) -> str:
    return "".join(f" {signed(modifier.value)} {escape(modifier.source)}" for modifier in found)


def source(of: Source) -> str:
    """Where a hit came from, such as `Kael’s Cleave`."""
    if of.attacker:
        return f"{escape(of.attacker)}’s {escape(of.skill) or 'attack'}"
    return escape(of.condition)


def evade_roll(roll: EvadeRoll) -> str:
    changes = f" ({modifiers(roll.changes).strip()})" if roll.changes else ""
    return f"d{roll.die} ({roll.face}) against Evade {roll.evade}{changes}"


def pool_changes(before: Pools, after: Pools) -> str:
    pools = (("THP", "thp"), ("FHP", "fhp"), ("HP", "hp"), ("max FHP", "max_fhp"), ("max HP", "max_hp"))
    changes = ((label, getattr(before, pool), getattr(after, pool)) for label, pool in pools)
    return dotted(*(f"{label} {old} → {new}" for label, old, new in changes if old != new))


def bar(pools: Pools) -> str:
    """A health bar: HP, then the FHP and THP that lie over it, then the HP that is missing."""
    layers = {"🟥": pools.hp, "🟦": pools.fhp, "🟨": pools.thp, "⬛": pools.max_hp - pools.hp}
    whole = sum(layers.values())
    cells = {symbol: max(1, points * _BAR_CELLS // whole) for symbol, points in layers.items() if points}
    while spare := _BAR_CELLS - sum(cells.values()):
        adjustable = [symbol for symbol in cells if spare > 0 or cells[symbol] > 1]
        cells[max(adjustable, key=lambda s: spare * (layers[s] * _BAR_CELLS - cells[s] * whole))] += spare // abs(spare)
    return "".join(symbol * width for symbol, width in cells.items())


def health(pools: Pools) -> str:
    return f"{bar(pools)} {pools.hp}/{pools.max_hp}{_over_hp(pools)}"


def pools_in_brief(pools: Pools) -> str:
    return f"{pools.hp}/{pools.max_hp} HP{_over_hp(pools)}"


def all_pools(pools: Pools) -> str:
    fhp = pools.max_fhp and f"FHP {pools.fhp}/{pools.max_fhp}"
    return dotted(f"HP {pools.hp}/{pools.max_hp}", fhp, pools.thp and f"THP {pools.thp}")


def _over_hp(pools: Pools) -> str:
    return "".join(f" +{points} {name}" for name, points in (("FHP", pools.fhp), ("THP", pools.thp)) if points)


def _faces(throw: Throw) -> str:
    dropped = set(throw.dropped)
    return ", ".join(f"~~{face}~~" if position in dropped else str(face) for position, face in enumerate(throw.faces))
