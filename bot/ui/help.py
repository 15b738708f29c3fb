"""/help: the next step for this person here, and each rule with this party's numbers."""

from collections.abc import Callable, Iterable

from bot.campaign.permissions import Actor
from bot.rules.ruleset import Ruleset
from bot.rules.terms import Flux
from bot.rules.waiting import waits
from bot.ui import text
from bot.ui.text import bold, escape


def next_step(actor: Actor | None, problem: str = "") -> list[str]:
    """`problem` says why there is no party here, if there is none."""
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
            "Fight: `/enemy add`, `/battle start`, `/damage`, `/heal`",
            "Travel: `/time pass`, `/fatigue`, `/fall`, `/tension add`, `/rest`",
            "Mistakes: `/correct`, `/undo`, `/log`",
            "Play-by-post: `/party board`, `/party settings`",
        ]
    return [
        first or f"**Next:** nothing is waiting for {escape(own[0].name)}. `/recap` tells you what you missed.",
        "Look: `/character sheet`, `/status`, `/log`",
        "Act: `/roll`, `/check`, `/flux roll`, `/heal`, `/wound treat`",
    ]


def _damage(rules: Ruleset) -> list[str]:
    return [
        "⚔️ **Damage** · `/damage`, `/heal`",
        "**Normal** loses Defense and armor, then drains THP, FHP and HP in that order.",
        "**Piercing** drains the same way, and ignores Defense. **Direct** goes straight to HP.",
        "A Flux type multiplies the hit before Defense comes off, and the result rounds down.",
        f"FHP falls to 0 after {rules.characters.fhp_fades_after_hours} game hours with no refill. Rest won’t help.",
        "THP doesn’t stack: the higher stays. Nothing heals someone who is down.",
        "Targets: names with commas between, `me`, a mention, `party` or `enemies`.",
    ]


def _flux(rules: Ruleset) -> list[str]:
    def row(attack: Flux) -> str:
        cells: dict[str, str] = {}
        for target in sorted(Flux, key=lambda target: -rules.flux.multiplier(attack, target)):
            factor = text.factor(rules.flux.multiplier(attack, target))
            cells[factor] = cells.get(factor, "") + target.symbol
        return f"{text.flux(attack)}: {text.dotted(*(f'{factor} {targets}' for factor, targets in cells.items()))}"

    tracked = "A Focus roll is one Flux Die for each point of Focus: once a round in battle, at will outside it."
    return [
        "🔥 **Flux** · `/flux roll`, `/flux spend`",
        tracked if rules.flux.dice == "tracked" else "This table rolls its own Flux Dice. Give just counts one.",
        f"The die’s faces: {''.join(face.symbol for face in rules.flux.faces)}",
        *(
            ["Each attack, against each affinity:", *map(row, Flux)]
            if rules.flux.effectiveness
            else ["Effectiveness is off."]
        ),
    ]


def _wounds(rules: Ruleset) -> list[str]:
    wounds = rules.wounds
    picked = "The GM picks its effect." if wounds.effect_on_collapse == "gm picks" else "Its effect is rolled."
    return [
        "🩹 **Wounds** · `/wound add`, `/wound edit`",
        f"Dropping to 0 HP gives a wound. {picked}",
        "It takes the lowest free slot of Minor, Major, Severe and Critical. With none free, it kills.",
        f"Those need {_series(wounds.treatments)} treatments. With 1 / 2 / 3 / 4 left, the effect is one of:",
        f"Speed −{_series(wounds.speed_loss)}",
        f"Max HP −{_series(wounds.max_hp_loss_percent)}%",
        f"Max FHP −{_series(wounds.max_fhp_loss_percent)}%",
        f"One Flux type {_series(map(text.factor, wounds.vulnerability))}",
        f"One attribute −{_series(wounds.attribute_penalty)}",
        *(escape(f"{name} also covers {', '.join(listed)}").upper() for name, listed in wounds.categories.items()),
    ]


