"""/help with no topic: the next step for this person, here."""

from collections.abc import Sequence

from bot.campaign.permissions import Actor
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character
from bot.rules.table.waiting import Wait
from bot.rules.terms import Status
from bot.service.views.view import View
from bot.ui.cards import waits
from bot.ui.kit import buttons, commands, text
from bot.ui.kit.controls import ROWS, Button, in_rows
from bot.ui.kit.message import Message
from bot.ui.kit.text import bold, escape
from bot.ui.screens.help import TOPICS
from bot.ui.steps.party import marked_away

_TOPICS = f"-# `/help topic` explains: {', '.join(TOPICS)}."
_WAITS_TOLD = 5


def with_no_party(problem: str) -> Message:
    """The help for a channel in which no party plays. `problem` says why none was found."""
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
    theirs = [wait for wait in waits.active(view) if actor.is_gm or _own_among(wait, actor)]
    lines = [_heading(view, actor), *_advice(actor, _what_waits(view, actor, theirs)), _TOPICS]
    waiting_rows = waits.rows(view, theirs, None, for_gm=actor.is_gm)
    rows = waiting_rows[: ROWS - 1] + in_rows(_usual_buttons(view, actor))
    return Message("\n".join(lines), rows, private=True)


def _heading(view: View, actor: Actor) -> str:
    gms = ", ".join(f"<@{user}>" for user in actor.members.gm_users)
    run_by = f"run by {gms}" if gms else "with no GM (someone with Manage Server can use `/party gm`)"
    return f"🧭 {bold(view.name)} plays here, {run_by}"


def _own_among(wait: Wait, actor: Actor) -> list[Character]:
    """Those of a wait's characters whom this person plays."""
    return [character for character in wait.characters if character in actor.characters]


def _what_waits(view: View, actor: Actor, theirs: Sequence[Wait]) -> str:
    """The first few waits, under a heading. A player is told only of their own characters."""
    if not theirs:
        return ""
    is_their_turn = any(wait.kind == "round" and _own_among(wait, actor) for wait in theirs)
    lines = ["**Your turn**" if is_their_turn else "**Waiting for**"]
    for wait in theirs[:_WAITS_TOLD]:
        whom = wait.characters if actor.is_gm else _own_among(wait, actor)
        lines.append(waits.line(view, wait, whom))
    return "\n".join(lines)


def _usual_buttons(view: View, actor: Actor) -> list[Button]:
    row = []
    if actor.characters:
        row.append(buttons.my_sheet(view))
    if actor.is_member:
        row.append(buttons.catch_up(view))
    if actor.settings.joining and all(character.dead for character in actor.characters):
        row.append(buttons.join(view.id))
    return row


def _advice(actor: Actor, what_waits: str) -> list[str]:
    """What this person should do next, and the commands that they are likely to want."""
    if not actor.is_member:
        if actor.campaign.settings.joining:
            return ["**Next:** press Join, or use `/character create`."]
        return ["**Next:** ask a GM to add your character."]
    if not actor.party.characters:
        return ["**Next:** each player presses Join or uses `/character create`, or you add them with `/party import`."]
    if actor.is_gm:
        return [
            what_waits or "**Next:** `/damage` lands a hit, and `/status` shows the party.",
            "Fight: `/enemy add`, `/battle start`, `/attack`, `/condition add`, `/heal`",
            "Travel: `/time pass`, `/rations`, `/fatigue`, `/fall`, `/tension add`, `/rest`",
            "Mistakes: `/correct`, `/undo`, `/log`",
            "Play-by-post: `/party board`, `/party settings`",
        ]
    character = actor.characters[0]
    if character.away and not character.dead:
        return [marked_away(character.name), "`/recap` tells you what you missed."]
    if character.status is not Status.OK:
        return [*_way_back(character, actor.party.rules), "Meanwhile: `/status`, `/recap`, `/log`"]
    return [
        what_waits or f"**Next:** nothing is waiting for {escape(character.name)}. `/recap` tells you what you missed.",
        "Look: `/character sheet`, `/status`, `/log`",
        "Set up: `/skill add`, `/item add`",
        "Act: `/use`, `/attack`, `/roll`, `/check`, `/flux roll`, `/heal`, `/wound treat`",
        "While you are away: `/character orders`",
    ]


def _way_back(character: Character, rules: Ruleset) -> list[str]:
    """How someone who is dead, down or exhausted comes back into play."""
    name = bold(character.name)
    if character.dead:
        return [f"💀 {name} is dead.", "**Next:** a GM can `/revive` them, or you join anew."]
    if character.rescue:
        types = " or ".join(map(text.flux, character.affinities))
        return [
            f"🆘 {name} is down, and can’t act.",
            f"**Next:** other players press Give until they have given {rules.rescue.dice} dice of {types}. "
            "A skill or an item works too. `/stabilize` posts the card again.",
        ]
    return [
        f"😵 {name} is exhausted, and can’t act.",
        "**Next:** a companion presses Care to keep them alive. "
        f"Food and a safe rest of {rules.fatigue.sleep_hours} h wake them.",
    ]
