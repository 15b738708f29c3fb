"""Turning the names that someone typed, or a press, into creatures. Looking changes nothing."""

from collections.abc import Sequence

from bot import limits
from bot.errors import Refusal
from bot.parsing import targets, text
from bot.rules.names import RESERVED, key
from bot.rules.play import require_in_play
from bot.rules.state import Character, Creature, Enemy, Party
from bot.service.load.loading import LoadedParty


class ChooseCharacter(Refusal):
    """A press could be for any of several characters, and the presser must say which."""

    def __init__(self, candidates: Sequence[Character]) -> None:
        super().__init__("For which character?")
        self.candidates = candidates


class Lookup:
    """Finds creatures for one asker, among those whom they may know of."""

    def __init__(self, loaded: LoadedParty, party: Party | None = None) -> None:
        self.loaded, self.actor, self.party = loaded, loaded.actor, party or loaded.party

    @property
    def visible_enemies(self) -> list[Enemy]:
        """The enemies in play that the asker knows of."""
        return [enemy for enemy in self.party.enemies if enemy.known or (self.actor.is_gm and not enemy.group)]

    @property
    def reserves(self) -> list[Enemy]:
        return [enemy for enemy in self.party.enemies if enemy.group and self.actor.is_gm]

    def creatures(self, typed: str, *, reserves: bool = False, fallen: bool = False) -> list[Creature]:
        """The creatures that a list of targets names.

        With `reserves`, a GM may name those and their groups. With `fallen`, a whole side includes its fallen.
        """
        parts = targets.split(typed)[: 2 * (limits.CHARACTERS + limits.ENEMIES)]
        found = {each.id: each for part in dict.fromkeys(parts) for each in self._anyone(part, reserves, fallen)}
        if not found:
            raise Refusal("Name a target: a character, an enemy, me, party or enemies.")
        return list(found.values())

    def targets(self, typed: str, *, reserves: bool = False, fallen: bool = False) -> tuple[int, ...]:
        return tuple(creature.id for creature in self.creatures(typed, reserves=reserves, fallen=fallen))

    def among(self, typed: str | None, creatures: Sequence[Creature]) -> tuple[int, ...]:
        """The ids of those who take half, among the creatures that a command has already named."""
        if not typed or key(typed) in targets.NOBODY:
            return ()
        is_all = key(typed) in targets.ALL and not targets.exact(typed, creatures)
        named = creatures if is_all else self.creatures(typed)
        ids = tuple(each.id for each in named if each in creatures)
        if (outsider := next((each for each in named if each not in creatures), None)) and (
            not ids or key(typed) not in RESERVED
        ):
            raise Refusal(f"{outsider.name} takes half, but is not a target. Add them to target, or leave them out.")
        return ids

    def characters(self, typed: str) -> list[Character]:
        found = self.creatures(typed)
        if not (characters := [creature for creature in found if isinstance(creature, Character)]):
            raise Refusal(f"{found[0].name} is an enemy, and this is only for characters.")
        return characters

    def enemies(self, typed: str, *, fallen: bool = False) -> tuple[int, ...]:
        found = self.creatures(typed, reserves=True, fallen=fallen)
        for character in found:
            if isinstance(character, Character):
                raise Refusal(f"{character.name} is a character, and this is only for enemies.")
        return tuple(enemy.id for enemy in found)

    def hidden_enemies(self, typed: str) -> tuple[int, ...]:
        """As `enemies`, except that `Goblins` means those that players have yet to meet."""
        hidden = [enemy for enemy in self.party.enemies if not enemy.known]
        found = [
            [each.id for each in targets.several(part, hidden)] or self.enemies(part) for part in targets.split(typed)
        ]
        return tuple(dict.fromkeys(id for ids in found for id in ids)) or self.enemies(typed)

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
            raise Refusal("No character can do that right now. /status shows how everyone is.")
        return self.character(None)

    def _anyone(self, typed: str, reserves: bool, fallen: bool) -> Sequence[Creature]:
        """What one target names. An exact name wins, and then whoever is in play comes before the reserves."""
        waiting, in_play = self.reserves, self.visible_enemies
        is_in_play = key(typed) in RESERVED or targets.exact(typed, [*self.party.characters, *in_play])
        exact = [] if is_in_play else [each for each in waiting if key(each.name) == key(typed)]
        group = [] if is_in_play or not reserves else [each for each in waiting if key(each.group) == key(typed)]
        if not (found := exact or group):
            try:
                return self._named(typed, in_play, fallen)
            except Refusal:
                found = targets.several(typed, waiting) or [
                    each for each in waiting if targets.begins(typed, each.name)
                ]
                if not found or (len(found) > 1 and not targets.several(typed, waiting)):
                    raise
        if not reserves:
            require_in_play(found[0])
        return found

    def _named(self, typed: str, enemies: Sequence[Enemy], fallen: bool = False) -> Sequence[Creature]:
        actor, characters = self.actor, self.party.characters
        creatures: list[Creature] = [*characters, *enemies]
        if key(typed) == "me":
            if own := actor.acting_as:
                return [own]
            raise (
                Refusal("Say which character, since you have none of your own.")
                if actor.is_gm
                else actor.has_no_character()
            )
        if key(typed) == "party":
            meant = [each for each in characters if each.dead and not each.away] if fallen else []
            return _somebody(meant or [each for each in characters if each.present], "No character is in play here.")
        if key(typed) == "enemies":
            return _somebody([each for each in enemies if each.hp or fallen], "No enemy is standing. See /enemy add.")
        if exact := targets.exact(typed, creatures):
            return [exact]
        if user := targets.mentioned(typed):
            theirs = actor.members.characters_of(actor.members.find(user))
            return _somebody(theirs[:1], f"That person has no character in {actor.campaign.name}.")
        typed = text.one_line(typed)[:200]
        parts = targets.in_plain_words(typed)
        if parts != [typed] and all(map(key, parts)) and not any(targets.begins(typed, c.name) for c in creatures):
            return [each for part in parts for each in self._named(part, enemies, fallen)]
        return targets.several(typed, enemies) or [targets.find(typed, creatures)]


def _somebody(creatures: Sequence[Creature], otherwise: str) -> Sequence[Creature]:
    if not creatures:
        raise Refusal(otherwise)
    return creatures
