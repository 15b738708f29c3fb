"""The private panel on which a turn is played: a hand, a button for each skill and item, a target, and Done."""

import zlib
from collections.abc import Sequence
from dataclasses import replace

from bot.dice import odds
from bot.errors import Refusal
from bot.rules import stats
from bot.rules.ability import require_able
from bot.rules.combat import aiming, costs, effects
from bot.rules.combat.effects import in_words
from bot.rules.state import Character, Creature, Party, Skill
from bot.service.load.loading import LoadedParty
from bot.ui.kit import bars, text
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

# What stands for a whole side, in place of one target's id.
ALL_FOES = -1
ALL_FRIENDS = -2

_Aimed = tuple[Skill, int]
"""A skill, and the id of the target at which it would go."""

_TOLD_IN_FULL = 8


def draw(loaded: LoadedParty, user_id: int, picked: int = 0) -> Message:
    """The panel of one creature. `picked` is the target chosen from its menu, which serves the skills that it suits."""
    party = loaded.party
    user = user_of(loaded, user_id)
    if not user.skills_and_items:
        raise Refusal(f"{user.name} has no skill or item yet. /skill add and /item add define them.")
    shortfalls = {skill.name: costs.shortfall(party, user, skill) for skill in user.skills_and_items}
    usable = [skill for skill in (*user.skills, *user.items) if not shortfalls[skill.name]]
    aimed = [(skill, _target(party, user, skill, picked)) for skill in usable]
    targets = _target_options(party, user, usable, picked)

    lines = [_heading(party, user), *_skill_lines(party, user, aimed)]
    lines += [text.small(f"{escape(name)}: {shortfall}") for name, shortfall in shortfalls.items() if shortfall]
    if len(targets) > OPTIONS_IN_A_MENU:
        lines.append("-# For a target that the menu has no room for, use `/use`.")

    rows: list[Row] = []
    if len(targets) > 1:
        aim = Route(ButtonAction.AIM, loaded.stored.id, (user.id,))
        rows.append(Menu("Change the target", aim, targets[:OPTIONS_IN_A_MENU]))
    use = Route(ButtonAction.USE, loaded.stored.id, (user.id, mark_of(party, user), picked))
    rows += _controls(use, aimed, _done_button(loaded, user))
    return Message(text.stacked(lines), rows, private=True)


def user_of(loaded: LoadedParty, id: int) -> Creature:
    """The creature whose panel it is. It is refused unless the asker may act for them, and they can act."""
    user = loaded.party.creature(id)
    if user is None:
        raise Refusal("Whoever that was for is no longer in play.")
    loaded.actor.require_control_of(user)
    require_able(user)
    return user


def mark_of(party: Party, user: Creature) -> int:
    """A number that changes with each use and each round, so that no panel spends twice."""
    round_id = party.scene.battle.id if party.scene.battle else None
    return zlib.crc32(f"{user.uses} {round_id}".encode())


def code_of(skill: Skill) -> int:
    """A number that stands for a skill's name in a button's id."""
    return zlib.crc32(skill.name.encode())


def targets_of(party: Party, user: Creature, target: int) -> list[Creature]:
    """The creatures that the target in a button's id stands for: a whole side, or one, or none if they have gone."""
    foes = aiming.foes(party, user)
    friends = aiming.friends(party, user)
    if target == ALL_FOES:
        return foes
    if target == ALL_FRIENDS:
        return friends
    for creature in (*foes, *friends, user):
        if creature.id == target:
            return [creature]
    return []


def _target(party: Party, user: Creature, skill: Skill, picked: int) -> int:
    """Where a skill would go: the picked target if that suits it, or else its usual one, or 0 if it has none."""
    if _suits(party, user, skill, picked):
        return picked
    try:
        return aiming.usual_target(party, user, skill).id
    except Refusal:
        return 0


