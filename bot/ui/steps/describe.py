"""The function with which each kind of step registers its words."""

from functools import singledispatch


@singledispatch
def describe(step: object) -> list[str]:
    """The lines for one step: its result, its working and its bar. Empty ones are left out."""
    return ["❔ Something happened here that this version of Fluxward can’t show."]
