"""Where each skill on a panel would go, given the targets that were picked from its menu."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from bot.errors import Refusal
from bot.rules.combat import aiming, sides, uses
from bot.rules.state import Character, Creature, Party, Skill

# What stands for a whole side, in place of one target's id.
ALL_FOES = -1
ALL_FRIENDS = -2
MOST_PICKS = 6
"""As many as a button's id has room for."""


@dataclass(frozen=True, slots=True)
class Aim:
    skill: Skill
    targets: Sequence[Creature]
    code: int
    """What stands for the targets in a button's id: one's id, a side, a checksum below those, or 0 for nobody."""
    remarks: Sequence[str] = ()
    """Why it does not go to someone who was picked."""


def aim(party: Party, user: Creature, skill: Skill, picks: Sequence[int]) -> Aim:
    """A skill goes to those of the picked whom it suits and has room for, or else to its usual targets."""
    its_side = ALL_FOES if sides.is_for_foes(skill, party.rules) else ALL_FRIENDS
    whole_side = creatures_of(party, user, its_side)
    if its_side in picks and whole_side and not skill.targets:
        return Aim(skill, whole_side, its_side)

    single_or_its_side = [pick for pick in picks if pick > 0 or pick == its_side]
    picked_ids = [each.id for pick in single_or_its_side for each in creatures_of(party, user, pick)]
    picked = [each for each in aiming.meant_for(party, user, skill) if each.id in picked_ids]
    reasons = {each.id: uses.why_needless(skill, user, each, party.rules) for each in picked}
    suited = [each for each in picked if not reasons[each.id]]
    room = room_of(skill)
    remarks = list(filter(None, reasons.values()))
    if room and len(suited) > room:
        remarks.append(f"It takes only {room} of those picked")
    targets = suited[:room] or _usual_targets(party, user, skill)
    return Aim(skill, targets, _code_of(targets), remarks)


def room_of(skill: Skill) -> int | None:
    """How many picked targets a skill takes, or None for any number. One with `then` has a blow for each."""
    return skill.targets.most if skill.targets else max(1, len(skill.then))


def targets_as_shown(party: Party, user: Creature, skill: Skill, picks: Sequence[int], code: int) -> Sequence[Creature]:
    """Those whom a button showed as its targets. It is empty if they have gone, or would now be others."""
    if code >= ALL_FRIENDS:
        return creatures_of(party, user, code)
    now = aim(party, user, skill, picks)
    return now.targets if now.code == code else []


def creatures_of(party: Party, user: Creature, pick: int) -> list[Creature]:
    """The creatures that one pick stands for: a whole side, or one, or none if they have gone."""
    foes = aiming.foes(party, user)
    friends = aiming.friends(party, user)
    if pick == ALL_FOES:
        return foes
    if pick == ALL_FRIENDS:
        return friends
    return [each for each in (*foes, *friends, user) if each.id == pick][:1]


def without_allies(party: Party, user: Creature, picks: Sequence[int]) -> list[int]:
    """The picks that outlast a use. One who has just been helped is seldom the next to need it."""
    foe_ids = {foe.id for foe in aiming.foes(party, user)}
    return [pick for pick in picks if pick == ALL_FOES or pick in foe_ids]


def name_of_a_side(user: Creature, side: int) -> str:
    the_enemies = ALL_FOES if isinstance(user, Character) else ALL_FRIENDS
    return "Every enemy" if side == the_enemies else "The whole party"


def _usual_targets(party: Party, user: Creature, skill: Skill) -> list[Creature]:
    try:
        return aiming.usual_targets(party, user, skill)
    except Refusal:
        return []


def _code_of(targets: Sequence[Creature]) -> int:
    if len(targets) <= 1:
        return targets[0].id if targets else 0
    checksum = zlib.crc32(str([each.id for each in targets]).encode()) % 1_000_000
    return ALL_FRIENDS - 1 - checksum
