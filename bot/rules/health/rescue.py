"""Going down at 0 HP, and being brought back."""

from dataclasses import replace
from fractions import Fraction

from bot import dice
from bot.dice import odds
from bot.errors import Refusal, slash
from bot.rules import stats
from bot.rules.ability import can_act, require_able, require_alive, takes_part
from bot.rules.health import hands, wounds
from bot.rules.play import Play, Step, bring_into_the_fight
from bot.rules.purposes import Purpose
from bot.rules.state import Character, Gift, Hand, Party, Rescue
from bot.rules.terms import Flux


class WentDown(Step, frozen=True, tag="went_down"):
    name: str


class DieGiven(Step, frozen=True, tag="die_given"):
    helper: str
    name: str
    flux: Flux
    given: int
    needed: int


class NoMatch(Step, frozen=True, tag="no_match"):
    """A helper's Focus roll gave no die that the downed character could use."""

    helper: str
    name: str


class NothingSpent(Step, frozen=True, tag="nothing_spent"):
    """Someone was woken by words that name no skill or item."""

    is_an_aside = True


class Woke(Step, frozen=True, tag="woke"):
    name: str
    by: str
    rolled: dice.Rolled
    before: stats.Pools
    after: stats.Pools
    focus_and_speed: tuple[int, int] | None = None
    """What they have for the rest of the round, in battle."""
    exhausted: bool = False


def collapse(play: Play, character: Character) -> None:
    """Takes down a character whose HP has dropped to 0, and wounds them."""
    character = go_down(play, character)
    wounds.inflict(play, character, wounds.as_in_a_collapse(play.rules), by_collapse=True)


def go_down(play: Play, character: Character) -> Character:
    """Leaves a character at 0 HP with an empty hand, and opens their rescue. It gives no wound."""
    character = play.current(character)
    play.tell(WentDown(character.name), character)
    hand = replace(character.hand, dice=())
    rescue = Rescue(play.new_id(Purpose.RESCUE, character.id))
    return play.put(replace(character, hp=0, hand=hand, rescue=rescue))


def give(play: Play, helper: Character, downed: Character, flux: Flux, *, by_gm: bool = False) -> None:
    """Gives a downed character a die that matches an affinity of theirs, and wakes them once they have enough.

    The die is of type `flux` if the helper holds one. A helper who holds no match makes a Focus roll first.
    """
    helper = bring_into_the_fight(play, helper)
    downed = play.current(downed)
    rescue = require_down(downed)
    require_able(helper)
    if share_a_player(helper, downed) and not by_gm:
        raise Refusal(f"The dice for {downed.name} must come from another player, or through a GM’s press.")
    if play.rules.flux.dice == "tracked":
        helper = _roll_unless_matching(play, helper, downed)
        matches = matching(helper, downed)
        if not matches:
            play.tell(NoMatch(helper.name, downed.name), downed, helper)
            return
        if flux not in matches:
            flux = matches[0]
        helper = hands.take(play, helper, [flux])
    if play.scene.battle:
        play.put(replace(helper, hand=replace(helper.hand, gave=True)))
    gifts = (*rescue.gifts, Gift(flux, helper.name))
    downed = play.put(replace(downed, rescue=replace(rescue, gifts=gifts)))
    play.tell(DieGiven(helper.name, downed.name, flux, len(gifts), play.rules.rescue.dice), downed, helper)
    if len(gifts) >= play.rules.rescue.dice:
        wake(play, downed)


def _roll_unless_matching(play: Play, helper: Character, downed: Character) -> Character:
    """The helper, after a Focus roll if they held no die that matches."""
    if matching(helper, downed):
        return helper
    if not hands.may_roll(play.party, helper):
        raise Refusal(f"{helper.name} has no die that matches {downed.name}. Try again next round.")
    return hands.roll_focus(play, helper)


def wake(play: Play, character: Character, by: str = "") -> None:
    """Brings a downed character back, with some HP and FHP. `by` names the skill or item that did it, if any."""
    character = play.current(character)
    require_down(character)
    rules = play.rules
    before = stats.pools(character, rules)
    rolled = dice.parse(rules.rescue.hp).roll(play.dice_for(Purpose.WAKING, character.id))
    fhp = int(before.max_fhp * rules.rescue.fhp_share)
    woken = replace(
        character,
        rescue=None,
        hp=max(1, rolled.total),
        fhp=character.fhp + fhp,
        fhp_age_minutes=0 if fhp else character.fhp_age_minutes,
        hand=Hand(spent=character.hand.spent, just_woken=play.scene.battle is not None),
    )
    woken = play.put(stats.cut_to_maxima(woken, rules))
    reduced = (stats.focus(woken, rules), stats.speed(woken, rules)) if woken.hand.just_woken else None
    after = stats.pools(woken, rules)
    play.tell(Woke(woken.name, by, rolled, before, after, reduced, exhausted=woken.exhaustion is not None), woken)


def require_down(character: Character) -> Rescue:
    """Returns a character's open rescue, and refuses one who is not down."""
    require_alive(character)
    if character.rescue:
        return character.rescue
    advice = "Exhaustion takes food and a safe night’s rest." if character.exhaustion else f"See {slash('status')}."
    raise Refusal(f"{character.name} is not down, so there is no rescue to make. {advice}")


def matching(helper: Character, downed: Character) -> list[Flux]:
    """The dice in the helper's hand that match an affinity of the downed character."""
    return [die for die in helper.hand.dice if die in downed.affinities]


def share_a_player(one: Character, other: Character) -> bool:
    return one.player is not None and one.player == other.player


def chance_of_a_die(party: Party, helper: Character, downed: Character) -> Fraction:
    """The chance that one press by this helper gives a die."""
    flux = party.rules.flux
    if flux.dice == "declared" or matching(helper, downed):
        return Fraction(1)
    if not hands.may_roll(party, helper):
        return Fraction(0)
    matching_faces = [face for face in flux.faces if face in downed.affinities]
    return odds.any_of(len(matching_faces), len(flux.faces), stats.focus(helper, party.rules))


def helpers(party: Party, downed: Character, *, by_gm: bool = False) -> list[Character]:
    """Who could give a die right now. A GM can press even for someone who is away."""

    def may_give(helper: Character) -> bool:
        if by_gm:
            return can_act(helper)
        return takes_part(helper) and not share_a_player(helper, downed)

    return [helper for helper in party.characters if may_give(helper) and chance_of_a_die(party, helper, downed)]
