"""A creature and the scene in plain words, aspect by aspect. Two states are compared by comparing these.

A preview, an import's receipt and a recap share this one comparison, so none of them can forget a field.
`tests/test_comparison.py` fails for a new field that it does not tell.
"""

from collections.abc import Iterator

from bot.parsing.house_rules import as_toml
from bot.rules import summaries
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character, Creature, Party, Wound
from bot.rules.summaries import Change, changed, changed_things
from bot.rules.survival import fatigue
from bot.rules.table import sheet_summaries
from bot.rules.terms import WoundKind

_POOLS = ("HP", "FHP", "THP")
_MAXIMA = ("Max HP", "Max FHP")

_IF_YES_AND_IF_NO = {
    "without food": ("goes without food", "eats again"),
    "without sleep": ("goes without sleep", "sleeps again"),
    "cared for": ("is cared for", "is no longer cared for"),
    "orders to give": ("has orders to give dice and care", "has orders to give nothing"),
    "orders to treat": ("has orders to treat wounds", "has orders to leave wounds untreated"),
    "Away": ("is marked away", "is back at the table"),
    "NPC": ("is an NPC", "is no longer an NPC"),
    "Refreshes FHP": ("keeps FHP fresh", "no longer keeps FHP fresh"),
}


def of_a_creature(before: Creature, after: Creature, old_rules: Ruleset, new_rules: Ruleset) -> Iterator[Change]:
    """Every change to a creature, but for those of its status and pools."""
    yield from of_wounds_and_conditions(before, after)
    if isinstance(before, Character) and isinstance(after, Character):
        circumstances = _changes_in_both(_circumstances(before, old_rules), _circumstances(after, new_rules))
        yield from map(_in_plain_words, circumstances)
    yield from map(_in_plain_words, _changes_to_the_sheet(before, after))


def of_wounds_and_conditions(before: Creature, after: Creature) -> Iterator[Change]:
    if isinstance(before, Character) and isinstance(after, Character):
        yield from changed_things("wound", _wounds(before), _wounds(after))
    yield from changed_things("condition", _conditions(before), _conditions(after))


def _in_plain_words(change: Change) -> Change:
    """Makes a change between yes and no into a statement, such as `goes without food`."""
    if change.kind or change.field not in _IF_YES_AND_IF_NO:
        return change
    if_yes, if_no = _IF_YES_AND_IF_NO[change.field]
    return Change(change.field, change.before, if_yes if change.after == "yes" else if_no, kind="statement")


def of_the_scene(old: Party, new: Party) -> tuple[Change, ...]:
    """Every change to what the whole party shares, such as the clock, the battle and the house rules."""
    changes = list(changed(_scene(old), _scene(new)))
    for key in sorted({*old.scene.house_rules, *new.scene.house_rules}):
        if old.scene.house_rules.get(key) == new.scene.house_rules.get(key):
            continue
        before = _house_rule(old, key)
        after = _house_rule(new, key)
        # Two hidden lists of one length read the same.
        if after == before:
            after = f"another {after}"
        changes.append(Change(key, before, after))
    return tuple(changes)


def _changes_in_both(before: dict[str, str], after: dict[str, str]) -> list[Change]:
    """The changes to those aspects that both descriptions have."""
    return [change for change in changed(before, after) if change.field in before and change.field in after]


def _changes_to_the_sheet(before: Creature, after: Creature) -> Iterator[Change]:
    """Pools are told with their maxima as wounds leave them, so the sheet's own are news only for the wounded."""
    is_wounded = any(isinstance(creature, Character) and creature.wounds for creature in (before, after))
    for change in sheet_summaries.changes(before, after):
        if change.kind or change.field not in (*_POOLS, *_MAXIMA):
            yield change
        elif is_wounded and change.field in _MAXIMA:
            yield Change(f"{change.field} before wounds", change.before, change.after)


def _wounds(character: Character) -> dict[str, list[str]]:
    return {wound.severity.label: _wound(wound) for wound in character.wounds}


def _wound(wound: Wound) -> list[str]:
    name = f"“{wound.name}”" if wound.name else ""
    kind = wound.kind if wound.kind is WoundKind.TRAUMA else ""
    effect = f"{wound.effect.label} {wound.detail.capitalize()}".strip() if wound.effect else "no effect yet"
    return [name, kind, effect, f"{wound.treatments_left} to treat"]


def _conditions(creature: Creature) -> dict[str, list[str]]:
    return {
        condition.name: [*summaries.effects(condition), summaries.lasting(condition.lasts) or "until removed"]
        for condition in creature.conditions
    }


def _circumstances(character: Character, rules: Ruleset) -> dict[str, str]:
    """What a character's sheet does not say. An aspect that does not apply is left out."""
    needs = fatigue.needs(character, rules)
    orders = character.orders
    aspects = {
        "fatigue": _fatigue(needs),
        "without food": _yes_or_no(needs.without_food),
        "without sleep": _yes_or_no(needs.without_sleep),
        "treatment attempts": _treatment_attempts(character),
        "ordered attack": orders.attack or "none",
        "orders to give": _yes_or_no(orders.give),
        "orders to treat": _yes_or_no(orders.treat),
    }
    if character.rescue:
        aspects["dice given"] = str(len(character.rescue.gifts))
    if character.exhaustion:
        aspects["cared for"] = _yes_or_no(character.exhaustion.cared_for)
        aspects["time without care"] = summaries.span(character.exhaustion.uncared_minutes)
    return aspects


def _fatigue(needs: fatigue.Needs) -> str:
    """The penalty and its causes, such as `−2 (1 d hungry, 1 d sleepless)`."""
    penalty = str(needs.penalty).replace("-", "−")
    days_by_cause = {"hungry": needs.hungry_days, "sleepless": needs.sleepless_days}
    causes = ", ".join(f"{days} d {cause}" for cause, days in days_by_cause.items() if days)
    return f"{penalty} ({causes})" if causes else penalty


def _treatment_attempts(character: Character) -> str:
    if character.attempts and character.help_on_hand:
        return f"{character.attempts} with +{character.help_on_hand} help"
    return str(character.attempts)


def _scene(party: Party) -> dict[str, str]:
    scene = party.scene
    return {
        "Clock": str(scene.clock),
        "Tension": str(scene.tension),
        "Rations": "not counted" if scene.rations is None else f"{scene.rations:,}",
        "Battle": f"round {scene.battle.round}" if scene.battle else "none",
        "Rest": "paused" if scene.rest else "none",
        "Pending attacks": str(len(party.pending)),
    }


def _house_rule(party: Party, key: str) -> str:
    value = party.scene.house_rules.get(key)
    if value is None:
        return "standard"
    if key == "tension.complications":
        return f"{len(value)} hidden"
    return as_toml(value)


def _yes_or_no(value: bool) -> str:
    return "yes" if value else "no"
