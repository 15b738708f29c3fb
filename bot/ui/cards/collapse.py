"""The card for whoever has collapsed, at 0 HP or from exhaustion, and the menu for a new wound's effect."""

from collections.abc import Callable, Sequence

from bot.campaign.document import Ending
from bot.parsing.wounds import TypedWound
from bot.rules import stats
from bot.rules.ability import can_act, takes_part
from bot.rules.health import rescue, wounds
from bot.rules.health.rescue import DieGiven, NoMatch
from bot.rules.state import Character, Party, Wound
from bot.rules.summaries import span
from bot.rules.survival import fatigue
from bot.rules.table.waiting import waits, wakers
from bot.rules.terms import Effect, Flux
from bot.service.journal.entries import Entry
from bot.service.journal.results import open_ids
from bot.service.views.subjects import CollapseCard, Subject
from bot.service.views.view import View
from bot.ui.cards import news
from bot.ui.kit import text
from bot.ui.kit.controls import ROWS, Button, ButtonAction, Menu, Option, Route, Row, in_menus, in_rows
from bot.ui.kit.message import Live, Message, Reply
from bot.ui.kit.text import bold, dotted, escape
from bot.ui.steps.wounds import wound as wound_in_words

Shows = Callable[[int], bool]
_HELPERS_NAMED = 8
_ENDINGS = {
    "rescued": "✅ {} was brought back",
    "came round": "✅ {} came round",
    "died": "💀 {} died",
    "left": "👋 {} left the party",
    "undone": "↩️ What happened to {} was taken back",
    "imported": "📥 An import replaced what happened to {}",
}


def posted_again(view: View, named: Sequence[Character]) -> Reply:
    """The card for those of them who are down."""
    downed = [character for character in named if character.rescue] or named
    ids = [rescue.require_down(character).id for character in downed]
    messages = [draw(view, CollapseCard(min(ids), max(ids)), None)]
    if standing := [character.name for character in named if not character.rescue]:
        messages.append(Message(f"⏭️ No rescue to make for {text.names(standing)}.", private=True))
    return Reply(messages)


def only_for(character: Character) -> CollapseCard:
    """A card that is sure to show nobody else."""
    id = collapse_id(character, lambda _: True) or min(open_ids(character))
    return CollapseCard(id, id)


def draw(view: View, card: CollapseCard, latest: Entry | None) -> Message:
    party = view.party
    subjects = [each for each in party.characters if any(map(card.shows, open_ids(each)))]
    collapsed = [each for each in subjects if collapse_id(each, card.shows)]
    lines = [line for character in collapsed for line in _collapse(party, character, card)]
    if any(character.exhaustion for character in collapsed):
        lines.append(f"Food and a safe rest of {party.rules.fatigue.sleep_hours} h wake the exhausted.")
    if for_the_gm := any(wait.gm and wait.patient in collapsed for wait in waits(party)):
        lines.append("🔔 No player can help, so this waits for the GM.")
    lines += _endings(view, card, collapsed)
    lines += wounds_without_an_effect([each for each in subjects if each not in collapsed], card.shows)
    ids = [collapse_id(character, card.shows) for character in collapsed]
    times = [time for id in ids for kind in ("rescue", "care") if (time := view.deadlines.get(f"{kind}:{id}"))]
    lines += [text.deadline(min(times))] if times else []
    if latest and any(_is_about(step, collapsed) for step in latest.steps):
        lines += news.lines(latest)

    buttons = [row for character in collapsed for row in in_rows(_buttons(view, character, card, len(collapsed) > 1))]
    theirs = {wound.id for character in collapsed for wound in character.wounds}
    rows = [*buttons, *effect_menus(view, lambda id: card.shows(id) or id in theirs, card)]
    if len(rows) > ROWS:
        one_by_one = open_menus(view, subjects, card)
        rows = [*buttons, *one_by_one] if len(buttons) + len(one_by_one) <= ROWS else one_by_one
    words = "\n".join(lines) or "☑️ Nobody on this card needs help any more."
    helpers = [helper for each in collapsed for helper in _who_can_help(party, each)]
    mentions = view.to_ping([*collapsed, *helpers], gms=for_the_gm)
    return Message(words, rows, mentions=mentions, live=Live.of(view, card, is_open=bool(subjects)))


