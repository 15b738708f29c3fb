"""Hits and healing by command, and what their receipts show."""

import pytest


async def test_a_form_opened_before_a_restart_applies_its_roll_once(world):
    await world.gm("enemy add", name="Ogre", hp=30)
    await world.gm("battle start")
    roll = (await world.kael("roll", dice="7"))[0]
    forms = [await world.gm.press(roll, "Apply as damage") for _ in range(2)]
    await world.restart()
    answers = [await world.gm.submit(form, target=["Ogre"]) for form in forms]
    assert ([answer.refused for answer in answers], (await world.sheet("Ogre"))["hp"]) == ([False, True], 23)


async def test_party_means_the_living_who_are_not_away_and_they_share_one_roll(world):
    await world.oren("character edit", away=True)
    world.dice.show(6)
    await world.gm("damage", target="party, kael", amount="1d6", type="Direct")
    assert ([each["hp"] for each in (await world.export())["characters"]], world.dice.rolled) == ([14, 8, 25], [6])


async def test_where_a_rule_fits_only_some_targets_the_others_proceed(world):
    await world.gm("damage", target="Kael", amount="99")
    healed = await world.gm("heal", target="Kael, Mira", amount="3", pool="THP")
    assert healed.text.startswith("🛡️ **Mira** has 3 THP") and "Kael is down" in healed


@pytest.mark.parametrize("amount", ["1d4-5", "-3"])
async def test_a_negative_amount_counts_as_zero_and_says_so(world, amount):
    assert "a negative amount counts as 0" in await world.gm("damage", target="Oren", amount=amount)
    assert (await world.sheet("Oren"))["hp"] == 25


async def test_receipts_say_what_happened(world):
    gm = world.gm
    absorbed = await gm("damage", target="Kael", amount="1", flux="Ivris")
    assert "all of it is stopped" in absorbed and "effective" not in absorbed
    await gm("enemy add", name="Ogre", hp=9)
    await gm("battle start")
    assert "**Ogre** is shielded" in await gm("heal", target="Ogre", amount="3", pool="THP")
    assert "**Oren** HP 25 → 0" in await gm("fall", target="Oren", height="10")
    await gm("wound add", target="Kael", effect="Max HP")
    assert "max HP 18 → 20" in await gm("wound remove", target="Kael", severity="Minor")
    await gm("fatigue", target="party", hungry_days=1)
    assert (await gm("undo")).text.count("fatigue −1 (1 d hungry) → 0") == 3


async def test_the_same_thing_is_said_once(world):
    assert (await world.gm("fatigue", target="party", food=False)).text.count("\n") == 0
    assert (await world.gm("status")).text.count("without food") == 1
    await world.gm("battle start")
    assert "fades" not in await world.gm("status")
    assert world.gm.mention in await world.kael.is_refused("battle next")


async def test_a_receipt_shows_the_outcome_then_the_arithmetic_then_the_bar_in_one_call(world):
    await world.gm("heal", target="Kael", amount="3", pool="THP")
    world.dice.show(4, 2)
    hit = await world.gm("damage", target="Kael", amount="2d6+3", flux="Ivris")
    assert hit.text.splitlines() == [
        "⚔️ **Kael** takes 16 DMG · 🔥 Ivris, very effective",
        "-# 2d6+3 (4, 2) = 9 · ×2 against 🌱 Fenil = 18 · −2 Defense = 16",
        "THP 3 → 0 · FHP 5 → 0 · HP 20 → 12",
        "🟥🟥🟥🟥🟥🟥⬛⬛⬛⬛ 12/20",
    ]
    assert (hit[0].buttons, hit[0].private, len(hit.calls), hit.pings) == (["Undo"], False, 1, [])
