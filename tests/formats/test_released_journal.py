"""A journal that a release wrote can be read and undone in every later version. Never change its files.

`2/journal.db` has every kind of action, in three parties: the Skyfarers are in their second battle, with a preview
that nobody has confirmed, the Wayfarers are on a journey, and the Settlers were imported.

`2/journal.json` has each party's export, and revisions of its entries that the release could make.
"""

import copy
import json
import sqlite3
from contextlib import closing

import pytest

from tests.formats.frozen import FORMAT_2, holds, log_of, undo_everything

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


def released_export(world, party):
    export = copy.deepcopy(PARTIES[party]["export"])
    players = {str(frozen): str(getattr(world, name).id) for name, frozen in FROZEN["people"].items()}
    for character in export["characters"]:
        character["player"] = players.get(character["player"], character["player"])
    return export


async def press_frozen(world, gm, button):
    return await gm.press_id(world.post_as_the_bot(gm, **button["message"]), button["id"])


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


async def test_its_log_reads_as_it_did(empty_world):
    gm = await gm_of(empty_world, "Skyfarers")
    assert await log_of(gm) == (FORMAT_2 / "journal-log.txt").read_text(encoding="utf-8")


@each_party
async def test_no_entry_is_corrected_and_the_refusal_offers_the_plain_undo(empty_world, party):
    gm = await gm_of(empty_world, party)
    for revision in PARTIES[party]["revisions"].values():
        if revision.get("command") == "correct":
            refusal = await gm.is_refused("correct", entry=revision["entry"], **revision["options"])
            assert "from before an upgrade" in refusal and "`/undo entry:" in refusal


async def test_its_preview_can_no_longer_be_confirmed(empty_world):
    world, gm = empty_world, await gm_of(empty_world, "Skyfarers")
    assert "from before an upgrade" in await press_frozen(world, gm, FROZEN["preview"]["confirm"])
    assert holds(await world.export(), released_export(world, "Skyfarers"))


@each_party
async def test_it_can_be_undone_to_the_beginning(empty_world, party):
    gm = await gm_of(empty_world, party)
    await undo_everything(gm)
    export = await empty_world.export(gm)
    assert holds(export, {"day": 1, "time": "08:00", "tension": 0, "battle": None, "rest": None})
    lists = ("characters", "enemies", "pending", "remembered_enemies", "remembered_conditions", "house_rules")
    assert not any(export[key] for key in lists)
