"""The small pieces of wording that every message shares."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from bot.dice import Rolled, Throw
from bot.rules.health.damage import EvadeRoll, Source
from bot.rules.names import BLANK_LETTERS, DIRECTION_CONTROLS
from bot.rules.stats import Modifier
from bot.rules.summaries import Change
from bot.rules.terms import Band, Flux

_EMOJI_OR_MARKUP = re.compile(
    r"(?P<emoji><a?:[A-Za-z0-9_]{2,32}:[0-9]{15,20}>)"  # A server's own emoji, which is left as it is
    r"|[\\*_~|`<>@#\[\]]"  # A character that is markup anywhere
    r"|:(?=//)"  # The colon of https://
    r"|^[-+]"  # The bullet of a list
    r"|(?<=^\d)\.(?= )|(?<=^\d\d)\.(?= )|(?<=^\d{3})\.(?= )"  # The dot of a numbered list, as in "12. Kael"
)
_FORMATTING = re.compile(
    r"\\(?P<escaped>[^\w\s]|_)"  # A character that `escape` put a backslash before
    r"|<@(?P<user>\d+)>"  # A mention
    r"|<t:\d+:\w>"  # A time
    r"|\*\*|~~|`"  # Bold, struck out, and code
    r"|^-# |^### ",  # Small type, and a heading
    re.MULTILINE,
)
# The place just after the dot in an address such as discord.gg/abc.
_DISCORDS_ADDRESS = re.compile(r"(?:(?<=discord\.)|(?<=discordapp\.))(?=\w+/)", re.IGNORECASE)
_NO_WIDTH = "\N{ZERO WIDTH SPACE}"
_LEGIBLE = str.maketrans("\n" + BLANK_LETTERS, " " + "␣" * len(BLANK_LETTERS), DIRECTION_CONTROLS)
_GLYPHS = {Fraction(1, 2): "½", Fraction(1, 4): "¼", Fraction(1, 8): "⅛"}
_LETTERS_ACROSS_A_PHONE = 42
_BAND_SYMBOLS = dict(zip(Band, "🟢🟡🟠🔴💀", strict=True))


def escape(typed: str) -> str:
    """Users' text, made to show as typed. discord.py's own escaping lets links and mentions through."""
    # Discord finds an invite in the raw text, whatever is escaped, so only a character inside it helps.
    words = _DISCORDS_ADDRESS.sub(_NO_WIDTH, legible(typed))
    return _EMOJI_OR_MARKUP.sub(lambda match: match["emoji"] or f"\\{match[0]}", words)


def legible(stored: str) -> str:
    """Makes a name safe to show: on one line, reading forwards, and with a mark for each invisible letter."""
    return stored.translate(_LEGIBLE)


def bold(typed: str) -> str:
    """Users' text, escaped and in bold."""
    return f"**{escape(typed)}**"


def plain(markdown: str) -> str:
    """A message as it should read in a text file."""
    return _FORMATTING.sub(_without_formatting, markdown.replace(_NO_WIDTH, ""))


def _without_formatting(formatting: re.Match[str]) -> str:
    if formatting["user"]:
        return f"user {formatting['user']}"
    return formatting["escaped"] or ""


