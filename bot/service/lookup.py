"""Turning the names that someone typed, or a press, into creatures. Looking changes nothing."""

from collections.abc import Sequence

from bot.errors import Refusal
from bot.parsing import targets, text
from bot.rules.names import key
from bot.rules.state import Character, Creature, Enemy
from bot.service.loading import LoadedParty


class Choose(Refusal):
    """A press could be for any of several characters, and the presser must say which."""

    def __init__(self, candidates: Sequence[Character]) -> None:
        super().__init__("For which character?")
        self.candidates = candidates


class Lookup:
    def __init__(self, loaded: LoadedParty) -> None:
        self.loaded, self.actor, self.party = loaded, loaded.actor, loaded.party

    @property
    def visible_enemies(self) -> list[Enemy]:
        return [enemy for enemy in self.party.enemies if enemy.known or self.actor.is_gm]

    def creatures(self, typed: str) -> list[Creature]:
        found = {c.id: c for part in targets.split(typed) for c in self._named(part, self.visible_enemies)}
        if not found:
            raise Refusal("Name a target: a character, an enemy, me, party or enemies.")
        return list(found.values())

    def targets(self, typed: str) -> tuple[int, ...]:
        return tuple(creature.id for creature in self.creatures(typed))

    def characters(self, typed: str) -> list[Character]:
        found = self.creatures(typed)
        if not (characters := [creature for creature in found if isinstance(creature, Character)]):
            raise Refusal(f"{found[0].name} is an enemy, and this is only for characters.")
        return characters

    def enemies(self, typed: str) -> tuple[int, ...]:
        found = self.creatures(typed)
        for character in found:
            if isinstance(character, Character):
                raise Refusal(f"{character.name} is a character, and this is only for enemies.")
        return tuple(enemy.id for enemy in found)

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
            raise Choose(candidates)
        if not own and is_gm:
            raise Refusal("No character can do that right now. /status shows how everyone is.")
        return self.character(None)

    def _named(self, typed: str, enemies: Sequence[Enemy]) -> Sequence[Creature]:
        actor, characters = self.actor, self.party.characters
        creatures: list[Creature] = [*characters, *enemies]
        if key(typed) == "me":
            if own := actor.acting_as:
                return [own]
            raise (
                Refusal("Say which character: you have none of your own.") if actor.is_gm else actor.has_no_character()
            )
        if key(typed) == "party":
            return _somebody([each for each in characters if each.present], "No character is in play here.")
        if key(typed) == "enemies":
            return _somebody([enemy for enemy in enemies if enemy.hp], "No enemy is standing. See /enemy add.")
        if (user := targets.mentioned(typed)) and not targets.exact(typed, creatures):
            theirs = actor.members.characters_of(actor.members.find(user))
            return _somebody(theirs[:1], f"That person has no character in {actor.campaign.name}.")
        return [targets.find(text.one_line(typed)[:200], creatures)]


def _somebody(creatures: Sequence[Creature], otherwise: str) -> Sequence[Creature]:
    if not creatures:
        raise Refusal(otherwise)
    return creatures