def give_buttons(view: View, downed: Character, on: Subject | None) -> list[Button]:
    several_are_down = sum(character.rescue is not None for character in view.party.characters) > 1
    whom = f" to {downed.name}" if several_are_down else ""
    rescue_id = rescue.require_down(downed).id
    return [
        Button(
            f"Give {flux.label}{whom}",
            Route(ButtonAction.GIVE, view.id, (rescue_id, flux.position), on),
            flux.symbol,
            "primary",
        )
        for flux in downed.affinities
        if any(can_act(each) for each in view.party.characters)
    ]


def wake_buttons(view: View, downed: Character, on: Subject | None) -> list[Button]:
    several_are_down = sum(character.rescue is not None for character in view.party.characters) > 1
    label = "Use a skill or item" + (f": {downed.name}" if several_are_down else "")
    route = Route(ButtonAction.WAKE, view.id, (rescue.require_down(downed).id,), on)
    return [Button(label, route, "✨")] if wakers(view.party) else []


def open_menus(view: View, characters: Sequence[Character], on: Subject | None) -> list[Row]:
    """Menus that post one character's card, for when everyone's buttons will not fit."""
    options = [Option(character.name, str(character.id)) for character in characters]
    return in_menus("Open one character’s card…", Route(ButtonAction.OPEN, view.id, (), on), options)


def effect_menus(view: View, shows: Shows, on: Subject | None) -> list[Row]:
    return [
        _effect_menu(view, character, wound, on)
        for character in view.party.characters
        for wound in _without_effect(character, shows)
    ]


def wounds_without_an_effect(characters: Sequence[Character], shows: Shows) -> list[str]:
    return [
        f"🩹 {bold(character.name)}’s {wound.severity.label} wound has no effect yet"
        for character in characters
        for wound in _without_effect(character, shows)
    ]


def chosen_effect(value: str) -> TypedWound:
    effect, _, detail = value.partition(":")
    return TypedWound(effect=effect, detail=detail or None)


def dice_needed(party: Party, downed: Character) -> str:
    gifts = rescue.require_down(downed).gifts
    missing = max(1, party.rules.rescue.dice - len(gifts))
    given = (f"{gift.flux.symbol} from {escape(gift.giver)}" for gift in gifts)
    return dotted(*given, f"{'⬜' * missing} {missing} {'more' if gifts else 'to go'}")


def collapse_id(character: Character, shows: Shows) -> int:
    """The id of their rescue, or else of their exhaustion, if it is among those shown. Otherwise 0."""
    return next((each.id for each in (character.rescue, character.exhaustion) if each and shows(each.id)), 0)


def _is_about(step: object, characters: Sequence[Character]) -> bool:
    return isinstance(step, DieGiven | NoMatch) and any(step.name == each.name for each in characters)


def _who_can_help(party: Party, patient: Character) -> list[Character]:
    if patient.rescue:
        return [*rescue.helpers(party, patient), *(each for each in wakers(party) if takes_part(each))]
    is_cared_for = patient.exhaustion and patient.exhaustion.cared_for
    return [character for character in party.characters if takes_part(character) and not is_cared_for]


def _collapse(party: Party, character: Character, card: CollapseCard) -> list[str]:
    if character.rescue and card.shows(character.rescue.id):
        return _rescue(party, character, card)
    minutes = fatigue.minutes_to_live(character, party.rules)
    outlook = (
        "They are cared for." if minutes is None else f"Without care, {escape(character.name)} dies in {span(minutes)}."
    )
    return [f"### 😵 {bold(character.name)} is exhausted", outlook]


def _endings(view: View, card: CollapseCard, collapsed: Sequence[Character]) -> list[str]:
    """A line for each of the card's collapses that is over."""
    still_open = {id for character in view.party.characters for id in open_ids(character)}
    ended = [ending for id, ending in sorted(view.endings.items()) if card.shows(id) and id not in still_open]
    first: dict[str, Ending] = {}
    for ending in ended:
        if ending.how in _ENDINGS:
            first.setdefault(ending.name, ending)
    down = {character.name for character in collapsed}
    picked = [(ending.name, ending.wound) for ending in ended if ending.wound and ending.name not in down]
    return [
        *(_ENDINGS[ending.how].format(bold(name)) for name, ending in first.items()),
        *(f"🩹 {bold(name)} took a {wound_in_words(wound)}" for name, wound in picked),
    ]


