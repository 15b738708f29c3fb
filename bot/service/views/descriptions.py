"""A creature and the scene in plain words, aspect by aspect. Two states are compared by comparing these."""

from collections.abc import Iterator

from bot.parsing.house_rules import as_toml
from bot.rules import summaries
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character, Creature, Party, Wound
from bot.rules.summaries import Change, changed, changed_things
from bot.rules.survival import fatigue
from bot.rules.table import sheet_summaries
from bot.rules.terms import WoundKind

_POOLS = ("HP", "FHP", "THP", "Max HP", "Max FHP")


def of_a_creature(before: Creature, after: Creature, old: Ruleset, new: Ruleset) -> Iterator[Change]:
    """Every change but those of its status and pools."""
    if isinstance(before, Character) and isinstance(after, Character):
        yield from changed_things("wound", _wounds(before), _wounds(after))
    yield from changed_things("condition", _conditions(before), _conditions(after))
    if isinstance(before, Character) and isinstance(after, Character):
        was, now = _standing(before, old), _standing(after, new)
        yield from (each for each in changed(was, now) if each.field in was and each.field in now)
    # Pools are told with their maxima as wounds leave them, which is the sheet's own change only if there are none.
    is_wounded = any(isinstance(each, Character) and each.wounds for each in (before, after))
    told_as_pools = _POOLS[:3] if is_wounded else _POOLS
    yield from (each for each in sheet_summaries.changes(before, after) if each.kind or each.field not in told_as_pools)


def of_the_scene(old: Party, new: Party) -> tuple[Change, ...]:
    changes = list(changed(_scene(old), _scene(new)))
    for key in sorted({*old.scene.house_rules, *new.scene.house_rules}):
        if old.scene.house_rules.get(key) != new.scene.house_rules.get(key):
            before = _house_rule(old, key)
            after = _house_rule(new, key)
            changes.append(Change(key, before, f"another {after}" if after == before else after))
    return tuple(changes)


def _wounds(character: Character) -> dict[str, list[str]]:
    return {each.severity.label: _wound(each) for each in character.wounds}


def _wound(wound: Wound) -> list[str]:
    effect = f"{wound.effect.label} {wound.detail.capitalize()}".strip() if wound.effect else "no effect yet"
    kind = wound.kind if wound.kind is WoundKind.TRAUMA else ""
    return [wound.name and f"“{wound.name}”", kind, effect, f"{wound.treatments_left} to treat"]


def _conditions(creature: Creature) -> dict[str, list[str]]:
    return {
        each.name: [*summaries.effects(each), summaries.lasting(each.lasts) or "until removed"]
        for each in creature.conditions
    }


def _standing(character: Character, rules: Ruleset) -> dict[str, str]:
    """What a sheet does not say. An aspect that does not apply is left out, and then is not compared."""
    needs, orders = fatigue.needs(character, rules), character.orders
    days = {"hungry": needs.hungry_days, "sleepless": needs.sleepless_days}
    causes = ", ".join(f"{count} d {cause}" for cause, count in days.items() if count)
    help = f" with +{character.help_on_hand} help" if character.attempts and character.help_on_hand else ""
    aspects = {
        "fatigue": str(needs.penalty).replace("-", "−") + (f" ({causes})" if causes else ""),
        "without food": _yes_or_no(needs.without_food),
        "without sleep": _yes_or_no(needs.without_sleep),
        "treatment attempts": f"{character.attempts}{help}",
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
    if (value := party.scene.house_rules.get(key)) is None:
        return "standard"
    return f"{len(value)} hidden" if key == "tension.complications" else as_toml(value)


def _yes_or_no(value: bool) -> str:
    return "yes" if value else "no"
