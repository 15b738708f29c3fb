"""The party at a glance: /status, the board, a character's sheet and the GM's list of enemies."""

from collections.abc import Iterator, Sequence

from bot.campaign.permissions import Actor
from bot.rules import stats
from bot.rules.ability import can_act
from bot.rules.health import wounds
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character, Creature, Party, StandingOrders, Wound
from bot.rules.survival import rations, tension, treatment
from bot.rules.table import sheet_summaries
from bot.service.views.subjects import PinnedBoard, StatusCard
from bot.service.views.view import View
from bot.ui.cards import waits
from bot.ui.cards.round import enemy_lines
from bot.ui.kit import bars, buttons, text
from bot.ui.kit.controls import Button, ButtonAction, Route, in_rows
from bot.ui.kit.message import Live, Message, fits
from bot.ui.kit.text import bold, dotted
from bot.ui.screens import character_lines
from bot.ui.steps import skills
from bot.ui.steps.conditions import condition_in_full
from bot.ui.steps.orders import in_words as orders_in_words
from bot.ui.steps.party import sheet_line
from bot.ui.steps.time import rations_in_words
from bot.ui.steps.wounds import outlook, treatments_left
from bot.ui.steps.wounds import wound as wound_in_words

_ENTRIES_A_STATUS_FOLLOWS = 25
_SEE_STATUS = "-# `/status` has all the details."


def status(view: View) -> Message:
    """The answer to /status. It has buttons, and is kept up, only if the table waits for something."""
    if _awaited(view):
        return as_it_now_stands(view, StatusCard(view.last_entry))
    return Message(_overview_in_full(view, enemy_lines(view)))


def as_it_now_stands(view: View, card: StatusCard) -> Message:
    """A status with buttons, which follows the state until nothing is open or it has scrolled out of sight."""
    awaited = _awaited(view)
    has_scrolled_away = view.last_entry - card.posted_after > _ENTRIES_A_STATUS_FOLLOWS
    if not awaited or has_scrolled_away:
        return outdated(view, card)
    rows = waits.rows(view, waits.active(view), card, for_gm=True)
    return Message(_overview_in_full(view, enemy_lines(view), awaited), rows, live=Live.of(view, card, is_open=True))


def outdated(view: View, card: StatusCard) -> Message:
    """What is left of a status that is no longer kept up."""
    words = f"🧭 This status of {bold(view.name)} is no longer kept up. `/status` shows the party now."
    return Message(words, live=Live.of(view, card, is_open=False))


def board(view: View, subject: PinnedBoard) -> Message:
    """The pinned overview. It can neither page nor carry a file, so a large party is told more and more briefly."""
    only_a_pointer = f"{bold(view.name)}\n{_SEE_STATUS}"
    words = next(filter(fits, _ever_briefer_overviews(view)), only_a_pointer)
    row = [buttons.my_sheet(view), buttons.catch_up(view)]
    if view.settings.joining:
        row.append(buttons.join(view.id))
    return Message(words, [row], live=Live.of(view, subject, is_open=True))


def sheet(view: View, character: Character, reader: Actor, also_played: Sequence[Character] = ()) -> Message:
    """All about one character. Only their player and the GMs get its buttons."""
    rules = view.party.rules
    user = view.user_of(character.player)
    player = f"played by <@{user}>" if user else "no player"
    lines = [
        dotted(f"📜 {bold(character.name)}", character_lines.standing(character), player),
        *_health_lines(character, rules),
        _stats_line(character, rules),
        _with_conditions(character, rules),
        *_conditions_and_skills(character),
        f"📋 Standing orders: {orders_in_words(character.orders)}" if _has_orders(view, character) else "",
        f"✋ Holds {text.flux_counted(character.hand.dice)}" if character.hand.dice else "",
        *(_wound_line(character, wound, rules) for wound in character.wounds),
        character_lines.tiredness(character, rules),
        text.small(dotted(*character_lines.what_is_coming(character, view.party))),
    ]
    is_theirs = reader.is_gm or reader.owns(character)
    if is_theirs and not character.skills_and_items:
        lines.append("-# `/skill add` and `/item add` say what they can do.")
    if also_played:
        lines.append(f"-# They also play {text.few([each.name for each in also_played])}: see `/character sheet`.")
    row = _sheet_buttons(view, character) if is_theirs else []
    return Message(text.stacked(lines), in_rows(row), private=True)


def orders(view: View, character: Character) -> Message:
    """A character's standing orders, and when they are followed."""
    if hours := view.settings.deadline:
        when = f"once the table has waited {hours} h, or when a GM asks"
    else:
        when = "when a GM asks. There is no deadline"
    lines = [
        f"📋 {bold(character.name)}’s standing orders",
        orders_in_words(character.orders),
        f"-# I follow them {when}.",
    ]
    return Message("\n".join(lines), private=True)


