"""The form that corrects a receipt, filled in with what the receipt said."""

import zlib
from collections.abc import Iterable, Mapping, Sequence

from bot.rules.terms import DamageType, Flux, Pool, Term
from bot.ui.kit.controls import OPTIONS_IN_A_MENU, ButtonAction, Field, Form, Option, Route


def as_shown(said: Mapping[str, str], attackers: Sequence[str]) -> dict[str, str]:
    """The value with which each field opens. Where several attacked, each has its own, and so they open empty."""
    if attackers:
        return dict.fromkeys(("by", "amount", "target", "flux", "half"), "")
    if said.get("pool") and (said.get("amount", "") == "") == ("healing" in said):
        amount = said.get("healing") or said["amount"]
        return {"amount": amount, "target": said.get("target", ""), "pool": said["pool"].lower()}
    typed = {"type": said["type"].lower(), "flux": said["flux"].lower() or "none"}
    return {"amount": said["amount"], "target": said.get("target", ""), **typed, "half": said["half"]}


def mark_of(shown: Mapping[str, str]) -> int:
    """A number that changes with the values, so that a form left open does not take back a later correction."""
    return zlib.crc32(repr(sorted(shown.items())).encode())


def draw(party: int, seq: int, said: Mapping[str, str], attackers: Sequence[str]) -> Form:
    shown = as_shown(said, attackers)

    def line(id: str, hint: str) -> Field:
        return Field(id, id.capitalize(), hint, required=False, value=shown.get(id, ""))

    def menu(id: str, terms: Iterable[Term], *more: str) -> Field:
        labels = {each.value: each.label for each in terms} | {each.lower(): each for each in more}
        options = [Option(label, value, selected=value == shown.get(id)) for value, label in labels.items()]
        return Field(id, id.capitalize(), options=options, required=False)

    names = [Option(name, name) for name in attackers] if len(attackers) <= OPTIONS_IN_A_MENU else []
    fields = [
        Field("by", "Whose blow", options=names),
        line("amount", "A number or dice"),
        line("target", "Names, with commas between"),
        menu("type", DamageType),
        menu("flux", Flux, "None"),
        menu("pool", Pool),
        line("half", "The targets who take half"),
    ]
    route = Route(ButtonAction.CORRECT_FORM, party, (seq, mark_of(shown)))
    return Form(f"Correct entry {seq}", route, [each for each in fields if each.id in shown])
