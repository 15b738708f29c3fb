"""Gaining, changing and losing wounds."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from bot import limits
from bot.dice.expression import Roll
from bot.errors import Refusal
from bot.rules import stats
from bot.rules.ability import require_alive
from bot.rules.health.death import kill
from bot.rules.health.hands import roll_flux_die
from bot.rules.play import Play, Step
from bot.rules.purposes import Purpose
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character, Wound
from bot.rules.terms import Effect, Severity, WoundKind

EffectChoice = Effect | Literal["random"]
ROLLED_EFFECTS = tuple(effect for effect in Effect if effect is not Effect.NONE)


@dataclass(frozen=True, slots=True, kw_only=True)
class WoundChoices:
    """What a GM says about a wound. Whatever is None stays as it is."""

    kind: WoundKind | None = None
    effect: EffectChoice | None = None
    detail: str | None = None
    name: str | None = None
    treatments_left: int | None = None


class Suffering(Struct, frozen=True):
    """A wound, and how large its effect was under the rules of the day."""

    wound: Wound
    size: str


class Wounded(Step, frozen=True, tag="wounded"):
    """A character gained a wound, or one of theirs was changed."""

    name: str
    suffering: Suffering
    before: stats.Pools
    after: stats.Pools
    rolled: bool = False
    """Whether dice picked its effect."""
    was: Suffering | None = None
    """The wound before it was changed. It is None for a new one."""


class WoundRemoved(Step, frozen=True, tag="wound_removed"):
    name: str
    severity: Severity
    pools: tuple[stats.Pools, stats.Pools] | None = None
    """Their pools before and after."""


def inflict(play: Play, character: Character, choices: WoundChoices, *, by_collapse: bool = False) -> None:
    """Gives a character a new wound, in the least severe free slot. With no slot free, it kills them."""
    character = play.current(character)
    require_alive(character)
    taken = {wound.severity for wound in character.wounds}
    slot = next((severity for severity in Severity if severity not in taken), None)
    if slot is None:
        kill(play, character, "a wound with no slot left")
        return
    wound = Wound(
        id=play.new_id(Purpose.COLLAPSE_WOUND if by_collapse else Purpose.WOUND, character.id),
        severity=slot,
        kind=play.rules.wounds.default_kind,
        treatments_left=play.rules.wounds.treatments[slot.position],
    )
    purpose = Purpose.COLLAPSE_EFFECT if by_collapse else Purpose.EFFECT
    _record(play, character, wound, choices, purpose, previously=None)


def as_in_a_collapse(rules: Ruleset) -> WoundChoices:
    """The choices for a wound that no GM has described. Its effect is rolled, or waits for one, as the rules say."""
    return WoundChoices(effect="random" if rules.wounds.effect_on_collapse == "rolled" else None)


def edit(play: Play, character: Character, severity: Severity, choices: WoundChoices) -> None:
    character = play.current(character)
    require_alive(character)
    wound = in_slot(character, severity)
    if choices == WoundChoices():
        raise Refusal("Name something to change: kind, effect, detail, name or treatments_left.")
    _record(play, character, wound, choices, Purpose.EFFECT, previously=suffering(wound, play.rules))


def remove(play: Play, character: Character, severity: Severity) -> None:
    character = play.current(character)
    require_alive(character)
    closed = replace(in_slot(character, severity), treatments_left=0)
    healed = play.put(with_wound(character, closed, play.rules))
    pools = stats.pools(character, play.rules), stats.pools(healed, play.rules)
    play.tell(WoundRemoved(character.name, severity, pools), character)


def in_slot(character: Character, severity: Severity) -> Wound:
    """Their wound of this severity. It refuses if they have none."""
    for wound in character.wounds:
        if wound.severity is severity:
            return wound
    theirs = ", ".join(wound.severity.label for wound in character.wounds) or "none"
    raise Refusal(f"{character.name} has no {severity.label} wound. Their wounds: {theirs}.")


def with_wound(character: Character, wound: Wound, rules: Ruleset) -> Character:
    """Puts a wound in its slot, or frees the slot if it needs no more treatment."""
    slots = {each.severity: each for each in (*character.wounds, wound)}
    wounds = tuple(slots[slot] for slot in Severity if slot in slots and slots[slot].treatments_left)
    attempts = character.attempts if wounds else 0
    return stats.cut_to_maxima(replace(character, wounds=wounds, attempts=attempts), rules)


def suffering(wound: Wound, rules: Ruleset) -> Suffering:
    """A wound, with the size that these rules give its effect."""
    sizes: dict[Effect | None, int | Fraction] = {
        Effect.SPEED: stats.value_for_wound(wound, rules.wounds.speed_loss),
        Effect.MAX_HP: stats.value_for_wound(wound, rules.wounds.max_hp_loss_percent),
        Effect.MAX_FHP: stats.value_for_wound(wound, rules.wounds.max_fhp_loss_percent),
        Effect.VULNERABILITY: stats.value_for_wound(wound, rules.wounds.vulnerability),
        Effect.ATTRIBUTE: stats.value_for_wound(wound, rules.wounds.attribute_penalty),
    }
    return Suffering(wound, str(sizes.get(wound.effect, 0)))


def _record(
    play: Play,
    character: Character,
    wound: Wound,
    choices: WoundChoices,
    purpose: Purpose,
    *,
    previously: Suffering | None,
) -> None:
    """Makes the GM's choices on a wound, puts it in its slot, and tells of it. A random effect rolls for `purpose`."""
    if choices.treatments_left is not None:
        most = max(wound.treatments_left, play.rules.wounds.treatments[wound.severity.position])
        left = limits.within(f"Treatments left on a {wound.severity.label} wound", choices.treatments_left, 1, most)
        wound = replace(wound, treatments_left=left)
    if choices.kind:
        wound = replace(wound, kind=choices.kind)
    if choices.name is not None:
        wound = replace(wound, name=choices.name)
    wound = _with_effect(play, wound, choices, play.dice_for(purpose, character.id))
    if wound.effect is Effect.ATTRIBUTE and choices.detail:
        _require_a_category(character, choices.detail, play.rules)
    if previously and wound == previously.wound and choices.effect != "random":
        raise Refusal(f"{character.name}’s {wound.severity.label} wound is like that already, so nothing changed.")
    wounded = play.put(with_wound(character, wound, play.rules))
    step = Wounded(
        name=character.name,
        suffering=suffering(wound, play.rules),
        before=stats.pools(character, play.rules),
        after=stats.pools(wounded, play.rules),
        rolled=choices.effect == "random",
        was=previously,
    )
    play.tell(step, character)


