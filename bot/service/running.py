"""Who runs a party, where, and with which settings. All of it is journalled, and none of it undone."""

import msgspec

from bot import limits
from bot.errors import Refusal
from bot.rules.play import Step
from bot.rules.sheets import Change
from bot.service.campaign import Board, PlayersHeal, Settings
from bot.service.table import Table, Who


class Housekeeping(Step, frozen=True):
    undoable = False


class Founded(Housekeeping, frozen=True, tag="founded"):
    name: str


class Linked(Housekeeping, frozen=True, tag="linked"):
    name: str
    channel: int
    linked: bool


class Appointed(Housekeeping, frozen=True, tag="appointed"):
    name: str
    member: int
    gm: bool


class SettingsChanged(Housekeeping, frozen=True, tag="settings_changed"):
    changes: tuple[Change, ...]


class BoardMoved(Housekeeping, frozen=True, tag="board_moved"):
    channel: int | None


def create(table: Table) -> None:
    table.campaign.gms.append(table.enrol(table.request.user))
    table.links[table.request.channel] = True
    table.play.tell(Founded(table.campaign.name))


def appoint(table: Table, user: int, *, remove: bool) -> None:
    if not table.request.manages_server:
        table.require(Who.GM, "appoint its GMs, or someone with Manage Server")
    gms, name = table.campaign.gms, table.campaign.name
    gms[:] = [gm for gm in gms if gm in table.users]
    member = table.enrol(user)
    if (member in gms) != remove:
        raise Refusal(f"They are {'not' if remove else 'already'} a GM of {name}. /help names its GMs.")
    if gms == [member]:
        raise Refusal(f"{name} needs a GM. Appoint another first, with /party gm.")
    if remove:
        gms.remove(member)
    else:
        gms.append(member)
    table.play.tell(Appointed(name, member, gm=not remove))


def configure(
    table: Table,
    joining: bool | None,
    players_damage: bool | None,
    players_heal: PlayersHeal | None,
    remind_after: int | None,
) -> None:
    limits.within("The hours before a reminder", remind_after or 0, 0, limits.REMINDER_HOURS)
    asked = zip(Settings.__struct_fields__, (joining, players_damage, players_heal, remind_after), strict=True)
    before = table.campaign.settings
    after = msgspec.structs.replace(before, **{name: value for name, value in asked if value is not None})
    table.campaign.settings = after
    old, new = in_words(before), in_words(after)
    if changes := tuple(Change(name, old[name], new[name]) for name in new if old[name] != new[name]):
        table.play.tell(SettingsChanged(changes))


def in_words(settings: Settings) -> dict[str, str]:
    return {
        "Anyone may join": "yes" if settings.joining else "no",
        "Players damage enemies": "yes" if settings.players_damage else "no",
        "Players heal": settings.players_heal.label,
        "Remind after": f"{settings.remind_after} h" if settings.remind_after else "off",
    }


def move_board(table: Table, *, off: bool) -> Board | None:
    """Returns the board that this replaces."""
    old = table.campaign.board
    if off and not old:
        raise Refusal("There is no board to take down. /party board puts one up.")
    channel = None if off else table.request.channel
    table.campaign.board = Board(channel) if channel else None
    table.campaign.notice = ""
    table.play.tell(BoardMoved(channel))
    return old
