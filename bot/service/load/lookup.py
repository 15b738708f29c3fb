"""Turning the names that someone typed, or a press, into creatures. Looking changes nothing."""

import re
from collections.abc import Sequence
from functools import cache

from bot.errors import Refusal, slash
from bot.parsing import target_lists, targets, text
from bot.rules.ability import require_in_play
from bot.rules.names import RESERVED, key, without_its_number
from bot.rules.play import is_secret
from bot.rules.state import Character, Creature, Enemy, Party
from bot.service.load.loading import LoadedParty


class ChooseCharacter(Refusal):
    """A press could be for any of several characters, and the presser must say which."""

    def __init__(self, candidates: Sequence[Character]) -> None:
        super().__init__("For which character?")
        self.candidates = candidates


_SIDES = {
    **dict.fromkeys(("party", "players", "characters", "heroes", "pcs", "allies", "us"), "party"),
    **dict.fromkeys(("enemies", "foes", "monsters"), "enemies"),
    **dict.fromkeys(("everyone", "everybody", "all"), "everyone"),
    **dict.fromkeys(("me", "myself", "self"), "me"),
}
_ARTICLES = re.compile(r"(?:(all|every|each|both) (?:of )?)?(?:the )?(?:whole |entire )?", re.IGNORECASE)


_EVERYONE = re.compile(
    r"(?:all|everyone|everybody|both)(?=,? (?:but|except|other|apart|excluding|without|minus|not)\b|$)", re.IGNORECASE
)


