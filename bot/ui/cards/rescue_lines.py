"""What a card says of someone who is down: the dice that they need, and who can give them."""

from collections.abc import Sequence

from bot.rules import stats
from bot.rules.ability import can_act
from bot.rules.health import rescue, wounds
from bot.rules.state import Character, Party, Wound
from bot.rules.table.waiting import wakers
from bot.ui.kit import text
from bot.ui.kit.text import bold, dotted, escape
from bot.ui.steps.wounds import wound as wound_in_words

_HELPERS_NAMED = 8


def in_full(party: Party, downed: Character, new_wounds: Sequence[Wound]) -> list[str]:
    """All that a collapse's card says of one rescue."""
    types = " or ".join(map(text.flux, downed.affinities))
    needed = party.rules.rescue.dice
    dice = "die" if needed == 1 else "dice"
    helpers = _helpers(party, downed)
    with_a_skill = [f"{each.name} (away)" if each.away else each.name for each in wakers(party)]
    lines = [
        f"### 🆘 {bold(downed.name)} is down",
        *(f"🩹 {wound_in_words(wounds.suffering(wound, party.rules))}" for wound in new_wounds),
        f"It takes {needed} {types} {dice}, from allies touching them.",
        dice_needed(party, downed),
        f"Can help: {dotted(*helpers)}" if helpers else _nobody_has_a_die(party, has_wakers=bool(with_a_skill)),
    ]
    if with_a_skill:
        lines.append(f"With a skill or item: {text.few(with_a_skill)}")
    return lines


def dice_needed(party: Party, downed: Character) -> str:
    """How far a rescue has got, such as `🔥 from Mira · ⬜⬜ 2 more`."""
    gifts = rescue.require_down(downed).gifts
    given = [f"{gift.flux.symbol} from {escape(gift.giver)}" for gift in gifts]
    missing = max(1, party.rules.rescue.dice - len(gifts))
    boxes = "⬜" * missing
    to_go = "more" if gifts else "to go"
    return dotted(*given, f"{boxes} {missing} {to_go}")


def _nobody_has_a_die(party: Party, *, has_wakers: bool) -> str:
    """Says that nobody can give a die, and what could be done instead."""
    bystanders = [each.name for each in party.characters if each.present and each.sits_out and can_act(each)]
    if bystanders:
        return f"Nobody in the fight has a matching die this round. {text.few(bystanders)} may join it to help."
    words = "Nobody has a matching die this round." if party.scene.battle else "No other player can give a die."
    return words if has_wakers else f"{words} A skill or item works too: `/stabilize by`."


def _helpers(party: Party, downed: Character) -> list[str]:
    """Who can give a die, with those who have the same odds together."""
    helpers = rescue.helpers(party, downed)
    names_by_odds: dict[str, list[str]] = {}
    for helper in helpers[:_HELPERS_NAMED]:
        names_by_odds.setdefault(_odds(party, helper, downed), []).append(escape(helper.name))
    parts = [", ".join(names) + odds for odds, names in names_by_odds.items()]
    if len(helpers) > _HELPERS_NAMED:
        parts.append(f"{len(helpers) - _HELPERS_NAMED} more")
    return parts


def _odds(party: Party, helper: Character, downed: Character) -> str:
    """What follows a helper's name: the matching dice that they hold, or else their chance of rolling one."""
    if party.rules.flux.dice == "declared":
        return ""
    if held := rescue.matching(helper, downed):
        return f" (holds {text.flux_counted(held)})"
    chance = text.percent(rescue.chance_of_a_die(party, helper, downed), places=0)
    return f" (Focus {stats.focus(helper, party.rules)}: {chance} a roll)"
