"""Creating, editing and removing characters."""

from bot.actions.base import CharacterAction, GameAction, character_in
from bot.campaign.permissions import Actor, AlreadyPlayed, Who
from bot.errors import Refusal, slash
from bot.rules import stats
from bot.rules.combat import attacks
from bot.rules.names import key
from bot.rules.play import Play
from bot.rules.state import Creature
from bot.rules.table import edits, orders, sheets
from bot.rules.table.sheets import Sheet
from bot.rules.terms import Status


class CreateCharacter(GameAction, frozen=True, tag="create_character"):
    who = Who.ANYONE

    sheet: Sheet

    def permit(self, actor: Actor) -> None:
        self._refuse_a_namesake(actor)
        if not actor.settings.joining:
            actor.require_gm("add characters to it")
        if self.sheet.get("npc"):
            actor.require_gm("create an NPC")
        if self.sheet.get("player") != actor.member:
            actor.require_gm("create a character for someone else")

    def _refuse_a_namesake(self, actor: Actor) -> None:
        """Refuses a living character's name. The asker most likely wants to mend that sheet, or to play them."""
        for character in actor.party.characters:
            if character.dead or key(character.name) != key(self.sheet["name"]):
                continue
            if actor.owns(character) or actor.is_gm:
                raise AlreadyPlayed(
                    f"{character.name} is in the party already, and so can’t be created again. Edit changes the sheet.",
                    actor.party_id,
                    character.id,
                )
            raise Refusal(
                f"Two in this party can’t both be called “{character.name}”. Choose another name. Or, if they are "
                f"yours, a GM hands them over with the player option of {slash('character edit')}."
            )

    def apply(self, play: Play) -> None:
        sheets.create_character(play, self.sheet)


class SheetAction(CharacterAction, frozen=True):
    """A change to a character's sheet. That is no deed in the game, so a GM who makes it stands in for nobody."""

    def doers(self) -> tuple[int, ...]:
        return ()


class EditCharacter(SheetAction, frozen=True, tag="edit_character"):
    noun = "edit"

    sheet: Sheet
    """The fields to change."""
    forget_attack: str = ""
    """The name of a saved attack to forget, if any."""

    def permit(self, actor: Actor) -> None:
        super().permit(actor)
        character = character_in(actor.party, self.character)
        if "npc" in self.sheet:
            actor.require_gm("say who is an NPC")
        if self.sheet.keys() & {"hp", "fhp", "thp"}:
            actor.require_gm("set current HP, FHP or THP")
        # Stepping away from the table, or coming back to it, changes no number.
        changes_numbers = self.sheet.keys() - {"away"}
        if actor.party.scene.battle and changes_numbers:
            actor.require_gm("edit a sheet during a battle")
        if character.status is not Status.OK:
            actor.require_gm(f"edit {character.name}, who is {character.status}")
        if self.sheet.get("player", actor.member) != actor.member:
            actor.require_gm("hand a character to someone else")

    def apply(self, play: Play) -> None:
        character = self.doer(play)
        edits.edit(play, character, self.sheet | without_attack(character, self.forget_attack))
        orders.drop_if_impossible(play, character)


class RemoveCharacter(SheetAction, frozen=True, tag="remove_character"):
    def permit(self, actor: Actor) -> None:
        super().permit(actor)
        character = character_in(actor.party, self.character)
        rules = actor.party.rules
        is_hurt = character.hp < stats.max_hp(character, rules)
        if is_hurt or character.wounds or stats.fatigue(character, rules):
            actor.require_gm(f"remove {character.name}, who is hurt, wounded or fatigued")
        if actor.party.scene.battle and character.hand.rolled:
            actor.require_gm(f"remove {character.name}, who has rolled this round")

    def apply(self, play: Play) -> None:
        sheets.remove(play, self.doer(play))


def without_attack(creature: Creature, name: str) -> Sheet:
    """The part of a sheet that forgets one saved attack, if one is named."""
    if not name:
        return {}
    forgotten = attacks.find_skill_or_item(creature, name)
    sheet: Sheet = {
        "skills": tuple(skill for skill in creature.skills if skill is not forgotten),
        "items": tuple(item for item in creature.items if item is not forgotten),
    }
    if creature.latest_attack and creature.latest_attack.name == forgotten.name:
        sheet["latest_attack"] = None
    return sheet