def _rescue(rules: Ruleset) -> list[str]:
    rescue = rules.rescue
    return [
        "🆘 **Rescue** · `/stabilize`, `/kill`, `/revive`",
        f"At 0 HP you are down. It takes {text.count(rescue.dice, 'Flux Die', 'Flux Dice')} matching your affinities, "
        "from other players touching you. They press Give, which rolls for them if need be.",
        "A skill or an item works at once: `/stabilize by`.",
        f"You wake with {escape(rescue.hp)} HP, and regain {text.percent(rescue.fhp_share)} of your max FHP.",
        f"In battle you have {text.percent(rescue.focus_share)} Focus, with a fresh roll, and "
        f"{text.percent(rescue.speed_share)} Speed for that round.",
        f"Anyone left behind dies. A GM can revive them with {rules.characters.revived_hp} HP.",
    ]


def _rest(rules: Ruleset) -> list[str]:
    rest = rules.rest
    return [
        "🏕️ **Rest** · `/rest`",
        f"A rest lasts {rest.default_hours} h by default. First, any dice in the Tension Pool are rolled.",
        f"Each {rest.block_hours} h makes one Tension Roll per danger level (0 to {rest.max_danger}), then heals "
        f"{rest.heal_percent}% of max HP, or {rest.inn_heal_percent}% at an inn, and at least {rest.least_heal}.",
        f"Only {rest.healing_hours_a_day} h a day heal. A rest is safe up to danger {rest.safe_up_to_danger}.",
        "A complication pauses the rest until the GM continues or breaks camp.",
        "`/rest nights:7 inn:True help:4` runs a week of downtime, treatments included.",
    ]


def _tension(rules: Ruleset) -> list[str]:
    tension = rules.tension
    return [
        "⏳ **Tension** · `/tension add`, `/tension roll`, `/tension clear`",
        f"The pool holds up to {tension.pool_size}d{tension.die}. The die that fills it rolls and empties it.",
        f"Any {tension.complication_on}{' or less' if tension.complication_on > 1 else ''} is a complication. "
        f"An empty pool rolls {text.count(tension.dice_when_empty, 'die', 'dice')}.",
        f"During a rest, a Tension Roll is {'one die' if tension.roll == 'one die' else 'the whole pool'}.",
        f"A safe rest {'empties' if tension.safe_rest_empties else 'does not empty'} the pool.",
        "-# The Tension Pool is a mechanic by The Angry GM.",
    ]


def _treatment(rules: Ruleset) -> list[str]:
    treatment = rules.treatment
    return [
        "🩹 **Treatment** · `/wound treat`",
        f"A safe rest of {treatment.rest_hours} h earns an attempt: up to {treatment.attempts_a_day} a day, "
        f"and you can hold {treatment.attempts_held}. Not in battle.",
        f"Roll d{treatment.die} + {escape(treatment.injury_attribute.upper())} for an injury or "
        f"{escape(treatment.trauma_attribute.upper())} for a trauma, + help, less your penalties.",
        f"With 1 / 2 / 3 / 4 treatments left, meet {_series(treatment.difficulty)} to remove one.",
        "An attempt that can’t succeed is not used up.",
    ]


def _time(rules: Ruleset) -> list[str]:
    clock = rules.clock
    return [
        "🕰️ **Time** · `/time pass`, `/time until`, `/time set`",
        "The game clock moves only when a GM moves it, or during a rest.",
        f"The day turns at {clock.day_turns_at:02}:00, and night begins at {clock.night_starts_at:02}:00. "
        f"Dawn is {clock.dawn:02}:00 and dusk {clock.dusk:02}:00.",
        "Passing time fades FHP and builds fatigue. It stops the moment someone collapses.",
        "A character marked `away` in `/character edit` is left out of it.",
    ]


