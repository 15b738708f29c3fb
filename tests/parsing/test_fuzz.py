"""Whatever is typed, a parser gives a value or a refusal, and never another exception."""

import random
from contextlib import suppress
from pathlib import Path

import pytest

from bot import dice
from bot.errors import Refusal
from bot.parsing import amounts, conditions, durations, flux, house_rules, measures, roster, sheets, targets, text
from bot.rules import overrides
from bot.rules.overrides import DEFAULT
from tests.loaded_dice import LoadedDice
from tests.rules.tabletop import hero

DATA = Path(__file__).parents[2] / "data"
ODDITIES = [
    *"0019dDwk!%()+-*/#.,:;'\"<>@=[]{} \t\r\n\0−×²٣१İß💧\u200b\u0301\ufeff",
    "9" * 40,
    "9" * 5000,
    "1e999",
    "nan",
]
PARTY = [hero("Dan"), hero("Zoë d'Arc")]
PARSERS = {
    "dice": (lambda typed: dice.parse(typed).roll(LoadedDice()), "(4d6kh3+1d6!)*2/d% # sword"),
    "labelled dice": (lambda typed: dice.parse(typed).roll(LoadedDice()), "1d20 adv plus 4d6 drop lowest [fire] (x)"),
    "amounts": (amounts.damage, "2d6+1 piercing 🔥 from above # ouch"),
    "lasts": (lambda typed: conditions.name_and_duration(f"Hex ({typed})", typed, DEFAULT), "for 2 rounds"),
    "ranges": (lambda typed: targets.several(typed, [hero("Rat 1"), hero("Rat 2")]), "Rats 1-2"),
    "enemies": (lambda typed: roster.read(typed, enemies=True), (DATA / "enemies.csv").read_text()),
    "names": (lambda typed: [targets.find(text.name(part), PARTY) for part in targets.split(typed)], "dan, zoe d’a"),
    "durations": (lambda typed: durations.read(typed, DEFAULT), "2 days, 1.5 hours"),
    "heights": (measures.height, "30.5 ft"),
    "hours": (lambda typed: measures.hour(typed, overrides.DEFAULT), "11:30 pm"),
    "spending": (flux.dice_to_spend, "2 ivris, 💧 x2"),
    "armor": (flux.armor, "4 Wava"),
    "attributes": (sheets.attributes, "DEX +3, STR -1"),
    "rosters": (roster.read, (DATA / "roster.csv").read_text()),
    "house rules": (lambda toml: overrides.checked(house_rules.read(toml)), (DATA / "house-rules.toml").read_text()),
}


def mutated(sample, chance):
    for _ in range(chance.randint(1, 3)):
        start = chance.randint(0, len(sample))
        end = start + chance.choice([0, 0, 1, 3])
        sample = sample[:start] + chance.choice([*ODDITIES, "", sample[start:end] * 2]) + sample[end:]
    return sample


@pytest.mark.parametrize("kind", PARSERS)
def test_a_value_or_a_refusal(kind):
    read, sample = PARSERS[kind]
    chance, values = random.Random(kind), 0
    for _ in range(600):
        with suppress(Refusal):
            read(mutated(sample, chance))
            values += 1
    assert 0 < values < 600
