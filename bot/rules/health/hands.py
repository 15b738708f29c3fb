"""Focus rolls, and the hands of Flux Dice that they give."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.dice.expression import Roll
from bot.errors import Refusal, slash
from bot.rules import stats
from bot.rules.ability import require_able
from bot.rules.play import Play, Step, bring_into_the_fight
from bot.rules.purposes import Purpose
from bot.rules.ruleset import Ruleset
from bot.rules.state import Character, Party
from bot.rules.terms import Flux


class FocusRolled(Step, frozen=True, tag="focus_rolled"):
    name: str
    dice: tuple[Flux, ...]
    just_woken: bool = False


class Spent(Step, frozen=True, tag="spent"):
    name: str
    dice: tuple[Flux, ...]
    left: tuple[Flux, ...]


def roll_flux_die(play: Play, roll: Roll) -> Flux:
    faces = play.rules.flux.faces
    return faces[roll(len(faces)) - 1]


def may_roll(party: Party, character: Character) -> bool:
    """Whether they may make a Focus roll. In battle there is one a round, and outside it there is no limit."""
    return not (party.scene.battle and character.hand.rolled)


def roll_focus(play: Play, character: Character) -> Character:
    """Rolls a character a new hand of Flux Dice, in place of the one that they hold."""
    character = bring_into_the_fight(play, character)
    require_able(character)
    _require_tracked(play.rules)
    if not may_roll(play.party, character):
        raise Refusal(f"{character.name} has made this round’s Focus roll. The next round brings another.")
    roll = play.dice_for(Purpose.FOCUS, character.id)
    dice = tuple(roll_flux_die(play, roll) for _ in range(stats.focus(character, play.rules)))
    play.tell(FocusRolled(character.name, dice, character.hand.just_woken), character)
    hand = replace(character.hand, dice=dice, rolled=play.scene.battle is not None)
    return play.put(replace(character, hand=hand))


def spend(play: Play, character: Character, dice: Sequence[Flux]) -> None:
    """Spends dice from a character's hand, and tells of it. It refuses dice that they don't hold."""
    character = play.current(character)
    require_able(character)
    _require_tracked(play.rules)
    in_hand = Counter(character.hand.dice)
    missing = Counter(dice) - in_hand
    if missing:
        held = ", ".join(f"{count} {flux.label}" for flux, count in in_hand.items())
        advice = f" {slash('flux roll')} gives a new hand." if may_roll(play.party, character) else ""
        raise Refusal(f"{character.name} can’t spend those: they hold {held or 'no dice'}.{advice}")
    character = take(play, character, dice)
    play.tell(Spent(character.name, tuple(dice), character.hand.dice), character)


def take(play: Play, character: Character, dice: Sequence[Flux]) -> Character:
    """Takes dice out of a hand that holds them, and tells nothing. In battle they are noted as spent."""
    character = play.current(character)
    left = list(character.hand.dice)
    for die in dice:
        left.remove(die)
    spent = (*character.hand.spent, *dice) if play.scene.battle else ()
    return play.put(replace(character, hand=replace(character.hand, dice=tuple(left), spent=spent)))


def _require_tracked(rules: Ruleset) -> None:
    if rules.flux.dice == "declared":
        raise Refusal("By this party’s house rules you roll your own Flux Dice, so I keep no hands.")
