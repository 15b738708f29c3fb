"""The private questions that a press can lead to."""

from collections.abc import Sequence
from dataclasses import replace

from bot.rules.combat import reserves
from bot.rules.combat.wording import in_words
from bot.rules.health import wounds
from bot.rules.health.checks import DiceRolled
from bot.rules.state import Character, Creature, Party
from bot.rules.survival import treatment
from bot.rules.terms import DamageType, Flux
from bot.service.views.view import View
from bot.ui.kit import text
from bot.ui.kit.controls import (
    BUTTONS_IN_A_ROW,
    OPTIONS_IN_A_MENU,
    ROWS,
    Button,
    ButtonAction,
    Field,
    Form,
    Menu,
    Option,
    Route,
    in_menus,
    in_rows,
)
from bot.ui.kit.message import Message
from bot.ui.kit.text import bold
from bot.ui.steps.wounds import outlook
from bot.ui.steps.wounds import wound as wound_in_words

_USUAL_HELP = (0, 1, 2, 3, 4, 5, 6, 8, 10)


def which_character(route: Route, candidates: Sequence[Character]) -> Message:
    """Asks someone with several characters which of them a press was for."""
    options = [
        Option(character.name, str(character.id), text.flux_dice(character.hand.dice) or None)
        for character in candidates
    ]
    return Message("🎭 **For which character?**", in_menus("Pick a character", route, options), private=True)


def which_wound(view: View, patient: Character, help: int) -> Message:
    """Asks which wound to treat, with the odds of each, and a menu that changes the help."""
    rules = view.party.rules
    with_help = f", with +{help} help" if help else ""
    lines = [f"🩹 {bold(patient.name)} has one roll{with_help}. On which wound?"]
    buttons = []
    for wound in patient.wounds:
        prospect = treatment.prospect(patient, wound, help, rules)
        nights = treatment.nights_to_expect(patient, wound, help, rules)
        lines.append(f"{wound_in_words(wounds.suffering(wound, rules))}: {outlook(prospect, nights)}")
        route = Route(ButtonAction.TREAT_WOUND, view.id, (patient.id, wound.id, help))
        label = f"Treat {wound.severity.label} ({text.percent(prospect.chance)})"
        buttons.append(Button(label, route, style="primary" if prospect.chance else "secondary"))
    lines.append("-# Agree any help with your GM. Everyone sees what you claim. `/wound treat` takes any amount.")
    return Message("\n".join(lines), [_help_menu(view, patient, help), buttons], private=True)


def _help_menu(view: View, patient: Character, chosen: int) -> Menu:
    """The usual amounts of help, and the least that each wound needs, with the chances that each gives."""
    rules = view.party.rules
    least_needed = [treatment.prospect(patient, wound, 0, rules).least_help for wound in patient.wounds]
    options = []
    for help in sorted({*_USUAL_HELP, *least_needed, chosen}):
        chances = [
            f"{wound.severity.label} {text.percent(treatment.prospect(patient, wound, help, rules).chance)}"
            for wound in patient.wounds
        ]
        label = f"+{help} help" if help else "No help"
        options.append(Option(label, str(help), text.dotted(*chances), selected=help == chosen))
    return Menu("How much help?", Route(ButtonAction.TREAT_HELP, view.id, (patient.id,)), options)


def how_to_apply(button: Route, roll: DiceRolled, targets: Sequence[Creature]) -> Form:
    """The form that turns a roll into damage."""
    names = _names_if_they_fit(targets)
    hint = "One or more" if names else "Names, with commas between"
    damage_types = [Option(type.label, type, selected=type is DamageType.NORMAL) for type in DamageType]
    flux_types = [Option(text.flux(flux), flux) for flux in Flux]
    fields = [
        Field("target", "Target", hint, names, most=len(names)),
        Field("type", "Type", options=damage_types, required=False),
        Field("flux", "Flux", "Leave empty for untyped damage", flux_types, required=False),
    ]
    title = f"Apply {text.number(roll.rolled.total)} as damage"
    return Form(title, replace(button, action=ButtonAction.APPLY_FORM), fields)


