"""How a character is doing, in the words that /status, the board and a sheet share."""

from bot.rules import stats
from bot.rules.health import wounds
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character, Party
from bot.rules.summaries import span
from bot.rules.survival import clock, fatigue
from bot.rules.terms import Status
from bot.ui.kit import bars, text
from bot.ui.kit.text import bold, dotted
from bot.ui.steps.conditions import conditions_line
from bot.ui.steps.time import going_without
from bot.ui.steps.wounds import wound

_STATUS = {Status.DEAD: "💀 dead", Status.DOWN: "🆘 down", Status.EXHAUSTED: "😵 exhausted", Status.OK: ""}


def in_full(character: Character, party: Party) -> str:
    """A character in a few lines: pools, bar, wounds, conditions and, in battle, their hand."""
    if character.dead:
        return dotted(bold(character.name), standing(character))
    pools = stats.pools(character, party.rules)
    lines = [dotted(bold(character.name), standing(character), bars.all_pools(pools)), bars.bar(pools)]
    if character.wounds:
        lines.append("🩹 " + ", ".join(wound(wounds.suffering(each, party.rules)) for each in character.wounds))
    lines.append(conditions_line(character.conditions))
    if character.hand.dice and party.scene.battle:
        lines.append(f"✋ Holds {text.flux_counted(character.hand.dice)}")
    return text.stacked(lines)


def in_brief(character: Character, party: Party, longest_name: int | None = None) -> str:
    """A character in one line, with their wounds and conditions only counted."""
    name = character.name
    if longest_name and len(name) > longest_name:
        name = name[:longest_name] + "…"
    penalty = stats.fatigue(character, party.rules)
    return dotted(
        f"{bold(name)} {bars.all_pools(stats.pools(character, party.rules))}",
        standing(character),
        character.wounds and f"🩹{len(character.wounds)}",
        character.conditions and f"🏷️{len(character.conditions)}",
        penalty and f"🥱{text.number(penalty)}",
    )


def standing(character: Character) -> str:
    """Whatever sets a character apart, such as `🆘 down · NPC`. For most it is empty."""
    return dotted(
        _STATUS[character.status],
        character.away and "away",
        character.sits_out and "not in this fight",
        character.npc and "NPC",
    )


def tiredness(character: Character, rules: Ruleset) -> str:
    """A character's fatigue and what they go without, or nothing if they have neither."""
    needs = fatigue.needs(character, rules)
    lacking = going_without(needs)
    if not (needs.penalty or lacking):
        return ""
    return dotted(f"🥱 Fatigue {text.number(needs.penalty)}", lacking)


def what_is_coming(character: Character, party: Party) -> list[str]:
    """What time will bring a character. In battle the clock stands still, so only a near death is told."""
    if not character.present:
        return []
    coming = []
    to_live = fatigue.minutes_to_live(character, party.rules)
    if to_live is not None:
        coming.append(f"dies in {span(to_live)} without care")
    if character.exhaustion and character.exhaustion.cared_for:
        coming.append("cared for")
    if party.scene.battle:
        return coming
    to_next_point = fatigue.minutes_to_next_point(character, party.rules)
    if to_next_point:
        coming.append(f"next point of fatigue in {span(to_next_point)}")
    to_fade = clock.minutes_to_fade(character, party.rules)
    if to_fade is not None:
        coming.append(f"FHP fades in {span(to_fade)}")
    return coming


def outlook_for_all(party: Party) -> list[str]:
    """Fatigue and what time will bring, each said once for all who share it."""
    names_by_tiredness: dict[str, list[str]] = {}
    names_by_prospect: dict[str, list[str]] = {}
    for character in party.characters:
        if character.dead:
            continue
        if tired := tiredness(character, party.rules):
            names_by_tiredness.setdefault(tired, []).append(character.name)
        for prospect in what_is_coming(character, party):
            names_by_prospect.setdefault(prospect, []).append(character.name)
    return [
        *(f"{tired}: {text.names(names)}" for tired, names in names_by_tiredness.items()),
        *(text.small(f"{text.names(names)}: {prospect}") for prospect, names in names_by_prospect.items()),
    ]
