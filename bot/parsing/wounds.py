"""What a GM types or picks about a wound."""

from typing import Literal

from msgspec import Struct

from bot.errors import Refusal
from bot.parsing import flux, sheets, text
from bot.rules.health.wounds import WoundChoices
from bot.rules.terms import Effect, WoundKind


class TypedWound(Struct, frozen=True, omit_defaults=True):
    """A command's options about a wound, as they were typed. Whatever is None was not given."""

    kind: WoundKind | None = None
    effect: str | None = None
    detail: str | None = None
    name: str | None = None
    treatments_left: int | None = None

    def choices(self, present_effect: Effect | None = None) -> WoundChoices:
        """Reads the options. `present_effect` is that of the wound being changed, if there is one."""
        detail = self._read_detail(self.effect or present_effect)
        return WoundChoices(
            kind=self.kind,
            effect=self._read_effect(),
            detail=detail,
            name=self._read_name(),
            treatments_left=self.treatments_left,
        )

    def _read_effect(self) -> Effect | Literal["random"] | None:
        if self.effect == "random":
            return "random"
        return Effect(self.effect) if self.effect else None

    def _read_detail(self, effect: str | None) -> str | None:
        """Reads the detail as a Flux type or as an attribute, whichever the effect takes."""
        if not self.detail:
            return None
        if effect == "random":
            raise Refusal("A random effect rolls its own detail. Leave the detail out, or pick the effect.")
        if effect == Effect.VULNERABILITY:
            return flux.flux_type(self.detail).value
        return sheets.attribute(self.detail)

    def _read_name(self) -> str | None:
        """The new name, which is empty if it is to be cleared."""
        if self.name and text.is_none(self.name):
            return ""
        return text.name(self.name) or None
