"""The whole state of play."""

from collections.abc import Collection, Container
from dataclasses import dataclass, field

from bot.rules.overrides import ruleset
from bot.rules.ruleset import Ruleset
from bot.rules.state.creatures import Character, Creature, Enemy
from bot.rules.state.scenes import Scene
from bot.rules.state.skills import PendingAttack, RememberedCondition


@dataclass(frozen=True, slots=True, kw_only=True)
class Party:
    """The creatures, their scene, and what is pending or remembered. It is frozen, and undo rewinds it."""

    characters: tuple[Character, ...] = ()
    enemies: tuple[Enemy, ...] = ()
    scene: Scene = field(default_factory=Scene)
    pending: tuple[PendingAttack, ...] = ()
    remembered_enemies: tuple[Enemy, ...] = ()
    remembered_conditions: tuple[RememberedCondition, ...] = ()

    @property
    def rules(self) -> Ruleset:
        return ruleset(self.scene.house_rules)

    @property
    def creatures(self) -> tuple[Creature, ...]:
        return (*self.characters, *self.enemies)

    @property
    def standing_enemies(self) -> list[Enemy]:
        """The enemies that are neither defeated nor in reserve."""
        return [enemy for enemy in self.enemies if enemy.hp and not enemy.in_reserve]

    @property
    def an_enemy_has_yet_to_act(self) -> bool:
        return any(not enemy.has_acted for enemy in self.standing_enemies)

    def only_characters(self, ids: Container[int]) -> "Party":
        """A party of just these characters, with no enemies and a new scene."""
        return Party(characters=tuple(each for each in self.characters if each.id in ids))

    @property
    def is_victorious(self) -> bool:
        """Whether a battle is on that has enemies, and all of them are defeated."""
        has_enemies = any(not each.in_reserve for each in self.enemies)
        return bool(self.scene.battle) and has_enemies and not self.standing_enemies

    def pending_on(self, ids: Collection[int]) -> list[PendingAttack]:
        """The pending attacks that are aimed at any of these creatures."""
        return [each for each in self.pending if any(target.id in ids for target in each.targets)]

    def character(self, id: int) -> Character | None:
        return next((character for character in self.characters if character.id == id), None)

    def creature(self, id: int) -> Creature | None:
        return next((creature for creature in self.creatures if creature.id == id), None)
