"""/help with no topic: the next step for this person, here."""

from bot.campaign.permissions import Actor
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character
from bot.rules.terms import Status
from bot.service.views.view import View
from bot.ui.cards import waits
from bot.ui.kit import buttons, commands, text
from bot.ui.kit.controls import ROWS, in_rows
from bot.ui.kit.message import Message
from bot.ui.kit.text import bold, escape
from bot.ui.screens.help import TOPICS
from bot.ui.steps.party import marked_away

_TOPICS = f"-# `/help topic` explains: {', '.join(TOPICS)}."
_WAITS_TOLD = 5


def with_no_party(problem: str) -> Message:
    lines = [
        "🧭 **Fluxward keeps track of health in Fluxterra**",
        commands.advice(problem),
        "Where a party plays, each player presses Join, and `/damage` lands a first hit.",
        "`/roll` works anywhere.",
        _TOPICS,
    ]
    return Message("\n".join(lines), private=True)


def draw(view: View, actor: Actor) -> Message:
    """The advice for one person, with the buttons of all that waits for them."""
    gms, own = ", ".join(f"<@{user}>" for user in actor.members.gm_users), actor.characters
    run_by = f"run by {gms}" if gms else "with no GM (someone with Manage Server can use `/party gm`)"
    theirs = [wait for wait in waits.active(view) if actor.is_gm or any(each in own for each in wait.characters)]
    is_a_turn = any(wait.kind == "round" and any(each in own for each in wait.characters) for wait in theirs)
    told = [
        waits.line(view, wait, None if actor.is_gm else [c for c in wait.characters if c in own]) for wait in theirs
    ]
    first = ["**Your turn**" if is_a_turn else "**Waiting for**", *told[:_WAITS_TOLD]] if told else []
    usual = [buttons.my_sheet(view)] if own else []
    usual += [buttons.catch_up(view)] if actor.is_member else []
    usual += [buttons.join(view.id)] if actor.settings.joining and all(each.dead for each in own) else []
    rows = [*waits.rows(view, theirs, None, for_gm=actor.is_gm)[: ROWS - 1], *in_rows(usual)]
    lines = [f"🧭 {bold(view.name)} plays here, {run_by}", *_advice(actor, "\n".join(first)), _TOPICS]
    return Message("\n".join(lines), rows, private=True)


def _advice(actor: Actor, first: str) -> list[str]:
    """`first` tells what waits for them, if anything does."""
    own = actor.characters
    if not actor.is_member:
        joining = actor.campaign.settings.joining
        return [
            f"**Next:** {'press Join, or use `/character create`' if joining else 'ask a GM to add your character'}."
        ]
    if not actor.party.characters:
        return ["**Next:** each player presses Join or uses `/character create`, or you add them with `/party import`."]
    if actor.is_gm:
        return [
            first or "**Next:** `/damage` lands a hit, and `/status` shows the party.",
            "Fight: `/enemy add`, `/battle start`, `/attack`, `/condition add`, `/heal`",
            "Travel: `/time pass`, `/rations`, `/fatigue`, `/fall`, `/tension add`, `/rest`",
            "Mistakes: `/correct`, `/undo`, `/log`",
            "Play-by-post: `/party board`, `/party settings`",
        ]
    if own[0].away and not own[0].dead:
        return [marked_away(own[0].name), "`/recap` tells you what you missed."]
    if own[0].status is not Status.OK:
        return [*_way_back(own[0], actor.party.rules), "Meanwhile: `/status`, `/recap`, `/log`"]
    return [
        first or f"**Next:** nothing is waiting for {escape(own[0].name)}. `/recap` tells you what you missed.",
        "Look: `/character sheet`, `/status`, `/log`",
        "Set up: `/skill add`, `/item add`",
        "Act: `/use`, `/attack`, `/roll`, `/check`, `/flux roll`, `/heal`, `/wound treat`",
        "While you are away: `/character orders`",
    ]


def _way_back(character: Character, rules: Ruleset) -> list[str]:
    name = bold(character.name)
    if character.dead:
        return [f"💀 {name} is dead.", "**Next:** a GM can `/revive` them, or you join anew."]
    if character.rescue:
        dice = f"{rules.rescue.dice} dice of {' or '.join(map(text.flux, character.affinities))}"
        way = f"other players press Give until they have given {dice}. A skill or an item works too"
        return [f"🆘 {name} is down, and can’t act.", f"**Next:** {way}. `/stabilize` posts the card again."]
    way = (
        f"a companion presses Care to keep them alive. Food and a safe rest of {rules.fatigue.sleep_hours} h wake them"
    )
    return [f"😵 {name} is exhausted, and can’t act.", f"**Next:** {way}."]
