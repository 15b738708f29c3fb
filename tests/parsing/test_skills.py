"""The test or the save of a skill."""

import pytest

from bot.parsing import skills


@pytest.mark.parametrize("typed", ["dex 12", "DC 12 dex", "DEX save DC12", "12 DEX", "dex:12", "DEX (12+)"])
def test_a_challenge_is_read_however_it_is_written(typed):
    challenge = skills.challenge(typed)
    assert (challenge.attribute, challenge.difficulty) == ("DEX", 12)
