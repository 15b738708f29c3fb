"""What a release stored and posted must work in every later version. Never change the files beside this one.

Format 1 is the Skyfarers after every kind of step: a paused rest, a battle in round 1, and Mira with one die of two.
Format 2 is a boss fight in round 3, after a correction and a deadline, with reserves and a pending attack.
Format 3 is a journey on rations and then a fight with skills and items, in which the enemies' turn was corrected.
Format 4 is nights in camp and then a boss fight in round 3, with a corrected flurry, a returned use and two pending.
Each `log.txt` and `players-log.txt` is what the release of format 3, or its own if later, made of the database.
"""

import json

import pytest

from bot.rules import stats
from tests.formats.frozen import (
    FORMAT_1,
    FORMAT_2,
    FORMAT_3,
    FORMAT_4,
    each_format,
    holds,
    log_of,
    stored_fields,
    undo_everything,
)

EXPORT, BUTTONS = (json.loads((FORMAT_1 / name).read_bytes()) for name in ("export.json", "buttons.json"))
PEOPLE = {"gm": 1456074443980800030} | {each["name"].lower(): int(each["player"]) for each in EXPORT["characters"][:3]}


def export_in(folder):
    return json.loads((folder / "export.json").read_bytes())


@pytest.fixture
async def upgraded(empty_world):
    await empty_world.open_frozen(FORMAT_1 / "fluxward.db", PEOPLE)
    return empty_world


async def test_the_database_opens_with_its_state_and_settings(upgraded):
    export = await upgraded.export()
    for character in export["characters"][:3]:
        name = character["name"].lower()
        assert character["player"] == str(getattr(upgraded, name).id)
        character["player"] = str(PEOPLE[name])
    assert holds(export, EXPORT)
    assert "Remind after: 24 h" in await upgraded.gm("party settings")


async def test_the_buttons_that_were_posted_still_work(upgraded):
    world, card = upgraded, (await upgraded.gm("status"))[0]
    assert "**Mira** is back up" in await world.kael.press_id(card, BUTTONS["Give Wava"])
    assert "Round 2" in await world.gm.press_id(card, BUTTONS["Next round"])
    await world.gm("battle end")
    assert "Camp is broken" in await world.gm.press_id(card, BUTTONS["Break camp"])


async def test_its_log_can_be_undone_to_the_beginning(upgraded):
    while not (await upgraded.gm.confirms(await upgraded.gm.tries("undo"))).refused:
        pass
    start = {"day": 1, "time": "08:00", "characters": [], "enemies": [], "battle": None, "rest": None}
    assert holds(await upgraded.export(), start)


@each_format
async def test_the_export_is_restored_whole(world, folder):
    await world.gm("party import", file=("skyfarers.json", (folder / "export.json").read_bytes()))
    assert holds(await world.export(), export_in(folder))


@each_format
async def test_the_house_rules_file_gives_the_same_rules(world, folder):
    await world.house_rules((folder / "house-rules.toml").read_text(encoding="utf-8"))
    assert (await world.export())["house_rules"] == export_in(folder)["house_rules"]


async def test_its_entries_are_not_played_around_and_a_refusal_names_all_in_the_way(upgraded):
    refusal = await upgraded.gm.is_refused("undo", entry=3)
    assert "from before an upgrade" in refusal and refusal.count("\n`") == 10 and "And before those" in refusal
    assert "from before an upgrade" in await upgraded.gm.is_refused("correct", entry=3, amount="1")
    before = await upgraded.export()
    await upgraded.gm.press((await upgraded.gm("undo"))[0], "Redo")
    assert await upgraded.export() == before


async def opened(world, folder):
    """Opens a format's database, and returns the export that it must give."""
    frozen = export_in(folder)
    await world.open_frozen(folder / "fluxward.db", json.loads((folder / "controls.json").read_bytes())["people"])
    for character in frozen["characters"][:3]:
        character["player"] = str(getattr(world, character["name"].lower()).id)
    return frozen


@each_format
async def test_the_log_reads_as_it_did(empty_world, folder):
    people = PEOPLE if folder == FORMAT_1 else json.loads((folder / "controls.json").read_bytes())["people"]
    await empty_world.open_frozen(folder / "fluxward.db", people)
    assert await log_of(empty_world.gm) == (folder / "log.txt").read_text(encoding="utf-8")
    assert await log_of(empty_world.kael) == (folder / "players-log.txt").read_text(encoding="utf-8")


