"""Fifty characters and a hundred enemies with the longest names. simcord rejects any message past Discord's limits."""

import pytest

NAMES = [f"{number:02} " + "*_🐉" * 20 + "!" for number in range(50)]


def names_in(post):
    return sum(name in post.everything.replace("\\", "") for name in NAMES)


@pytest.fixture
async def world(empty_world, caplog):
    gm = empty_world.gm
    rows = (f"{name},999999,999999,ivris wava voltik fenil nirum lumir,50,{empty_world.kael.id}" for name in NAMES[1:])
    await gm("party create", name="*" * 64)
    await empty_world.mira("character create", name=NAMES[0], hp=9, affinity="Wava", focus=50)
    await gm("party import", file=("roster.csv", "\n".join(["name,hp,fhp,affinity,focus,player", *rows]).encode()))
    await gm("party settings", remind_after=1)
    await gm("party board")
    yield empty_world
    assert not [record for record in caplog.get_records("call") if record.name.startswith("bot")]


async def every_view(world):
    await world.wait(hours=1)
    for person in (world.gm, world.kael):
        assert names_in((await person("status"))[0]) == 50
        for command in ("recap", "log", "help"):
            assert (await person(command)).posts
    (board,) = [post for post in world.posts() if "My sheet" in post.buttons]
    assert not board.attachments and all(f"**{name[:3]}" in board.text for name in NAMES)


async def test_the_fifty_first_character_is_refused(world):
    assert "up to 50" in await world.gm.is_refused("character create", name="Sefa", hp=9, affinity="Wava")


async def test_autocomplete_stays_within_its_limits(world):
    for typed in ("", "4", f"{NAMES[0]}, "):
        suggestions = await world.gm.suggestions("damage", "target", typed)
        assert 0 < len(suggestions) <= 25 and all(len(each) <= 100 for each in suggestions)


async def test_wounds_fatigue_and_rests_show_everyone(world):
    gm = world.gm
    for _ in range(4):
        assert names_in((await gm("wound add", target="party", name="_" * 64, effect="Random"))[0]) == 50
    await gm("fatigue", target="party", food=False)
    morning = (await gm("rest"))[0]
    menu = (await gm.press(morning, "Treat a wound"))[0]
    assert names_in(menu) == 50
    await gm.pick(menu, NAMES[49])
    assert len(menu.buttons) == 4
    await every_view(world)
    assert names_in((await gm.passes_time("2 weeks"))[1]) == 50
    await every_view(world)
    assert names_in((await gm("rest", nights=30, inn=True, help=9))[0]) == 50


async def test_a_battle_in_which_all_but_one_go_down_can_still_be_played(world):
    gm = world.gm
    await gm("enemy add", name="_" * 60, hp=999_999, count=100)
    round = (await gm("battle start"))[0]
    assert names_in(round) == 50
    await world.mira.press(round, "Roll Flux")
    assert len((await world.mira.press(round, "Spend"))[0].options) <= 25
    assert names_in((await gm.press(round, "Done"))[0]) == 50
    form = await gm.press((await gm("roll", dice="2d6"))[0], "Apply as damage")
    assert (await gm.submit(form, target="enemies")).posts
    assert (await gm("enemy list"))[0].file.decode().count("👹") == 100

    rescues = (await gm("damage", target=", ".join(name[:4] for name in NAMES[1:]), amount="1000000", type="Direct"))[1]
    await every_view(world)
    own_card = (await world.mira.pick(rescues, NAMES[49]))[0]
    await world.mira.press(own_card, own_card.buttons[0])
    assert len((await world.sheet(NAMES[49]))["rescue"]["gifts"]) == 1
