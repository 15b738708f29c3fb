"""The rounds of a battle, and the Flux Dice that they are played with."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.actions import intents
from bot.actions.base import CharacterAction, GameAction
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

    fighters: tuple[int, ...] | None = None

    def permit(self, actor: Actor) -> None:
        for fighter in filter(None, map(actor.party.character, self.fighters or ())):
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
    who = Who.GM
    noun = "the enemies’ turn"
    planned: dict[int, Intent]
    aimed: tuple[int, ...] = ()
    """The enemies whose targets the GM chose."""

    def about(self) -> tuple[int, ...]:
        return *self.planned, *(id for each in self.planned.values() for id in each.targets)

    def apply(self, play: Play) -> None:
        enemies_turn.take(play, self.planned, self.aimed)

    def attackers_in(self, steps: Sequence[Step]) -> tuple[int, ...]:
        return tuple(self.planned)

    def corrected(self, correction: Correct) -> Correctable:
        aimed = tuple(sorted({*self.aimed, *(correction.by if correction.targets else ())}))
        return replace(self, planned=intents.corrected(self.planned, correction, aims_each=True), aimed=aimed)

    def values(self, by: Sequence[int]) -> Values:
        return intents.values(self.planned, by, half=())


class NextRound(GameAction, frozen=True, tag="next_round"):
    who = Who.GM
    noun = "a round"

    def apply(self, play: Play) -> None:
        battle.next_round(play)


class EndBattle(GameAction, frozen=True, tag="end_battle"):
    who = Who.GM
    noun = "a battle’s end"

    keep: bool = False

    def apply(self, play: Play) -> None:
        battle.end(play, keep=self.keep)


class FinishRound(CharacterAction, frozen=True, tag="finish_round"):
    noun = "Done"

    def apply(self, play: Play) -> None:
        battle.finish(play, self.doer(play))


class RollFlux(CharacterAction, frozen=True, tag="roll_flux"):
    noun = "Flux roll"

    def apply(self, play: Play) -> None:
        hands.roll_focus(play, self.doer(play))


class SpendFlux(CharacterAction, frozen=True, tag="spend_flux"):
    noun = "spending"
    dice: tuple[Flux, ...]

    def apply(self, play: Play) -> None:
        hands.spend(play, self.doer(play), self.dice)
