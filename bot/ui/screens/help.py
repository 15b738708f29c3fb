"""/help with a topic: each rule, with this party's numbers."""

from collections.abc import Callable, Iterable

from bot.rules.ruleset import Ruleset
from bot.rules.terms import Flux
from bot.ui.kit import text
from bot.ui.kit.text import escape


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
    if rules.flux.dice == "tracked":
        rolling = "A Focus roll is one Flux Die for each point of Focus: once a round in battle, at will outside it."
    else:
        rolling = "This table rolls its own Flux Dice. Give just counts one."
    faces = "".join(face.symbol for face in rules.flux.faces)
    lines = ["🔥 **Flux** · `/flux roll`, `/flux spend`", rolling, f"The die’s faces: {faces}"]
    if rules.flux.effectiveness:
        lines.append("Each attack, against each affinity:")
        lines += [_effectiveness(attack, rules) for attack in Flux]
    else:
        lines.append("Effectiveness is off.")
    return lines


def _effectiveness(attack: Flux, rules: Ruleset) -> str:
    """One type's multipliers, the highest first, each with the symbols of the affinities that take it."""
    symbols_by_factor: dict[str, str] = {}
    for target in sorted(Flux, key=lambda target: rules.flux.multiplier(attack, target), reverse=True):
        factor = text.factor(rules.flux.multiplier(attack, target))
        symbols_by_factor[factor] = symbols_by_factor.get(factor, "") + target.symbol
    cells = [f"{factor} {symbols}" for factor, symbols in symbols_by_factor.items()]
    return f"{text.flux(attack)}: {text.dotted(*cells)}"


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
        *(_category(name, attributes) for name, attributes in wounds.categories.items() if attributes),
    ]


def _category(name: str, attributes: Iterable[str]) -> str:
    return escape(f"A wound to {name.capitalize()} hits {', '.join(attributes).upper()}.")


