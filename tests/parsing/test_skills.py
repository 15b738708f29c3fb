"""What is typed about a skill or an item."""

import pytest

from bot.errors import Refusal
from bot.parsing import skills
from bot.rules.overrides import DEFAULT


def read(**options):
    parts, _ = skills.read(options, DEFAULT)
    return parts


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"cost": "2 Wavs and cheese"}, "not a Flux type"),
        ({"damage": "1d8 Voltic"}, "Voltik"),
        ({"cures": "Poison, Burn"}, "cures one condition"),
        ({"test": "DEX"}, "DEX 12"),
        ({"test": "DEX +3"}, "DEX 12"),
        ({"lasts": "2", "defense": 1}, "Add a unit"),
    ],
)
def test_a_part_that_cannot_be_read_is_refused_with_its_cause(options, cause):
    with pytest.raises(Refusal, match=cause):
        read(**options)


@pytest.mark.parametrize("typed", ["dex 12", "DC 12 dex", "DEX save DC12", "12 DEX", "dex:12", "DEX (12+)"])
def test_a_challenge_is_read_however_it_is_written(typed):
    challenge = skills.challenge(typed)
    assert (challenge.attribute, challenge.difficulty) == ("DEX", 12)
