"""One party as one person meets it: what they may do, and whom their words name."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

from bot.dice import Roll
from bot.errors import Refusal
from bot.parsing import targets, text
from bot.rules import stats
from bot.rules.names import key
from bot.rules.play import Play, Step
from bot.rules.state import Character, Creature, Enemy, Party
from bot.service.campaign import Campaign, Seat
from bot.service.journal import Entry, Journal
from bot.service.view import Sighting, View
from bot.store.parties import StoredParty


class Who(Enum):
    ANYONE = auto()
    MEMBER = auto()
    GM = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class Request:
    """Who asks, and where. Work that the bot does unasked has only a time."""

    now: int
    interaction: int = 0
    guild: int = 0
    user: int = 0
    manages_server: bool = False
    places: tuple[int, ...] = ()
    """The channel, then a thread's parent, then the category."""
    party: int | None = None
    """Set by a button, which belongs to its party wherever it is pressed."""

    @property
    def channel(self) -> int:
        return self.places[0]


class Choose(Refusal):
    """A press could be for any of several characters, and the presser must say which."""

    def __init__(self, candidates: Sequence[Character]) -> None:
        super().__init__("For which character?")
        self.candidates = candidates


class Table:
    def __init__(self, request: Request, stored: StoredParty, campaign: Campaign, journal: Journal, roll: Roll) -> None:
        self.request, self.stored, self.campaign, self.journal = request, stored, campaign, journal
        self.before = campaign.party
        self.play = Play(campaign.party, roll, campaign.last_id)
        self.users = dict(stored.users)

        # What an action may add to its steps, for the journal and the store.
        self.note = ""
        self.stand_in_for = ""
        self.answers: int | None = None
        self.undoes: Entry | None = None
        self.is_barrier = False
        self.links: dict[int, bool] = {}
        self.about: set[int] = set()

        # What the service adds once the action has run.
        self.result: Any = None
        """Whatever the action returned."""
        self.entry: Entry | None = None
        self.notice = ""
        self.remind_at: int | None = None

    @property
    def party(self) -> Party:
        return self.play.party

    @property
    def steps(self) -> list[Step]:
        return self.play.steps

    @property
    def member(self) -> int | None:
        return self.member_for(self.request.user)

    @property
    def is_gm(self) -> bool:
        return self.member in self.campaign.gms

    @property
    def is_member(self) -> bool:
        return self.is_gm or bool(self.characters_of(self.member))

    @property
    def seat(self) -> Seat:
        return self.campaign.seats[self.enrol(self.request.user)]

    @property
    def board_is_stale(self) -> bool:
        board = self.campaign.board
        return bool(board and self.entry and (self.entry.before.ids or board.message is None))

    @property
    def view(self) -> View:
        return self.view_of(self.party)

    def view_of(self, party: Party) -> View:
        return View(
            id=self.stored.id,
            guild=self.stored.guild,
            name=self.campaign.name,
            party=replace(party, enemies=()),
            enemies=tuple(Sighting(e.name, stats.band(e, party.rules)) for e in party.enemies if e.known),
            settings=self.campaign.settings,
            users=self.users,
            gms=tuple(self.campaign.gms),
            muted=self.stored.muted,
        )

    def require(self, who: Who, to: str = "do that") -> None:
        if who is Who.GM and not self.is_gm:
            raise Refusal(f"Only a GM of {self.campaign.name} can {to}. Ask one: /help names them.")
        if who is Who.MEMBER and not self.is_member:
            raise self._no_character()

    def member_for(self, user: int) -> int | None:
        return next((member for member, known in self.users.items() if known == user), None)

    def enrol(self, user: int) -> int:
        member = self.member_for(user)
        if member is None:
            member = self.play.new_id()
            self.users[member] = user
            self.campaign.seats[member] = Seat(seen=self.campaign.last_entry)
        return member

    def characters_of(self, member: int | None) -> list[Character]:
        """A player's characters, the active one first: the one they chose, or else their oldest in play."""
        if member not in self.users or member is None:
            return []
        active = self.campaign.seats[member].active
        theirs = [character for character in self.party.characters if character.player == member]
        return sorted(theirs, key=lambda character: (character.dead, character.id != active, character.away))

    def owns(self, character: Character) -> bool:
        return character.player is not None and character.player == self.member

    @property
    def visible_enemies(self) -> list[Enemy]:
        return [enemy for enemy in self.party.enemies if enemy.known or self.is_gm]

    def targets(self, typed: str) -> list[Creature]:
        found = {c.id: c for part in targets.split(typed) for c in self._named(part, self.visible_enemies)}
        if not found:
            raise Refusal("Name a target: a character, an enemy, me, party or enemies.")
        self.about |= found.keys()
        return list(found.values())

    def characters(self, typed: str) -> list[Character]:
        found = self.targets(typed)
        if not (characters := [creature for creature in found if isinstance(creature, Character)]):
            raise Refusal(f"{found[0].name} is an enemy, and this is only for characters.")
        for enemy in found:
            if isinstance(enemy, Enemy):
                self.play.skip(enemy, f"{enemy.name} is an enemy, and this is only for characters.")
        return characters

    def enemies(self, typed: str) -> list[Enemy]:
        found = self.targets(typed)
        for character in found:
            if isinstance(character, Character):
                raise Refusal(f"{character.name} is a character, and this is only for enemies.")
        return [creature for creature in found if isinstance(creature, Enemy)]

    def character(self, typed: str | None) -> Character:
        """Any one character. With no name, the asker's own."""
        found = self._named(typed or "me", enemies=())
        if len(found) != 1 or not isinstance(found[0], Character):
            raise Refusal("Name one character.")
        self.about.add(found[0].id)
        return found[0]

    def own_character(self, typed: str | None) -> Character:
        return self._act_as(self.character(typed))

    def presser(self, able: Sequence[Character], picked: int | None) -> Character:
        """Whom a button press is for, given who is able to press. A GM stands in for anyone."""
        if picked is not None:
            if (character := self.party.character(picked)) is None:
                raise Refusal("That character has left the party. Press the button again.")
            return self._act_as(character)
        own = self.characters_of(self.member)
        candidates = [character for character in able if self.is_gm or character in own]
        if candidates and (self.is_gm or own[0] not in candidates):
            raise Choose(candidates)
        if not own and self.is_gm:
            raise Refusal("No character can do that right now. /status shows how everyone is.")
        return self.own_character(None)

    def _act_as(self, character: Character) -> Character:
        if not self.owns(character):
            self.require(Who.GM, f"act for {character.name}, who is not your character")
            self.stand_in_for = character.name
        self.about.add(character.id)
        return character

    def _named(self, typed: str, enemies: Sequence[Enemy]) -> Sequence[Creature]:
        creatures: list[Creature] = [*self.party.characters, *enemies]
        if key(typed) == "me":
            if own := self.characters_of(self.member):
                return own[:1]
            raise (Refusal("Say which character: you have none of your own.") if self.is_gm else self._no_character())
        if key(typed) == "party":
            return _somebody([c for c in self.party.characters if c.present], "No character is in play here.")
        if key(typed) == "enemies":
            return _somebody([enemy for enemy in enemies if enemy.hp], "No enemy is standing. See /enemy add.")
        if (user := targets.mentioned(typed)) and not targets.exact(typed, creatures):
            theirs = self.characters_of(self.member_for(user))
            return _somebody(theirs[:1], f"That person has no character in {self.campaign.name}.")
        return [targets.find(text.one_line(typed)[:200], creatures)]

    def _no_character(self) -> Refusal:
        way_in = "Join with /character create." if self.campaign.settings.joining else "Ask a GM to add one."
        return Refusal(f"You have no character in {self.campaign.name}. {way_in}")


def _somebody(creatures: Sequence[Creature], otherwise: str) -> Sequence[Creature]:
    if not creatures:
        raise Refusal(otherwise)
    return creatures
