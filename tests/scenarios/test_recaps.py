"""A recap is written for its reader, and can be trusted."""

import re

import pytest

from bot.service.views.view import View
from bot.store.journal import Filter
from tests.loaded_dice import WAVA
from tests.random_play import RandomPlay


@pytest.fixture
async def world(world):
    for person in (world.gm, world.kael, world.mira, world.oren):
        await person("recap")
    return world


def in_order(text, *words):
    places = [text.index(each) for each in words]
    return places == sorted(places)


async def test_answering_a_ping_first_loses_nothing_and_the_recap_can_be_shown_again(world):
    await world.gm("kill", target="Kael")
    await world.gm("time pass", duration="3 days")
    card = (await world.gm("damage", target="Mira", amount="30"))[1]
    await world.wait(days=3)
    world.dice.show(WAVA)
    await world.oren.press(card, "Give Wava")
    recap = await world.oren("recap")
    assert "**Kael** dies" in recap and "Day 1, 08:00 → Day 4, 08:00" in recap
    nothing = await world.oren("recap")
    assert "Nothing has changed" in nothing
    assert (await world.oren.press(nothing[0], "Show it again")).text == recap.text


async def test_it_starts_at_the_end_of_the_previous_visit(world):
    await world.gm("damage", target="Oren", amount="1", note="while he was here")
    await world.oren("roll", dice="1d6")
    await world.wait(hours=2)
    await world.gm("damage", target="Oren", amount="2", note="after he left")
    recap = await world.oren("recap")
    assert "after he left" in recap and "while he was here" not in recap


async def test_each_reader_gets_their_own_line_of_what_befell_the_party(world):
    await world.gm("fatigue", target="party", food=False)
    await world.gm("damage", target="party", amount="5")
    recap = await world.mira("recap")
    assert "**Mira** goes without food" in recap and "**Mira** takes 5 DMG" in recap and "**Kael** takes" not in recap


async def test_ones_own_come_first_then_the_turning_points_of_others_then_the_rest_folded(world):
    await world.gm("wound add", target="Oren", effect="Speed")
    for amount in "345":
        await world.gm("damage", target="Oren", amount=amount)
        for number in range(4):
            await world.kael("roll", dice=f"1d20 # look {amount}.{number}")
    await world.gm("damage", target="Mira", amount="30")
    await world.gm("stabilize", target="Mira", by="potion")
    await world.gm("rest", nights=2, help=30)
    for _ in range(6):
        await world.gm("rest", hours=1)
    text = (await world.oren("recap")).text
    assert in_order(
        text, "takes 3", "takes 4", "takes 5", "Minor wound is healed", "**Mira** is down", "back up", "6 times"
    )
    assert len(text.splitlines()) <= 26


async def test_a_gm_is_shown_what_only_they_can_settle(world):
    await world.gm("enemy add", name="Ogre", hp=30)
    await world.gm("wound add", target="Mira")
    await world.gm("battle start")
    await world.kael("roll", dice="7 axe")
    await world.oren("attack", target="Ogre", dice="4")
    recap = (await world.gm("recap"))[0]
    assert in_order(recap.text, "To apply: **Oren** attacks Ogre", "not applied", "wound has no effect yet")
    assert {"Apply all", "Apply as damage: 7", "Act for them"} <= set(recap.buttons) and "Speed" in recap.options


async def test_status_carries_the_open_buttons_until_they_are_settled(world):
    await world.gm("damage", target="Mira", amount="30")
    status = (await world.kael("status"))[0]
    world.dice.show(WAVA, WAVA)
    for _ in range(2):
        await world.kael.press(status, "Give Wava")
    await world.settle()
    assert (await world.sheet("Mira"))["status"] == "ok" and status.buttons == []


async def test_the_log_of_an_enemy_of_someone_removed_and_of_someone_who_only_rolled(world):
    await world.gm("enemy add", name="Ogre", hp=30)
    await world.gm("damage", target="Ogre", amount="3")
    await world.oren("roll", dice="1d6 listening")
    assert "listening" in await world.kael("log", character="Oren")
    await world.oren("character remove", character="Oren")
    assert "leaves the party" in await world.kael("log", character="Oren")
    assert "**Ogre** is hit" in await world.kael("log", character="ogre")


async def test_receipts_and_the_log_file_say_who(world):
    assert f"{world.kael.mention} is now a GM" in await world.gm("party gm", user=world.kael)
    handed = await world.gm("character edit", character="Oren", player=world.mira)
    assert f"{world.oren.mention} → {world.mira.mention}" in handed
    whole = (await world.gm("log", file=True))[0].file.decode()
    assert "Mira’s player" in whole and not re.search(r"user \d|<member", whole)


@pytest.mark.parametrize("seed", range(5))
async def test_a_recap_with_the_log_it_points_to_accounts_for_every_change_to_ones_own(world, seed):
    play, checked = RandomPlay(world, 700 + seed, undoing=seed > 2), 0
    reader = world.kael
    for absence in (1, 2, 3, 8, 60, 1, 4, 25, 2, 2, 12, 12, 12, 20, 20):
        await world.gm.tries("revive", target="Kael")
        await reader("recap")
        before = await world.loaded()
        kael = before.party.characters[0]
        for _ in range(absence):
            await play.move()
        await world.settle()
        after, recap = await world.loaded(), await reader("recap")
        if View.of(after).party != View.of(before).party or View.of(after).enemies != View.of(before).enemies:
            assert "Nothing has changed" not in recap
        log = (await reader("log", character="Kael", file=True))[0].file.decode()
        newer = await after.journal.read(
            Filter(standing=True, about=kael.id), after=before.campaign.last_entry, limit=99
        )
        sheets = [after.party.character(kael.id)]
        for entry in newer:
            sheets.append(next((each for each in entry.before.characters if each.id == kael.id), sheets[-1]))
            if told_of(sheets[-1]) != told_of(sheets[-2]):
                checked += 1
                in_the_log = "`/log" in recap and f"\nEntry {entry.seq} " in log
                assert f"/{entry.message}>" in recap or in_the_log, (entry, recap)
        if (now := sheets[0]).hp != kael.hp:
            assert f"HP {kael.hp} → {now.hp}" in recap
    assert checked > 1


def told_of(character):
    """Without the counts that only tick."""
    fields = ("hp", "fhp", "thp", "max_hp", "status", "wounds", "away", "without_food", "without_sleep", "orders")
    return [getattr(character, field) for field in fields], [each.name for each in character.conditions]


async def test_only_repeats_are_folded_and_anothers_healed_wound_is_news(world):
    for name in ("Poison", "Blessed"):
        await world.gm("condition add", target="Kael", name=name)
    await world.gm("wound add", target="Mira", effect="Speed")
    await world.gm("rest", nights=1, help=30)
    await world.oren("attack", target="Kael", dice="1", name="Jab")
    recap = await world.oren("recap")
    assert all(words in recap for words in ("Poison", "Blessed", "Minor wound is healed")) and " -# " not in recap


async def test_someone_marked_away_is_told_the_way_back(world):
    receipt = await world.gm("character edit", character="Oren", away=True)
    for answer in (receipt, await world.oren("recap"), await world.oren("help")):
        assert "**Oren** is marked away. `/character edit away:False`" in answer
