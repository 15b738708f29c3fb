"""The private panel on which a turn is played: a hand, a button for each skill and item, a target, and Done."""

import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count

from bot.dice import odds
from bot.errors import Refusal
from bot.rules import stats
from bot.rules.ability import require_able
from bot.rules.combat import aiming, costs, effects
from bot.rules.combat.effects import in_words
from bot.rules.state import Character, Creature, Party, Skill
from bot.service.load.loading import LoadedParty
from bot.ui.kit import text
from bot.ui.kit.controls import (
    BUTTONS_IN_A_ROW,
    OPTIONS_IN_A_MENU,
    ROWS,
    Button,
    ButtonAction,
    Menu,
    Option,
    Route,
    Row,
    in_menus,
    in_rows,
)
from bot.ui.kit.message import Message
from bot.ui.kit.text import bold, escape

ALL_FOES, ALL_FRIENDS = -1, -2
"""What stands for a whole side, in place of one target's id."""

_TOLD_IN_FULL = 8


def draw(loaded: LoadedParty, user_id: int, picked: int = 0) -> Message:
    """The panel of one creature. `picked` is the target chosen from its menu, which serves the skills that it suits."""
    party, user = loaded.party, user_of(loaded, user_id)
    if not user.skills_and_items:
        raise Refusal(f"{user.name} has no skill or item yet. /skill add and /item add define them.")
    lacks = {skill.name: costs.shortfall(party, user, skill) for skill in user.skills_and_items}
    aimed = [
        (skill, _target(party, user, skill, picked)) for skill in (*user.skills, *user.items) if not lacks[skill.name]
    ]
    lines = [_heading(party, user)]
    for skill, target in aimed:
        lines.append(
            text.dotted(f"{bold(_label(skill))} → {escape(_name_of(party, user, target))}", _odds(party, user, skill))
        )
        lines.append(text.small(escape(in_words(skill))) if len(aimed) <= _TOLD_IN_FULL else "")
    lines += [text.small(f"{escape(name)}: {lack}") for name, lack in lacks.items() if lack]
    ids = (user.id, mark_of(party, user), picked)
    rows = _controls(Route(ButtonAction.USE, loaded.stored.id, ids), aimed, _done(loaded, user))
    options = _target_options(party, user, [skill for skill, _ in aimed], picked)
    if options[OPTIONS_IN_A_MENU:]:
        lines.append("-# For a target that the menu has no room for, use `/use`.")
    menu = Menu("Change the target", Route(ButtonAction.AIM, loaded.stored.id, (user.id,)), options[:OPTIONS_IN_A_MENU])
    return Message("\n".join(filter(None, lines)), [menu, *rows] if options[1:] else rows, private=True)


def user_of(loaded: LoadedParty, id: int) -> Creature:
    """Whose panel it is, if the asker may act for them and they can act."""
    if (user := loaded.party.creature(id)) is None:
        raise Refusal("Whoever that was for is no longer in play.")
    loaded.actor.require_control_of(user)
    require_able(user)
    return user


def mark_of(party: Party, user: Creature) -> int:
    """A number that changes with each use and each round, so that no panel spends twice."""
    return zlib.crc32(f"{user.uses} {party.scene.battle and party.scene.battle.id}".encode())


def code_of(skill: Skill) -> int:
    """A number that stands for a skill's name in a button's id."""
    return zlib.crc32(skill.name.encode())


def targets_of(party: Party, user: Creature, target: int) -> list[Creature]:
    """Those who are still there of the target in a button's id."""
    foes, friends = aiming.foes(party, user), aiming.friends(party, user)
    return {ALL_FOES: foes, ALL_FRIENDS: friends}.get(target) or [
        each for each in (*foes, *friends, user) if each.id == target
    ][:1]


def _target(party: Party, user: Creature, skill: Skill, picked: int) -> int:
    """Where a skill would go, or 0 if there is no telling."""
    whole_side = ALL_FOES if effects.harms(skill) else ALL_FRIENDS
    chosen = targets_of(party, user, picked)
    if chosen and (picked == whole_side or (picked > 0 and aiming.suits(party, user, skill, chosen[0]))):
        return picked
    with suppress(Refusal):
        return aiming.usual_target(party, user, skill).id
    return 0


def _name_of(party: Party, user: Creature, target: int) -> str:
    if target < 0:
        return "Every enemy" if (target == ALL_FOES) == isinstance(user, Character) else "The whole party"
    return creature.name if (creature := party.creature(target)) else "no target yet"


def _label(skill: Skill) -> str:
    return f"{skill.name} ×{skill.count:,}" if skill.is_item else skill.name


def _odds(party: Party, user: Creature, skill: Skill) -> str:
    if skill.test is None:
        return ""
    needed = skill.test.difficulty - stats.total(stats.modifiers(user, skill.test.attribute, party.rules))
    return f"{text.percent(odds.at_least(needed, party.rules.checks.die))} to work"


def _heading(party: Party, user: Creature) -> str:
    if not (isinstance(user, Character) and party.scene.battle and party.rules.flux.dice == "tracked"):
        return f"✋ {bold(user.name)}’s skills and items"
    if not user.hand.rolled:
        return f"✋ {bold(user.name)} has yet to roll Flux. A skill with a cost rolls first."
    return f"✋ {bold(user.name)} holds {text.flux_counted(user.hand.dice) or 'no dice'}"


def _done(loaded: LoadedParty, user: Creature) -> list[Button]:
    if not ((battle := loaded.party.scene.battle) and isinstance(user, Character)) or user.hand.done:
        return []
    return [Button("Done", Route(ButtonAction.DONE_ON_PANEL, loaded.stored.id, (battle.id, user.id)), style="success")]


def _controls(route: Route, aimed: Sequence[tuple[Skill, int]], done: Sequence[Button]) -> list[Row]:
    """A button for each skill. Where there are too many, each menu for the rest takes the place of a row."""
    room = (ROWS - 1) * BUTTONS_IN_A_ROW - 1
    shown = next(
        room - menus * BUTTONS_IN_A_ROW
        for menus in count()
        if len(aimed) <= room + menus * (OPTIONS_IN_A_MENU - BUTTONS_IN_A_ROW)
    )
    buttons = [
        Button(
            _label(skill),
            replace(route, ids=(*route.ids, code_of(skill), target)),
            style="secondary" if skill.is_item else "primary",
        )
        for skill, target in aimed[:shown]
    ]
    rest = [Option(_label(skill), f"{code_of(skill)}.{target}", in_words(skill)) for skill, target in aimed[shown:]]
    return [*in_menus("Use another…", route, rest), *in_rows([*buttons, *done])]


def _target_options(party: Party, user: Creature, skills: Sequence[Skill], picked: int) -> list[Option]:
    foes, friends = aiming.foes(party, user), aiming.friends(party, user)
    if all(effects.harms(skill) for skill in skills):
        friends = []
    ids = [each.id for each in (*foes, *friends)] + [
        whole for whole, side in ((ALL_FOES, foes), (ALL_FRIENDS, friends)) if side[1:]
    ]
    health = {each.id: text.band(stats.band(each, party.rules)) for each in party.enemies} | {
        each.id: "down" if each.rescue else text.pools_in_brief(stats.pools(each, party.rules))
        for each in party.characters
    }
    return [Option(_name_of(party, user, id), str(id), health.get(id), id == picked) for id in ids if skills]