def lines_on_a_phone(markdown: str) -> int:
    """About how many lines a message takes on a narrow screen."""
    return sum(1 + len(plain(line)) // _LETTERS_ACROSS_A_PHONE for line in markdown.split("\n"))


def dotted(*parts: object) -> str:
    """Joins parts with dots. A false one is left out, so a part can be written `condition and "words"`."""
    return " · ".join(str(part) for part in parts if part)


def stacked(lines: Iterable[str]) -> str:
    """Joins lines, leaving out the empty ones."""
    return "\n".join(line for line in lines if line)


def small(line: str) -> str:
    """A line in small grey type, for arithmetic and footnotes."""
    return f"-# {line}" if line else ""


def names(people: Iterable[str]) -> str:
    """Names, escaped and listed: `Kael, Mira and Oren`."""
    return listed(map(escape, people))


def few(people: Sequence[str], most: int = 6) -> str:
    """The first few names, and a count of the rest: `Kael, Mira and 3 more`."""
    if len(people) <= most:
        return names(people)
    return names([*people[:most], f"{len(people) - most} more"])


def listed(parts: Iterable[str]) -> str:
    """One or more parts as a list in a sentence: `a, b and c`. Nothing is escaped."""
    *others, last = parts
    return f"{', '.join(others)} and {last}" if others else last


def ranges(numbers: Sequence[int]) -> str:
    """Rising numbers, with each run of them as a range: `3, 7–12`."""
    runs: list[list[int]] = []
    for each in numbers:
        if runs and each == runs[-1][-1] + 1:
            runs[-1].append(each)
        else:
            runs.append([each])
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def member(id: int | str) -> str:
    """A placeholder for a person, until `bot.ui.kit.people` names them."""
    return f"<member:{id}>"


def deadline(time: int | None) -> str:
    """The footnote that says when standing orders act, or nothing if there is no deadline."""
    return small(f"⏰ Standing orders act <t:{time}:R>, at <t:{time}:f>") if time else ""


def change(each: Change) -> str:
    """One change to a sheet or a scene, such as `Defense 2 → 3`."""
    if each.kind == "statement":
        return escape(each.after)
    if each.kind:
        return escape(_change_of_a_thing(each))
    if each.field == "Player":
        return "Player " + " → ".join(member(who) if who.isdigit() else who for who in (each.before, each.after))
    return escape(f"{each.field} {each.before} → {each.after}")


def _change_of_a_thing(each: Change) -> str:
    """A change to something that comes and goes, such as a wound or a skill."""
    thing = f"{each.field} wound" if each.kind == "wound" else f"{each.kind} {each.field}"
    if each.before == "none":
        return f"new {thing} ({each.after})" if each.after else f"new {thing}"
    if each.after == "none":
        return f"{thing} is gone"
    return f"{thing}: {each.before} → {each.after}"


def count(number: int, one: str, many: str = "") -> str:
    """A number with its noun: `1 die`, `3 dice`. The plural adds an s, unless `many` gives it."""
    plural = many or f"{one}s"
    return f"{number:,} {one if number == 1 else plural}"


def number(value: int) -> str:
    """A number, with a real minus sign if it is negative."""
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def decimal(value: Fraction | str, places: int = 2) -> str:
    """A number to so many places. It is cut and not rounded, so that a fall of 1.999 m never reads as 2 m."""
    whole, decimals = divmod(int(Fraction(value) * 10**places), 10**places)
    return f"{whole}.{decimals:0{places}}".rstrip("0").rstrip(".")


def factor(value: Fraction | str) -> str:
    """A multiplier: `×½`, `×1.5`, or `×1/3` where four decimal places would not be exact."""
    exact = Fraction(value)
    if exact in _GLYPHS:
        return f"×{_GLYPHS[exact]}"
    if 10_000 % exact.denominator == 0:
        return f"×{decimal(exact, 4)}"
    return f"×{exact}"


def percent(chance: Fraction | str, places: int = 1) -> str:
    """A chance as a percentage. Only a certainty reads as 0% or 100%."""
    exact = Fraction(chance) * 100
    step = Fraction(1, 10**places)
    rounded = int(exact / step + Fraction(1, 2)) * step
    if rounded == 0 and exact != 0:
        return f"under {decimal(step)}%"
    if rounded == 100 and exact != 100:
        return f"over {decimal(100 - step)}%"
    return f"{decimal(rounded)}%"


def nights(expected: Fraction | str) -> str:
    """An expected number of nights, to the nearest tenth: `about 2.5 nights`."""
    # `decimal` cuts, so adding half of a tenth makes it round.
    rounded = decimal(Fraction(expected) + Fraction(1, 20), 1)
    return "1 night" if rounded == "1" else f"about {rounded} nights"


def flux(type: Flux) -> str:
    return f"{type.symbol} {type.label}"


def flux_dice(dice: Iterable[Flux]) -> str:
    """Flux Dice as a symbol each, such as `🔥🔥💧`."""
    return "".join(die.symbol for die in sorted(dice, key=lambda die: die.position))


def flux_counted(dice: Sequence[Flux]) -> str:
    """Flux Dice by their types, such as `2 🔥 Ivris, 💧 Wava`."""
    return ", ".join(f"{dice.count(type)} {flux(type)}".removeprefix("1 ") for type in Flux if type in dice)


def band(value: Band) -> str:
    return f"{_BAND_SYMBOLS[value]} {value.label}"


def roll(rolled: Rolled) -> str:
    """A roll with its working, such as `2d6+3 (4, 2) = 9`, or just `12` where there was nothing to work out."""
    total = number(rolled.total)
    expression = rolled.expression.replace("*", "×").replace("-", "−")
    parts = [*map(_faces, rolled.throws), *(f"{escape(name)} {signed(value)}" for name, value in rolled.attributes)]
    if parts:
        return f"{expression} ({'; '.join(parts)}) = {total}"
    return total if expression == total else f"{expression} = {total}"


def amount(rolled: Rolled) -> str:
    """A roll of damage or healing, which can't come to less than nothing."""
    if rolled.total < 0:
        return f"{roll(rolled)}, and a negative amount counts as 0"
    return roll(rolled)


def modifiers(applied: Sequence[Modifier]) -> str:
    """Modifiers to follow a roll, each after a space: ` +2 CON −1 fatigue`."""
    return "".join(f" {signed(modifier.value)} {escape(modifier.source)}" for modifier in applied)


def modifiers_in_brackets(applied: Sequence[Modifier]) -> str:
    """Modifiers to follow a stat that already includes them: ` (+2 Ward)`, or nothing if there are none."""
    return f" ({modifiers(applied).strip()})" if applied else ""


def source(origin: Source) -> str:
    """Where a hit came from, such as `Kael’s Cleave`."""
    if origin.attacker:
        return f"{escape(origin.attacker)}’s {escape(origin.skill) or 'attack'}"
    return escape(origin.condition)


def evade_roll(roll: EvadeRoll) -> str:
    return f"d{roll.die} ({roll.face}) against Evade {roll.evade}{modifiers_in_brackets(roll.changes)}"


def _faces(throw: Throw) -> str:
    """The faces of one throw, with those that were dropped struck out."""
    dropped = set(throw.dropped)
    return ", ".join(f"~~{face}~~" if position in dropped else str(face) for position, face in enumerate(throw.faces))