def _fatigue(rules: Ruleset) -> list[str]:
    fatigue = rules.fatigue
    return [
        "🥱 **Fatigue** · `/fatigue`",
        f"Each whole {fatigue.day_hours} h without food is −{fatigue.hunger_penalty} on all test rolls, "
        f"and each without sleep is −{fatigue.sleepless_penalty}.",
        "`/fatigue party food:False` starts the count, and `food:True` stops it.",
        f"At −{fatigue.exhausted_at} you collapse, and after {fatigue.dies_after_hours} h with no care you die.",
        f"A safe rest of {fatigue.sleep_hours} h, with food, clears it all. An inn feeds its guests.",
    ]


def _checks(rules: Ruleset) -> list[str]:
    fumble = rules.checks.fumble_on
    return [
        "🎲 **Checks and dice** · `/check`, `/roll`",
        f"A check is d{rules.checks.die} + attribute + bonus, less fatigue and wounds. Meeting the difficulty passes.",
        f"A natural {fumble}{' or less' if fumble > 1 else ''} is a Fumble: the GM may give a wound." if fumble else "",
        "`/roll` reads `2d6+3`, `4d6kh3`, `2d20kl1`, `1d6!`, `d%` and `(1d4+1)*2`, then any comment.",
        "With `secret:True`, others see only that you rolled. GMs find the result in `/log`.",
    ]


def _falls(rules: Ruleset) -> list[str]:
    falls = rules.falls
    return [
        "🪨 **Falls** · `/fall`",
        *(f"From {text.decimal(low)} m: {escape(dice)}" for low, dice in zip(falls.heights, falls.damage, strict=True)),
        f"From {text.decimal(falls.down_from)} m: HP drops to 0",
        f"From {text.decimal(falls.death_from)} m: death",
        f"The damage is {falls.damage_type}, and rolled for each faller.",
    ]


def _battle(rules: Ruleset) -> list[str]:
    return [
        "⚔️ **Battle** · `/enemy add`, `/battle start`, `/battle next`, `/battle end`",
        "Each round has one card. Press Roll Flux, Spend and Done, and type only your attack: `/roll 2d6+3`.",
        "The GM presses Apply as damage on that roll.",
        f"Players see an enemy as Unhurt, Hurt (over {text.percent(rules.enemies.hurt_above)} HP), "
        f"Bloodied (over {text.percent(rules.enemies.bloodied_above)}), Near death or Defeated.",
    ]


def _play_by_post(_: Ruleset) -> list[str]:
    return [
        "📌 **Play-by-post**",
        "`/party board` pins a live overview. `/recap` tells you what you missed, with the buttons that wait for you.",
        "`/party settings remind_after:24` chases whoever is awaited, twice at most. `/me reminders` mutes it.",
        "A GM can press any player’s button, and pick the character.",
        "`/party link` adds a channel, forum or category. Threads follow their channel.",
    ]


def _your_data(_: Ruleset) -> list[str]:
    return [
        "📖 **Mistakes, house rules and data**",
        "`/undo` takes back any entry in `/log`, and `Redo` takes back the undo.",
        "`/correct` changes an old hit or healing. What followed is played again, with the same dice.",
        "`/party rules` gives every number as a file to edit and send back.",
        "`/party export` saves the game. `/party import` restores it, or reads a CSV roster.",
        "`/party delete` erases a party, and `/me forget` your Discord id, both for good.",
    ]


def _series(values: Iterable[object]) -> str:
    return " / ".join(map(str, values))


TOPICS: dict[str, Callable[[Ruleset], list[str]]] = {
    "Damage": _damage,
    "Flux": _flux,
    "Wounds": _wounds,
    "Rescue": _rescue,
    "Rest": _rest,
    "Tension": _tension,
    "Treatment": _treatment,
    "Time": _time,
    "Fatigue": _fatigue,
    "Checks": _checks,
    "Falls": _falls,
    "Battle": _battle,
    "Play-by-post": _play_by_post,
    "Data": _your_data,
}
