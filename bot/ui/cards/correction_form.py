"""The form that corrects a receipt, filled in with what the receipt said."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from bot.rules.terms import DamageType, Flux, Pool, Term
from bot.service.views.view import View
from bot.ui.kit.controls import OPTIONS_IN_A_MENU, Button, ButtonAction, Field, Form, Option, Route
from bot.ui.kit.message import Message


def as_shown(said: Mapping[str, str], attackers: Sequence[str]) -> dict[str, str]:
    """The form's fields, each with the value with which it opens.

    Where several attacked, each has values of its own, and so the fields open empty.
    """
    if attackers:
        return dict.fromkeys(("by", "amount", "target", "flux", "half"), "")
    if _only_heals(said):
        return {
            "amount": said.get("healing") or said["amount"],
            "target": said.get("target", ""),
            "pool": said["pool"].lower(),
        }
    if "type" not in said:
        return {"amount": said["amount"], "target": said["target"]}
    return {
        "amount": said["amount"],
        "target": said.get("target", ""),
        "type": said["type"].lower(),
        "flux": said["flux"].lower() or "none",
        "half": said["half"],
    }


def _only_heals(said: Mapping[str, str]) -> bool:
    """Whether the entry is a `/heal`, or the use of a skill that heals and deals no damage."""
    if not said.get("pool"):
        return False
    has_an_amount = bool(said.get("amount"))
    if "healing" in said:
        # A skill keeps its healing apart, and its amount is its damage.
        return not has_an_amount
    return has_an_amount


def mark_of(shown: Mapping[str, str]) -> int:
    """A number that changes with the values, so that a form left open does not take back a later correction."""
    return zlib.crc32(repr(sorted(shown.items())).encode())


def draw(view: View, seq: int, said: Mapping[str, str], attackers: Sequence[str], draft: Mapping[str, str]) -> Form:
    """The form for one entry, with only the fields that apply to it. `draft` is what was changed in a refused one."""
    opening = as_shown(said, attackers)
    shown = {field: draft.get(field, value) for field, value in opening.items()}

    def line(id: str, hint: str) -> Field:
        return Field(id, id.capitalize(), hint, required=False, value=shown.get(id, ""))

    def menu(id: str, terms: Iterable[Term], *more: str) -> Field:
        labels = {each.value: each.label for each in terms} | {each.lower(): each for each in more}
        options = [Option(label, value, selected=value == shown.get(id)) for value, label in labels.items()]
        return Field(id, id.capitalize(), options=options, required=False)

    names = (
        [Option(name, name, selected=name == shown.get("by")) for name in attackers]
        if len(attackers) <= OPTIONS_IN_A_MENU
        else []
    )
    fields = [
        Field("by", "Whose blow", options=names, value=shown.get("by", "")),
        line("amount", "A number or dice"),
        line("target", "Names, with commas between"),
        menu("type", DamageType),
        menu("flux", Flux, "None"),
        menu("pool", Pool),
        line("half", "The targets who take half"),
    ]
    route = Route(ButtonAction.CORRECT_FORM, view.id, (seq, mark_of(opening), view.last_entry))
    return Form(f"Correct entry {seq}", route, [each for each in fields if each.id in shown])


def another_try(refusal: Message, party: int, seq: int) -> Message:
    """Adds to a form's refusal the button that opens it again, with what was typed."""
    return replace(refusal, rows=[[Button("Try again", Route(ButtonAction.CORRECT_AGAIN, party, (seq,)))]])
