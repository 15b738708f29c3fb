"""The plan for the enemies' turn, which only a GM sees, with the menus that change it."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace

import msgspec

from bot.campaign.document import Campaign
from bot.migrations import buttons as earlier_buttons
from bot.rules import stats
from bot.rules.ability import why_stunned
from bot.rules.combat import aiming, attacks, enemies_turn, sides
from bot.rules.combat.attacks import Intent
from bot.rules.combat.wording import in_words
from bot.rules.state import Enemy, Party, PendingAttack
from bot.service.load.loading import LoadedParty
from bot.ui.cards import panel
from bot.ui.kit import bars, text
from bot.ui.kit.controls import OPTIONS_IN_A_MENU, ROWS, Button, ButtonAction, Menu, Option, Route, Row, in_menus
from bot.ui.kit.message import Message
from bot.ui.kit.text import bold, escape
from bot.ui.steps.attacks import attack_in_brief
from bot.ui.steps.conditions import conditions_line

# The values in an enemy's menus that are neither a skill's code nor a target's id.
DEFAULT = "default"
LEFT_OUT = "out"
WHOLE_PARTY = "party"


def current_plan(campaign: Campaign) -> dict[int, Intent]:
    """What each enemy would do, by its id. It is worked out afresh from the state and the GM's changes."""
    battle = campaign.party.scene.battle
    round_id = battle.id if battle else 0
    return enemies_turn.plan(campaign.party, campaign.plans.get(round_id, {}))


def mark_of(planned: Mapping[int, Intent]) -> int:
    """A number that differs between any two plans, so that the button does what its message showed, or nothing."""
    return zlib.crc32(msgspec.json.encode(planned))


def is_as_shown(planned: Mapping[int, Intent], mark: int) -> bool:
    """Whether a button with this mark was posted for this very plan."""
    return mark == mark_of(planned) or earlier_buttons.is_format_3_checksum(mark, msgspec.to_builtins(planned))


def draw(loaded: LoadedParty, round_id: int, editing: int = 0) -> Message:
    """The plan. With `editing`, it has the menus for the enemy of that id."""
    party = loaded.party
    planned = current_plan(loaded.campaign)
    enemies = enemies_turn.yet_to_act(party)
    if not enemies:
        return Message("\n".join(_why_nobody_acts(party)), private=True)

    def route(action: ButtonAction, *ids: int) -> Route:
        return Route(action, loaded.stored.id, (round_id, *ids))

    lines = _lines(party, enemies, planned)
    edited = next((enemy for enemy in enemies if enemy.id == editing), None)
    its_menus: list[Row] = []
    if edited:
        intent = planned.get(edited.id)
        skills = _skill_options(edited, intent)
        its_menus += in_menus(f"{edited.name} uses…", route(ButtonAction.PLAN_SKILL, edited.id), skills)
        targets = _target_options(party, edited, intent) if intent else []
        if shown := targets[:OPTIONS_IN_A_MENU]:
            aim = route(ButtonAction.PLAN_TARGETS, edited.id)
            its_menus.append(Menu(f"{edited.name}’s targets…", aim, shown, most=_room(intent, len(shown))))
        if len(targets) > OPTIONS_IN_A_MENU:
            lines.append("-# For a target that the menu has no room for, use `/use` or `/attack`.")

    options = [Option(enemy.name, str(enemy.id), selected=enemy is edited) for enemy in enemies]
    enemy_menus = in_menus("Change one, or leave it out…", route(ButtonAction.PLAN_ENEMY), options)
    room = ROWS - len(its_menus) - 1  # The last row is the button's.
    if len(enemy_menus) > room:
        lines.append("-# For an enemy that the menus have no room for, press `Enemies attack` again. Changes are kept.")
    rows = enemy_menus[:room] + its_menus
    attack = Button("Attack as planned", route(ButtonAction.ATTACK_AS_PLANNED, mark_of(planned)), "👹", "primary")
    skip = Button("Skip their turn", route(ButtonAction.SKIP_THEIR_TURN))
    rows.append([attack, skip] if planned else [skip])
    return Message("\n".join(lines), rows, private=True)


def before_the_next_round(drawn: Message) -> Message:
    """The plan, as the answer to a Next round that would have skipped it."""
    why = "✋ **The enemies have not acted.** `Skip their turn` starts the next round all the same."
    return replace(drawn, text=f"{why}\n{drawn.text}")


