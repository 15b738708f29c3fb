"""Buttons, menus and forms, and the ids that bring a press back to its action.

An id reads `fw:action:party:ids:subject:origin`. It holds ids and never state, so a restart has nothing to restore.
Posted buttons live for ever, so an action's name and the meaning of its ids never change.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, TypeVar

from bot.migrations import buttons
from bot.service.views import subjects
from bot.service.views.subjects import Subject

T = TypeVar("T")
Style = Literal["primary", "secondary", "success", "danger"]
BUTTONS_IN_A_ROW = 5
OPTIONS_IN_A_MENU = 25
ROWS = 5


class ButtonAction(StrEnum):
    """What a button, a menu or a form does."""

    UNDO = "undo"
    GIVE = "give"
    CARE = "care"
    LEAVE = "leave"
    EFFECT = "effect"
    OPEN = "open"
    CONTINUE = "continue"
    BREAK = "break"
    REST_NOW = "restnow"
    REST_TOMORROW = "resttomorrow"
    TREAT = "treat"
    TREAT_HELP = "treathelp"
    TREAT_WOUND = "treatwound"
    ROLL_FLUX = "flux"
    SPEND = "spend"
    SPEND_DICE = "spenddice"
    DONE = "done"
    NEXT_ROUND = "next"
    APPLY = "apply"
    APPLY_FORM = "applyform"
    FUMBLE = "fumble"
    SHEET = "sheet"
    CATCH_UP = "catchup"
    LOG = "log"
    DELETE_FORM = "deleteform"
    REDO = "redo"
    CONFIRM = "confirm"
    FILL = "fill"
    GIVE_BACK = "giveback"
    FORGET = "forget"
    ATTACK = "attack"
    ATTACK_FORM = "attackform"
    APPLY_ATTACK = "applyattack"
    DISMISS_ATTACK = "dismiss"
    APPLY_ALL = "applyall"
    ACT_FOR_THEM = "act"
    MARK_AWAY = "away"
    RECAP_AGAIN = "again"
    KEEP_ATTRIBUTES = "keep"
    WAKE = "wake"
    PANEL = "panel"
    AIM = "aim"
    USE = "use"
    DONE_ON_PANEL = "paneldone"
    PLAN = "plan"
    PLAN_ENEMY = "planenemy"
    PLAN_SKILL = "planskill"
    PLAN_TARGETS = "plantargets"
    ATTACK_AS_PLANNED = "asplanned"
    END_BATTLE = "end"
    REVEAL = "reveal"
    JOIN = "join"
    JOIN_AGAIN = "joinagain"
    JOIN_FORM = "joinform"
    EDIT = "edit"
    EDIT_FORM = "editform"
    CORRECT_FORM = "correctform"
    CONFIRM_IMPORT = "import"
    CANCEL = "cancel"
    SKIP_THEIR_TURN = "skipturn"
    CORRECT_AGAIN = "correctagain"
    SPEND_THE_NIGHTS = "nights"
    EARLIER = "earlier"


@dataclass(frozen=True, slots=True)
class Route:
    """What a control's id holds: its action, its party, and the ids of what it acts on."""

    action: ButtonAction
    party: int
    ids: tuple[int, ...] = ()
    on: Subject | None = None
    """The subject of the message that the control sits on, which a press redraws."""
    origin: int | None = None
    """On a private menu of characters, the message whose button opened it."""

    def __str__(self) -> str:
        ids = ".".join(map(str, self.ids))
        return f"fw:{self.action}:{self.party}:{ids}:{self.on or ''}:{self.origin or ''}"

    @classmethod
    def parse(cls, custom_id: str) -> "Route":
        """Reads an id, and raises ValueError for one that this version does not know."""
        _, action, party, ids, subject, origin, *_ = buttons.upgraded(custom_id).split(":")
        return cls(
            action=ButtonAction(action),
            party=int(party),
            ids=tuple(map(int, ids.split("."))) if ids else (),
            on=subjects.parse(subject),
            origin=int(origin or 0) or None,
        )


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    route: Route
    emoji: str | None = None
    style: Style = "secondary"


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    value: str
    description: str | None = None
    selected: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    prompt: str
    route: Route
    options: Sequence[Option]
    most: int = 1
    """How many options may be picked at once."""


@dataclass(frozen=True, slots=True)
class Field:
    """One input of a form: a menu if it has options, and otherwise a line of text."""

    id: str
    label: str
    hint: str = ""
    options: Sequence[Option] = ()
    most: int = 1
    required: bool = True
    value: str = ""
    """What its text begins as."""
    is_long: bool = False


@dataclass(frozen=True, slots=True)
class Form:
    title: str
    route: Route
    fields: Sequence[Field]


Row = Sequence[Button] | Menu


def in_rows(buttons: Sequence[Button]) -> list[Row]:
    """The buttons, in as many rows as they need."""
    return list(_batches(buttons, BUTTONS_IN_A_ROW))


def in_menus(prompt: str, route: Route, options: Sequence[Option]) -> list[Row]:
    """The options, in as many menus as they need. Several menus are numbered."""
    batches = _batches(options, OPTIONS_IN_A_MENU)
    if len(batches) == 1:
        return [Menu(prompt, route, options)]
    return [Menu(f"{prompt} ({number} of {len(batches)})", route, batch) for number, batch in enumerate(batches, 1)]


def _batches(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
