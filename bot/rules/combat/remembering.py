"""The latest definition of each enemy and condition, so that a name alone brings it back."""

from collections.abc import Set
from dataclasses import replace

from bot import limits
from bot.rules import renewals
from bot.rules.names import key
from bot.rules.play import Play
from bot.rules.purposes import Purpose
from bot.rules.state import Condition, Duration, Enemy, Party, RememberedCondition

_OF_ONE_ENEMY = {"name", "hp", "fhp", "thp", "group", "skills", "items"}
"""The fields whose editing leaves what is remembered as it was."""


def enemy(party: Party, name: str) -> Enemy | None:
    """The enemy that is remembered by this name, if any."""
    return next((each for each in party.remembered_enemies if key(each.name) == key(name)), None)


def keep_enemy(play: Play, template: Enemy) -> None:
    """Remembers an enemy as it would be before any fight. Past the limit, the oldest is forgotten."""
    fresh = replace(
        renewals.with_all_uses(template, (each.name for each in template.skills)),
        hp=template.max_hp,
        fhp=template.max_fhp,
        thp=0,
        known=False,
        group="",
        withdrawn=False,
        uses=0,
        last_attacker=None,
        has_acted=False,
        conditions=(),
    )
    others = [each for each in play.party.remembered_enemies if key(each.name) != key(template.name)]
    newest = [*others, replace(fresh, id=play.new_id(Purpose.DEFINITION))][-limits.REMEMBERED :]
    play.party = replace(play.party, remembered_enemies=tuple(sorted(newest, key=lambda each: each.id)))


def follow_an_edit(play: Play, name: str, edited: Enemy, fields: Set[str]) -> None:
    """Carries an edit over to the enemy that is remembered by the same name.

    Editing the Ogre redefines the Ogre. Editing Goblin 2 leaves the Goblin as it was.
    """
    template = enemy(play.party, name)
    changed = fields - _OF_ONE_ENEMY
    if template is None or not changed:
        return
    if "max_hp" in changed or "hp_dice" in changed:
        changed |= {"max_hp", "hp_dice"}
    keep_enemy(play, replace(template, **{field: getattr(edited, field) for field in changed}))


def completed(party: Party, typed: Condition, lasts: Duration | None, *, by_gm: bool) -> Condition:
    """Fills in a typed condition. One that is only a name gets the effects and duration remembered for that name."""
    known = _condition(party, typed.name)
    if known and _is_only_a_name(typed) and (by_gm or not known.secret):
        return replace(known.condition, lasts=lasts or known.condition.lasts, added_by=typed.added_by)
    return replace(typed, lasts=lasts or Duration())


def keep_condition(play: Play, condition: Condition, *, secret: bool, by_gm: bool = True) -> None:
    """Remembers a definition. A player's never replaces a GM's, and one that players have seen stays open to them."""
    condition = replace(condition, added_by=None)
    known = _condition(play.party, condition.name)
    if known:
        would_overrule_a_gm = known.by_gm and not by_gm
        would_erase_a_secret = known.secret and not secret and _is_only_a_name(condition)
        if would_overrule_a_gm or would_erase_a_secret:
            return
        if not known.secret and known.condition == condition:
            secret = False
    others = [each for each in play.party.remembered_conditions if each is not known]
    new = RememberedCondition(id=play.new_id(Purpose.DEFINITION), condition=condition, secret=secret, by_gm=by_gm)
    newest = [*others, new][-limits.REMEMBERED :]
    play.party = replace(play.party, remembered_conditions=tuple(sorted(newest, key=lambda each: each.id)))


def _condition(party: Party, name: str) -> RememberedCondition | None:
    return next((each for each in party.remembered_conditions if key(each.condition.name) == key(name)), None)


def _is_only_a_name(condition: Condition) -> bool:
    return condition == Condition(name=condition.name, lasts=condition.lasts, added_by=condition.added_by)
