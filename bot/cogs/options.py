"""Option types that several commands share: fixed choices, and names with autocomplete."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any, cast

import discord
from discord import app_commands
from discord.app_commands import Choice, Transform

from bot.campaign.document import PlayersHeal
from bot.campaign.permissions import Who
from bot.errors import Refusal, StoreError
from bot.frontend.answer.requests import request_of
from bot.parsing import targets
from bot.rules import stats
from bot.rules.names import key, without_its_number
from bot.rules.state import Character, Creature, Skill
from bot.rules.terms import DamageType, Effect, Flux, Pool, Severity, Term, WoundKind
from bot.service.journal.entries import Entry
from bot.service.load import loading
from bot.service.load.loading import LoadedParty
from bot.service.load.lookup import Lookup
from bot.service.revise import revisable
from bot.service.run.runner import Runner
from bot.service.threads import in_thread
from bot.ui import receipts
from bot.ui.kit import text
from bot.ui.kit.message import cut
from bot.ui.screens.help import TOPICS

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


class _AnyPlace(app_commands.Transformer):
    """A channel of any type. Discord's docs and its schema disagree on which types there are."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    async def transform(self, interaction: discord.Interaction, value: object) -> object:
        return value


class Suggested(app_commands.Transformer):
    """Free text with suggestions. With `several`, they go on after a comma."""

    def __init__(self, names: Callable[[Lookup], Iterable[str]] | Iterable[str], *, several: bool = False) -> None:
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
        return self._names(Lookup(await _party(interaction, Who.MEMBER))) if callable(self._names) else self._names


class _Skills(Suggested):
    """The fitting skills and items of whoever the command names so far, or else of the asker's character."""

    def __init__(self, fits: Callable[[Skill], object], *more: str) -> None:
        super().__init__(more)
        self._fits, self._more = fits, more

    async def names(self, interaction: discord.Interaction) -> Iterable[str]:
        find = Lookup(await _party(interaction, Who.MEMBER))
        named = next(
            filter(None, (getattr(interaction.namespace, each, None) for each in ("by", "owner", "character"))), None
        )
        owners = find.creatures(named or "me", reserves=True) if named or find.actor.acting_as else find.party.creatures
        seen = [each for each in owners if isinstance(each, Character) or find.actor.is_gm]
        return dict.fromkeys(
            [*(skill.name for each in seen for skill in each.skills_and_items if self._fits(skill)), *self._more]
        )


class _PartiesRun(Suggested):
    async def names(self, interaction: discord.Interaction) -> Iterable[str]:
        theirs = await loading.parties_of(_runner(interaction).db, request_of(interaction))
        return [loaded.campaign.name for loaded in theirs if loaded.actor.is_gm]


class _Entries(app_commands.Transformer):
    """An entry's number, suggested in words."""

    def __init__(self, *, correctable: bool) -> None:
        self._correctable = correctable

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.integer

    async def transform(self, interaction: discord.Interaction, value: int) -> int:
        return value

    async def autocomplete(self, interaction: discord.Interaction, value: int | float | str) -> list[Choice[Any]]:
        try:
            loaded = await _party(interaction, Who.GM)
            entries = await revisable.recent(loaded, correctable=self._correctable)
        except (Refusal, StoreError):
            return []
        return await in_thread(_in_words, entries, str(value))


def _in_words(entries: Iterable[Entry], typed: str) -> list[Choice[Any]]:
    found: list[Choice[Any]] = []
    for entry in entries:
        words = f"{entry.seq} · {text.plain(receipts.headline(entry))}"
        names = {getattr(step, "name", "") for step in entry.steps}
        if any(targets.begins(typed, each) for each in (words, *names, entry.note)):
            found.append(Choice(name=cut(text.dotted(words, entry.note), _LONGEST_SUGGESTION), value=entry.seq))
        if len(found) == _MOST_SUGGESTIONS:
            break
    return found


def _runner(interaction: discord.Interaction) -> Runner:
    return cast(Runner, cast(Any, interaction.client).dispatcher.runner)


async def _party(interaction: discord.Interaction, who: Who) -> LoadedParty:
    return await _runner(interaction).load_for_reading(request_of(interaction), who)


def _names(creatures: Iterable[Creature], *group: str) -> list[str]:
    names = [creature.name for creature in creatures]
    return [*names[:20], *group, *names[20:]] if names else []


def _characters(find: Lookup) -> list[str]:
    return _names(find.party.characters, "party", *(["me"] if find.actor.characters else []))


def _enemies(find: Lookup) -> list[str]:
    kinds = Counter(without_its_number(enemy.name)[0] for enemy in find.visible_enemies if enemy.hp)
    plurals = [f"{kind}s" for kind, count in kinds.items() if count > 1]
    return _names(sorted(find.visible_enemies, key=lambda enemy: not enemy.hp), *plurals, "enemies")


