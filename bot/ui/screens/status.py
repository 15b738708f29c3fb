"""The party at a glance: /status, the board, a character's sheet and the GM's list of enemies."""

from collections.abc import Callable, Sequence

from bot.campaign.permissions import Actor
from bot.rules import stats
from bot.rules.ability import can_act
from bot.rules.health import wounds
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character, Party, StandingOrders
from bot.rules.summaries import span
from bot.rules.survival import clock, fatigue, rations, tension, treatment
from bot.rules.table import sheet_summaries
from bot.rules.terms import Status
from bot.service.views.subjects import PinnedBoard, StatusCard
from bot.service.views.view import View
from bot.ui.cards import waits
from bot.ui.cards.round import enemy_lines
from bot.ui.kit import buttons, text
from bot.ui.kit.controls import Button, ButtonAction, Route, in_rows
from bot.ui.kit.message import Live, Message, fits
from bot.ui.kit.text import bold, dotted
from bot.ui.steps import skills
from bot.ui.steps.attacks import condition_in_full, conditions_line
from bot.ui.steps.orders import in_words as orders_in_words
from bot.ui.steps.party import sheet_line
from bot.ui.steps.time import going_without, rations_in_words
from bot.ui.steps.wounds import outlook, treatments_left, wound

_STATUS = {Status.DEAD: "💀 dead", Status.DOWN: "🆘 down", Status.EXHAUSTED: "😵 exhausted", Status.OK: ""}
_ENTRIES_A_STATUS_FOLLOWS = 25


def status(view: View) -> Message:
    card = StatusCard(view.last_entry)
    return as_it_now_stands(view, card) if _awaited(view) else Message(_overview(view, _in_full, enemy_lines(view)))


def as_it_now_stands(view: View, card: StatusCard) -> Message:
    """A status with buttons, which follows the state until nothing is open or it has scrolled out of sight."""
    if not (awaited := _awaited(view)) or view.last_entry - card.posted_after > _ENTRIES_A_STATUS_FOLLOWS:
        return outdated(view, card)
    rows = waits.rows(view, waits.active(view), card, for_gm=True)
    return Message(_overview(view, _in_full, enemy_lines(view), awaited), rows, live=Live.of(view, card, is_open=True))


def outdated(view: View, card: StatusCard) -> Message:
    words = f"🧭 This status of {bold(view.name)} is no longer kept up. `/status` shows the party now."
    return Message(words, live=Live.of(view, card, is_open=False))


def board(view: View, subject: PinnedBoard) -> Message:
    """The pinned overview. It can neither page nor carry a file, so a large party is told more and more briefly."""
    awaited, enemies = _awaited(view), enemy_lines(view)
    pointer = ["-# `/status` has all the details."]
    standing = [f"**Enemies**: {len(view.enemies)}"] if enemies else []
    attempts: tuple[Callable[[], str], ...] = (
        lambda: _overview(view, _in_full, enemies, awaited),
        lambda: _overview(view, _in_brief, enemies, awaited[:4] + pointer),
        lambda: _overview(view, _in_brief, standing, pointer),
        lambda: _overview(view, lambda character, party: _in_brief(character, party, letters=20), standing, pointer),
    )
    words = next(filter(fits, (attempt() for attempt in attempts)), f"{bold(view.name)}\n{pointer[0]}")
    row = [buttons.my_sheet(view), buttons.catch_up(view), *([buttons.join(view.id)] if view.settings.joining else [])]
    return Message(words, [row], live=Live.of(view, subject, is_open=True))