class Lookup:
    """Finds creatures for one asker, among those whom they may know of."""

    def __init__(self, loaded: LoadedParty, party: Party | None = None) -> None:
        self.loaded, self.actor, self.party = loaded, loaded.actor, party or loaded.party
        self.remarks: list[str] = []
        """What the asker is told in private about how their words were read."""
        self._hidden_named: set[int] = set()

    def within(self, party: Party) -> "Lookup":
        """A lookup for the same command, among the creatures of another state."""
        other = Lookup(self.loaded, party)
        other._hidden_named = self._hidden_named
        return other

    def named_a_secret(self, party: Party) -> bool:
        """Whether the typed words named an enemy that players did not know, and in this state still don't."""
        return not self._hidden_named <= {enemy.id for enemy in party.enemies if enemy.known}

    @property
    def visible_enemies(self) -> list[Enemy]:
        """The enemies in play that the asker knows of."""
        return [enemy for enemy in self.party.enemies if enemy.known or (self.actor.is_gm and not enemy.in_reserve)]

    @property
    def reserves(self) -> list[Enemy]:
        return [enemy for enemy in self.party.enemies if enemy.in_reserve and self.actor.is_gm]

    def creatures(
        self, typed: str, *, reserves: bool = False, fallen: bool = False, repeats: bool = False
    ) -> list[Creature]:
        """The creatures that a list of targets names.

        With `reserves`, a GM may name those and their groups. With `fallen`, a whole side includes its fallen.
        With `repeats`, one that is named twice comes twice.
        """
        seen = (*self.party.characters, *self.visible_enemies, *self.reserves)
        names = [*(each.name for each in seen), *(each.group for each in self.reserves)]
        found = target_lists.read(typed, names, cache(lambda part: self._anyone(part, reserves, fallen)))
        return found if repeats else list({each.id: each for each in found}.values())

    def targets(
        self, typed: str, *, reserves: bool = False, fallen: bool = False, repeats: bool = False
    ) -> tuple[int, ...]:
        return tuple(each.id for each in self.creatures(typed, reserves=reserves, fallen=fallen, repeats=repeats))

    def is_a_group(self, typed: str) -> bool:
        """Whether the words name enemies as a group, as `Goblins` does even when one is left."""
        words = _ARTICLES.sub("", text.one_line(typed), count=1)
        if targets.exact(words, self.party.creatures) or any(map(str.isdigit, words)):
            return False
        return _SIDES.get(key(words)) == "enemies" or bool(targets.several(words, self.visible_enemies))

    def users(self, typed: str | None) -> list[Creature]:
        """Who attacks or uses something. With no name, the asker's character."""
        if not (typed or self.actor.acting_as):
            raise Refusal("Name a character or enemy with the by option, since you have none of your own.")
        return self.creatures(typed or "me")

    def owners(self, typed: str | None) -> tuple[int, ...]:
        """Whose skill or item it is. With no name, the asker's character's."""
        if not (typed or self.actor.acting_as):
            raise Refusal("Name a character or enemy with the owner option, since you have none of your own.")
        return self.targets(typed or "me", reserves=True)

    def among(self, typed: str | None, creatures: Sequence[Creature]) -> tuple[int, ...]:
        """The ids of those who take half, among the creatures that a command has already named."""
        if not typed or key(typed) in targets.NOBODY:
            return ()
        is_all = key(typed) in targets.ALL and not targets.exact(typed, creatures)
        kinds = {kind for each in creatures for kind, number in [without_its_number(each.name)] if number}
        typed = (
            f"{kinds.pop()} {typed}"
            if len(kinds) == 1 and targets.is_only_numbers(typed.split()[0].rstrip(","))
            else typed
        )
        named = (
            creatures
            if is_all
            else self.creatures(self._with_everyone_as(", ".join(each.name for each in creatures), typed))
        )
        ids = tuple(each.id for each in named if each in creatures)
        if (outsider := next((each for each in named if each not in creatures), None)) and (
            not ids or key(_ARTICLES.sub("", typed, count=1)) not in _SIDES
        ):
            raise Refusal(f"{outsider.name} takes half, but is not a target. Add them to target, or leave them out.")
        return ids

    def characters(self, typed: str) -> list[Character]:
        found = self.creatures(self._with_everyone_as("party", typed))
        if not (characters := [creature for creature in found if isinstance(creature, Character)]):
            raise Refusal(f"{found[0].name} is an enemy, and this is only for characters.")
        return characters

    def patients(self, typed: str) -> tuple[int, ...]:
        """As `targets`, where “everyone” is the party."""
        return self.targets(self._with_everyone_as("party", typed))

    def enemies(self, typed: str, *, fallen: bool = False) -> tuple[int, ...]:
        return self._only_enemies(
            self.creatures(self._with_everyone_as("enemies", typed), reserves=True, fallen=fallen)
        )

    def _with_everyone_as(self, meant: str, typed: str) -> str:
        """Says who “everyone” is, where a command leaves no doubt."""
        found = _EVERYONE.match(typed := typed.strip())
        return meant + typed[found.end() :] if found and not targets.exact(found[0], self.party.creatures) else typed

    def _only_enemies(self, found: Sequence[Creature]) -> tuple[int, ...]:
        for character in found:
            if isinstance(character, Character):
                raise Refusal(f"{character.name} is a character, and this is only for enemies.")
        return tuple(dict.fromkeys(enemy.id for enemy in found))

    def hidden_enemies(self, typed: str) -> tuple[int, ...]:
        """As `enemies`, except that `Goblins` means those that players have yet to meet."""
        hidden = [enemy for enemy in self.party.enemies if not enemy.known]

        def find(part: str) -> Sequence[Creature]:
            is_a_group = any(key(part) in (key(each.group), key(each.name)) for each in self.party.enemies)
            return (not is_a_group and targets.several(part, hidden)) or self._anyone(part, True, False)

        names = [name for each in self.party.enemies for name in (each.name, each.group)]
        return self._only_enemies(target_lists.read(typed, names, find))

    def character(self, typed: str | None) -> Character:
        """Any one character. With no name, the asker's own."""
        found = self._named(typed or "me", enemies=())
        if len(found) != 1 or not isinstance(found[0], Character):
            raise Refusal("Name one character.")
        return found[0]

    def presser(self, able: Sequence[Character], picked: int | None) -> Character:
        """Whom a button press is for, given who is able to press. A GM stands in for anyone."""
        if picked is not None:
            if (character := self.party.character(picked)) is None:
                raise Refusal("That character has left the party. Press the button again.")
            self.actor.require_control_of(character)
            return character
        own, is_gm = self.actor.characters, self.actor.is_gm
        candidates = [character for character in able if is_gm or character in own]
        if (chosen := self.actor.acting_as) and chosen not in own and chosen in candidates:
            return chosen
        if candidates and (is_gm or own[0] not in candidates):
            raise ChooseCharacter(candidates)
        if not own and is_gm:
            raise Refusal(f"No character can do that right now. {slash('status')} shows how everyone is.")
        return self.character(None)

    def _anyone(self, typed: str, reserves: bool, fallen: bool) -> Sequence[Creature]:
        found = self._in_play_or_reserve(typed, reserves, fallen)
        self._hidden_named.update(each.id for each in found if is_secret(each))
        return found

    def _in_play_or_reserve(self, typed: str, reserves: bool, fallen: bool) -> Sequence[Creature]:
        """What one target names. An exact name wins, and then whoever is in play comes before the reserves."""
        waiting, in_play = self.reserves, self.visible_enemies
        is_in_play = key(typed) in RESERVED or targets.exact(typed, [*self.party.characters, *in_play])
        exact = [] if is_in_play else [each for each in waiting if key(each.name) == key(typed)]
        grouped = [each for each in waiting if each.group]
        as_typed = key(typed), key(_ARTICLES.sub("", typed, count=1))
        group = [] if is_in_play or not reserves else [each for each in grouped if key(each.group) in as_typed]
        if not (found := exact or group):
            try:
                return self._named(typed, in_play, fallen)
            except Refusal:
                begun = [each for each in waiting if targets.stands_for(typed, each.name)]
                is_of_a_kind_in_play = key(without_its_number(typed)[0]) in (
                    key(without_its_number(each.name)[0]) for each in in_play
                )
                if is_of_a_kind_in_play or not (
                    found := targets.several(typed, waiting) or (begun if len(begun) == 1 else [])
                ):
                    raise
        if not reserves:
            require_in_play(found[0])
        return found

    def _named(self, typed: str, enemies: Sequence[Enemy], fallen: bool = False) -> Sequence[Creature]:
        creatures: list[Creature] = [*self.party.characters, *enemies]
        if key(typed) in RESERVED:
            return self._side(key(typed), enemies, fallen)
        if exact := targets.exact(typed, creatures):
            return [exact]
        if user := targets.mentioned(typed):
            theirs = self.actor.members.characters_of(self.actor.members.find(user))
            return _somebody(theirs[:1], f"That person has no character in {self.actor.campaign.name}.")
        typed = text.one_line(typed)[:200]
        if not any(targets.begins(typed, each.name) for each in creatures):
            if side := _SIDES.get(key(typed)):
                return self._side(side, enemies, fallen)
            if (article := _ARTICLES.match(typed)) and article[0] and (rest := typed[article.end() :]):
                is_a_kind = article[1] and key(rest) not in _SIDES
                found = (is_a_kind and targets.several(rest, enemies, all_of_them=True)) or self._named(
                    rest, enemies, fallen
                )
                if key(article[1] or "") == "both" and is_a_kind and len(found) > 2:
                    raise Refusal(f"{text.quoted(typed)} would be {len(found)} of them. Write all, or name the two.")
                return found
        numbered = [*enemies, *(each for each in self.party.characters if without_its_number(each.name)[1])]
        return targets.several(typed, numbered) or [targets.find(typed, creatures)]

    def _side(self, side: str, enemies: Sequence[Enemy], fallen: bool) -> Sequence[Creature]:
        characters, standing = self.party.characters, [each for each in enemies if each.hp or fallen]
        if side == "me":
            if own := self.actor.acting_as:
                return [own]
            nobody = Refusal("Say which character, since you have none of your own.")
            raise nobody if self.actor.is_gm else self.actor.has_no_character()
        if side == "enemies":
            return _somebody(standing, f"No enemy is standing. See {slash('enemy add')}.")
        if side == "everyone" and any(each.hp for each in enemies):
            raise Refusal("Enemies are in play, so who is everyone? Write party, or enemies, or party, enemies.")
        dead = [each for each in characters if each.dead and not each.away] if fallen else []
        return _somebody(dead or [each for each in characters if each.in_the_scene], "No character is in play here.")


def _somebody(creatures: Sequence[Creature], otherwise: str) -> Sequence[Creature]:
    if not creatures:
        raise Refusal(otherwise)
    return creatures
