"""The names that autocomplete offers, in order. Each function offers only what the asker may know of."""

from collections import Counter
from collections.abc import Iterable

from bot.rules import stats
from bot.rules.names import without_its_number
from bot.rules.state import Creature
from bot.rules.terms import Flux
from bot.service.load.lookup import Lookup

FLUX_NAMES = [flux.label for flux in Flux]

_NAMES_BEFORE_GROUPS = 20
"""Discord shows 25 suggestions, so this leaves room for words such as `party`, however many creatures there are."""


def characters(find: Lookup) -> list[str]:
    """The name of each character, and nothing else."""
    return _names(find.party.characters)


def characters_and_party(find: Lookup) -> list[str]:
    """The characters, `party`, and `me` for someone who has one."""
    if find.actor.characters:
        return _names(find.party.characters, "party", "me")
    return _names(find.party.characters, "party")


def controlled_characters(find: Lookup) -> list[str]:
    """A player's own characters, or for a GM all of them."""
    return _names(find.party.characters if find.actor.is_gm else find.actor.characters)


def creatures(find: Lookup) -> list[str]:
    """The name of each character and each enemy in play, and nothing else."""
    return _names([*find.party.characters, *find.visible_enemies])


def enemies(find: Lookup) -> list[str]:
    """The enemies in play, the standing first, then plurals such as `Goblins`, and `enemies`."""
    kinds = Counter(without_its_number(enemy.name)[0] for enemy in find.visible_enemies if enemy.hp)
    plurals = [f"{kind}s" for kind, count in kinds.items() if count > 1]
    standing_first = sorted(find.visible_enemies, key=lambda enemy: not enemy.hp)
    return _names(standing_first, *plurals, "enemies")


def groups(find: Lookup) -> list[str]:
    """The groups in reserve."""
    return _each_once(enemy.group for enemy in find.reserves if enemy.group)


def reserves(find: Lookup) -> list[str]:
    """The groups in reserve, and then their enemies."""
    return [*groups(find), *_names(find.reserves)]


def enemies_and_reserves(find: Lookup) -> list[str]:
    return [*enemies(find), *reserves(find)]


def hidden_enemies(find: Lookup) -> list[str]:
    """The reserves, and the enemies in play that players have yet to meet."""
    unknown = [enemy for enemy in find.visible_enemies if not enemy.known]
    return [*reserves(find), *_names(unknown)]


def targets(find: Lookup) -> list[str]:
    """Both sides. In a battle, the enemies come first."""
    if find.party.scene.battle:
        return [*enemies(find), *characters_and_party(find)]
    return [*characters_and_party(find), *enemies(find)]


def targets_and_reserves(find: Lookup) -> list[str]:
    return [*targets(find), *reserves(find)]


def attackers(find: Lookup) -> list[str]:
    """Those for whom the asker may act."""
    return targets(find) if find.actor.is_gm else controlled_characters(find)


def owners(find: Lookup) -> list[str]:
    """Those whose skills and items the asker may change."""
    return targets_and_reserves(find) if find.actor.is_gm else controlled_characters(find)


def remembered_enemies(find: Lookup) -> list[str]:
    if not find.actor.is_gm:
        return []
    newest_first = reversed(find.party.remembered_enemies)
    return _names(newest_first)


def remembered_conditions(find: Lookup) -> list[str]:
    newest_first = reversed(find.party.remembered_conditions)
    return [each.condition.name for each in newest_first if find.actor.is_gm or not each.secret]


def present_conditions(find: Lookup) -> list[str]:
    """The conditions that someone has."""
    bearers = (*find.party.characters, *find.visible_enemies, *find.reserves)
    return _each_once(condition.name for bearer in bearers for condition in bearer.conditions)


def known_items(find: Lookup) -> list[str]:
    """The items of all the characters."""
    return _each_once(item.name for character in find.party.characters for item in character.items)


def attributes(find: Lookup) -> list[str]:
    """The attributes on any character's sheet."""
    return _each_once(name for character in find.party.characters for name in stats.attributes(character))


def wound_details(find: Lookup) -> list[str]:
    """What a wound's effect can be about: a Flux type, an attribute, or a category of attributes."""
    categories = [category.upper() for category in find.party.rules.wounds.categories]
    return [*FLUX_NAMES, *attributes(find), *categories]


def _names(creatures: Iterable[Creature], *group_words: str) -> list[str]:
    """The names of the creatures and, if there are any, the words that stand for several of them."""
    names = [creature.name for creature in creatures]
    if not names:
        return []
    return [*names[:_NAMES_BEFORE_GROUPS], *group_words, *names[_NAMES_BEFORE_GROUPS:]]


def _each_once(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))
