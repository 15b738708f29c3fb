"""The card for whoever has collapsed, at 0 HP or from exhaustion, and the menu for a new wound's effect."""

from collections.abc import Callable, Sequence

from bot.campaign.document import Ending
from bot.parsing.wounds import TypedWound
from bot.rules import stats
from bot.rules.ability import can_act, takes_part
from bot.rules.health import rescue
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
from bot.ui.cards import news, rescue_lines
from bot.ui.kit import text
from bot.ui.kit.controls import ROWS, Button, ButtonAction, Menu, Option, Route, Row, in_menus, in_rows
from bot.ui.kit.message import Live, Message, Reply
from bot.ui.kit.text import bold, escape
from bot.ui.steps.wounds import wound as wound_in_words

Shows = Callable[[int], bool]
"""Says whether a message shows the rescue, exhaustion or wound of this id."""

_ATTRIBUTES_OFFERED = 14
_ENDINGS = {
    "rescued": "✅ {} was brought back",
    "came round": "✅ {} came round",
    "died": "💀 {} died",
    "left": "👋 {} left the party",
    "undone": "↩️ What happened to {} was taken back",
    "imported": "📥 An import replaced what happened to {}",
}


def posted_again(view: View, named: Sequence[Character]) -> Reply:
    """The card for those of the named characters who are down. It is refused if none of them is."""
    downed = [character for character in named if character.rescue]
    ids = [rescue.require_down(character).id for character in downed or named]
    messages = [draw(view, CollapseCard(min(ids), max(ids)), None)]
    if standing := [character.name for character in named if not character.rescue]:
        messages.append(Message(f"⏭️ No rescue to make for {text.names(standing)}.", private=True))
    return Reply(messages)


def only_for(character: Character) -> CollapseCard:
    """The card for one character, which is sure to show nobody else."""
    id = collapse_id(character, lambda _: True) or min(open_ids(character))
    return CollapseCard(id, id)


def draw(view: View, card: CollapseCard, latest: Entry | None) -> Message:
    """The card as things stand. It shows the collapses and wounds whose ids lie in its range."""
    party = view.party
    patients = [character for character in party.characters if any(map(card.shows, open_ids(character)))]
    collapsed = [patient for patient in patients if collapse_id(patient, card.shows)]
    only_wounded = [patient for patient in patients if patient not in collapsed]
    needs_the_gm = any(wait.gm and wait.patient in collapsed for wait in waits(party))

    lines = [line for character in collapsed for line in _collapse(party, character, card)]
    if any(character.exhaustion for character in collapsed):
        lines.append(f"Food and a safe rest of {party.rules.fatigue.sleep_hours} h wake the exhausted.")
    if needs_the_gm:
        lines.append("🔔 No player can help, so this waits for the GM.")
    lines += _endings(view, card, collapsed)
    lines += wounds_without_an_effect(only_wounded, card.shows)
    if deadline := _first_deadline(view, card, collapsed):
        lines.append(text.deadline(deadline))
    if latest and any(_is_help_for(step, collapsed) for step in latest.steps):
        lines += news.lines(latest)

    helpers = [helper for patient in collapsed for helper in _who_can_help(party, patient)]
    return Message(
        "\n".join(lines) or "☑️ Nobody on this card needs help any more.",
        _rows(view, card, patients, collapsed),
        mentions=view.to_ping([*collapsed, *helpers], gms=needs_the_gm),
        live=Live.of(view, card, is_open=bool(patients)),
    )


def give_buttons(view: View, downed: Character, on: Subject | None) -> list[Button]:
    """A button that gives a die, for each of their affinities. There are none if nobody can act."""
    rescue_id = rescue.require_down(downed).id
    if not any(can_act(character) for character in view.party.characters):
        return []
    to_whom = f" to {downed.name}" if _several_are_down(view.party) else ""
    buttons = []
    for flux in downed.affinities:
        route = Route(ButtonAction.GIVE, view.id, (rescue_id, flux.position), on)
        buttons.append(Button(f"Give {flux.label}{to_whom}", route, flux.symbol, "primary"))
    return buttons


def wake_buttons(view: View, downed: Character, on: Subject | None) -> list[Button]:
    """The button that wakes them with a skill or item, if anyone has one that would."""
    whom = f": {downed.name}" if _several_are_down(view.party) else ""
    route = Route(ButtonAction.WAKE, view.id, (rescue.require_down(downed).id,), on)
    return [Button(f"Use a skill or item{whom}", route, "✨")] if wakers(view.party) else []


def care_button(view: View, exhaustion_id: int, on: Subject | None, label: str) -> Button:
    return Button(label, Route(ButtonAction.CARE, view.id, (exhaustion_id,), on), "🥣", "primary")


def open_menus(view: View, characters: Sequence[Character], on: Subject | None) -> list[Row]:
    """Menus that post one character's card, for when everyone's buttons will not fit."""
    options = [Option(character.name, str(character.id)) for character in characters]
    return in_menus("Open one character’s card…", Route(ButtonAction.OPEN, view.id, (), on), options)


def effect_menus(view: View, shows: Shows, on: Subject | None) -> list[Row]:
    """A menu for each shown wound whose effect a GM has yet to pick."""
    return [
        _effect_menu(view, character, wound, on)
        for character in view.party.characters
        for wound in _without_effect(character, shows)
    ]


def wounds_without_an_effect(characters: Sequence[Character], shows: Shows) -> list[str]:
    """A line for each shown wound whose effect a GM has yet to pick."""
    return [
        f"🩹 {bold(character.name)}’s {wound.severity.label} wound has no effect yet"
        for character in characters
        for wound in _without_effect(character, shows)
    ]


