"""Going down, being rescued, dying and coming back."""

from tests.loaded_dice import FENIL, IVRIS, NIRUM, WAVA
from tests.scenarios.steps import hand_of, hold, mira_goes_down


async def gifts_to(world, name):
    return [(gift["giver"], gift["flux"]) for gift in (await world.sheet(name))["rescue"]["gifts"]]


async def statuses(world):
    return [each["status"] for each in (await world.export())["characters"]]


async def test_mira_goes_down_is_rescued_over_a_week_and_has_her_wound_treated(world):
    hit = await world.gm("damage", target="Mira", amount="20")
    card = hit[1]
    assert "Kael, Oren (Focus 4: 52%" in card.text
    assert hit.pings == sorted([world.kael.id, world.mira.id, world.oren.id])

    world.dice.show(IVRIS, IVRIS, FENIL, NIRUM)
    miss = await world.oren.press(card, "Give Wava")
    assert not miss.posts and "no die that matches" in card.text

    world.dice.show(IVRIS, WAVA, FENIL, NIRUM)
    await world.kael.press(card, "Give Wava")
    assert await gifts_to(world, "Mira") == [("Kael", "wava")]
    assert "from Kael" in card.text

    await world.restart(down_for_hours=7 * 24)
    world.dice.show(WAVA, WAVA, FENIL, NIRUM, 3)
    assert "back up" in await world.oren.press(card, "Give Wava")
    woken = await world.sheet("Mira")
    assert (woken["status"], woken["hp"], woken["fhp"]) == ("ok", 3, 3)
    assert await hand_of(world, "Oren") == ["fenil", "nirum", "wava"]

    await world.gm.pick(card, "Max HP")
    assert not card.controls

    morning = await world.gm("rest")
    assert "HP 3 → 6/13" in morning
    question = (await world.mira.press(morning[0], "Treat a wound"))[0]
    assert question.private and question.buttons == ["Treat Minor (25%)"]
    await world.mira.pick(question, "+2 help")
    world.dice.show(14)
    assert "(14) +2 CON +2 help = 18" in await world.mira.press(question, "Treat Minor (35%)")
    healed = await world.sheet("Mira")
    assert (healed["wounds"], healed["hp"]) == ([], 6)


async def test_a_second_collapse_takes_nothing_from_the_first_or_its_card(world):
    await hold(world, world.kael, WAVA, WAVA)
    old_card = await mira_goes_down(world)
    await world.kael.press(old_card, "Give Wava")
    await world.oren("stabilize", target="Mira", by="Healing draught")
    assert "2 to go" in (await mira_goes_down(world)).text

    late = await world.kael.press_late(old_card, "Give Wava")
    assert late.refused and "out of date" in late
    assert "Give Wava" not in old_card.buttons
    assert await gifts_to(world, "Mira") == []
    assert "wava" in await hand_of(world, "Kael")


async def test_after_a_restart_each_card_still_feeds_its_own_rescue(world):
    await world.gm("character edit", character="Oren", affinity="Wava")
    card = await mira_goes_down(world)
    await world.gm("damage", target="Oren", amount="30")
    await world.restart()
    await hold(world, world.kael, WAVA)
    await world.kael.press(card, "Give Wava to Mira")
    assert [await gifts_to(world, name) for name in ("Mira", "Oren")] == [[("Kael", "wava")], []]


async def test_several_collapses_share_one_card_and_whoever_is_left_behind_dies(world):
    _, card = (await world.gm("damage", target="Mira, Oren", amount="30")).posts
    assert card.buttons == ["Give Wava to Mira", "Leave behind: Mira", "Give Lumir to Oren", "Leave behind: Oren"]
    await world.gm.press(card, "Leave behind: Oren")
    assert card.buttons == ["Give Wava", "Leave behind"]
    assert await statuses(world) == ["ok", "down", "dead"]


async def test_help_tells_the_fallen_the_way_back(world):
    for name, person, command, options, way_back in (
        ("Kael", world.kael, "fatigue", {"hungry_days": 10}, "presses Care"),
        ("Mira", world.mira, "damage", {"amount": "99"}, "press Give"),
        ("Oren", world.oren, "kill", {}, "/revive"),
    ):
        await world.gm(command, target=name, **options)
        help = await person("help")
        assert way_back in help and "/roll" not in help, command


async def test_a_whole_side_includes_its_fallen_where_that_is_the_point(world):
    await world.gm("enemy add", name="Rat", hp=1, count=2)
    await world.gm("kill", target="enemies, party")
    assert await statuses(world) == ["dead"] * 3
    await world.gm("revive", target="party")
    assert await statuses(world) == ["ok"] * 3
    await world.gm("enemy remove", target="enemies")
    assert (await world.export())["enemies"] == []
