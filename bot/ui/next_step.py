"""/help with no topic: the next step for this person, here."""

from bot.campaign.permissions import Actor
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character
from bot.rules.terms import Status
from bot.rules.waiting import waits
from bot.ui import text
from bot.ui.help import TOPICS
from bot.ui.steps.party import marked_away
from bot.ui.text import bold, escape


def lines(actor: Actor | None, problem: str = "") -> list[str]:
    """The advice for one person. `problem` says why there is no party here, if there is none."""
    topics = f"-# `/help topic` explains: {', '.join(TOPICS)}."
    if actor is None:
        return [
            "🧭 **Fluxward keeps track of health in Fluxterra**",
            escape(problem),
            "Three commands get a table going: `/party create`, `/character create` and `/damage`.",
            "`/roll` works anywhere.",
            topics,
        ]
    gms = ", ".join(f"<@{user}>" for user in actor.members.gm_users)
    run_by = f"run by {gms}" if gms else "with no GM (someone with Manage Server can use `/party gm`)"
    return [f"🧭 {bold(actor.campaign.name)} plays here, {run_by}", *_advice(actor), topics]


def _advice(actor: Actor) -> list[str]:
    own = actor.characters
    if not actor.is_member:
        joining = actor.campaign.settings.joining
        return ["**Next:** join with `/character create`." if joining else "**Next:** ask a GM to add your character."]
    if not actor.party.characters:
        return ["**Next:** each player joins with `/character create`, or you add them with `/party import`."]
    waiting = any(
        wait.active and (actor.is_gm or any(c in own for c in wait.characters)) for wait in waits(actor.party)
    )
    first = "**Next:** something is waiting, and `/recap` has the buttons for it." if waiting else ""
    if actor.is_gm:
        return [
            first or "**Next:** `/damage` lands a hit, and `/status` shows the party.",
            "Fight: `/enemy add`, `/battle start`, `/attack`, `/condition add`, `/heal`",
            "Travel: `/time pass`, `/fatigue`, `/fall`, `/tension add`, `/rest`",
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
        return [f"💀 {name} is dead.", "**Next:** a GM can `/revive` them, or you join anew with `/character create`."]
    if character.rescue:
        dice = f"{rules.rescue.dice} dice of {' or '.join(map(text.flux, character.affinities))}"
        way = f"other players press Give until they have given {dice}. A skill or an item works too"
        return [f"🆘 {name} is down, and can’t act.", f"**Next:** {way}. `/stabilize` posts the card again."]
    way = (
        f"a companion presses Care to keep them alive. Food and a safe rest of {rules.fatigue.sleep_hours} h wake them"
    )
    return [f"😵 {name} is exhausted, and can’t act.", f"**Next:** {way}."]
