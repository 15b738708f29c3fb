"""Hits and healing by command, and what their receipts show."""

from tests.scenarios.steps import hp_of


async def test_a_receipt_shows_the_outcome_then_the_arithmetic_then_the_bar_in_one_call(world):
    await world.gm("heal", target="Kael", amount="3", pool="THP")
    world.dice.show(4, 2)
    hit = await world.gm("damage", target="Kael", amount="2d6+3", flux="Ivris")
    assert await hp_of(world, "Kael") == [12]
    assert hit.text.splitlines() == [
        "⚔️ **Kael** takes 16 DMG · 🔥 Ivris, very effective",
        "-# 2d6+3 (4, 2) = 9 · ×2 against 🌱 Fenil = 18 · −2 Defense = 16",
        "THP 3 → 0 · FHP 5 → 0 · HP 20 → 12",
        "🟥🟥🟥🟥🟥🟥⬛⬛⬛⬛ 12/20",
    ]
    assert (hit[0].buttons, hit[0].private, len(hit.calls), hit.pings) == (["Undo"], False, 1, [])


async def test_a_hit_that_takes_nothing_says_why(world):
    for amount in ("1d4-5", "2-5*1"):
        assert "counts as 0" in await world.gm("damage", target="Oren", amount=amount), amount
    absorbed = await world.gm("damage", target="Kael", amount="1", flux="Ivris")
    assert "is stopped" in absorbed and "effective" not in absorbed
    assert await hp_of(world, "Kael", "Oren") == [20, 25]


async def test_party_means_the_living_who_are_not_away_and_they_share_one_roll(world):
    await world.oren("character edit", away=True)
    world.dice.show(6)
    await world.gm("damage", target="party, kael", amount="1d6", type="Direct")
    assert await hp_of(world, "Kael", "Mira", "Oren") == [14, 8, 25]
    assert world.dice.rolled == [6]


async def test_a_form_opened_before_a_restart_applies_its_roll_once(world):
    await world.gm("enemy add", name="Ogre", hp=30)
    await world.gm("battle start")
    roll = (await world.kael("roll", dice="7"))[0]
    forms = [await world.gm.press(roll, "Apply as damage") for _ in range(2)]
    await world.restart()
    answers = [await world.gm.submit(form, target=["Ogre"]) for form in forms]
    assert [answer.refused for answer in answers] == [False, True]
    assert await hp_of(world, "Ogre") == [23]


async def test_healing_reaches_those_that_it_can_and_then_says_whom_it_passed_over(world):
    await world.gm("damage", target="Kael", amount="99")
    healed = await world.gm("heal", target="Kael, Mira", amount="3", pool="THP")
    assert [(await world.sheet(name))["thp"] for name in ("Kael", "Mira")] == [0, 3]
    assert healed.text.index("Mira") < healed.text.index("Kael is down")


async def test_receipts_name_an_enemys_shield_and_a_maximum_that_comes_back(world, goblins):
    assert "is shielded" in await world.gm("heal", target="Goblin 1", amount="3", pool="THP")
    assert (await world.sheet("Goblin 1"))["thp"] == 3
    await world.gm("wound add", target="Kael", effect="Max HP")
    assert "max HP 18 → 20" in await world.gm("wound remove", target="Kael", severity="Minor")
    assert (await world.sheet("Kael"))["wounds"] == []


async def test_the_partys_fatigue_is_said_once_and_its_undoing_for_each(world):
    await world.gm("fatigue", target="party", hungry_days=1)
    assert (await world.gm("undo")).text.count("−1 (1 d hungry) → 0") == 3
    assert len((await world.gm("fatigue", target="party", food=False)).text.splitlines()) == 1
    assert (await world.gm("status")).text.count("without food") == 1


async def test_in_battle_the_status_leaves_out_fading_and_a_refusal_names_the_gm(world):
    assert "fades" in await world.gm("status")
    await world.gm("battle start")
    assert "fades" not in await world.gm("status")
    assert world.gm.mention in await world.kael.is_refused("battle next")