def _rescue(party: Party, downed: Character, card: CollapseCard) -> list[str]:
    new = [wounds.suffering(wound, party.rules) for wound in downed.wounds if card.shows(wound.id)]
    types = " or ".join(map(text.flux, downed.affinities))
    dice = party.rules.rescue.dice
    helpers, able = _helpers(party, downed), [each.name for each in wakers(party)]
    outside = [each.name for each in party.characters if each.present and each.sits_out and can_act(each)]
    nobody = "Nobody has a matching die this round." if party.scene.battle else "No other player can give a die."
    if outside:
        nobody = f"Nobody in the fight has a matching die this round. {text.few(outside)} may join it to help."
    elif not able:
        nobody += " A skill or item works too: `/stabilize by`."
    return [
        f"### 🆘 {bold(downed.name)} is down",
        *(f"🩹 {wound_in_words(each)}" for each in new),
        f"It takes {dice} {types} {'die' if dice == 1 else 'dice'}, from allies touching them.",
        dice_needed(party, downed),
        f"Can help: {dotted(*helpers)}" if helpers else nobody,
        *([f"With a skill or item: {text.few(able)}"] if able else []),
    ]


def _helpers(party: Party, downed: Character) -> list[str]:
    """Who can give a die, with those who have the same odds together."""
    able, alike = rescue.helpers(party, downed), dict[str, list[str]]()
    for helper in able[:_HELPERS_NAMED]:
        alike.setdefault(_odds(party, helper, downed), []).append(escape(helper.name))
    named = [", ".join(names) + odds for odds, names in alike.items()]
    return [*named, f"{len(able) - _HELPERS_NAMED} more"] if able[_HELPERS_NAMED:] else named


def _odds(party: Party, helper: Character, downed: Character) -> str:
    if party.rules.flux.dice == "declared":
        return ""
    if held := rescue.matching(helper, downed):
        return f" (holds {text.flux_counted(held)})"
    chance = text.percent(rescue.chance_of_a_die(party, helper, downed), places=0)
    return f" (Focus {stats.focus(helper, party.rules)}: {chance} a roll)"


def _buttons(view: View, character: Character, card: CollapseCard, named: bool) -> list[Button]:
    id, whom = collapse_id(character, card.shows), f": {character.name}" if named else ""
    buttons = []
    if character.rescue and character.rescue.id == id:
        buttons = [*give_buttons(view, character, card), *wake_buttons(view, character, card)]
    elif character.exhaustion and not character.exhaustion.cared_for:
        buttons = [Button(f"Care{whom}", Route(ButtonAction.CARE, view.id, (id,), card), "🥣", "primary")]
    return [*buttons, Button(f"Leave behind{whom}", Route(ButtonAction.LEAVE, view.id, (id,), card), style="danger")]


def _effect_menu(view: View, character: Character, wound: Wound, on: Subject | None) -> Menu:
    options = [
        Option("Random", "random", "Roll for it"),
        *(Option(effect.label, effect) for effect in (Effect.SPEED, Effect.MAX_HP, Effect.MAX_FHP)),
        *(Option(f"Vulnerability: {flux.label}", f"{Effect.VULNERABILITY}:{flux}") for flux in Flux),
        *(
            Option(f"Attribute: {name}", f"{Effect.ATTRIBUTE}:{name}")
            for name in list(stats.attributes(character))[:10]
        ),
        Option(Effect.NONE.label, Effect.NONE, "The wound stays part of the story"),
    ]
    prompt = f"GM: effect of {character.name}’s {wound.severity.label} wound"
    return Menu(prompt, Route(ButtonAction.EFFECT, view.id, (wound.id,), on), options)


def _without_effect(character: Character, shows: Shows) -> list[Wound]:
    return [wound for wound in character.wounds if wound.effect is None and shows(wound.id) and not character.dead]
