"""The private questions that a press can lead to."""

from collections.abc import Sequence
from dataclasses import replace

from bot.rules.combat import reserves
from bot.rules.combat.effects import in_words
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
from bot.ui.steps.wounds import outlook, wound

_USUAL_HELP = (0, 1, 2, 3, 4, 5, 6, 8, 10)


def which_character(route: Route, candidates: Sequence[Character]) -> Message:
    options = [Option(c.name, str(c.id), text.flux_dice(c.hand.dice) or None) for c in candidates]
    return Message("🎭 **For which character?**", in_menus("Pick a character", route, options), private=True)


def which_wound(view: View, patient: Character, help: int) -> Message:
    rules = view.party.rules
    helped = f", with +{help} help" if help else ""
    lines, buttons = [f"🩹 {bold(patient.name)} has one roll{helped}. On which wound?"], []
    for each in patient.wounds:
        prospect = treatment.prospect(patient, each, help, rules)
        nights = treatment.nights_to_expect(patient, each, help, rules)
        lines.append(f"{wound(wounds.suffering(each, rules))}: {outlook(prospect, nights)}")
        route = Route(ButtonAction.TREAT_WOUND, view.id, (patient.id, each.id, help))
        label = f"Treat {each.severity.label} ({text.percent(prospect.chance)})"
        buttons.append(Button(label, route, style="primary" if prospect.chance else "secondary"))
    lines.append("-# Agree any help with your GM. Everyone sees what you claim. `/wound treat` takes any amount.")

    def chances(bonus: int) -> str:
        prospects = ((each, treatment.prospect(patient, each, bonus, rules)) for each in patient.wounds)
        return text.dotted(*(f"{each.severity.label} {text.percent(odds.chance)}" for each, odds in prospects))

    least = (treatment.prospect(patient, each, 0, rules).least_help for each in patient.wounds)
    bonuses = sorted({*_USUAL_HELP, *least, help})
    options = [Option(f"+{n} help" if n else "No help", str(n), chances(n), selected=n == help) for n in bonuses]
    menu = Menu("How much help?", Route(ButtonAction.TREAT_HELP, view.id, (patient.id,)), options)
    return Message("\n".join(lines), [menu, buttons], private=True)


def how_to_apply(button: Route, roll: DiceRolled, targets: Sequence[Creature]) -> Form:
    options = [Option(target.name, target.name) for target in targets] if len(targets) <= OPTIONS_IN_A_MENU else []
    types = [Option(type.label, type, selected=type is DamageType.NORMAL) for type in DamageType]
    return Form(
        f"Apply {text.number(roll.rolled.total)} as damage",
        replace(button, action=ButtonAction.APPLY_FORM),
        [
            Field(
                "target", "Target", "One or more" if options else "Names, with commas between", options, len(options)
            ),
            Field("type", "Type", options=types, required=False),
            Field(
                "flux",
                "Flux",
                "Leave empty for untyped damage",
                [Option(text.flux(f), f) for f in Flux],
                required=False,
            ),
        ],
    )


def how_to_attack(route: Route, attacker: Character, enemies: Sequence[Creature], usual: Creature) -> Form:
    """The attack form. Sent as it stands, it repeats the last attack on the usual target."""
    # None is ticked, or a tap on another would add to it.
    targets = [Option(enemy.name, enemy.name) for enemy in enemies]
    targets = targets if len(targets) <= OPTIONS_IN_A_MENU else []
    latest = attacker.latest_attack
    choices = [
        Option(skill.name, f":{skill.name}", in_words(skill), skill == latest)
        for skill in attacker.skills
        if skill.dice
    ]
    if latest and latest not in attacker.skills_and_items:
        choices.insert(0, Option("As last time", ":", in_words(latest), selected=True))
    fields = [
        Field("target", "Target", f"Leave empty for {usual.name}", targets, len(targets), required=False),
        *([Field("attack", "Attack", options=choices, required=False)] if choices else []),
        Field("dice", "Or other dice" if choices else "Dice", "Such as 2d6+3, or 1d8 Ivris", required=not choices),
        Field("name", "Save those dice as", "A name, such as Cleave, puts them on your panel", required=False),
    ]
    return Form(f"{attacker.name} attacks", route, fields)


def chosen_attack(value: str) -> str:
    """The name of the saved attack, which is empty for the latest."""
    return value.removeprefix(":")


def offer_reserves(view: View, party: Party) -> Message:
    """What a GM is asked when a battle has begun with every enemy in reserve."""
    groups = {group: reserves.in_group(party, group) for group in reserves.groups(party)[: ROWS * BUTTONS_IN_A_ROW]}
    buttons = [
        Button(
            f"Bring in {group} ({len(enemies)})", Route(ButtonAction.REVEAL, view.id, (enemies[0].id,)), style="primary"
        )
        for group, enemies in groups.items()
    ]
    return Message("👹 **Every enemy is still in reserve.** Who enters?", in_rows(buttons), private=True)


def confirm_deletion(view: View) -> Form:
    field = Field("name", "Type the party’s name. This is final.", view.name)
    return Form("Delete this party for good?", Route(ButtonAction.DELETE_FORM, view.id), [field])


def confirm_forgetting(parties: Sequence[View], user: int) -> Message:
    stranded = [view.name for view in parties if set(map(view.user_of, view.gms)) - {None} == {user}]
    theirs = [each.name for view in parties for each in view.party.characters if view.user_of(each.player) == user]
    lines = [
        f"⚠️ **You are the only GM of {text.names(stranded)}**" if stranded else "⚠️ **Erase your Discord id for good?**",
        stranded and "Only someone with Manage Server could appoint another. To hand over first, use `/party gm`.",
        theirs and f"{text.few(theirs)} would stay in play with no player, and nobody would wait for them.",
        "-# Nothing has changed yet.",
    ]
    label = "Forget me anyway" if stranded else "Forget me"
    button = Button(label, Route(ButtonAction.FORGET, parties[0].id), style="danger")
    return Message("\n".join(str(line) for line in lines if line), [[button]], private=True)


def forgotten() -> Message:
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