def _suits(party: Party, user: Creature, skill: Skill, target: int) -> bool:
    creatures = targets_of(party, user, target)
    if not creatures:
        return False
    if target > 0:
        return aiming.suits(party, user, skill, creatures[0])
    its_side = ALL_FOES if effects.harms(skill) else ALL_FRIENDS
    return target == its_side


def _name_of(party: Party, user: Creature, target: int) -> str:
    if target < 0:
        the_enemies = ALL_FOES if isinstance(user, Character) else ALL_FRIENDS
        return "Every enemy" if target == the_enemies else "The whole party"
    creature = party.creature(target)
    return creature.name if creature else "no target yet"


def _skill_lines(party: Party, user: Creature, aimed: Sequence[_Aimed]) -> list[str]:
    """Each skill with its target, and, unless there are many, with what it does."""
    lines = []
    for skill, target in aimed:
        aim = f"{bold(_label(skill))} → {escape(_name_of(party, user, target))}"
        lines.append(text.dotted(aim, _odds(party, user, skill)))
        if len(aimed) <= _TOLD_IN_FULL:
            lines.append(text.small(escape(in_words(skill))))
    return lines


def _label(skill: Skill) -> str:
    return f"{skill.name} ×{skill.count:,}" if skill.is_item else skill.name


def _odds(party: Party, user: Creature, skill: Skill) -> str:
    """The chance of passing a skill's test, if it has one."""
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


def _done_button(loaded: LoadedParty, user: Creature) -> list[Button]:
    """Done, for a character who has yet to finish a round of battle."""
    battle = loaded.party.scene.battle
    if battle is None or not isinstance(user, Character) or user.hand.done:
        return []
    return [Button("Done", Route(ButtonAction.DONE_ON_PANEL, loaded.stored.id, (battle.id, user.id)), style="success")]


def _controls(route: Route, aimed: Sequence[_Aimed], done: Sequence[Button]) -> list[Row]:
    """A button for each skill that there is room for, and menus for the rest."""
    room = _room_for_buttons(len(aimed))
    buttons = []
    for skill, target in aimed[:room]:
        its_route = replace(route, ids=(*route.ids, code_of(skill), target))
        buttons.append(Button(_label(skill), its_route, style="secondary" if skill.is_item else "primary"))
    options = [Option(_label(skill), f"{code_of(skill)}.{target}", in_words(skill)) for skill, target in aimed[room:]]
    return [*in_menus("Use another…", route, options), *in_rows([*buttons, *done])]


def _room_for_buttons(skills: int) -> int:
    """How many skills can have a button, given that each menu for the rest takes the place of a row.

    The target's menu takes a row, and Done a button, which leaves 19. So 30 skills get 14 buttons, and a menu of 16.
    """
    buttons = (ROWS - 1) * BUTTONS_IN_A_ROW - 1
    options = 0
    while buttons + options < skills:
        buttons -= BUTTONS_IN_A_ROW
        options += OPTIONS_IN_A_MENU
    return buttons


def _target_options(party: Party, user: Creature, skills: Sequence[Skill], picked: int) -> list[Option]:
    """Everyone at whom these skills could go, and then each side of more than one."""
    if not skills:
        return []
    foes = aiming.foes(party, user)
    friends = [] if all(effects.harms(skill) for skill in skills) else aiming.friends(party, user)
    targets = [creature.id for creature in (*foes, *friends)]
    if len(foes) > 1:
        targets.append(ALL_FOES)
    if len(friends) > 1:
        targets.append(ALL_FRIENDS)
    health = _health_by_id(party)
    return [Option(_name_of(party, user, id), str(id), health.get(id), selected=id == picked) for id in targets]


def _health_by_id(party: Party) -> dict[int, str]:
    """Each creature's health as a player may know it: a band for an enemy, and numbers for a character."""
    health = {enemy.id: text.band(stats.band(enemy, party.rules)) for enemy in party.enemies}
    for character in party.characters:
        health[character.id] = "down" if character.rescue else bars.pools_in_brief(stats.pools(character, party.rules))
    return health
