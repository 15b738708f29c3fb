"""Option types that several commands share: fixed choices, and names with autocomplete."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, cast

import discord
from discord import app_commands
from discord.app_commands import Choice, Transform

from bot.cogs.desk import Desk, request_of
from bot.errors import Refusal
from bot.parsing import targets
from bot.rules import stats
from bot.rules.names import key
from bot.rules.state import Creature
from bot.rules.terms import DamageType, Effect, Flux, Pool, Severity, Term, WoundKind
from bot.rules.wounds import EffectChoice
from bot.service.campaign import PlayersHeal
from bot.service.table import Table, Who
from bot.store.database import StoreError
from bot.ui.help import TOPICS

_MOST_SUGGESTIONS, _LONGEST_SUGGESTION = 25, 100


class OneOf(app_commands.Transformer):
    def __init__(self, values: Mapping[str, object]) -> None:
        self._values = values

    @classmethod
    def terms(cls, terms: Iterable[Term], **more: object) -> "OneOf":
        return cls({term.label: term for term in terms} | more)

    @property
    def choices(self) -> list[Choice[Any]]:
        return [Choice(name=label, value=label) for label in self._values]

    async def transform(self, interaction: discord.Interaction, value: str) -> object:
        return self._values[value]


class Suggested(app_commands.Transformer):
    """Free text, since Discord lets people send anything. With `several`, suggestions go on after a comma."""

    def __init__(self, names: Callable[[Table], Iterable[str]] | Iterable[str], *, several: bool = False) -> None:
        self._names, self._several = names, several

    async def transform(self, interaction: discord.Interaction, value: str) -> str:
        return value

    async def autocomplete(self, interaction: discord.Interaction, value: int | float | str) -> list[Choice[Any]]:
        try:
            names = await self.names(interaction)
        except (Refusal, StoreError):
            return []
        *done, typing = str(value).split(",") if self._several else [str(value)]
        done = [part.strip() for part in done if part.strip()]
        fresh = [name for name in names if targets.begins(typing, name) and key(name) not in map(key, done)]
        values = (", ".join([*done, name]) for name in sorted(fresh, key=lambda name: key(name) != key(typing)))
        return [Choice(name=each, value=each) for each in values if len(each) <= _LONGEST_SUGGESTION][
            :_MOST_SUGGESTIONS
        ]

    async def names(self, interaction: discord.Interaction) -> Iterable[str]:
        if not callable(self._names):
            return self._names
        return self._names(await _desk(interaction).service.look(request_of(interaction), Who.MEMBER))


class _PartiesRun(Suggested):
    async def names(self, interaction: discord.Interaction) -> Iterable[str]:
        tables = await _desk(interaction).service.parties_of(request_of(interaction))
        return [table.campaign.name for table in tables if table.is_gm]


def _desk(interaction: discord.Interaction) -> Desk:
    return cast(Desk, cast(Any, interaction.client).desk)


def _names(creatures: Iterable[Creature], *group: str) -> list[str]:
    names = [creature.name for creature in creatures]
    return [*names[:20], *group, *names[20:]] if names else []


def _characters(table: Table) -> list[str]:
    return _names(table.party.characters, "party", *(["me"] if table.characters_of(table.member) else []))


def _enemies(table: Table) -> list[str]:
    return _names(sorted(table.visible_enemies, key=lambda enemy: not enemy.hp), "enemies")


def _anyone(table: Table) -> list[str]:
    sides = _characters(table), _enemies(table)
    return [name for side in (reversed(sides) if table.party.scene.battle else sides) for name in side]


def _own(table: Table) -> list[str]:
    return _names(table.party.characters if table.is_gm else table.characters_of(table.member))


def _attributes(table: Table) -> list[str]:
    return list(dict.fromkeys(name for character in table.party.characters for name in stats.attributes(character)))


def _details(table: Table) -> list[str]:
    return [*_FLUX_NAMES, *_attributes(table), *map(str.upper, table.party.rules.wounds.categories)]


_FLUX_NAMES = [flux.label for flux in Flux]

Targets = Transform[str, Suggested(_anyone, several=True)]
Characters = Transform[str, Suggested(_characters, several=True)]
Enemies = Transform[str, Suggested(_enemies, several=True)]
AnyCharacter = Transform[str, Suggested(lambda table: _names(table.party.characters))]
OwnCharacter = Transform[str, Suggested(_own)]
Attribute = Transform[str, Suggested(_attributes)]
Detail = Transform[str, Suggested(_details)]
FluxTypes = Transform[str, Suggested(_FLUX_NAMES, several=True)]
Hour = Transform[str, Suggested(("dawn", "noon", "dusk", "midnight"))]
PartyName = Transform[str, _PartiesRun(())]

DamageTypeChoice = Transform[DamageType, OneOf.terms(DamageType)]
FluxChoice = Transform[Flux, OneOf.terms(Flux)]
PoolChoice = Transform[Pool, OneOf.terms(Pool)]
KindChoice = Transform[WoundKind, OneOf.terms(WoundKind)]
SeverityChoice = Transform[Severity, OneOf.terms(Severity)]
EffectOption = Transform[EffectChoice, OneOf.terms(Effect, Random="random")]
HealingChoice = Transform[PlayersHeal, OneOf.terms(PlayersHeal)]
Topic = Transform[str, OneOf({topic: topic for topic in TOPICS})]
