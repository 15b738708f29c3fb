"""Properties that hold after any sequence of commands and presses."""

from collections import Counter

import msgspec
import pytest

from bot.campaign.document import Campaign
from tests.harness import World
from tests.random_play import RandomPlay
from tests.scenarios.steps import revise

SEEDS = range(2)


async def party_of(world):
    return msgspec.json.decode((await world.stored())[0][2], type=Campaign).party


def wounded_maximum(creature, maximum, party):
    """By the manual: the percentages add up, the loss rounds down, and 1 max HP is always left."""
    percents = party.scene.house_rules.get(f"wounds.{maximum}_loss_percent", [10, 25, 33, 50])
    wounds = [wound for wound in getattr(creature, "wounds", ()) if wound.effect == maximum]
    on_the_sheet = getattr(creature, maximum)
    loss = on_the_sheet * sum(percents[wound.treatments_left - 1] for wound in wounds) // 100
    return max(on_the_sheet - loss, 1 if maximum == "max_hp" else 0)


async def latest_standing(world):
    return (await world.bot.db.fetch("SELECT MAX(seq) FROM journal WHERE standing = 1"))[0][0]


@pytest.mark.parametrize("seed", SEEDS)
async def test_pools_stay_within_their_bounds(world, no_redrawing, seed):
    play, statuses = RandomPlay(world, seed), Counter()
    for _ in range(250):
        await play.move()
        party = await party_of(world)
        for each in party.creatures:
            assert 0 <= each.hp <= wounded_maximum(each, "max_hp", party)
            assert 0 <= each.fhp <= wounded_maximum(each, "max_fhp", party)
            assert each.thp >= 0
        for each in party.characters:
            assert (each.status == "down") == (each.rescue is not None)
            assert each.status == "ok" or not each.hand.dice
            statuses[each.status] += 1
        assert 0 <= party.scene.tension < party.rules.tension.pool_size
    assert statuses["ok"] and statuses["down"]


@pytest.mark.parametrize("seed", SEEDS)
async def test_undo_walks_back_through_exactly_the_same_states(world, no_redrawing, seed):
    play, states = RandomPlay(world, 100 + seed), {}
    for _ in range(150):
        states.setdefault(await latest_standing(world), await party_of(world))
        await play.move()
    states.pop(await latest_standing(world), None)
    assert len(states) > 30
    for state in reversed(states.values()):
        await revise(world, "undo")
        assert await party_of(world) == state


@pytest.mark.parametrize("seed", SEEDS)
async def test_an_export_imported_in_another_server_exports_the_same(world, no_redrawing, seed):
    other_gm = world.person("other", channel=world.other_server())
    await other_gm("party create", name="Skyfarers")
    play = RandomPlay(world, 200 + seed)
    for _ in range(25):
        for _ in range(6):
            await play.move()
        exported = (await world.gm("party export"))[0].file
        await other_gm.imports(exported)
        assert (await other_gm("party export"))[0].file == exported
        assert (await other_gm("status")).text == (await world.gm("status")).text


async def test_the_same_play_ends_the_same_on_postgres(tmp_path, postgres_url):
    endings = []
    for database in (tmp_path / "fluxward.db", postgres_url):
        async with World.open(database) as world:
            await world.form_party()
            await world.gm("party board")
            play = RandomPlay(world, seed=300)
            for _ in range(150):
                await play.move()
            await world.gm("undo")
            await world.kael.is_forgotten()
            await world.restart()
            endings.append([await world.export(), (await world.gm("log", file=True))[0].file])
    assert endings[0] == endings[1]
