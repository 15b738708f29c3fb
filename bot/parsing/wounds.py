"""What a GM types or picks about a wound."""

from msgspec import Struct

from bot.errors import Refusal
from bot.parsing import flux, sheets, text
from bot.rules.health.wounds import WoundChoices
from bot.rules.terms import Effect, WoundKind


class TypedWound(Struct, frozen=True, omit_defaults=True):
    """Whatever is None was not given."""

    kind: WoundKind | None = None
    effect: str | None = None
    detail: str | None = None
    name: str | None = None
    treatments_left: int | None = None

    def choices(self, present_effect: Effect | None = None) -> WoundChoices:
        """Reads the detail as a Flux type or as an attribute, whichever the wound's effect takes."""
        detail, effect = self.detail or None, self.effect or present_effect
        if detail and effect == "random":
            raise Refusal("A random effect rolls its own detail. Leave the detail out, or pick the effect.")
        if detail:
            detail = flux.flux_type(detail).value if effect == Effect.VULNERABILITY else sheets.attribute(detail)
        return WoundChoices(
            kind=self.kind,
            effect="random" if self.effect == "random" else Effect(self.effect) if self.effect else None,
            detail=detail,
            name="" if self.name and text.is_none(self.name) else text.name(self.name) or None,
            treatments_left=self.treatments_left,
        )