def _require_a_category(character: Character, typed: str, rules: Ruleset) -> None:
    """Refuses a category that would hit nothing on this sheet, or could mean several of its attributes."""
    stats.require_one_attribute(character, typed)
    if not stats.touches_the_sheet(character, typed, rules):
        would_do = ", ".join([*stats.categories_for(character, rules), *stats.attributes(character)])
        raise Refusal(
            f"{typed} is no attribute of {character.name}’s, so that wound would do nothing. Use one of {would_do}."
        )


def _with_effect(play: Play, wound: Wound, choices: WoundChoices, roll: Roll) -> Wound:
    """The wound with the effect that was chosen or is rolled, and the detail that this effect needs."""
    if choices.effect == "random":
        effect: Effect | None = ROLLED_EFFECTS[roll(len(ROLLED_EFFECTS)) - 1]
        detail = roll_flux_die(play, roll).value if effect is Effect.VULNERABILITY else ""
    else:
        effect = choices.effect or wound.effect
        kept_detail = wound.detail if effect is wound.effect else ""
        detail = choices.detail or kept_detail
    if effect is Effect.ATTRIBUTE:
        detail = detail or play.rules.treatment.attribute(wound.kind).upper()
    elif effect is Effect.VULNERABILITY and not detail:
        raise Refusal("A vulnerability needs its Flux type. Add one as the detail, such as detail: Ivris.")
    elif effect is not Effect.VULNERABILITY and detail:
        raise Refusal("A detail goes with the effect Vulnerability or Attribute. To describe a wound, use name.")
    return replace(wound, effect=effect, detail=detail)
