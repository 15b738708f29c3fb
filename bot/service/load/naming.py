"""Whom one typed target stands for: a name, a mention, a kind such as `Goblins`, or a side such as `the party`.

`Lookup` takes a list of targets apart, and decides which enemies each part may be matched against.
"""

import re
from collections.abc import Sequence

from bot.campaign.permissions import Actor
from bot.errors import Refusal, slash
from bot.parsing import targets, text
from bot.rules.names import RESERVED, key, without_its_number
from bot.rules.state import Character, Creature, Enemy

_LONGEST_TARGET = 200
_SIDES = {
    **dict.fromkeys(("party", "players", "characters", "heroes", "pcs", "allies", "us"), "party"),
    **dict.fromkeys(("enemies", "foes", "monsters"), "enemies"),
    **dict.fromkeys(("everyone", "everybody", "all"), "everyone"),
    **dict.fromkeys(("me", "myself", "self"), "me"),
}
# The words before a name: "the " in "the ogre", or "all of the " in "all of the goblins", whose quantifier is "all".
# Every part is optional, so it matches the start of any text.
_ARTICLES = re.compile(r"(?:(?P<quantifier>all|every|each|both) (?:of )?)?(?:the )?(?:whole |entire )?", re.IGNORECASE)


def without_articles(typed: str) -> str:
    """The words that follow any articles: `goblins`, for `all of the goblins`."""
    return _ARTICLES.sub("", typed, count=1)


def side_named(typed: str) -> str | None:
    """The side that a word stands for, if any: `party`, `enemies`, `everyone` or `me`."""
    return _SIDES.get(key(typed))


def in_play(
    typed: str, actor: Actor, characters: Sequence[Character], enemies: Sequence[Enemy], *, fallen: bool = False
) -> Sequence[Creature]:
    """Those of these characters and enemies that one target names. It refuses if that is nobody.

    With `fallen`, a whole side includes its fallen.
    """
    creatures: list[Creature] = [*characters, *enemies]
    if key(typed) in RESERVED:
        return _whole_side(key(typed), actor, characters, enemies, fallen)
    if exact := targets.exact(typed, creatures):
        return [exact]
    if user := targets.mentioned(typed):
        return [_character_of(user, actor)]

    typed = text.one_line(typed)[:_LONGEST_TARGET]
    # The start of a name wins over a word of our own, so that "all" can still be short for Allara.
    begins_a_name = any(targets.begins(typed, creature.name) for creature in creatures)
    if not begins_a_name:
        if side := side_named(typed):
            return _whole_side(side, actor, characters, enemies, fallen)
        if without_articles(typed) not in ("", typed):
            return _after_articles(typed, actor, characters, enemies, fallen)

    numbered_characters = [character for character in characters if _has_a_number(character)]
    numbered: list[Creature] = [*enemies, *numbered_characters]
    return targets.several(typed, numbered) or [targets.find(typed, creatures)]


def reserves_named(typed: str, reserves: Sequence[Enemy], *, groups: bool) -> list[Enemy]:
    """The reserves that have exactly this name, or else, with `groups`, those whose group has."""
    namesakes = [enemy for enemy in reserves if key(enemy.name) == key(typed)]
    if namesakes or not groups:
        return namesakes
    spellings = (key(typed), key(without_articles(typed)))
    return [enemy for enemy in reserves if enemy.group and key(enemy.group) in spellings]


def reserves_guessed(typed: str, reserves: Sequence[Enemy], enemies_in_play: Sequence[Enemy]) -> list[Enemy]:
    """The reserves that a target may mean by their kind, or by the start of one name.

    There are none if that kind is in play too: there, `Goblin 9` is more likely a slip.
    """
    if any(_kind(enemy.name) == _kind(typed) for enemy in enemies_in_play):
        return []
    if of_that_kind := targets.several(typed, reserves):
        return of_that_kind
    begun = [enemy for enemy in reserves if targets.stands_for(typed, enemy.name)]
    return begun if len(begun) == 1 else []


def _after_articles(
    typed: str, actor: Actor, characters: Sequence[Character], enemies: Sequence[Enemy], fallen: bool
) -> Sequence[Creature]:
    """Whom a target such as `the ogre`, `every goblin` or `the whole party` names."""
    articles = _ARTICLES.match(typed)
    assert articles
    quantifier = articles["quantifier"]
    rest = typed[articles.end() :]
    if not quantifier or side_named(rest):
        return in_play(rest, actor, characters, enemies, fallen=fallen)

    named: Sequence[Creature] = targets.several(rest, enemies, all_of_them=True)
    if not named:
        named = in_play(rest, actor, characters, enemies, fallen=fallen)
    if key(quantifier) == "both" and len(named) > 2:
        raise Refusal(f"{text.quoted(typed)} would be {len(named)} of them. Write all, or name the two.")
    return named


def _whole_side(
    side: str, actor: Actor, characters: Sequence[Character], enemies: Sequence[Enemy], fallen: bool
) -> Sequence[Creature]:
    if side == "me":
        return [_own_character(actor)]
    if side == "enemies":
        return _enemies_side(enemies, fallen)
    if side == "everyone" and any(enemy.hp for enemy in enemies):
        raise Refusal("Enemies are in play, so who is everyone? Write party, or enemies, or party, enemies.")
    return _party_side(characters, fallen)


def _enemies_side(enemies: Sequence[Enemy], fallen: bool) -> list[Enemy]:
    meant = [enemy for enemy in enemies if enemy.hp or fallen]
    if not meant:
        raise Refusal(f"No enemy is standing. See {slash('enemy add')}.")
    return meant


def _party_side(characters: Sequence[Character], fallen: bool) -> list[Character]:
    """The characters in the scene. With `fallen` it is the dead instead, if there are any."""
    dead = [character for character in characters if character.dead and not character.away]
    if fallen and dead:
        return dead
    in_the_scene = [character for character in characters if character.in_the_scene]
    if not in_the_scene:
        raise Refusal("No character is in play here.")
    return in_the_scene


def _own_character(actor: Actor) -> Character:
    if own := actor.acting_as:
        return own
    if actor.is_gm:
        raise Refusal("Say which character, since you have none of your own.")
    raise actor.no_character_refusal()


def _character_of(user: int, actor: Actor) -> Character:
    theirs = actor.members.characters_of(actor.members.find(user))
    if not theirs:
        raise Refusal(f"That person has no character in {actor.campaign.name}.")
    return theirs[0]


def _has_a_number(creature: Creature) -> bool:
    _, number = without_its_number(creature.name)
    return bool(number)


def _kind(name: str) -> str:
    kind, _ = without_its_number(name)
    return key(kind)
