"""Who is pinged, and when."""

import pytest

from tests.scenarios.steps import revise


@pytest.fixture
async def world(world):
    await world.gm("party settings", remind_after=24)
    return world


def ids(*people):
    return sorted(person.id for person in people)


async def test_with_reminders_off_only_a_collapse_pings(world):
    await world.gm("party settings", remind_after=0)
    assert (await world.gm("battle start")).pings == []
    assert (await world.gm("damage", target="Mira", amount="30")).pings == ids(world.kael, world.mira, world.oren)
    assert await world.wait(days=30) == []


async def test_helpers_are_reminded_of_a_rescue_twice_and_no_more_across_restarts(world):
    await world.gm("damage", target="Mira", amount="30")
    assert await world.wait(hours=23) == []
    await world.restart()
    assert await world.wait(hours=1) == ids(world.kael, world.oren)
    await world.restart()
    assert await world.wait(hours=24) == ids(world.kael, world.oren, world.gm)
    await world.restart()
    assert await world.wait(days=30) == []


async def test_a_reminder_that_fell_due_while_the_bot_was_down_is_sent_once_on_return(world):
    await world.gm("damage", target="Mira", amount="30")
    posts = len(world.posts())
    await world.restart(down_for_hours=200)
    await world.wait(hours=1)
    await world.restart()
    await world.wait(hours=1)
    (reminder,) = world.posts()[posts:]
    assert world.kael.mention in reminder.text


async def test_nothing_is_sent_once_the_thing_is_settled(world):
    for command, options in (("undo", {}), ("stabilize", {"target": "Mira", "by": "potion"})):
        await world.gm("damage", target="Mira", amount="30")
        await revise(world, command, **options)
        assert await world.wait(days=30) == [], command


async def test_waiting_for_a_reminder_does_not_poll_the_database(world, monkeypatch):
    await world.gm("damage", target="Mira", amount="30")
    monkeypatch.setattr(world.bot.db, "fetch", lambda *_: pytest.fail("polled"))
    assert await world.wait(hours=23) == []


async def test_the_muted_and_the_away_are_never_pinged(world):
    await world.kael("me reminders", on=False)
    await world.oren("character edit", away=True)
    assert (await world.gm("damage", target="Mira", amount="30")).pings == ids(world.mira)
    assert await world.wait(hours=24) == []
    await world.kael("me reminders", on=True)
    assert await world.wait(hours=24) == ids(world.kael, world.gm)


async def test_a_round_pings_its_players_then_chases_the_slow_then_tells_the_gm_once(world):
    round = await world.gm("battle start")
    assert round.pings == ids(world.kael, world.mira, world.oren)
    for player in (world.kael, world.mira):
        assert (await player.press(round[0], "Done")).pings == []
    assert await world.wait(hours=24) == ids(world.oren)
    assert (await world.oren.press(round[0], "Done")).pings == ids(world.gm)
    assert await world.wait(days=30) == []


async def test_a_paused_rest_is_for_the_gm_and_an_unused_treatment_for_its_patient(world):
    await world.gm("wound add", target="Kael, Mira", effect="None")
    await world.gm("tension add")
    world.dice.show(1)
    camp = (await world.gm("rest"))[0]
    assert await world.wait(hours=24) == ids(world.gm)
    await world.gm.press(camp, "Continue the rest")
    posts = len(world.posts())
    assert await world.wait(hours=24) == ids(world.kael, world.mira)
    assert len(world.posts()) == posts + 1
    assert "Treat a wound" in (await world.kael.press(world.posts()[-1], "Catch up"))[0].buttons


async def test_nobody_is_chased_for_a_treatment_that_is_out_of_reach(world):
    await world.gm("party settings", deadline=72)
    await world.gm("wound add", target="Oren", effect="Speed")
    await world.gm("character edit", character="Oren", con=-3)
    await world.gm("rest")
    assert await world.wait(days=5) == []
    assert "Treat a wound" in (await world.oren("character sheet"))[0].buttons


async def test_the_last_reminder_names_only_the_buttons_that_it_has(world):
    await world.mira("character orders", treat=False)
    await world.gm("wound add", target="Mira", effect="Speed")
    await world.gm("rest")
    await world.wait(days=3)
    assert "mark them away" in world.posts()[-1].text and "Act for them" not in world.posts()[-1].buttons


async def test_the_gm_hears_of_a_reminder_that_could_not_be_posted(world):
    await world.gm("damage", target="Mira", amount="30")
    world.deny(world.bot.user, world.channel, send_messages=True)
    await world.wait(hours=24)
    assert "could not be posted" in await world.gm("tension add")


async def test_the_gm_is_told_of_an_attack_that_waits_outside_battle(world):
    assert (await world.kael("attack", target="Oren", dice="3")).pings == [world.gm.id]
    assert await world.wait(hours=25) == [world.gm.id]
    assert "1 pending attack" in world.posts()[-1].text


async def test_the_gm_is_told_and_reminded_when_everyone_is_exhausted(world):
    collapse = await world.gm("fatigue", target="party", hungry_days=10)
    assert world.gm.id in collapse.pings and "waits for the GM" in collapse
    assert await world.wait(hours=25) == [world.gm.id]


async def test_with_everyone_down_the_gm_is_pointed_to_what_works(world):
    await world.gm("damage", target="party", amount="60")
    assert await world.wait(hours=25) == [world.gm.id]
    reminder = world.posts()[-1]
    recap = (await world.gm.press(reminder, "Catch up"))[0]
    assert all("bring Kael back" in each.text and "/stabilize" in each.text for each in (reminder, recap))
    assert not any(label.startswith("Give") for label in recap.buttons)
    await world.gm("stabilize", target="Kael", by="potion")
    assert "Give Wava to Mira" in (await world.gm("recap"))[0].buttons


async def test_the_gm_is_told_when_the_last_helper_steps_away_or_their_return_is_undone(world):
    await world.gm("damage", target="Mira, Oren", amount="30")
    assert world.gm.id in (await world.kael("character edit", away=True)).pings
    await world.kael("character edit", away=False)
    assert world.gm.id in (await world.kael("undo")).pings


async def test_the_gm_is_told_when_only_a_character_with_no_player_is_left_to_act(world):
    await world.gm("party import", file=("roster.csv", b"name,hp,affinity\nBrannoch,9,Ivris"))
    card = (await world.gm("battle start"))[0]
    pings = [(await player.press(card, "Done")).pings for player in (world.kael, world.mira, world.oren)]
    assert pings == [[], [], [world.gm.id]]


async def test_the_gm_is_told_when_the_last_awaited_player_is_forgotten(world):
    card = (await world.gm("battle start"))[0]
    for player in (world.kael, world.mira):
        await player.press(card, "Done")
    await world.oren.is_forgotten()
    await world.settle()
    assert "the table is yours" in world.posts()[-1].text and world.gm.mention in world.posts()[-1].text
