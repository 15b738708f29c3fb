"""The main job from end to end: a hit, a rescue, a camp and a treatment."""

from tests.loaded_dice import FENIL, IVRIS, NIRUM, WAVA


async def test_three_commands_lead_from_invite_to_first_hit(empty_world):
    gm, kael = empty_world.gm, empty_world.kael
    assert "`/party create`" in await gm("help")
    assert "`/character create`" in await gm("party create", name="Skyfarers")
    assert "`/damage`" in await kael("character create", name="Kael", hp=20, affinity="Fenil")
    assert "HP 20 → 13" in await gm("damage", target="Kael", amount="7")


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


async def test_mira_goes_down_is_rescued_over_a_week_and_has_her_wound_treated(world):
    gm, kael, mira, oren, dice = world.gm, world.kael, world.mira, world.oren, world.dice
    hit = await gm("damage", target="Mira", amount="20")
    card = hit[1]
    assert "Kael, Oren (Focus 4: 52% a roll)" in card.text
    assert hit.pings == sorted([kael.id, mira.id, oren.id])

    dice.show(IVRIS, IVRIS, FENIL, NIRUM)
    miss = await oren.press(card, "Give Wava")
    assert not miss.posts
    assert "**Oren** has no die that matches Mira" in card.text

    dice.show(IVRIS, WAVA, FENIL, NIRUM)
    await kael.press(card, "Give Wava")
    assert "💧 from Kael" in card.text

    await world.restart(down_for_hours=7 * 24)
    dice.show(WAVA, WAVA, FENIL, NIRUM, 3)
    assert "**Mira** is back up" in await oren.press(card, "Give Wava")
    woken = await world.sheet("Mira")
    assert (woken["status"], woken["hp"], woken["fhp"]) == ("ok", 3, 3)
    assert (await world.sheet("Oren"))["hand"]["dice"] == ["wava", "fenil", "nirum"]

    await gm.pick(card, "Max HP")
    assert not card.controls

    await gm("tension add", count=2)
    dice.show(4, 1)
    camp = await gm("rest")
    assert camp[0].buttons == ["Continue the rest", "Break camp", "Undo"]
    morning = await gm.press(camp[0], "Continue the rest")
    assert "HP 3 → 6/13" in morning
    assert (await world.export())["tension"] == 0

    question = (await mira.press(morning[0], "Treat a wound"))[0]
    assert question.private and question.buttons == ["Treat Minor (25%)"]
    await mira.pick(question, "+2 help")
    dice.show(14)
    assert "d20 (14) +2 CON +2 help = 18 against 18" in await mira.press(question, "Treat Minor (35%)")
    healed = await world.sheet("Mira")
    assert (healed["wounds"], healed["hp"]) == ([], 6)