def _why_nobody_acts(party: Party) -> list[str]:
    reasons = [*_stunned(party), *_unarmed(party)]
    if reasons and not any(enemy.has_acted for enemy in party.standing_enemies):
        return reasons
    return [*reasons, f"☑️ Every {'other ' if reasons else ''}enemy has acted in this round."]


def _lines(party: Party, enemies: Sequence[Enemy], planned: dict[int, Intent]) -> list[str]:
    lines = ["👹 **The enemies’ turn**"]
    for enemy in enemies:
        lines += _one_enemy(party, enemy, planned.get(enemy.id))
    lines += [*_stunned(party), *_unarmed(party)]
    if party.pending:
        lines.append("**What is pending lands first**")
        lines += [_pending(party, attack) for attack in party.pending]
    return lines


def _stunned(party: Party) -> list[str]:
    return [f"💫 {escape(why_stunned(enemy))}" for enemy in enemies_turn.stunned(party)]


def _unarmed(party: Party) -> list[str]:
    """A line for the enemies that have nothing to use, if any has."""
    names = [enemy.name for enemy in enemies_turn.unarmed(party)]
    if not names:
        return []
    have = "has" if len(names) == 1 else "have"
    return [f"⚠️ {text.few(names)} {have} nothing to use. `/enemy edit` gives an attack, or `/damage` hits by hand."]


def _pending(party: Party, attack: PendingAttack) -> str:
    """What is pending, with the mark that players don't see on a second free attack."""
    first = attack.blows[0]
    attacker = party.character(first.attacker.id)
    is_a_free_attack = first.skill.is_free and sides.is_for_foes(first.skill, party.rules)
    times = attacker.hand.free_attacks if attacker and is_a_free_attack else 0
    return text.small(text.dotted(f"🎯 {attack_in_brief(attack)}", times > 1 and f"⚠️ {times} attacks this round"))


def _room(intent: Intent | None, offered: int) -> int:
    """How many of the offered targets the planned skill can take."""
    reach = intent.skill.targets if intent else None
    return min(offered, reach.most) if reach and reach.most else offered


def _one_enemy(party: Party, enemy: Enemy, intent: Intent | None) -> list[str]:
    limited = [
        f"{escape(each.name)} is {'ready' if each.uses_left else 'spent'}" for each in enemy.skills if each.limit
    ]
    pools = text.dotted(bars.all_pools(stats.pools(enemy, party.rules)), *limited, conditions_line(enemy.conditions))
    if intent is None:
        return [f"{bold(enemy.name)} does nothing", text.small(pools)]
    targets = text.few([each.name for each in party.creatures if each.id in intent.targets])
    return [
        text.dotted(f"{bold(enemy.name)} → {targets}", escape(intent.skill.name)),
        text.small(text.dotted(escape(in_words(intent.skill)), pools)),
    ]


def _skill_options(enemy: Enemy, intent: Intent | None) -> list[Option]:
    """An enemy's usual attack, its other skills and items, and doing nothing."""
    default = attacks.default_attack(enemy)
    using = intent.skill if intent else None
    others = [skill for skill in enemies_turn.at_hand(enemy) if skill != default]
    options = []
    if default and default.uses_left != 0:
        options.append(Option(default.name or "Its attack", DEFAULT, in_words(default), selected=using == default))
    for skill in others:
        options.append(Option(skill.name, str(panel.code_of(skill)), in_words(skill), selected=using == skill))
    options.append(Option("Leave it out", LEFT_OUT, selected=using is None))
    return options


def _target_options(party: Party, enemy: Enemy, intent: Intent) -> list[Option]:
    """Everyone at whom the planned skill could go. None is ticked, or a tap on another would add to it."""
    targets = aiming.possible_targets(party, enemy, intent.skill)
    options = [Option(each.name, str(each.id), bars.all_pools(stats.pools(each, party.rules))) for each in targets]
    has_room_for_all = _room(intent, len(options)) == len(options)
    if sides.is_for_foes(intent.skill, party.rules) and len(options) > 1 and has_room_for_all:
        options.insert(0, Option("The whole party", WHOLE_PARTY))
    return options