def sheet(view: View, character: Character, reader: Actor, also_played: Sequence[Character] = ()) -> Message:
    rules, user = view.party.rules, view.users.get(character.player or 0)
    pools, speed = stats.pools(character, rules), stats.speed(character, rules)
    summary = {
        field: value for field, value in sheet_summaries.summary(character).items() if not field.startswith("Max ")
    }
    summary["Speed"] = str(speed) if speed == character.speed else f"{speed} (of {character.speed})"
    unwounded = (pools.max_hp, pools.max_fhp) == (character.max_hp, character.max_fhp)
    lines = [
        dotted(f"📜 {bold(character.name)}", _standing(character), f"played by <@{user}>" if user else "no player"),
        text.bar(pools),
        text.all_pools(pools),
        "" if unwounded else f"Unwounded: max HP {character.max_hp}, max FHP {character.max_fhp}",
        sheet_line(summary),
        _with_conditions(character, rules),
        *(f"🏷️ {condition_in_full(condition)}" for condition in character.conditions),
        *map(skills.line, (*character.skills, *character.items)),
        f"📋 Standing orders: {orders_in_words(character.orders)}" if _has_orders(view, character) else "",
        f"✋ Holds {text.flux_counted(character.hand.dice)}" if character.hand.dice else "",
    ]
    for each in character.wounds:
        suffering, help = wounds.suffering(each, rules), character.help_on_hand if character.attempts else 0
        odds = outlook(
            treatment.prospect(character, each, help, rules), treatment.nights_to_expect(character, each, help, rules)
        )
        lines.append(dotted(f"🩹 {wound(suffering)}", treatments_left(suffering), odds))
    lines += [_fatigue(character, rules), text.small(dotted(*_what_is_coming(character, view.party)))]
    row = [buttons.edit(view.id, character.id)]
    if treatment.may_treat(view.party, character):
        row.insert(0, Button("Treat a wound", Route(ButtonAction.TREAT, view.id, (character.id,)), "🩹", "primary"))
    if character.skills_and_items and can_act(character):
        row.append(Button("Use a skill or item", Route(ButtonAction.PANEL, view.id, (character.id,)), "✨"))
    if not (is_theirs := reader.is_gm or reader.owns(character)):
        row = []
    lines.append(
        "-# `/skill add` and `/item add` say what they can do." if is_theirs and not character.skills_and_items else ""
    )
    if also_played:
        lines.append(f"-# They also play {text.few([each.name for each in also_played])}: see `/character sheet`.")
    return Message("\n".join(filter(None, lines)), in_rows(row), private=True)


def orders(view: View, character: Character) -> Message:
    hours = view.settings.deadline
    when = (
        f"once the table has waited {hours} h, or when a GM asks" if hours else "when a GM asks. There is no deadline"
    )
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
        summary = {
            field: value for field, value in sheet_summaries.summary(enemy).items() if not field.startswith("Max ")
        }
        unseen = "out of the players’ sight" if enemy.withdrawn else "unknown to players"
        lines.append(dotted(f"👹 {bold(enemy.name)}", band, not enemy.known and unseen))
        lines.append(dotted(text.all_pools(stats.pools(enemy, party.rules)), sheet_line(summary)))
        lines += [f"🏷️ {condition_in_full(condition)}" for condition in enemy.conditions]
        lines += map(skills.line, (*enemy.skills, *enemy.items))
    return Message("\n".join(lines) or "There are no enemies. `/enemy add` brings some.", private=True)


def scene(party: Party) -> str:
    now, rules = party.scene, party.rules
    risk = f" ({text.percent(tension.pool_chance(now.tension, rules))} risk)" if now.tension else ""
    pool = f"Tension {now.tension}/{rules.tension.pool_size}{risk}"
    return dotted(now.clock, pool, now.battle and f"Round {now.battle.round}", food(party))


def food(party: Party) -> str:
    left = party.scene.rations
    return "" if left is None else f"🍞 {rations_in_words(left, rations.days_left(party))}"


def _overview(view: View, line: Callable[[Character, Party], str], *sections: list[str]) -> str:
    characters = [line(character, view.party) for character in view.party.characters]
    blocks = [
        f"🧭 {bold(view.name)}\n{scene(view.party)}",
        "\n".join(characters) or "Nobody has joined yet. Join, on `/help`, is the way in.",
        *("\n".join(section) for section in (_outlook(view.party) if line is _in_full else [], *sections) if section),
    ]
    return "\n\n".join(blocks)


