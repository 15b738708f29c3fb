"""No telltale of anything hidden reaches a player, whatever is played. `LAW_SEEDS=10` tries more plays."""

import os

import discord
import pytest

from bot.rules.combat import reserves
from bot.rules.healing import Healed
from bot.rules.health.checks import DiceRolled
from bot.rules.play import Play, Skipped
from bot.service.load.lookup import Lookup
from tests.laws.telltales import Leak, Telltales

MOVES = 300
DEFER = discord.InteractionResponse.defer


@pytest.mark.parametrize("seed", range(int(os.environ.get("LAW_SEEDS", 1))))
async def test_no_telltale_reaches_a_player(world, seed):
    telltales = Telltales(world, seed)
    await telltales.play(MOVES)
    seen = "\n".join(telltales.seen)
    assert [words for words in ("** is hit", "Round 1", "is undone", "secret roll", "🚫") if words not in seen] == []


@pytest.mark.parametrize(
    ("owner", "name", "leak"),
    [
        (reserves, "keep_out", reserves.enter),
        (discord.InteractionResponse, "defer", lambda self, ephemeral, thinking: DEFER(self, thinking=thinking)),
        (Lookup, "named_a_secret", lambda self, party: False),
        (Play, "pass_over", lambda self, target, refusal, what="", **_: self.tell(Skipped(str(refusal)))),
        (Healed, "for_players", lambda self: self),
        (DiceRolled, "for_players", lambda self: self),
    ],
    ids=["an unmet enemy", "a slow answer", "options", "a skip", "an enemy’s numbers", "a secret roll"],
)
async def test_a_leak_that_is_planted_is_found(world, no_redrawing, monkeypatch, owner, name, leak):
    monkeypatch.setattr(owner, name, leak)
    with pytest.raises(Leak):
        await Telltales(world, seed=0).play(MOVES)
