"""Who runs a party, where, and with which settings."""

import msgspec

from bot import limits
from bot.actions.base import CampaignEdit, PartyAction, character_in
from bot.campaign.document import Board, PlayersHeal, Settings
from bot.campaign.permissions import Actor, Who
from bot.errors import Refusal, slash
from bot.rules.play import Step
from bot.rules.summaries import Change


class Housekeeping(Step, frozen=True):
    """A step about how the party is run, which undo leaves alone."""

    undoable = False


class Founded(Housekeeping, frozen=True, tag="founded"):
    name: str
    """The party's name."""


class Linked(Housekeeping, frozen=True, tag="linked"):
    name: str
    """The party's name."""
    channel: int
    linked: bool
    """False if the channel was unlinked."""


class Appointed(Housekeeping, frozen=True, tag="appointed"):
    name: str
    """The party's name."""
    member: int
    gm: bool
    """False if the role was taken away."""


class SettingsChanged(Housekeeping, frozen=True, tag="settings_changed"):
    changes: tuple[Change, ...]


class BoardMoved(Housekeeping, frozen=True, tag="board_moved"):
    channel: int | None
    """None if the board was taken down."""


class ActsAs(Housekeeping, frozen=True, tag="acts_as"):
    """A member has chosen whom to act as."""

    name: str
    """The character's name, or empty for nobody."""
    by_gm: bool = False
    """Whether it is a GM who takes up the character of another."""


class FoundParty(PartyAction, frozen=True, tag="found_party"):
    """Starts a party in a channel, with the asker as its GM."""

    who = Who.ANYONE

    channel: int

    def apply(self, edit: CampaignEdit) -> None:
        edit.campaign.gms = [edit.member] if edit.member else []
        edit.links[self.channel] = True
        edit.steps.append(Founded(edit.campaign.name))


class Link(PartyAction, frozen=True, tag="link"):
    """Has the party play in a channel, forum or category, or stop playing there."""

    who = Who.GM

    channel: int
    linked: bool = True
    """False unlinks it."""

    def apply(self, edit: CampaignEdit) -> None:
        edit.links[self.channel] = self.linked
        if not self.linked:
            # It may have last played in a thread or a channel under this place. The next play says where it does now.
            edit.campaign.channel = 0
        edit.steps.append(Linked(edit.campaign.name, self.channel, self.linked))
        board = edit.campaign.board
        if board and board.channel == self.channel and not self.linked:
            MoveBoard(None).apply(edit)


class TakeChannelBack(Link, frozen=True, tag="take_channel_back"):
    """Links a channel again that a new party took. Whoever could take it can give it back."""

    who = Who.ANYONE

    def permit(self, actor: Actor) -> None:
        if not actor.manages_server:
            actor.require_gm("take its channel back, or someone with Manage Server")


class Appoint(PartyAction, frozen=True, tag="appoint"):
    """Makes someone a GM, or takes the role away."""

    who = Who.ANYONE

    member: int
    """Their member id."""
    remove: bool = False

    def permit(self, actor: Actor) -> None:
        if not actor.manages_server:
            actor.require_gm("appoint its GMs, or someone with Manage Server")

    def apply(self, edit: CampaignEdit) -> None:
        name = edit.campaign.name
        # A GM who has been forgotten has no user, and does not count.
        gms = [gm for gm in edit.campaign.gms if gm in edit.members.users]
        if self.remove:
            if self.member not in gms:
                raise Refusal(f"They are not a GM of {name}. {slash('help')} names its GMs.")
            if gms == [self.member]:
                raise Refusal(f"{name} needs a GM. Appoint another first, with {slash('party gm')}.")
            edit.campaign.gms = [gm for gm in gms if gm != self.member]
        else:
            if self.member in gms:
                raise Refusal(f"They are already a GM of {name}. {slash('help')} names its GMs.")
            edit.campaign.gms = [*gms, self.member]
        edit.steps.append(Appointed(name, self.member, gm=not self.remove))


class Configure(PartyAction, frozen=True, tag="configure"):
    """Changes the party's settings. Its fields are those of `Settings`, and whatever is None stays as it is."""

    who = Who.GM

    joining: bool | None = None
    players_damage: bool | None = None
    players_heal: PlayersHeal | None = None
    remind_after: int | None = None
    deadline: int | None = None

    def apply(self, edit: CampaignEdit) -> None:
        limits.within("The hours before a reminder", self.remind_after or 0, 0, limits.REMINDER_HOURS)
        limits.within("The hours before the deadline", self.deadline or 0, 0, limits.DEADLINE_HOURS)
        before = edit.campaign.settings
        asked = {name: value for name, value in msgspec.structs.asdict(self).items() if value is not None}
        edit.campaign.settings = msgspec.structs.replace(before, **asked)
        old = in_words(before)
        new = in_words(edit.campaign.settings)
        changes = tuple(Change(name, old[name], new[name]) for name in new if old[name] != new[name])
        if changes:
            edit.steps.append(SettingsChanged(changes))

    def remarks(self, before: Settings) -> list[str]:
        """A warning if it leaves the deadline no later than the reminder."""
        remind_after = before.remind_after if self.remind_after is None else self.remind_after
        deadline = before.deadline if self.deadline is None else self.deadline
        is_about_them = self.remind_after is not None or self.deadline is not None
        if not (is_about_them and 0 < deadline <= remind_after):
            return []
        return [
            f"Standing orders will act after {deadline} h, before anyone is reminded at {remind_after} h. "
            "Make remind_after shorter than deadline."
        ]


class MoveBoard(PartyAction, frozen=True, tag="move_board"):
    """Puts the board up in a channel, or takes it down."""

    who = Who.GM

    channel: int | None
    """Where it goes. None takes the board down."""

    def apply(self, edit: CampaignEdit) -> None:
        campaign = edit.campaign
        if not self.channel and not campaign.board:
            raise Refusal(f"There is no board to take down. {slash('party board')} puts one up.")
        this_entry = campaign.last_entry + 1
        campaign.board = Board(self.channel, this_entry) if self.channel else None
        campaign.known_troubles = []
        campaign.notice = ""
        edit.steps.append(BoardMoved(self.channel))


class UseCharacter(PartyAction, frozen=True, tag="use_character"):
    """Sets whom the asker acts as. It changes nothing for anyone else."""

    who = Who.MEMBER

    character: int | None
    """The id of that character. None is a GM acting as nobody."""

    def permit(self, actor: Actor) -> None:
        if self.character:
            actor.require_control_of(character_in(actor.party, self.character))

    def about(self) -> tuple[int, ...]:
        return (self.character,) if self.character else ()

    def apply(self, edit: CampaignEdit) -> None:
        character = character_in(edit.campaign.party, self.character) if self.character else None
        if character and character.dead:
            raise Refusal(f"{character.name} is dead. Pick a living character.")
        assert edit.member is not None
        edit.campaign.seats[edit.member].active = self.character
        if character is None:
            edit.steps.append(ActsAs(""))
        else:
            edit.steps.append(ActsAs(character.name, by_gm=character.player != edit.member, about=(character.id,)))


def in_words(settings: Settings) -> dict[str, str]:
    """Each setting's label and value, as a GM reads them."""
    return {
        "Anyone may join": "yes" if settings.joining else "no",
        "Players damage enemies": "yes" if settings.players_damage else "no",
        "Players heal": settings.players_heal.label,
        "Remind after": f"{settings.remind_after} h" if settings.remind_after else "off",
        "Deadline": f"{settings.deadline} h" if settings.deadline else "off",
    }