def _outlook(party: Party) -> list[str]:
    """Fatigue and what time will bring, each said once for all who share it."""
    tired: dict[str, list[str]] = {}
    coming: dict[str, list[str]] = {}
    for character in (each for each in party.characters if not each.dead):
        tired.setdefault(_fatigue(character, party.rules), []).append(character.name)
        for words in _what_is_coming(character, party):
            coming.setdefault(words, []).append(character.name)
    return [
        *(f"{words}: {text.names(names)}" for words, names in tired.items() if words),
        *(text.small(f"{text.names(names)}: {words}") for words, names in coming.items()),
    ]


def _has_orders(view: View, character: Character) -> bool:
    return bool(view.settings.deadline) or character.orders != StandingOrders()


def _in_full(character: Character, party: Party) -> str:
    rules = party.rules
    if character.dead:
        return dotted(bold(character.name), _standing(character))
    pools = stats.pools(character, rules)
    hurt = ", ".join(wound(wounds.suffering(each, rules)) for each in character.wounds)
    lines = [
        dotted(bold(character.name), _standing(character), text.all_pools(pools)),
        text.bar(pools),
        f"🩹 {hurt}" if hurt else "",
        conditions_line(character.conditions),
        f"✋ Holds {text.flux_counted(character.hand.dice)}" if character.hand.dice and party.scene.battle else "",
    ]
    return "\n".join(filter(None, lines))


def _in_brief(character: Character, party: Party, letters: int | None = None) -> str:
    rules = party.rules
    name = character.name if len(character.name) <= (letters or 1000) else character.name[:letters] + "…"
    tired = stats.fatigue(character, rules)
    return dotted(
        f"{bold(name)} {text.all_pools(stats.pools(character, rules))}",
        _standing(character),
        character.wounds and f"🩹{len(character.wounds)}",
        character.conditions and f"🏷️{len(character.conditions)}",
        tired and f"🥱{text.number(tired)}",
    )


def _standing(character: Character) -> str:
    return dotted(
        _STATUS[character.status],
        character.away and "away",
        character.sits_out and "not in this fight",
        character.npc and "NPC",
    )


def _with_conditions(character: Character, rules: Ruleset) -> str:
    defense, evade = stats.defense(character), stats.evade(character, rules)
    changed = dotted(
        defense != character.defense and f"Defense {defense}", evade != character.evade and f"Evade {evade}"
    )
    return f"With conditions: {changed}" if changed else ""


def _fatigue(character: Character, rules: Ruleset) -> str:
    needs = fatigue.needs(character, rules)
    words = dotted(f"🥱 Fatigue {text.number(needs.penalty)}", going_without(needs))
    return words if needs.penalty or going_without(needs) else ""


def _what_is_coming(character: Character, party: Party) -> list[str]:
    """What time will bring a character. In battle the clock stands still, so only a near death is told."""
    rules, at_peace = party.rules, not party.scene.battle
    fades, lives = clock.minutes_to_fade(character, rules), fatigue.minutes_to_live(character, rules)
    next_point = fatigue.minutes_to_next_point(character, rules)
    coming = [
        f"dies in {span(lives)} without care" if lives is not None else "",
        "cared for" if character.exhaustion and character.exhaustion.cared_for else "",
        f"next point of fatigue in {span(next_point)}" if next_point and at_peace else "",
        f"FHP fades in {span(fades)}" if fades is not None and at_peace else "",
    ]
    return [words for words in coming if words and character.present]


def _awaited(view: View) -> list[str]:
    lines = [*(waits.line(view, wait) for wait in waits.active(view)), *waits.pending_line(view)]
    return ["**Waiting for**", *lines] if lines else []