def _groups(find: Lookup) -> list[str]:
    return list(dict.fromkeys(enemy.group for enemy in find.reserves if enemy.group))


def _reserves(find: Lookup) -> list[str]:
    return [*_groups(find), *_names(find.reserves)]


def _remembered_enemies(find: Lookup) -> list[str]:
    return _names(reversed(find.party.remembered_enemies)) if find.actor.is_gm else []


def _remembered_conditions(find: Lookup) -> list[str]:
    newest_first = reversed(find.party.remembered_conditions)
    return [each.condition.name for each in newest_first if find.actor.is_gm or not each.secret]


def _present_conditions(find: Lookup) -> Iterable[str]:
    seen = (*find.party.characters, *find.visible_enemies, *find.reserves)
    return dict.fromkeys(condition.name for creature in seen for condition in creature.conditions)


def _anyone(find: Lookup) -> list[str]:
    sides = _characters(find), _enemies(find)
    return [name for side in (reversed(sides) if find.party.scene.battle else sides) for name in side]


def _own(find: Lookup) -> list[str]:
    return _names(find.party.characters if find.actor.is_gm else find.actor.characters)


def _attributes(find: Lookup) -> list[str]:
    return list(dict.fromkeys(name for character in find.party.characters for name in stats.attributes(character)))


def _details(find: Lookup) -> list[str]:
    return [*_FLUX_NAMES, *_attributes(find), *map(str.upper, find.party.rules.wounds.categories)]


_FLUX_NAMES = [flux.label for flux in Flux]

Targets = Transform[str, Suggested(_anyone, several=True)]
Characters = Transform[str, Suggested(_characters, several=True)]
TargetsOrReserves = Transform[str, Suggested(lambda find: [*_anyone(find), *_reserves(find)], several=True)]
Attackers = Transform[str, Suggested(lambda find: _anyone(find) if find.actor.is_gm else _own(find), several=True)]

Enemies = Transform[str, Suggested(lambda find: [*_enemies(find), *_reserves(find)], several=True)]
HiddenEnemies = Transform[
    str,
    Suggested(lambda find: [*_reserves(find), *_names(e for e in find.visible_enemies if not e.known)], several=True),
]
Groups = Transform[str, Suggested(_groups, several=True)]
EnemyName = Transform[str, Suggested(_remembered_enemies)]
ConditionName = Transform[str, Suggested(_remembered_conditions)]
PresentCondition = Transform[str, Suggested(_present_conditions)]
Owners = Transform[
    str, Suggested(lambda find: [*_anyone(find), *_reserves(find)] if find.actor.is_gm else _own(find), several=True)
]
SavedAttack = Transform[str, _Skills(lambda skill: skill.dice and not skill.is_item)]
SavedAttackOrNone = Transform[str, _Skills(lambda skill: skill.dice and not skill.is_item, "none")]
SkillName = Transform[str, _Skills(lambda skill: not skill.is_item)]
ItemName = Transform[str, _Skills(lambda skill: skill.is_item)]
SkillOrItem = Transform[str, _Skills(lambda skill: skill.count != 0)]
KnownItem = Transform[
    str, Suggested(lambda find: dict.fromkeys(item.name for each in find.party.characters for item in each.items))
]
Lasts = Transform[str, Suggested(("1 round", "2 rounds", "3 rounds", "battle", "1 h", "8 h", "until removed"))]
AnyCharacter = Transform[str, Suggested(lambda find: _names(find.party.characters))]
AnyCreature = Transform[str, Suggested(lambda find: _names([*find.party.characters, *find.visible_enemies]))]
OwnCharacter = Transform[str, Suggested(_own)]
Attribute = Transform[str, Suggested(_attributes)]
Detail = Transform[str, Suggested(_details)]
FluxTypes = Transform[str, Suggested(_FLUX_NAMES, several=True)]
Hour = Transform[str, Suggested(("morning", "noon", "dusk", "nightfall", "midnight", "dawn"))]
AnyEntry = Transform[int, _Entries(correctable=False)]
CorrectableEntry = Transform[int, _Entries(correctable=True)]
Place = Transform[app_commands.AppCommandChannel | app_commands.AppCommandThread, _AnyPlace()]
PartyName = Transform[str, _PartiesRun(())]

DamageTypeChoice = Transform[DamageType, OneOf.terms(DamageType)]
FluxChoice = Transform[Flux, OneOf.terms(Flux)]
FluxOrNone = Transform[str, OneOf.terms(Flux, **{"None": "none"})]
PoolChoice = Transform[Pool, OneOf.terms(Pool)]
KindChoice = Transform[WoundKind, OneOf.terms(WoundKind)]
SeverityChoice = Transform[Severity, OneOf.terms(Severity)]
EffectOption = Transform[str, OneOf.terms(Effect, Random="random")]
HealingChoice = Transform[PlayersHeal, OneOf.terms(PlayersHeal)]
Topic = Transform[str, OneOf({topic: topic for topic in TOPICS})]
