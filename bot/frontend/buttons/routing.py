"""Which function handles which control."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.ui.controls import ButtonAction
from bot.ui.message import Reply

Handler = Callable[..., Awaitable[Reply]]
"""Takes the press, and then the ids in the control's route."""
H = TypeVar("H", bound=Handler)
HANDLERS: dict[ButtonAction, Handler] = {}


def handles(*actions: ButtonAction) -> Callable[[H], H]:
    def register(handler: H) -> H:
        HANDLERS.update(dict.fromkeys(actions, handler))
        return handler

    return register