def how_to_attack(route: Route, attacker: Character, enemies: Sequence[Creature], usual: Creature) -> Form:
    """The attack form. Sent as it stands, it repeats the last attack on the usual target."""
    # No target is ticked, or a tap on another would add to it.
    targets = _names_if_they_fit(enemies)
    fields = [Field("target", "Target", f"Leave empty for {usual.name}", targets, most=len(targets), required=False)]
    dice_hint = "Such as 2d6+3, or 1d8 Ivris"
    if attacks := _attack_options(attacker):
        fields.append(Field("attack", "Attack", options=attacks, required=False))
        fields.append(Field("dice", "Or other dice", dice_hint, required=False))
    else:
        fields.append(Field("dice", "Dice", dice_hint))
    fields.append(
        Field("name", "Save those dice as", "A name, such as Cleave, puts them on your panel", required=False)
    )
    return Form(f"{attacker.name} attacks", route, fields)


def _names_if_they_fit(creatures: Sequence[Creature]) -> list[Option]:
    """An option for each creature. If one menu can't hold them all there are none, and the names are typed."""
    if len(creatures) > OPTIONS_IN_A_MENU:
        return []
    return [Option(creature.name, creature.name) for creature in creatures]


def _attack_options(attacker: Character) -> list[Option]:
    """Their latest attack, if it was not saved, and each saved one.

    An unsaved attack has no name, and an option's value can't be empty, so each value begins with a colon.
    """
    latest = attacker.latest_attack
    options = []
    if latest and latest not in attacker.skills_and_items:
        options.append(Option("As last time", ":", in_words(latest), selected=True))
    for skill in attacker.skills:
        if skill.dice:
            options.append(Option(skill.name, f":{skill.name}", in_words(skill), selected=skill == latest))
    return options


def chosen_attack(value: str) -> str:
    """Reads the value picked on the attack form: the name of a saved attack, or empty for the latest."""
    return value.removeprefix(":")


def offer_reserves(view: View, party: Party) -> Message:
    """What a GM is asked when a battle has begun with every enemy in reserve."""
    buttons = []
    for group in reserves.groups(party)[: ROWS * BUTTONS_IN_A_ROW]:
        enemies = reserves.in_group(party, group)
        route = Route(ButtonAction.REVEAL, view.id, (enemies[0].id,))
        buttons.append(Button(f"Bring in {group} ({len(enemies)})", route, style="primary"))
    return Message("👹 **Every enemy is still in reserve.** Who enters?", in_rows(buttons), private=True)


def confirm_deletion(view: View) -> Form:
    field = Field("name", "Type the party’s name. This is final.", view.name)
    return Form("Delete this party for good?", Route(ButtonAction.DELETE_FORM, view.id), [field])


def confirm_forgetting(parties: Sequence[View], user: int) -> Message:
    """What someone is asked before their Discord id is erased, with what that would do to their parties."""
    left_with_no_gm = [view.name for view in parties if _is_the_only_gm(view, user)]
    theirs = [each.name for view in parties for each in view.party.characters if view.user_of(each.player) == user]
    if left_with_no_gm:
        label = "Forget me anyway"
        lines = [
            f"⚠️ **You are the only GM of {text.names(left_with_no_gm)}**",
            "Only someone with Manage Server could appoint another. To hand over first, use `/party gm`.",
        ]
    else:
        label = "Forget me"
        lines = ["⚠️ **Erase your Discord id for good?**"]
    if theirs:
        lines.append(f"{text.few(theirs)} would stay in play with no player, and nobody would wait for them.")
    lines.append("-# Nothing has changed yet.")
    button = Button(label, Route(ButtonAction.FORGET, parties[0].id), style="danger")
    return Message("\n".join(lines), [[button]], private=True)


def _is_the_only_gm(view: View, user: int) -> bool:
    gms = {view.user_of(member) for member in view.gms}
    return gms - {None} == {user}


def forgotten() -> Message:
    """What someone is told once their Discord id is erased."""
    words = (
        "👋 **Your Discord id is erased from this server’s data**\n"
        "Your characters stay in their parties as NPCs, and you are a GM of none.\n"
        "-# A GM can hand a character on with `player` and `npc:False` in `/character edit`."
    )
    return Message(words, private=True)


def after_taking_a_channel(receipt: Message, new_party: int, old: View) -> Message:
    """Adds to a new party's receipt that the one which played here keeps everything."""
    words = (
        f"{receipt.text}\n⚠️ {bold(old.name)} played here until now. "
        "It keeps everything, but no longer gets this channel’s commands."
    )
    button = Button(f"Give the channel back to {old.name}", Route(ButtonAction.GIVE_BACK, old.id, (new_party,)))
    return replace(receipt, text=words, rows=[*receipt.rows, [button]])
