"""The rounds of a battle, and the Flux Dice that they are played with."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.actions import intents
from bot.actions.base import CharacterAction, GameAction, characters_in
from bot.actions.revisions import Correct, Correctable, Values
from bot.campaign.permissions import Actor, Who
from bot.errors import Refusal, slash
from bot.rules.ability import require_alive
from bot.rules.combat import battle, enemies_turn
from bot.rules.combat.attacks import Intent
from bot.rules.health import hands
from bot.rules.play import Play, Step
from bot.rules.state import Party
from bot.rules.terms import Flux


class StartBattle(GameAction, frozen=True, tag="start_battle"):
    who = Who.GM
    noun = "a battle’s start"

    groups: tuple[str, ...] = ()
    """The names of the groups in reserve to fight. With none, every enemy that is not in reserve fights."""
    fighters: tuple[int, ...] | None = None
    """The ids of the characters who are in it. None means the whole party."""

    def permit(self, actor: Actor) -> None:
        for fighter in characters_in(actor.party, self.fighters or ()):
            require_alive(fighter)
            if fighter.away:
                raise Refusal(
                    f"{fighter.name} is away. Leave them out, or {slash('character edit')} them with away:False."
                )

    def holds_a_secret(self, party: Party) -> bool:
        return bool(self.groups)

    def apply(self, play: Play) -> None:
        battle.start(play, self.groups, self.fighters)


class EnemiesAttack(Correctable, frozen=True, tag="enemies_attack"):
    """The enemies take their turn, as their plan showed it."""

    who = Who.GM
    noun = "the enemies’ turn"

    planned: dict[int, Intent]
    """What each enemy uses and on whom, by its id."""
    aimed: tuple[int, ...] = ()
    """The ids of the enemies whose targets the GM chose."""

    def about(self) -> tuple[int, ...]:
        targets = [id for intent in self.planned.values() for id in intent.targets]
        return *self.planned, *targets

    def apply(self, play: Play) -> None:
        enemies_turn.carry_out(play, self.planned, self.aimed)

    def attackers_in(self, steps: Sequence[Step]) -> tuple[int, ...]:
        """Those who acted. A revision may have defeated one before its turn came."""
        doers = {step.doer for step in steps if not step.is_an_aside}
        return tuple(id for id in self.planned if id in doers)

    def can_be_corrected(self, steps: Sequence[Step]) -> bool:
        return bool(self.attackers_in(steps))

    def intents_by_attacker(self) -> Mapping[int, Intent]:
        return self.planned

    def corrected(self, correction: Correct) -> Correctable:
        planned = intents.corrected(self.planned, correction, aims_each=True)
        aimed = set(self.aimed)
        if correction.targets and not correction.is_of_a_later_blow:
            aimed.update(correction.by)
        return replace(self, planned=planned, aimed=tuple(sorted(aimed)))

    def values(self, by: Sequence[int]) -> Values:
        return intents.values(self.planned, by, half=())


class NextRound(GameAction, frozen=True, tag="next_round"):
    who = Who.GM
    noun = "a round"

    overlooked: tuple[int, ...] = ()
    """The ids of the enemies whose turn it skips."""

    def apply(self, play: Play) -> None:
        battle.next_round(play, self.overlooked)


class EndBattle(GameAction, frozen=True, tag="end_battle"):
    who = Who.GM
    noun = "a battle’s end"

    keep: bool = False
    """Whether the undefeated enemies are kept for another day."""

    def apply(self, play: Play) -> None:
        battle.end(play, keep=self.keep)


class FinishRound(CharacterAction, frozen=True, tag="finish_round"):
    """A character is done for this round."""

    noun = "Done"

    def apply(self, play: Play) -> None:
        battle.finish(play, self.doer(play))


class RollFlux(CharacterAction, frozen=True, tag="roll_flux"):
    """A character makes their Focus roll, which fills their hand with Flux Dice."""

    noun = "Flux roll"

    def apply(self, play: Play) -> None:
        hands.roll_focus(play, self.doer(play))


class SpendFlux(CharacterAction, frozen=True, tag="spend_flux"):
    noun = "spending"

    dice: tuple[Flux, ...]
    """The type of each die to spend."""

    def apply(self, play: Play) -> None:
        hands.spend(play, self.doer(play), self.dice)