def enemies(party: Party) -> Message:
    """Every enemy with its numbers, for GMs alone."""
    lines = []
    for enemy in party.enemies:
        band = text.band(stats.band(enemy, party.rules))
        unseen = "out of the players’ sight" if enemy.withdrawn else "unknown to players"
        lines.append(dotted(f"👹 {bold(enemy.name)}", band, not enemy.known and unseen))
        lines.append(
            dotted(bars.all_pools(stats.pools(enemy, party.rules)), sheet_line(sheet_summaries.without_maxima(enemy)))
        )
        lines += _conditions_and_skills(enemy)
    return Message("\n".join(lines) or "There are no enemies. `/enemy add` brings some.", private=True)


def scene(party: Party) -> str:
    """The clock, the Tension Pool, the round and the rations, in one line."""
    dice = party.scene.tension
    pool = f"Tension {dice}/{party.rules.tension.pool_size}"
    if dice:
        pool += f" ({text.percent(tension.pool_chance(dice, party.rules))} risk)"
    battle = party.scene.battle
    return dotted(party.scene.clock, pool, battle and f"Round {battle.round}", food(party))


def food(party: Party) -> str:
    """The party's rations, or nothing if they are not counted."""
    left = party.scene.rations
    return "" if left is None else f"🍞 {rations_in_words(left, rations.days_left(party))}"


def _ever_briefer_overviews(view: View) -> Iterator[str]:
    """The board's possible texts. Each is worded only if the one before it did not fit."""
    party = view.party
    awaited = _awaited(view)
    each_enemy = enemy_lines(view)
    yield _overview_in_full(view, each_enemy, awaited)

    in_brief = [character_lines.in_brief(character, party) for character in party.characters]
    yield _overview(view, in_brief, each_enemy, [*awaited[:4], _SEE_STATUS])

    enemies_counted = [f"**Enemies**: {len(view.enemies)}"] if view.enemies else []
    yield _overview(view, in_brief, enemies_counted, [_SEE_STATUS])

    with_short_names = [character_lines.in_brief(character, party, longest_name=20) for character in party.characters]
    yield _overview(view, with_short_names, enemies_counted, [_SEE_STATUS])


def _overview_in_full(view: View, *sections: list[str]) -> str:
    characters = [character_lines.in_full(character, view.party) for character in view.party.characters]
    return _overview(view, characters, character_lines.outlook_for_all(view.party), *sections)


def _overview(view: View, characters: list[str], *sections: list[str]) -> str:
    """The scene, the characters, and each further section that has any lines."""
    blocks = [
        f"🧭 {bold(view.name)}\n{scene(view.party)}",
        "\n".join(characters) or "Nobody has joined yet. Join, on `/help`, is the way in.",
        *("\n".join(section) for section in sections if section),
    ]
    return "\n\n".join(blocks)


def _awaited(view: View) -> list[str]:
    """All that the table waits for, under a heading."""
    lines = [waits.line(view, wait) for wait in waits.active(view)] + waits.pending_line(view)
    return ["**Waiting for**", *lines] if lines else []


def _has_orders(view: View, character: Character) -> bool:
    """Whether their standing orders are worth a line: a deadline will act on them, or they have been changed."""
    return bool(view.settings.deadline) or character.orders != StandingOrders()


def _health_lines(character: Character, rules: Ruleset) -> list[str]:
    pools = stats.pools(character, rules)
    lines = [bars.bar(pools), bars.all_pools(pools)]
    if pools.max_hp != character.max_hp or pools.max_fhp != character.max_fhp:
        lines.append(f"Unwounded: max HP {character.max_hp}, max FHP {character.max_fhp}")
    return lines


def _stats_line(character: Character, rules: Ruleset) -> str:
    summary = sheet_summaries.without_maxima(character)
    speed = stats.speed(character, rules)
    summary["Speed"] = str(speed) if speed == character.speed else f"{speed} (of {character.speed})"
    return sheet_line(summary)


def _with_conditions(character: Character, rules: Ruleset) -> str:
    """Defense and Evade, where conditions have changed them."""
    defense = stats.defense(character)
    evade = stats.evade(character, rules)
    changed = dotted(
        defense != character.defense and f"Defense {defense}",
        evade != character.evade and f"Evade {evade}",
    )
    return f"With conditions: {changed}" if changed else ""


def _conditions_and_skills(creature: Creature) -> list[str]:
    return [
        *(f"🏷️ {condition_in_full(condition)}" for condition in creature.conditions),
        *map(skills.line, (*creature.skills, *creature.items)),
    ]


def _wound_line(character: Character, wound: Wound, rules: Ruleset) -> str:
    """A wound, with the odds of its next treatment."""
    suffering = wounds.suffering(wound, rules)
    help = character.help_on_hand if character.attempts else 0
    prospect = treatment.prospect(character, wound, help, rules)
    nights = treatment.nights_to_expect(character, wound, help, rules)
    return dotted(f"🩹 {wound_in_words(suffering)}", treatments_left(suffering), outlook(prospect, nights))


def _sheet_buttons(view: View, character: Character) -> list[Button]:
    row = []
    if treatment.may_treat(view.party, character):
        row.append(buttons.treat(view, None, character.id))
    row.append(buttons.edit(view.id, character.id))
    if character.skills_and_items and can_act(character):
        row.append(Button("Use a skill or item", Route(ButtonAction.PANEL, view.id, (character.id,)), "✨"))
    return row
