"""Creating, editing and removing characters."""

from bot.actions.base import CharacterAction, GameAction, character_in
from bot.campaign.permissions import Actor, Who
from bot.rules import sheets, stats
from bot.rules.play import Play
from bot.rules.sheets import Sheet
from bot.rules.terms import Status


class CreateCharacter(GameAction, frozen=True, tag="create_character"):
    who = Who.ANYONE

    sheet: Sheet

    def permit(self, actor: Actor) -> None:
        if not actor.settings.joining:
            actor.require_gm("add characters to it")
        if self.sheet.get("player") != actor.member:
            actor.require_gm("create a character for someone else")

    def apply(self, play: Play) -> None:
        sheets.create_character(play, self.sheet)


class EditCharacter(CharacterAction, frozen=True, tag="edit_character"):
    stands_in = False

    sheet: Sheet

    def permit(self, actor: Actor) -> None:
        super().permit(actor)
        character = character_in(actor.party, self.character)
        if self.sheet.keys() & {"hp", "fhp", "thp"}:
            actor.require_gm("set current HP, FHP or THP")
        if actor.party.scene.battle:
            actor.require_gm("edit a sheet during a battle")
        if character.status is not Status.OK:
            actor.require_gm(f"edit {character.name}, who is {character.status}")
        if self.sheet.get("player", actor.member) != actor.member:
            actor.require_gm("hand a character to someone else")

    def apply(self, play: Play) -> None:
        sheets.edit(play, self.doer(play), self.sheet)


class RemoveCharacter(CharacterAction, frozen=True, tag="remove_character"):
    stands_in = False

    def permit(self, actor: Actor) -> None:
        super().permit(actor)
        character, rules = character_in(actor.party, self.character), actor.party.rules
        if character.hp < stats.max_hp(character, rules) or character.wounds or stats.fatigue(character, rules):
            actor.require_gm(f"remove {character.name}, who is hurt, wounded or fatigued")
        if actor.party.scene.battle and character.hand.rolled:
            actor.require_gm(f"remove {character.name}, who has rolled this round")

    def apply(self, play: Play) -> None:
        sheets.remove(play, self.doer(play))