async def test_a_database_of_format_2_opens_whole_and_is_never_played_again(empty_world):
    world, frozen = empty_world, await opened(empty_world, FORMAT_2)
    assert holds(await world.export(), frozen)
    assert "from before an upgrade" in await world.gm.is_refused("undo", entry=5)
    undone = await world.gm("undo")
    assert "is undone" in undone
    await world.gm.press(next(post for post in undone.posts if "Redo" in post.buttons), "Redo")
    assert holds(await world.export(), frozen)


async def test_an_entry_of_format_3_that_would_come_out_differently_is_not_played_again(empty_world, monkeypatch):
    world = empty_world
    await opened(world, FORMAT_3)
    monkeypatch.setattr(stats, "defense", lambda creature: creature.defense + 1)
    refusal = await world.gm.is_refused("correct", entry=26, amount="2d6+5")
    assert "would not come out as it did" in refusal and "/undo entry:26" in refusal

    await undo_everything(world.gm)
    assert holds(await world.export(), {"day": 1, "characters": [], "enemies": [], "rations": None})


async def test_redoing_an_entry_of_format_3_under_changed_rules_gives_its_old_result(empty_world, monkeypatch):
    world = empty_world
    await opened(world, FORMAT_3)
    while "takes" not in (undone := await world.gm.confirms(await world.gm("undo"))) or "corrected" in undone:
        as_it_was = await world.export()
    monkeypatch.setattr(stats, "defense", lambda creature: creature.defense + 1)
    await world.gm.confirms(await world.gm.press(next(post for post in undone.posts if "Redo" in post.buttons), "Redo"))
    assert await world.export() == as_it_was


@pytest.mark.parametrize(
    "edit",
    [lambda attack: attack.update(dice="9"), lambda attack: attack.update(name="Hew"), dict.clear],
    ids=["changed", "renamed", "deleted"],
)
async def test_an_export_of_format_3_whose_two_lists_disagree_is_refused_by_the_attack(world, edit):
    export = export_in(FORMAT_3)
    cleave = {"name": "Chop", "dice": "2d6", "type": None, "flux": None}
    export["characters"][0]["attacks"].append(dict(cleave))
    edit(cleave)
    export["characters"][0]["skills"] += [cleave] if cleave else []
    refusal = await world.gm.is_refused("party import", file=("party.json", json.dumps(export).encode()))
    assert "Kael" in refusal and "disagree about Chop" in refusal


async def test_a_database_of_format_3_opens_whole_and_is_corrected_with_its_dice_and_undone(empty_world):
    world, frozen = empty_world, await opened(empty_world, FORMAT_3)
    assert holds(await world.export(), frozen)

    # Kael's first Cleave took 7 less 1 Defense off the drake. Every new die would show 1.
    world.dice.source = lambda sides: 1
    await world.gm.confirms(await world.gm("correct", entry=26, amount="2d6+5"))
    assert [(await world.sheet(name))["hp"] for name in ("Drake", "Kael", "Mira", "Oren")] == [50 - 2, 2, 3, 23]
    await world.gm.confirms(await world.gm("undo"))
    assert holds(await world.export(), frozen)

    await undo_everything(world.gm)
    assert holds(await world.export(), {"day": 1, "characters": [], "enemies": [], "rations": None})


async def test_a_database_of_format_4_opens_whole_plays_on_and_is_corrected_and_undone(empty_world):
    world, frozen = empty_world, await opened(empty_world, FORMAT_4)
    assert holds(await world.export(), frozen)

    # Kael's Drain rolled 5 and 3 for Bless, which was halved and lost 1 to Defense. Every new die would show 1.
    world.dice.source = lambda sides: 1
    await world.gm.confirms(await world.gm("correct", entry=36, amount="1d8+4"))
    assert (await world.sheet("Drake"))["hp"] == 90 - 5

    # Each Jab of the pending Flurry rolled 3, and now gets 1 for Bless. The pending potion rolled 6.
    await world.gm("battle next")
    assert [(await world.sheet(name))["hp"] for name in ("Drake", "Kael")] == [90 - 5 - 3 - 3, 20]

    await undo_everything(world.gm)
    assert holds(await world.export(), {"day": 1, "characters": [], "enemies": [], "rations": None})


def test_every_step_and_action_of_format_4_keeps_its_tag_and_fields_and_needs_no_new_one():
    now = stored_fields()
    for tag, frozen in json.loads((FORMAT_4 / "stored-fields.json").read_bytes()).items():
        assert {field.encode_name for field in now[tag] if field.required} <= set(frozen), tag
        assert set(frozen) <= {field.encode_name for field in now[tag]}, tag
