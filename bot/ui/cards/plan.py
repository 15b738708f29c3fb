"""The plan for the enemies' turn, which only a GM sees, with the menus that change it."""

import zlib
from collections.abc import Mapping

import msgspec

from bot.campaign.document import Campaign
from bot.migrations import buttons as earlier_buttons
from bot.rules import stats
from bot.rules.combat import aiming, attacks, effects, enemies_turn, pending_attacks
from bot.rules.combat.attacks import Intent
from bot.rules.combat.effects import in_words
from bot.rules.state import Enemy, Party
from bot.service.load.loading import LoadedParty
from bot.ui.cards import panel
from bot.ui.kit import text
from bot.ui.kit.controls import OPTIONS_IN_A_MENU, ROWS, Button, ButtonAction, Menu, Option, Route, Row, in_menus
from bot.ui.kit.message import Message
from bot.ui.kit.text import bold, escape

DEFAULT, LEFT_OUT = "default", "out"
"""The values of a skill's menu that stand for no skill."""

WHOLE_PARTY = "party"


def current_plan(campaign: Campaign) -> dict[int, Intent]:
    """The plan as it now stands, with the GM's changes."""
    battle = campaign.party.scene.battle
    return enemies_turn.plan(campaign.party, campaign.plans.get(battle.id if battle else 0, {}))


def mark_of(planned: Mapping[int, Intent]) -> int:
    """A number that differs between any two plans, so that the button does what its message showed."""
    return zlib.crc32(msgspec.json.encode(planned))


def is_as_shown(planned: Mapping[int, Intent], mark: int) -> bool:
    """Whether a button with this mark was posted for this very plan."""
    return mark == mark_of(planned) or earlier_buttons.marks_this_plan(mark, msgspec.to_builtins(planned))


def draw(loaded: LoadedParty, round_id: int, editing: int = 0) -> Message:
    """The plan. With `editing`, it has the menus for the enemy of that id."""
    party, planned = loaded.party, current_plan(loaded.campaign)
    if not (enemies := enemies_turn.yet_to_act(party)):
        return Message("☑️ Every enemy has acted in this round.", private=True)

    def route(action: ButtonAction, *ids: int) -> Route:
        return Route(action, loaded.stored.id, (round_id, *ids))

    lines = [
        "👹 **The enemies’ turn**",
        *(line for each in enemies for line in _part(party, each, planned.get(each.id))),
    ]
    if unarmed := [each.name for each in party.standing_enemies if not (each.has_acted or each in enemies)]:
        lines.append(text.small(f"Nothing to use: {text.few(unarmed)}. `/enemy edit` gives an attack."))
    lines += ["-# What is pending on them lands first."] if pending_attacks.pending_on(party, planned) else []
    if chosen := next((each for each in enemies if each.id == editing), None):
        intent = planned.get(chosen.id)
        rows: list[Row] = [
            Menu(f"{chosen.name} uses…", route(ButtonAction.PLAN_SKILL, chosen.id), _skills(chosen, intent))
        ]
        if intent and (targets := _targets(party, chosen, intent)):
            shown = targets[:OPTIONS_IN_A_MENU]
            rows.append(
                Menu(f"{chosen.name}’s targets…", route(ButtonAction.PLAN_TARGETS, chosen.id), shown, len(shown))
            )
            if shown != targets:
                lines.append("-# For a target that the menu has no room for, use `/use` or `/attack`.")
    else:
        rows = []
    options = [Option(each.name, str(each.id), selected=each is chosen) for each in enemies]
    menus, room = (
        in_menus("Change one, or leave it out…", route(ButtonAction.PLAN_ENEMY), options),
        ROWS - 1 - len(rows),
    )
    if menus[room:]:
        lines.append("-# For an enemy that the menus have no room for, press `Enemies attack` again. Changes are kept.")
    rows = [*menus[:room], *rows]
    go = [[Button("Attack as planned", route(ButtonAction.ATTACK_AS_PLANNED, mark_of(planned)), "👹", "primary")]]
    return Message("\n".join(lines), [*rows, *go] if planned else rows, private=True)


def _part(party: Party, enemy: Enemy, intent: Intent | None) -> list[str]:
    pools = text.all_pools(stats.pools(enemy, party.rules))
    if intent is None:
        return [f"{bold(enemy.name)} does nothing", text.small(pools)]
    targets = text.few([each.name for each in party.creatures if each.id in intent.targets])
    return [
        text.dotted(f"{bold(enemy.name)} → {targets}", escape(intent.skill.name)),
        text.small(text.dotted(escape(in_words(intent.skill)), pools)),
    ]


def _skills(enemy: Enemy, intent: Intent | None) -> list[Option]:
    default, using = attacks.default_attack(enemy), intent and intent.skill
    others = [each for each in enemy.skills_and_items if each.count != 0 and each != default]
    return [
        *([Option(default.name or "Its attack", DEFAULT, in_words(default), using == default)] if default else []),
        *(
            Option(each.name, str(panel.code_of(each)), in_words(each), using == each)
            for each in others[: OPTIONS_IN_A_MENU - 2]
        ),
        Option("Leave it out", LEFT_OUT, selected=using is None),
    ]


def _targets(party: Party, enemy: Enemy, intent: Intent) -> list[Option]:
    """None is ticked, or a tap on another would add to it."""
    possible = aiming.possible_targets(party, enemy, intent.skill)
    options = [Option(each.name, str(each.id), text.all_pools(stats.pools(each, party.rules))) for each in possible]
    return [
        *([Option("The whole party", WHOLE_PARTY)] if effects.harms(intent.skill) and options[1:] else []),
        *options,
    ]
