"""The card for whoever has collapsed, at 0 HP or from exhaustion, and the menu for a new wound's effect."""

from collections import Counter
from collections.abc import Sequence

from bot.rules import fatigue, rescue, stats, wounds
from bot.rules.state import Character, Party, Wound
from bot.rules.terms import Effect, Flux
from bot.service.campaign import Card
from bot.service.view import View
from bot.ui import text
from bot.ui.controls import ROWS, Button, Do, Menu, Option, Route, Row, in_menus, in_rows
from bot.ui.message import Message
from bot.ui.steps.wounds import wound as wound_in_words
from bot.ui.text import bold, dotted, escape

_HELPERS_NAMED = 8


def open_ids(character: Character) -> list[int]:
    """All that a card could still ask about this character."""
    found = [collapse.id for collapse in (character.rescue, character.exhaustion) if collapse]
    return [] if character.dead else found + [wound.id for wound in character.wounds if wound.effect is None]


def covering(ids: Sequence[int]) -> Card:
    return Card("collapse", min(ids), max(ids))


def for_the_downed(characters: Sequence[Character]) -> Card:
    downed = [character for character in characters if character.rescue] or characters
    rescue.require_down(downed[0])
    cards = [just_for(character) for character in downed]
    return covering([id for card in cards for id in (card.first, card.second)])


def just_for(character: Character) -> Card:
    """Their collapse, with the wound it brought, whose id is the next."""
    collapse = character.rescue or character.exhaustion
    id = collapse.id if collapse else open_ids(character)[-1]
    return Card("collapse", id, id + any(wound.id == id + 1 for wound in character.wounds))


def draw(view: View, card: Card, news: Sequence[str] = ()) -> Message:
    party = view.party
    subjects = [c for c in party.characters if any(_shows(card, id) for id in open_ids(c))]
    collapsed = [c for c in subjects if _collapse_id(c, card)]
    lines: list[str] = []
    for character in subjects:
        if character.rescue and _shows(card, character.rescue.id):
            lines += _rescue(party, character, card)
        elif character in collapsed:
            lines.append(_exhaustion(party, character))
        else:
            lines += [
                f"🩹 {bold(character.name)}’s {w.severity.label} wound has no effect yet"
                for w in _bare(character, card)
            ]
    if any(character.exhaustion for character in collapsed):
        lines.append(f"Food and a safe rest of {party.rules.fatigue.sleep_hours} h wake the exhausted.")
    lines = [*(lines or ["☑️ Nobody on this card needs help any more."]), *(f"-# {line}" for line in news)]

    buttons = [row for character in collapsed for row in in_rows(_buttons(view, character, collapsed, card))]
    rows = [*buttons, *effect_menus(view, card, on=card)]
    if len(rows) > ROWS:
        one_by_one = open_menus(view, subjects)
        rows = [*buttons, *one_by_one] if len(buttons) + len(one_by_one) <= ROWS else one_by_one
    return Message("\n".join(lines), rows, card=card)


def give_buttons(view: View, downed: Character, among: Sequence[Character], card: Card | None) -> list[Button]:
    wanted = Counter(flux for character in among if character.rescue for flux in character.affinities)
    return [
        Button(
            f"Give {flux.label}" + (f" to {downed.name}" if wanted[flux] > 1 else ""),
            Route(Do.GIVE, view.id, (rescue.require_down(downed).id, flux.position), card),
            flux.symbol,
            "primary",
        )
        for flux in downed.affinities
    ]


def open_menus(view: View, characters: Sequence[Character]) -> list[Row]:
    """Where their buttons will not all fit, each character gets a card of their own on request."""
    options = [Option(character.name, str(character.id)) for character in characters]
    return in_menus("Open one character’s card…", Route(Do.OPEN, view.id), options)


def effect_menus(view: View, among: Card, on: Card | None) -> list[Row]:
    bare = [(character, wound) for character in view.party.characters for wound in _bare(character, among)]
    return [_effect_menu(view, character, wound, on) for character, wound in bare]


def chosen_effect(value: str) -> wounds.WoundChoices:
    effect, _, detail = value.partition(":")
    return wounds.WoundChoices(effect="random" if effect == "random" else Effect(effect), detail=detail or None)


def dice_needed(party: Party, downed: Character) -> str:
    gifts = rescue.require_down(downed).gifts
    missing = max(1, party.rules.rescue.dice - len(gifts))
    given = (f"{gift.flux.symbol} from {escape(gift.giver)}" for gift in gifts)
    return dotted(*given, f"{'⬜' * missing} {missing} {'more' if gifts else 'to go'}")


def _rescue(party: Party, downed: Character, card: Card) -> list[str]:
    new = [wounds.suffering(wound, party.rules) for wound in downed.wounds if _shows(card, wound.id)]
    types = " or ".join(map(text.flux, downed.affinities))
    dice = party.rules.rescue.dice
    helpers = [_helper(party, helper, downed) for helper in rescue.helpers(party, downed)]
    if len(helpers) > _HELPERS_NAMED:
        helpers[_HELPERS_NAMED:] = [f"and {len(helpers) - _HELPERS_NAMED} more"]
    nobody = "Nobody has a matching die this round." if party.scene.battle else "No other player can give a die."
    return [
        dotted(f"🆘 {bold(downed.name)} is down", *map(wound_in_words, new)),
        f"It takes {dice} {types} {'die' if dice == 1 else 'dice'}, from allies touching them.",
        dice_needed(party, downed),
        f"Can help: {', '.join(helpers)}" if helpers else f"{nobody} A skill or item works too: `/stabilize by`.",
    ]


def _helper(party: Party, helper: Character, downed: Character) -> str:
    if party.rules.flux.dice == "declared":
        return escape(helper.name)
    if held := rescue.matching(helper, downed):
        return f"{escape(helper.name)} (holds {text.flux_dice(held)})"
    chance = text.percent(rescue.chance_of_a_die(party, helper, downed), places=0)
    return f"{escape(helper.name)} (Focus {stats.focus(helper, party.rules)}: {chance} a roll)"


def _exhaustion(party: Party, patient: Character) -> str:
    minutes = fatigue.minutes_to_live(patient, party.rules)
    outlook = "cared for" if minutes is None else f"dies in {text.span(minutes)} without care"
    return dotted(f"😵 {bold(patient.name)} is exhausted", outlook)


def _buttons(view: View, character: Character, among: Sequence[Character], card: Card) -> list[Button]:
    id, whom = _collapse_id(character, card), f": {character.name}" if len(among) > 1 else ""
    buttons = []
    if character.rescue and character.rescue.id == id:
        buttons = give_buttons(view, character, among, card)
    elif character.exhaustion and not character.exhaustion.cared_for:
        buttons = [Button(f"Care{whom}", Route(Do.CARE, view.id, (id,), card), "🥣", "primary")]
    return [*buttons, Button(f"Leave behind{whom}", Route(Do.LEAVE, view.id, (id,), card), style="danger")]


def _effect_menu(view: View, character: Character, wound: Wound, card: Card | None) -> Menu:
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
    return Menu(prompt, Route(Do.EFFECT, view.id, (wound.id,), card), options)


def _collapse_id(character: Character, card: Card) -> int:
    shown = (each.id for each in (character.rescue, character.exhaustion) if each and _shows(card, each.id))
    return next(shown, 0)


def _bare(character: Character, card: Card) -> list[Wound]:
    return [wound for wound in character.wounds if wound.id in open_ids(character) and _shows(card, wound.id)]


def _shows(card: Card, id: int) -> bool:
    return card.first <= id <= card.second