def _rescue(rules: Ruleset) -> list[str]:
    rescue = rules.rescue
    return [
        "🆘 **Rescue** · `/stabilize`, `/kill`, `/revive`",
        f"At 0 HP you are down. It takes {text.count(rescue.dice, 'Flux Die', 'Flux Dice')} matching your affinities, "
        "from other players touching you. They press Give, which rolls for them if need be.",
        "A skill or an item works at once: press Use a skill or item, or type `/stabilize by`.",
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
    rolled_in_a_rest = "one die" if tension.roll == "one die" else "the whole pool"
    empties = "empties" if tension.safe_rest_empties else "does not empty"
    return [
        "⏳ **Tension** · `/tension add`, `/tension roll`, `/tension clear`",
        f"The pool holds up to {tension.pool_size}d{tension.die}. The die that fills it rolls and empties it.",
        f"Any {_or_less(tension.complication_on)} is a complication. "
        f"An empty pool rolls {text.count(tension.dice_when_empty, 'die', 'dice')}.",
        f"During a rest, a Tension Roll is {rolled_in_a_rest}.",
        f"A safe rest {empties} the pool.",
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
        "If a rest would help, the GM first picks how the nights are spent: Safe camps, a danger, or No rest.",
        "A character marked `away` in `/character edit` is left out of it.",
    ]


def _fatigue(rules: Ruleset) -> list[str]:
    fatigue = rules.fatigue
    return [
        "🥱 **Fatigue** · `/fatigue`, `/rations`",
        f"Each whole {fatigue.day_hours} h without food is −{fatigue.hunger_penalty} on all test rolls, "
        f"and each without sleep is −{fatigue.sleepless_penalty}.",
        f"After `/rations set:12`, each character eats {fatigue.rations_a_day} as a day starts, or goes without.",
        "Or mark them yourself: `/fatigue target:party food:False` starts the count, and `food:True` stops it.",
        f"At −{fatigue.exhausted_at} you collapse, and after {fatigue.dies_after_hours} h with no care you die.",
        f"A safe rest of {fatigue.sleep_hours} h, with food, clears it all. An inn feeds its guests.",
    ]


def _checks(rules: Ruleset) -> list[str]:
    fumble = rules.checks.fumble_on
    return [
        "🎲 **Checks and dice** · `/check`, `/roll`",
        f"A check is d{rules.checks.die} + attribute + bonus, less fatigue and wounds. Meeting the difficulty passes.",
        f"A natural {_or_less(fumble)} is a Fumble: the GM may give a wound." if fumble else "",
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
        "Each round has one card. Press Roll Flux, a skill on your panel (or Attack), and Done.",
        "The GM presses Enemies attack, Attack as planned and Next round, and can Apply as damage any `/roll`.",
        "Until the enemies have acted, Next round shows their plan, with Skip their turn.",
        "`/battle start fighters:Kael, Mira` leaves the others out, until they act or are hit.",
        "Targets can be `Goblins` or `Goblin 2-4`. `/check character:party` rolls for everyone.",
        f"Players see an enemy as Unhurt, Hurt (over {text.percent(rules.enemies.hurt_above)} HP), "
        f"Bloodied (over {text.percent(rules.enemies.bloodied_above)}), Near death or Defeated.",
    ]


def _attacks(rules: Ruleset) -> list[str]:
    attacks = rules.attacks
    return [
        "🎯 **Attacks** · `/attack`",
        f"`/attack target:Kobold 1 dice:2d6+3 name:Cleave` attacks, and saves that attack: up to {attacks.saved} each.",
        "After that, Attack on the round card repeats it with no typing.",
        f"A target with Evade rolls d{attacks.evade_die}, and avoids the attack at or under its Evade.",
        f"A save for `half` is {text.factor(attacks.half)}, resistance {text.factor(attacks.resistance)} and "
        f"immunity {text.factor(attacks.immunity)}, all before Defense.",
        "A player’s attack waits until a GM presses Apply, an enemy acts or the round ends.",
        "If its enemy has fallen by then, it goes on to the next one standing.",
        "GM: with `by:Goblins`, each of them rolls, and they take the targets in turn.",
    ]


def _skills(rules: Ruleset) -> list[str]:
    return [
        "✨ **Skills and items** · `/skill add`, `/item add`, `/item give`, `/use`",
        "`/skill add name:Tide lash cost:1 any damage:1d8+CON Wava` is an attack, which adds your CON.",
        "`/skill add name:Drain damage:6 heal:3 HP` hurts its target, and heals you.",
        "`/skill add name:Daze save:CON 12 stuns:True lasts:1 round` stops an enemy from acting.",
        "`/skill add name:Bless targets:allies bonus:+1d4 lasts:3 rounds` adds to your side’s damage.",
        "`/item add name:Potion count:3 heal:2d4 HP` gives you three. Without `HP`, it would heal FHP.",
        "`/item add name:Sword damage:1d10 reusable:True` is never used up.",
        "`then:Shot, Shot` uses other skills of yours in one go, and `on_hit:Venom` adds one to a hit.",
        "A cost can also be `once a day`, `2 a battle`, `once a rest` or `recharge 5-6`.",
        "Either can also wake, cure, or call for a test. `none` clears a part.",
        "A turn is then three presses: Roll Flux, the skill on the panel that opens, and Done.",
        "Dice are paid only in battle. What needs a GM waits. Its cost comes back if it never lands.",
        f"You keep up to {rules.skills.kept} skills and {rules.skills.items_kept} kinds of item.",
    ]


def _conditions(rules: Ruleset) -> list[str]:
    stunning = escape(", ".join(rules.conditions.stunning)) or "none"
    return [
        "🏷️ **Conditions** · `/condition add`, `/condition remove`",
        "`/condition add target:Kael name:Ward defense:3 lasts:2 rounds`. Next time, the name is enough.",
        "One can change Defense, Evade, checks and the damage of attacks, and hurt or heal as each round ends.",
        f"With `stuns:True`, its bearer can’t act. These stun by name: {stunning}.",
        f"Unless it says otherwise, its damage is {rules.conditions.damage_type} and its healing goes to "
        f"{rules.conditions.heal_pool.label}.",
        "It lasts some rounds, some game time, the battle, until a save ends it, or until removed.",
        "Its rounds include this one. But most that an enemy gives count from the next, since enemies act last.",
    ]


def _reserves(_: Ruleset) -> list[str]:
    return [
        "👹 **Enemies in reserve** · `/enemy add`, `/enemy import`, `/enemy reveal`",
        "An enemy with a `group` waits unseen and out of reach, until `/battle start` names the group.",
        "`/enemy add name:Goblin count:4 hp_dice:2d6 attack:1d6+2 group:Cave` prepares four.",
        "I remember each enemy, so next time its name is enough.",
        "`/character create` with `npc:True` makes a companion, whom no round waits for.",
    ]


def _play_by_post(rules: Ruleset) -> list[str]:
    return [
        "📌 **Play-by-post**",
        "GM: `/party board` pins a live overview, and `/party settings remind_after:24 deadline:72` keeps play moving.",
        "Whoever is awaited gets two reminders, and the last reaches the GM. `/me reminders` mutes them.",
        "At the deadline, or when a GM presses Act for them, I follow each character’s `/character orders`: "
        f"roll, give dice (up to {rules.orders.rescue_rolls} rolls each), care, treat and attack.",
        "`/recap` tells all that happened to you, and the others’ news, with the buttons that wait for you.",
        "`/party link` adds a channel, forum or category. Threads follow their channel.",
    ]


def _your_data(_: Ruleset) -> list[str]:
    return [
        "📖 **Mistakes, house rules and data**",
        "`/undo` takes back any play in `/log`, though not a roll or a setting, and `Redo` takes back the undo.",
        "`/correct`, or Correct in a receipt’s Apps menu, changes an old hit, attack, fall or healing.",
        "What followed is played again, with the same dice.",
        "`/party rules` gives every number as a file to edit and send back.",
        "`/party export` saves the game. `/party import` restores it, or reads a CSV roster.",
        "`/party delete` erases a party, and `/me forget` your Discord id, both for good.",
    ]


def _or_less(face: int) -> str:
    return f"{face} or less" if face > 1 else str(face)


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
    "Attacks": _attacks,
    "Skills": _skills,
    "Conditions": _conditions,
    "Reserves": _reserves,
    "Play-by-post": _play_by_post,
    "Data": _your_data,
}
