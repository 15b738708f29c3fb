"""A journal that a release wrote can be corrected and undone in every later version. Never change its files.

`2/journal.db` has every kind of action, in three parties: the Skyfarers are in their second battle, with a preview
that nobody has confirmed, the Wayfarers are on a journey, and the Settlers were imported.

`2/journal.json` has each party's export, and revisions of its entries. A revision's `changes` are the paths at which
the release's export then differed, with every new die showing 3. It has none where the release's result was wrong or
open to doubt, so that a later version may give another.
"""

import copy
import json
import sqlite3
from contextlib import closing

import pytest

from tests.formats.frozen import FORMAT_2, holds

DATABASE = FORMAT_2 / "journal.db"
FROZEN = json.loads((FORMAT_2 / "journal.json").read_bytes())
PARTIES = FROZEN["parties"]
each_party = pytest.mark.parametrize("party", PARTIES)

ACTIONS = """
    add_condition add_enemies add_tension add_wound adopt_rules apply_attacks apply_roll appoint attack break_camp
    check clear_tension configure continue_rest correct create_character damage dismiss_attacks edit_character
    edit_enemies edit_wound end_battle fall fill_pools finish_round follow_orders found_party give_care give_die
    group_check heal import_enemies import_party import_roster kill leave_behind link make_camp mark_needs
    move_board next_round pass_time pass_until pick_effect redo remove_character remove_condition remove_enemies
    remove_wound reveal_enemies revive roll roll_flux roll_tension set_clock set_orders spend_flux stabilize
    start_battle take_channel_back treat undo use_character wound_for_fumble
"""


async def gm_of(world, party):
    await world.open_frozen(DATABASE, FROZEN["people"])
    world.dice.source = lambda sides: min(3, sides)
    if party == "Skyfarers":
        return world.gm
    gm = world.gm.at(world.guild.create_text_channel(party.lower()))
    await gm("party link", party=party)
    return gm


def released_export(world, party, changes=None):
    export = copy.deepcopy(PARTIES[party]["export"])
    for path, value in (changes or {}).items():
        *parents, last = (int(key) if key.isdigit() else key for key in path.split("/"))
        owner = export
        for key in parents:
            owner = owner[key]
        owner[last] = copy.deepcopy(value)
    players = {str(frozen): str(getattr(world, name).id) for name, frozen in FROZEN["people"].items()}
    for character in export["characters"]:
        character["player"] = players.get(character["player"], character["player"])
    return export


async def confirmed(gm, answer):
    answer = await gm.confirms(answer)
    assert not answer.refused, answer
    return answer


async def press_frozen(world, gm, button):
    return await gm.press_id(world.post_as_the_bot(gm, **button["message"]), button["id"])


async def revise(world, gm, revision):
    if "redo" in revision:
        return await confirmed(gm, await press_frozen(world, gm, revision["redo"]))
    return await confirmed(gm, await gm(revision["command"], entry=revision["entry"], **revision.get("options", {})))


async def take_back(gm, revision, receipt):
    if revision.get("command") == "undo":
        await confirmed(gm, await gm.press(next(post for post in receipt.posts if "Redo" in post.buttons), "Redo"))
    elif "redo" in revision:
        await confirmed(gm, await gm("undo", entry=revision["entry"]))
    else:
        await confirmed(gm, await gm("undo"))


def test_the_journal_has_every_action_of_the_release():
    with closing(sqlite3.connect(f"{DATABASE.as_uri()}?immutable=1", uri=True)) as db:
        stored = {json.loads(entry)["action"]["action"] for (entry,) in db.execute("SELECT entry FROM journal")}
    assert stored == set(ACTIONS.split())


@each_party
async def test_it_opens_with_its_state_and_whole_log(empty_world, party):
    gm = await gm_of(empty_world, party)
    assert holds(await empty_world.export(gm), released_export(empty_world, party))
    log = (await gm("log", file=True))[0].everything
    assert "❔" not in log
    assert all(f"\nEntry {seq} " in log for seq in range(1, PARTIES[party]["entries"] + 1))


@each_party
async def test_each_revision_gives_what_it_gave_and_can_be_taken_back(empty_world, no_redrawing, party):
    world, gm = empty_world, await gm_of(empty_world, party)
    unrevised = released_export(world, party)
    for name, revision in PARTIES[party]["revisions"].items():
        receipt = await revise(world, gm, revision)
        if "changes" in revision:
            assert holds(await world.export(gm), released_export(world, party, revision["changes"])), name
        await take_back(gm, revision, receipt)
        assert holds(await world.export(gm), unrevised), name


async def test_its_preview_is_confirmed_with_the_dice_that_it_showed(empty_world):
    world, gm, preview = empty_world, await gm_of(empty_world, "Skyfarers"), FROZEN["preview"]
    assert "is corrected" in await press_frozen(world, gm, preview["confirm"])
    assert holds(await world.export(), released_export(world, "Skyfarers", preview["changes"]))
    await confirmed(gm, await gm("undo"))
    assert holds(await world.export(), released_export(world, "Skyfarers"))


@each_party
async def test_it_can_be_undone_to_the_beginning(empty_world, party):
    gm = await gm_of(empty_world, party)
    while not (answer := await gm.tries("undo")).refused:
        await confirmed(gm, answer)
    assert "There is nothing to undo" in answer
    export = await empty_world.export(gm)
    assert holds(export, {"day": 1, "time": "08:00", "tension": 0, "battle": None, "rest": None})
    lists = ("characters", "enemies", "pending", "remembered_enemies", "remembered_conditions", "house_rules")
    assert not any(export[key] for key in lists)
