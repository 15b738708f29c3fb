"""The one reader of a list of targets, such as `Goblins 1 and 3`, `Oren, Mira, Mira` or `party but Mira`."""

import re
from collections.abc import Callable, Iterator, Sequence

from bot import limits
from bot.errors import Refusal
from bot.parsing import targets
from bot.parsing.text import one_line, quoted
from bot.rules.names import key, without_its_number
from bot.rules.state import Creature

_MOST_NAMED = 2 * (limits.CHARACTERS + limits.ENEMIES)
_LONGEST_PIECE = 400
_MOST_JOINTS_IN_A_NAME = 3

_BUT = "but not|but|except for|except|other than|apart from|excluding|besides|without|w/o|minus|not"
_EXCEPTIONS_IN_BRACKETS = re.compile(rf"\(((?:{_BUT}) [^()]*)\)$", re.IGNORECASE)
"""The end of `party (except Mira)`."""
_JOINT = re.compile(rf"(?:^| )(and|plus|{_BUT})(?= |$)| ?([&+;]) ?", re.IGNORECASE)
"""A word or a sign between two parts of a list: the ` and`, ` & ` and ` but` of `Kael and Oren & Goblins but 2`."""


def read(typed: str, names: Sequence[str], find: Callable[[str], Sequence[Creature]]) -> list[Creature]:
    """The creatures in the order typed. One that is named by itself several times comes that often.

    `find` says what one part of the list names. A part is not taken apart if one of the `names` begins that way.
    """
    parts = list(_parts(_without_punctuation(typed, names), names))
    if parts and parts[-1] is None:
        raise Refusal(f"{quoted(typed)} does not say who is left out. Name them at the end.")

    chosen: list[Creature] = []
    named_alone: set[int] = set()
    named_so_far = 0
    is_leaving_out = False
    previous_part = ""
    previous_creatures: Sequence[Creature] = ()
    for part in parts:
        if part is None:
            is_leaving_out = True
            continue
        if (previous_creatures or is_leaving_out) and _is_a_bare_number(part, names):
            kind = _kind_of_number(part, previous_part, previous_creatures, names)
            part = f"{kind} {part}"
        creatures = find(part)
        named_so_far += len(creatures)
        if named_so_far > _MOST_NAMED:
            raise _too_long()
        if is_leaving_out:
            chosen = _leave_out(part, creatures, chosen)
        else:
            _add(creatures, chosen, named_alone)
        previous_part = part
        previous_creatures = creatures

    if not chosen:
        advice = "Name a target: a character, an enemy, me, party or enemies."
        raise Refusal(f"That leaves nobody. {advice}" if is_leaving_out else advice)
    return chosen


def _without_punctuation(typed: str, names: Sequence[str]) -> str:
    """Drops a last full stop, and brackets round the exceptions, unless a name has them."""
    if not any(name.endswith(".") for name in names):
        typed = typed.rstrip(". ")
    if not any(_EXCEPTIONS_IN_BRACKETS.search(name) for name in names):
        typed = _EXCEPTIONS_IN_BRACKETS.sub(r" \1", typed)
    return typed


def _parts(typed: str, names: Sequence[str]) -> Iterator[str | None]:
    """Each part of a list, with None where its exceptions begin.

    With a creature called Salt and Pepper, `Salt and Pepper and Goblins but 2` gives `Salt and Pepper`, `Goblins`,
    None and `2`.
    """
    if typed.count(",") > _MOST_NAMED:
        raise _too_long()
    for piece in targets.split(typed):
        tokens = _texts_and_joints(one_line(piece)[:_LONGEST_PIECE])
        while tokens:
            length = _length_of_first_part(tokens, names)
            part = _joined(tokens[:length])
            if key(part):
                yield part.strip()
            if length < len(tokens) and re.fullmatch(_BUT, tokens[length], re.IGNORECASE):
                yield None
            tokens = tokens[length + 1 :]


def _texts_and_joints(piece: str) -> list[str]:
    """Texts and the joints between them, by turns. A text may be empty, and the first and last are texts."""
    # Of a joint's two groups, the one that did not match is None.
    return [token for token in _JOINT.split(piece) if token is not None]


def _length_of_first_part(tokens: Sequence[str], names: Sequence[str]) -> int:
    """How many tokens make the first part: the longest run of them that begins a name, or else one."""
    most_joints = min(len(tokens) // 2, _MOST_JOINTS_IN_A_NAME)
    for joints in range(most_joints, 0, -1):
        length = 2 * joints + 1
        run = _joined(tokens[:length])
        if any(targets.begins(run, name) for name in names):
            return length
    return 1


def _joined(tokens: Sequence[str]) -> str:
    return " ".join(filter(None, tokens))


def _is_a_bare_number(part: str, names: Sequence[str]) -> bool:
    return targets.is_only_numbers(part) and key(part) not in map(key, names)


def _kind_of_number(
    number: str, previous_part: str, previous_creatures: Sequence[Creature], names: Sequence[str]
) -> str:
    """The name that a bare number belongs to: `Goblin` for the 3 of `Goblin 1 and 3`.

    It is that of the part before, which may name a group such as `Wave 2`.
    """
    kinds_by_name: dict[str, str] = {}
    for name in names:
        kind, its_number = without_its_number(name)
        if its_number is not None:
            kinds_by_name[key(name)] = kind

    if key(previous_part) in kinds_by_name:
        kinds = {kinds_by_name[key(previous_part)]}
    else:
        kinds = {without_its_number(creature.name)[0] for creature in previous_creatures}
    if len(kinds) != 1:
        raise Refusal(f"Which {quoted(number)}? Give its name too, such as Goblin {number}.")

    kind = kinds.pop()
    if key(kind) not in map(key, kinds_by_name.values()):
        missing = f"{kind} {number}"
        raise Refusal(f"There is nobody called {quoted(missing)}. Give the number its own name.")
    return kind


def _add(creatures: Sequence[Creature], chosen: list[Creature], named_alone: set[int]) -> None:
    """Adds what one part names. `Mira, Mira` has Mira twice, and `party, Mira` has her once."""
    is_alone = len(creatures) == 1
    chosen_ids = {creature.id for creature in chosen}
    for creature in creatures:
        is_repeated = is_alone and creature.id in named_alone
        if creature.id not in chosen_ids or is_repeated:
            chosen.append(creature)
            chosen_ids.add(creature.id)
        if is_alone:
            named_alone.add(creature.id)


def _leave_out(part: str, exceptions: Sequence[Creature], chosen: Sequence[Creature]) -> list[Creature]:
    """The chosen without the exceptions.

    An exception that leaves out nobody was more likely meant as a target, unless it names several who have all fallen.
    """
    remaining = [creature for creature in chosen if creature not in exceptions]
    is_alone = len(exceptions) == 1
    leaves_out_nobody = len(remaining) == len(chosen)
    if leaves_out_nobody and (is_alone or any(creature.hp for creature in exceptions)):
        who = exceptions[0].name if is_alone else quoted(part)
        raise Refusal(f"{who} is not among them, and so can’t be left out. Put the exceptions last.")
    return remaining


def _too_long() -> Refusal:
    return Refusal(
        f"A list may name up to {_MOST_NAMED} targets, counting repeats. Use party, enemies or a range, once."
    )
