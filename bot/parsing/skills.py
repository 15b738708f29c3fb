"""What is typed about a skill or an item."""

import re
from dataclasses import dataclass
from typing import TypeGuard

from bot.errors import Refusal
from bot.parsing import amounts, conditions, flux, sheets, text
from bot.parsing.amounts import Amount
from bot.rules.ruleset import Ruleset
from bot.rules.skills import SkillParts
from bot.rules.state import Challenge

_AROUND_A_CHALLENGE = re.compile(
    r"\b(?:dc|difficulty|save|saving|throw|check|test|vs|against)(?![a-z])\.?|[:=,()]", re.IGNORECASE
)
_CHALLENGE = re.compile(r"(?P<before>[^-+\d]*)(?P<difficulty>\d{1,7})\+?(?P<after>[^-+\d]*)")
_NO_AMOUNT = Amount("", "")


@dataclass(slots=True)
class TypedSkill:
    """The options of /skill add and /item add. Whatever is None was not given, and `none` clears a part."""

    cost: str | None
    damage: str | None
    heal: str | None
    wakes: bool | None
    cures: str | None
    test: str | None
    save: str | None
    condition: str | None
    lasts: str | None
    defense: int | None
    evade: int | None
    checks: int | None
    round_damage: str | None
    round_heal: str | None

    def read(self, rules: Ruleset) -> tuple[SkillParts, list[str]]:
        """The parts that were given, and what their sender should be told of words that count for nothing."""
        parts: SkillParts = {}
        damage, round_damage = (
            amounts.damage(each) if _is_given(each) else _NO_AMOUNT for each in (self.damage, self.round_damage)
        )
        heal, round_heal = (
            amounts.healing(each) if _is_given(each) else _NO_AMOUNT for each in (self.heal, self.round_heal)
        )
        if self.cost:
            parts["cost"] = flux.cost(self.cost)
        if self.test:
            parts["test"] = challenge(self.test)
        if self.save:
            parts["save"] = challenge(self.save)
        if self.damage:
            parts |= {"dice": damage.dice, "type": damage.type, "flux": damage.flux}
        if self.wakes is not None:
            parts["wakes"] = self.wakes
        if self.heal:
            parts |= {"heal": heal.dice, "pool": heal.pool}
        if "," in (self.cures or ""):
            raise Refusal("A skill or item cures one condition. Give one name, and define another for the next.")
        if self.cures:
            parts["cures"] = text.name(self.cures) if _is_given(self.cures) else ""
        if self.round_damage:
            parts["round_damage"] = round_damage.skill if round_damage.dice else None
        if self.round_heal:
            parts |= {"round_heal": round_heal.dice, "round_pool": round_heal.pool}
        noted = [each for each in (damage, heal, round_damage, round_heal) if each.note]
        remarks = [
            each.remarks or [f"{text.quoted(each.note)} after the dice changes nothing, so I left it out."]
            for each in noted
        ]
        return parts | self._of_its_condition(rules), [each[0] for each in remarks]

    def _of_its_condition(self, rules: Ruleset) -> SkillParts:
        parts: SkillParts = {}
        name, lasts = conditions.name_and_duration(self.condition or "", self.lasts, rules)
        if self.condition:
            parts["condition"] = name if _is_given(name) else ""
        if lasts:
            parts["lasts"] = lasts
        if self.defense is not None:
            parts["defense"] = self.defense
        if self.evade is not None:
            parts["evade"] = self.evade
        if self.checks is not None:
            parts["checks"] = self.checks
        return parts


def challenge(typed: str | None) -> Challenge | None:
    """A test or a save, such as `DEX 12` or `DC 12 Dexterity`."""
    if not _is_given(typed):
        return None
    found = _CHALLENGE.fullmatch(_AROUND_A_CHALLENGE.sub(" ", text.plain_signs(typed)))
    words = [each.strip() for each in (found["before"], found["after"]) if each.strip()] if found else []
    if not found or len(words) != 1:
        raise Refusal(f"I can’t read {text.quoted(typed)} as a check. Give an attribute and the total to meet: DEX 12.")
    return Challenge(sheets.attribute(words[0]), int(found["difficulty"]))


def _is_given(typed: str | None) -> TypeGuard[str]:
    return not text.is_none(typed or "")
