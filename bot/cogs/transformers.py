"""How an option offers its choices or suggestions, as transformers of discord.py. `options.py` puts them to use."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, cast

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.campaign.permissions import Who
from bot.errors import Refusal, StoreError
from bot.frontend.answer.requests import request_of
from bot.parsing import targets
from bot.rules.names import key
from bot.rules.state import Character, Creature, Skill
from bot.rules.terms import Term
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

# Both limits are Discord's.
_MOST_SUGGESTIONS = 25
_LONGEST_SUGGESTION = 100


class OneOf(app_commands.Transformer):
    """A fixed choice. The user picks a label, and the command receives its value."""

    def __init__(self, values: Mapping[str, object]) -> None:
        self._values = values

    @classmethod
    def terms(cls, terms: Iterable[Term], **more: object) -> "OneOf":
        """A choice among terms of the game, and any `more` values by their labels."""
        return cls({term.label: term for term in terms} | more)

    @property
    def choices(self) -> list[Choice[Any]]:
        return [Choice(name=label, value=label) for label in self._values]

    async def transform(self, interaction: discord.Interaction, value: str) -> object:
        return self._values[value]


class AnyPlace(app_commands.Transformer):
    """A channel of any type. Discord's docs and its schema disagree on which types there are."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    async def transform(self, interaction: discord.Interaction, value: object) -> object:
        return value


class Suggested(app_commands.Transformer):
    """Free text with suggestions, which are fixed or come from the party.

    With `several`, they go on after a comma: `Kael, Mi` suggests `Kael, Mira`.
    """

    def __init__(self, names: Callable[[Lookup], Iterable[str]] | Iterable[str], *, several: bool = False) -> None:
        self._names = names
        self._several = several

    async def transform(self, interaction: discord.Interaction, value: str) -> str:
        return value

    async def autocomplete(self, interaction: discord.Interaction, value: int | float | str) -> list[Choice[Any]]:
        try:
            names = await self.names(interaction)
        except (Refusal, StoreError):
            return []
        parts = str(value).split(",") if self._several else [str(value)]
        chosen = [part.strip() for part in parts[:-1] if part.strip()]
        return _completions(names, chosen, being_typed=parts[-1])

    async def names(self, interaction: discord.Interaction) -> Iterable[str]:
        """All that could be suggested, whatever has been typed."""
        if not callable(self._names):
            return self._names
        loaded = await _load_party(interaction, Who.MEMBER)
        return self._names(Lookup(loaded))


def _completions(names: Iterable[str], chosen: Sequence[str], being_typed: str) -> list[Choice[Any]]:
    """The names chosen so far, followed by each other name that fits what is being typed. An exact match is first."""
    chosen_keys = {key(name) for name in chosen}
    fitting = [name for name in names if targets.begins(being_typed, name) and key(name) not in chosen_keys]
    fitting.sort(key=lambda name: key(name) != key(being_typed))
    lines = [", ".join([*chosen, name]) for name in fitting]
    choices = [Choice(name=line, value=line) for line in lines if len(line) <= _LONGEST_SUGGESTION]
    return choices[:_MOST_SUGGESTIONS]


class SuggestedSkills(Suggested):
    """Suggests the skills and items that `fits` accepts, and then any `more` words."""

    def __init__(self, fits: Callable[[Skill], object], *more: str) -> None:
        super().__init__(more)
        self._fits = fits
        self._more = more

    async def names(self, interaction: discord.Interaction) -> Iterable[str]:
        find = Lookup(await _load_party(interaction, Who.MEMBER))
        names: list[str] = []
        for owner in _likely_owners(interaction, find):
            if isinstance(owner, Character) or find.actor.is_gm:
                names += [skill.name for skill in owner.skills_and_items if self._fits(skill)]
        return dict.fromkeys([*names, *self._more])


def _likely_owners(interaction: discord.Interaction, find: Lookup) -> Sequence[Creature]:
    """Whoever the command's other options name so far, or else the asker's character, or else everyone."""
    for option in ("by", "owner", "character"):
        if typed := getattr(interaction.namespace, option, None):
            return find.creatures(typed, reserves=True)
    if find.actor.acting_as:
        return find.creatures("me", reserves=True)
    return find.party.creatures


class SuggestedParties(Suggested):
    """Suggests the parties in this server of which the asker is a GM."""

    def __init__(self) -> None:
        super().__init__(())

    async def names(self, interaction: discord.Interaction) -> Iterable[str]:
        their_parties = await loading.parties_of(_runner(interaction).db, request_of(interaction))
        return [loaded.campaign.name for loaded in their_parties if loaded.actor.is_gm]


class SuggestedEntries(app_commands.Transformer):
    """The number of a journal entry. Recent ones are suggested in words, to GMs only."""

    def __init__(self, *, correctable: bool) -> None:
        self._correctable = correctable

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.integer

    async def transform(self, interaction: discord.Interaction, value: int) -> int:
        return value

    async def autocomplete(self, interaction: discord.Interaction, value: int | float | str) -> list[Choice[Any]]:
        try:
            loaded = await _load_party(interaction, Who.GM)
            entries = await revisable.recent(loaded, correctable=self._correctable)
        except (Refusal, StoreError):
            return []
        return await in_thread(_matching_entries, entries, str(value))


def _matching_entries(entries: Iterable[Entry], typed: str) -> list[Choice[Any]]:
    """A choice for each entry whose headline, note or names fit what was typed."""
    choices: list[Choice[Any]] = []
    for entry in entries:
        headline = f"{entry.seq} · {text.plain(receipts.headline(entry))}"
        names = {getattr(step, "name", "") for step in entry.steps}
        if any(targets.begins(typed, words) for words in (headline, *names, entry.note)):
            label = cut(text.dotted(headline, entry.note), _LONGEST_SUGGESTION)
            choices.append(Choice(name=label, value=entry.seq))
        if len(choices) == _MOST_SUGGESTIONS:
            break
    return choices


def _runner(interaction: discord.Interaction) -> Runner:
    """The bot's runner. A transformer is made on import, before there is one to give it."""
    return cast(Runner, cast(Any, interaction.client).dispatcher.runner)


async def _load_party(interaction: discord.Interaction, who: Who) -> LoadedParty:
    return await _runner(interaction).load_for_reading(request_of(interaction), who)
