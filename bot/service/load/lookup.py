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
from bot.service.load import naming
from bot.service.load.loading import LoadedParty

# A word for everyone that stands alone, or before its exceptions: "all" in "all" and "all but Kael", not "all goblins".
_EVERYONE = re.compile(
    r"(?:all|everyone|everybody|both)(?=,? (?:but|except|other|apart|excluding|without|minus|not)\b|$)", re.IGNORECASE
)


class ChooseCharacter(Refusal):
    """A press could be for any of several characters, and the presser must say which."""

    def __init__(self, candidates: Sequence[Character]) -> None:
        super().__init__("For which character?")
        self.candidates = candidates


class Lookup:
    """Finds creatures for one asker, among those whom they may know of.

    Typed names and suggestions all go through this, so that neither gives away an enemy that the asker does not know.
    """

    def __init__(self, loaded: LoadedParty, party: Party | None = None) -> None:
        self.loaded = loaded
        self.actor = loaded.actor
        self.party = party or loaded.party
        self.remarks: list[str] = []
        """What the asker is told in private about how their words were read."""
        self.named_groups: list[str] = []
        """The whole groups that were named: `party`, `enemies`, or a kind of enemy."""
        self._hidden_named: set[int] = set()

    def within(self, party: Party) -> "Lookup":
        """A lookup for the same command, among the creatures of another state."""
        other = Lookup(self.loaded, party)
        other._hidden_named = self._hidden_named
        return other

    def named_a_secret(self, party: Party) -> bool:
        """Whether the typed words named an enemy that players did not know, and in this state still don't."""
        known = {enemy.id for enemy in party.enemies if enemy.known}
        return bool(self._hidden_named - known)

    @property
    def visible_enemies(self) -> list[Enemy]:
        """The enemies in play that the asker knows of."""
        return [enemy for enemy in self.party.enemies if enemy.known or (self.actor.is_gm and not enemy.in_reserve)]

    @property
    def reserves(self) -> list[Enemy]:
        """The enemies that wait to enter play. Only a GM knows of any."""
        return [enemy for enemy in self.party.enemies if enemy.in_reserve and self.actor.is_gm]

    def creatures(
        self, typed: str, *, reserves: bool = False, fallen: bool = False, repeats: bool = False
    ) -> list[Creature]:
        """The creatures that a list of targets names.

        With `reserves`, a GM may name those and their groups. With `fallen`, a whole side includes its fallen.
        With `repeats`, one that is named twice comes twice.
        """
        visible = (*self.party.characters, *self.visible_enemies, *self.reserves)
        names = [creature.name for creature in visible]
        groups = [enemy.group for enemy in self.reserves]
        find_part = cache(lambda part: self._one_target(part, reserves=reserves, fallen=fallen))
        named = target_lists.read(typed, names + groups, find_part)
        if repeats:
            return named
        by_id = {creature.id: creature for creature in named}
        return list(by_id.values())

    def targets(
        self, typed: str, *, reserves: bool = False, fallen: bool = False, repeats: bool = False
    ) -> tuple[int, ...]:
        """The ids of the `creatures` that a list of targets names."""
        named = self.creatures(typed, reserves=reserves, fallen=fallen, repeats=repeats)
        return tuple(creature.id for creature in named)

    def is_a_group(self, typed: str) -> bool:
        """Whether the words name enemies as a group, as `Goblins` does even when one is left."""
        words = naming.without_articles(text.one_line(typed))
        has_a_number = any(letter.isdigit() for letter in words)
        if has_a_number or targets.exact(words, self.party.creatures):
            return False
        return naming.side_named(words) == "enemies" or bool(targets.several(words, self.visible_enemies))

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

    def taking_half(self, typed: str | None, creatures: Sequence[Creature]) -> tuple[int, ...]:
        """The ids of those who take half, among the creatures that a command has already named.

        Naming anyone else is refused. But a whole side may be named, if some of it is among them.
        """
        if not typed or key(typed) in targets.NOBODY:
            return ()
        if key(typed) in targets.ALL and not targets.exact(typed, creatures):
            return tuple(creature.id for creature in creatures)

        typed = _with_their_kind(typed, creatures)
        all_their_names = ", ".join(creature.name for creature in creatures)
        named = self.creatures(self._with_everyone_as(all_their_names, typed))
        ids = tuple(creature.id for creature in named if creature in creatures)
        outsiders = [creature for creature in named if creature not in creatures]
        is_a_side_with_targets = ids and naming.side_named(naming.without_articles(typed))
        if outsiders and not is_a_side_with_targets:
            name = outsiders[0].name
            raise Refusal(f"{name} takes half, but is not a target. Add them to target, or leave them out.")
        return ids

    def characters(self, typed: str) -> list[Character]:
        """The characters that a list names. Enemies in it are passed over, unless it names nobody else."""
        named = self.creatures(self._with_everyone_as("party", typed))
        characters = [creature for creature in named if isinstance(creature, Character)]
        if not characters:
            raise Refusal(f"{named[0].name} is an enemy, and this is only for characters.")
        return characters

    def patients(self, typed: str) -> tuple[int, ...]:
        """The ids of those who are to be helped. It is `targets`, except that “everyone” means the party."""
        return self.targets(self._with_everyone_as("party", typed))

    def enemies(self, typed: str, *, fallen: bool = False) -> tuple[int, ...]:
        """The ids of the enemies that a list names, in play or in reserve. It refuses a character."""
        named = self.creatures(self._with_everyone_as("enemies", typed), reserves=True, fallen=fallen)
        return _ids_of_enemies(named)

    def hidden_enemies(self, typed: str) -> tuple[int, ...]:
        """The ids of the enemies that a list names, where `Goblins` means those that players have yet to meet."""
        hidden = [enemy for enemy in self.party.enemies if not enemy.known]
        names = [name for enemy in self.party.enemies for name in (enemy.name, enemy.group)]

        def find_part(part: str) -> Sequence[Creature]:
            is_an_exact_name = any(key(part) == key(name) for name in names)
            of_that_kind = [] if is_an_exact_name else targets.several(part, hidden)
            return of_that_kind or self._one_target(part, reserves=True, fallen=False)

        return _ids_of_enemies(target_lists.read(typed, names, find_part))

    def enemies_for_a_gm(self, typed: str | None) -> tuple[Enemy, ...]:
        """The enemies that the words name, if they name no character. A player who names one is refused."""
        if not typed or any(targets.stands_for(typed, each.name) for each in self.party.characters):
            return ()
        named = self.creatures(typed, reserves=True, fallen=True)
        enemies = tuple(each for each in named if isinstance(each, Enemy))
        if enemies:
            self.actor.require_gm("see an enemy’s sheet")
        return enemies

    def character(self, typed: str | None) -> Character:
        """Any one character. With no name, the asker's own."""
        named = naming.in_play(typed or "me", self.actor, self.party.characters, enemies=())
        if len(named) != 1 or not isinstance(named[0], Character):
            raise Refusal("Name one character.")
        return named[0]

    def presser(self, able: Sequence[Character], picked: int | None) -> Character:
        """Whom a button press is for, given who is able to press. A GM stands in for anyone.

        If that is in doubt it raises `ChooseCharacter`, and the presser's answer comes back as `picked`.
        """
        if picked is not None:
            return self._picked_character(picked)
        own = self.actor.characters
        is_gm = self.actor.is_gm
        candidates = [character for character in able if is_gm or character in own]
        acting_as = self.actor.acting_as
        if acting_as and acting_as not in own and acting_as in candidates:
            return acting_as
        if candidates and (is_gm or own[0] not in candidates):
            raise ChooseCharacter(candidates)
        if is_gm and not own:
            raise Refusal(f"No character can do that right now. {slash('status')} shows how everyone is.")
        return self.character(None)

    def _picked_character(self, id: int) -> Character:
        character = self.party.character(id)
        if character is None:
            raise Refusal("That character has left the party. Press the button again.")
        self.actor.require_control_of(character)
        return character

    def _with_everyone_as(self, meant: str, typed: str) -> str:
        """Puts what is `meant` in the place of “everyone”: `all but Kael` may become `party but Kael`."""
        typed = typed.strip()
        everyone = _EVERYONE.match(typed)
        if not everyone or targets.exact(everyone[0], self.party.creatures):
            return typed
        return meant + typed[everyone.end() :]

    def _one_target(self, typed: str, *, reserves: bool, fallen: bool) -> Sequence[Creature]:
        """Whom one part of a list names. It notes any hidden enemy among them, for `named_a_secret`."""
        named = self._in_play_or_reserve(typed, reserves=reserves, fallen=fallen)
        self._hidden_named.update(creature.id for creature in named if is_secret(creature))
        self.named_groups += self._groups_in(typed, named)
        return named

    def _groups_in(self, typed: str, named: Sequence[Creature]) -> list[str]:
        """The whole groups that one part of a list stands for, given whom it names."""
        side = naming.side_named(naming.without_articles(typed))
        begins_a_name = key(typed) not in RESERVED and any(targets.begins(typed, each.name) for each in named)
        if side and not begins_a_name:
            return {"everyone": ["party", "enemies"], "me": []}.get(side, [side])
        is_a_kind = named and isinstance(named[0], Enemy) and self.is_a_group(typed)
        return [without_its_number(named[0].name)[0]] if is_a_kind else []

    def _in_play_or_reserve(self, typed: str, *, reserves: bool, fallen: bool) -> Sequence[Creature]:
        """An exact name wins, and then whoever is in play comes before the reserves.

        A reserve is looked for even where none may be named, so that the refusal can say why not.
        """
        characters = self.party.characters
        enemies = self.visible_enemies
        is_in_play = key(typed) in RESERVED or targets.exact(typed, [*characters, *enemies])
        waiting = [] if is_in_play else naming.reserves_named(typed, self.reserves, groups=reserves)
        if not waiting:
            try:
                return naming.in_play(typed, self.actor, characters, enemies, fallen=fallen)
            except Refusal:
                waiting = naming.reserves_guessed(typed, self.reserves, enemies)
                if not waiting:
                    raise
        if not reserves:
            require_in_play(waiting[0])
        return waiting


def _with_their_kind(typed: str, creatures: Sequence[Creature]) -> str:
    """Makes bare numbers into names: `2, 3` becomes `Goblin 2, 3`, if all the numbered creatures are Goblins."""
    kinds = set()
    for creature in creatures:
        kind, number = without_its_number(creature.name)
        if number:
            kinds.add(kind)
    if len(kinds) != 1:
        return typed
    first_word = typed.split()[0].rstrip(",")
    return f"{kinds.pop()} {typed}" if targets.is_only_numbers(first_word) else typed


def _ids_of_enemies(creatures: Sequence[Creature]) -> tuple[int, ...]:
    """Each one's id, once. It refuses if one is a character."""
    for creature in creatures:
        if isinstance(creature, Character):
            raise Refusal(f"{creature.name} is a character, and this is only for enemies.")
    return tuple(dict.fromkeys(enemy.id for enemy in creatures))