def chosen_effect(value: str) -> TypedWound:
    """Reads the value picked from a wound's menu, such as `attribute:CON`."""
    effect, _, detail = value.partition(":")
    return TypedWound(effect=effect, detail=detail or None)


def collapse_id(character: Character, shows: Shows) -> int:
    """The id of their rescue, or else of their exhaustion, if it is among those shown. Otherwise 0."""
    for collapse in (character.rescue, character.exhaustion):
        if collapse and shows(collapse.id):
            return collapse.id
    return 0


def _several_are_down(party: Party) -> bool:
    return len([character for character in party.characters if character.rescue]) > 1


def _is_help_for(step: object, characters: Sequence[Character]) -> bool:
    """Whether a step is a die given to one of them, or a roll for one that missed."""
    return isinstance(step, DieGiven | NoMatch) and any(step.name == each.name for each in characters)


def _first_deadline(view: View, card: CollapseCard, collapsed: Sequence[Character]) -> int | None:
    ids = [collapse_id(character, card.shows) for character in collapsed]
    times = [view.deadlines.get(f"{kind}:{id}") for id in ids for kind in ("rescue", "care")]
    return min((time for time in times if time), default=None)


def _who_can_help(party: Party, patient: Character) -> list[Character]:
    if patient.rescue:
        return [*rescue.helpers(party, patient), *filter(takes_part, wakers(party))]
    if patient.exhaustion and patient.exhaustion.cared_for:
        return []
    return [character for character in party.characters if takes_part(character)]


def _collapse(party: Party, character: Character, card: CollapseCard) -> list[str]:
    """The lines for one character who is down or exhausted."""
    if character.rescue and card.shows(character.rescue.id):
        new_wounds = [wound for wound in character.wounds if card.shows(wound.id)]
        return rescue_lines.in_full(party, character, new_wounds)
    heading = f"### 😵 {bold(character.name)} is exhausted"
    minutes = fatigue.minutes_to_live(character, party.rules)
    if minutes is None:
        return [heading, "They are cared for."]
    return [heading, f"Without care, {escape(character.name)} dies in {span(minutes)}."]


def _endings(view: View, card: CollapseCard, collapsed: Sequence[Character]) -> list[str]:
    """A line for each of the card's collapses that is over, and then for each wound that it left."""
    still_open = {id for character in view.party.characters for id in open_ids(character)}
    endings = [ending for id, ending in sorted(view.endings.items()) if card.shows(id) and id not in still_open]
    first_by_name: dict[str, Ending] = {}
    for ending in endings:
        if ending.how in _ENDINGS:
            first_by_name.setdefault(ending.name, ending)
    lines = [_ENDINGS[ending.how].format(bold(name)) for name, ending in first_by_name.items()]

    still_down = {character.name for character in collapsed}
    for ending in endings:
        if ending.wound and ending.name not in still_down:
            lines.append(f"🩹 {bold(ending.name)} took a {wound_in_words(ending.wound)}")
    return lines


def _rows(view: View, card: CollapseCard, patients: Sequence[Character], collapsed: Sequence[Character]) -> list[Row]:
    """Everyone's buttons and wound menus. What will not fit gives way to a menu that opens each one's own card."""
    button_rows: list[Row] = []
    for character in collapsed:
        button_rows += in_rows(_buttons(view, character, card, named=len(collapsed) > 1))
    their_wounds = {wound.id for character in collapsed for wound in character.wounds}
    wound_menus = effect_menus(view, lambda id: card.shows(id) or id in their_wounds, card)
    if len(button_rows) + len(wound_menus) <= ROWS:
        return button_rows + wound_menus
    one_by_one = open_menus(view, patients, card)
    if len(button_rows) + len(one_by_one) <= ROWS:
        return button_rows + one_by_one
    return one_by_one


def _buttons(view: View, character: Character, card: CollapseCard, *, named: bool) -> list[Button]:
    id = collapse_id(character, card.shows)
    whom = f": {character.name}" if named else ""
    buttons = []
    if character.rescue and character.rescue.id == id:
        buttons += give_buttons(view, character, card)
        buttons += wake_buttons(view, character, card)
    elif character.exhaustion and not character.exhaustion.cared_for:
        buttons.append(care_button(view, id, card, f"Care{whom}"))
    buttons.append(Button(f"Leave behind{whom}", Route(ButtonAction.LEAVE, view.id, (id,), card), style="danger"))
    return buttons


def _effect_menu(view: View, character: Character, wound: Wound, on: Subject | None) -> Menu:
    names = dict.fromkeys([*stats.categories_for(character, view.party.rules), *stats.attributes(character)])
    attributes = list(names)[:_ATTRIBUTES_OFFERED]
    options = [
        Option("Random", "random", "Roll for it"),
        *(Option(effect.label, effect) for effect in (Effect.SPEED, Effect.MAX_HP, Effect.MAX_FHP)),
        *(Option(f"Vulnerability: {flux.label}", f"{Effect.VULNERABILITY}:{flux}") for flux in Flux),
        *(Option(f"Attribute: {name}", f"{Effect.ATTRIBUTE}:{name}") for name in attributes),
        Option(Effect.NONE.label, Effect.NONE, "The wound stays part of the story"),
    ]
    prompt = f"GM: effect of {character.name}’s {wound.severity.label} wound"
    return Menu(prompt, Route(ButtonAction.EFFECT, view.id, (wound.id,), on), options)


def _without_effect(character: Character, shows: Shows) -> list[Wound]:
    return [wound for wound in character.wounds if wound.effect is None and shows(wound.id) and not character.dead]
