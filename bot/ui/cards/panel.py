"""The private panel on which a turn is played: a hand, a button for each skill and item, a target, and Done."""

import zlib
from collections.abc import Sequence
from dataclasses import replace

import msgspec

from bot.dice import odds
from bot.errors import Refusal, slash
from bot.migrations import buttons as earlier_buttons
from bot.rules import renewals, stats
from bot.rules.ability import require_able
from bot.rules.combat import aiming, costs, effects, named_skills, sides
from bot.rules.combat.wording import in_words
from bot.rules.state import Character, Creature, Party, Skill
from bot.service.load.loading import LoadedParty
from bot.ui.cards import panel_aims
from bot.ui.cards.panel_aims import ALL_FOES, ALL_FRIENDS, MOST_PICKS, Aim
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

_TOLD_IN_FULL = 8
_REMARKS_FOR_A_SKILL = 2


def draw(loaded: LoadedParty, creature_id: int, picks: Sequence[int] = ()) -> Message:
    """The panel of one creature. `picks` are the targets ticked in its menu, for the skills that they suit."""
    party = loaded.party
    user = user_of(loaded, creature_id)
    if not user.skills_and_items:
        raise Refusal(
            f"{user.name} has no skill or item yet. {slash('skill add')} and {slash('item add')} define them."
        )

    on_offer = offered(party, user)
    shortfalls = {skill.name: costs.shortfall(party, user, skill) for skill in on_offer}
    usable = [skill for skill in on_offer if not shortfalls[skill.name]]
    aims = [panel_aims.aim(party, user, skill, picks) for skill in usable]
    targets = _target_options(party, user, usable, picks)

    lines = [_heading(party, user), *_skill_lines(party, user, aims)]
    lines += [
        text.small(f"{escape(name)}: {shortfall.removeprefix('is ')}")
        for name, shortfall in shortfalls.items()
        if shortfall
    ]
    if len(targets) > OPTIONS_IN_A_MENU:
        lines.append("-# For a target that the menu has no room for, use `/use`.")

    rows: list[Row] = []
    if len(targets) > 1:
        most = min(max(len(picks), _most_targets(usable)), len(targets))
        prompt = "Change the target" if most == 1 else "Change the targets"
        aim = Route(ButtonAction.AIM, loaded.stored.id, (user.id,))
        rows.append(Menu(prompt, aim, targets[:OPTIONS_IN_A_MENU], most))
    first_pick, *more_picks = picks or [0]
    use = Route(ButtonAction.USE, loaded.stored.id, (user.id, mark_of(party, user), first_pick))
    rows += _controls(use, aims, more_picks, _done_button(loaded, user))
    return Message(text.stacked(lines), rows, private=True)


def offered(party: Party, user: Creature) -> list[Skill]:
    """What a creature can use by itself, less, in a battle, the items that do nothing."""

    def does_nothing(skill: Skill) -> bool:
        return skill.is_item and not (effects.in_skill(skill) or skill.test)

    return [each for each in named_skills.usable_alone(user) if not (party.scene.battle and does_nothing(each))]


def _most_targets(skills: Sequence[Skill]) -> int:
    """How many targets the menu lets someone pick, which is as many as any of these skills has room for."""
    rooms = [panel_aims.room_of(skill) or MOST_PICKS for skill in skills]
    return min(max(rooms, default=1), MOST_PICKS)


def user_of(loaded: LoadedParty, id: int) -> Creature:
    """The creature whose panel it is. It is refused unless the asker may act for them, and they can act."""
    user = loaded.party.creature(id)
    if user is None:
        raise Refusal("Whoever that was for is no longer in play.")
    loaded.actor.require_control_of(user)
    require_able(user)
    return user


def mark_of(party: Party, user: Creature) -> int:
    """A number that changes with each use, each round and each redefinition. So a button does what it showed, once."""
    definitions = [replace(skill, count=None) for skill in user.skills_and_items]
    return zlib.crc32(msgspec.json.encode([user.uses, _round_id(party), definitions]))


def is_up_to_date(party: Party, user: Creature, mark: int) -> bool:
    return mark in (mark_of(party, user), earlier_buttons.panels_format_3_checksum(user.uses, _round_id(party)))


def _round_id(party: Party) -> int | None:
    return party.scene.battle.id if party.scene.battle else None


def code_of(skill: Skill) -> int:
    """A number that stands for a skill's name in a button's id."""
    return zlib.crc32(skill.name.encode())


def _name_of(party: Party, user: Creature, pick: int) -> str:
    creature = party.creature(pick)
    return creature.name if creature else panel_aims.name_of_a_side(user, pick)


def _aimed_at(user: Creature, aim: Aim) -> str:
    if aim.code in (ALL_FOES, ALL_FRIENDS):
        return panel_aims.name_of_a_side(user, aim.code)
    return text.few([each.name for each in aim.targets]) if aim.targets else "no target yet"


def _skill_lines(party: Party, user: Creature, aims: Sequence[Aim]) -> list[str]:
    """Each skill with its targets, and, unless there are many, with what it does."""
    lines = []
    for aim in aims:
        lines.append(text.dotted(f"{bold(_label(aim.skill))} → {_aimed_at(user, aim)}", _odds(party, user, aim.skill)))
        if len(aims) <= _TOLD_IN_FULL:
            lines.append(text.small(escape(in_words(aim.skill))))
        lines += [text.small(f"⚠️ {escape(remark)}") for remark in aim.remarks[:_REMARKS_FOR_A_SKILL]]
    return lines


def _label(skill: Skill) -> str:
    if skill.limit and skill.limit.per != "recharge":
        return f"{skill.name} ({renewals.what_is_left(skill)})"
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


def _controls(route: Route, aims: Sequence[Aim], more_picks: Sequence[int], done: Sequence[Button]) -> list[Row]:
    """A button for each skill that there is room for, and menus for the rest. Picks after the first end each id."""
    room = _room_for_buttons(len(aims))
    buttons = []
    for aim in aims[:room]:
        its_route = replace(route, ids=(*route.ids, code_of(aim.skill), aim.code, *more_picks))
        buttons.append(Button(_label(aim.skill), its_route, style="secondary" if aim.skill.is_item else "primary"))
    options = [
        Option(_label(aim.skill), f"{code_of(aim.skill)}.{aim.code}", in_words(aim.skill)) for aim in aims[room:]
    ]
    menus = in_menus("Use another…", replace(route, ids=(*route.ids, *more_picks)), options)
    return [*menus, *in_rows([*buttons, *done])]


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


def _target_options(party: Party, user: Creature, skills: Sequence[Skill], picks: Sequence[int]) -> list[Option]:
    """Everyone at whom these skills could go, and then each side of more than one."""
    if not skills:
        return []
    foes = aiming.foes(party, user)
    friends = [] if all(sides.is_for_foes(skill, party.rules) for skill in skills) else aiming.friends(party, user)
    targets = [creature.id for creature in (*foes, *friends)]
    if len(foes) > 1:
        targets.append(ALL_FOES)
    if len(friends) > 1:
        targets.append(ALL_FRIENDS)
    health = _health_by_id(party)
    return [Option(_name_of(party, user, id), str(id), health.get(id), selected=id in picks) for id in targets]


def _health_by_id(party: Party) -> dict[int, str]:
    """Each creature's health as a player may know it: a band for an enemy, and numbers for a character."""
    health = {enemy.id: text.band(stats.band(enemy, party.rules)) for enemy in party.enemies}
    for character in party.characters:
        health[character.id] = "down" if character.rescue else bars.pools_in_brief(stats.pools(character, party.rules))
    return health
