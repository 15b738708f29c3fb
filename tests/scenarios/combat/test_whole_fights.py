"""Fights from start to end, and how little typing they take."""

from pathlib import Path

from tests.loaded_dice import FENIL, IVRIS, LUMIR, NIRUM, VOLTIK, WAVA
from tests.scenarios.steps import messages_below_the_buttons, plan_of

ENEMIES = ("enemies.csv", (Path(__file__).parents[3] / "data" / "enemies.csv").read_bytes())


async def apply_a_roll(world, player, target, *, flux=None):
    roll = (await player("roll", dice="2d6"))[0]
    form = await world.gm.press(roll, "Apply as damage")
    return await world.gm.submit(form, target=[target], **{"flux": [flux]} if flux else {})


def commands_typed(world):
    events = [payload for _, event, payload in world.env.backend.transcript if event == "INTERACTION_CREATE"]
    return [(int(each["member"]["user"]["id"]), each["type"]) for each in events if each["type"] in (2, 5)]


async def attack_by_button(player, card, **changes):
    """Sends the form as it opens, which takes no typing."""
    return await player.sends(await player.press(card, "Attack"), **changes)


async def the_boss_fight(world):
    """Four rounds. It returns how many commands and forms the GM sent, and how many messages were there before."""
    gm, kael, mira, oren, sefa = world.gm, world.kael, world.mira, world.oren, world.stranger
    await sefa("character create", name="Sefa", hp=28, affinity="Nirum")
    await kael("skill add", name="Cleave", cost="1 any", damage="2d6+8")
    await mira("skill add", name="Tide lash", cost="2 Wava", damage="1d8+2 Wava")
    await oren("skill add", name="Smite", cost="1 any", damage="1d8+6")
    await oren("item add", name="Potion", heal="2d4 HP")
    await sefa("skill add", name="Venom", damage="1d4+5", condition="Poison", round_damage="1d4", lasts="3 rounds")
    await gm("party settings", players_heal="Everything")
    await gm("enemy add", name="Drake", hp=70, affinity="Ivris", attack="2d8", attributes="DEX +1", group="Lair")
    await gm("skill add", owner="Drake", name="Breath", damage="2d4+2 Ivris", save="DEX 14")
    await gm("enemy add", name="Kobold", hp=7, count=5, attack="1d4+1", group="Lair")
    await gm("enemy add", name="Shaman", hp=8, attack="1d4", group="Lair")
    await gm("skill add", owner="Shaman", name="Mend", heal="2d4 HP")
    world.dice.source = lambda sides: {4: 2, 6: WAVA, 8: 6, 20: 12}[sides]
    typed, posted = len(commands_typed(world)), len(world.posts())

    async def turn(player, skill, target=None):
        panel = (await player.press(world.round_card(), "Roll Flux"))[-1]
        if target:
            await player.pick(panel, target)
        await player.uses(panel, skill)
        await player.press(panel, "Done")
        await world.settle()
        assert messages_below_the_buttons(world) <= 3

    async def gms_round(*changes):
        plan = await plan_of(world)
        for change in changes:
            await gm.pick(plan, change)
        await gm.press(plan, "Attack as planned")
        await world.settle()
        assert messages_below_the_buttons(world) <= 3

    await gm("battle start", group="Lair")
    for player, skill, target in ((kael, "Cleave", "Kobold 1"), (mira, "Tide lash", "Drake")):
        await turn(player, skill, target)
    await turn(oren, "Smite", "Kobold 2")
    await turn(sefa, "Venom", "Kobold 3")
    await gms_round("Drake", "Breath", "The whole party", "Shaman", "Mend")
    await gm.press(world.round_card(), "Next round")

    await turn(kael, "Cleave", "Kobold 4")
    await turn(oren, "Potion")
    await turn(sefa, "Venom", "Drake")
    await turn(mira, "Tide lash", "Drake")
    await gms_round("Kobold 5", "Mira")
    await gm.press(world.round_card(), "Next round")

    for helper in (kael, oren):
        await helper.press(world.round_card(), "Give Wava")
    await turn(kael, "Cleave", "Kobold 5")
    await turn(oren, "Smite", "Shaman")
    await turn(mira, "Tide lash", "Drake")
    await turn(sefa, "Venom", "Drake")
    await gms_round()
    await gm.press(world.round_card(), "Next round")

    for player, skill in ((kael, "Cleave"), (mira, "Tide lash"), (oren, "Smite"), (sefa, "Venom")):
        await turn(player, skill)
    await gm.press(world.round_card(), "Apply all")
    await gm.press(world.round_card(), "End battle")
    await world.settle()
    return [kind for user, kind in commands_typed(world)[typed:] if user == gm.id], posted


async def test_three_rounds_of_four_players_against_three_enemies(world):
    gm, kael, mira, oren, sefa, dice = world.gm, world.kael, world.mira, world.oren, world.stranger, world.dice
    await sefa("character create", name="Sefa", hp=12, affinity="Nirum")
    await gm("enemy add", name="Goblin", hp=10, count=3, affinity="Ivris", defense=1)
    card = (await gm("battle start"))[0]
    assert "Waiting for Kael, Mira, Oren and Sefa" in card.text
    assert "Unhurt: Goblin 1, Goblin 2, Goblin 3" in card.text

    posts = len(world.posts())
    dice.show(WAVA, WAVA, IVRIS, FENIL, *[NIRUM] * 12)
    for player in (kael, mira, oren, sefa):
        await player.press(card, "Roll Flux")
    await kael.pick((await kael.press(card, "Spend"))[0], "💧 Wava", "🔥 Ivris")
    assert "**Kael** 20/20 HP +5 FHP\n-# holds 💧 Wava, 🌱 Fenil · spent 🔥 Ivris, 💧 Wava" in card.text
    assert len(world.posts()) == posts

    dice.show(2, 2)
    public, private = (await apply_a_roll(world, kael, "Goblin 1", flux="wava")).posts
    assert "very effective" in public.text and "Bloodied" in public.text
    assert private.private and "HP 10 → 3" in private.text

    rescue = (await gm("damage", target="Mira", amount="20"))[1]
    await kael.press(card, "Give Wava")
    await world.settle()
    card = world.round_card()
    assert "💧 from Kael" in rescue.text
    assert "Try again next round" in await oren.press(card, "Give Wava")
    for player in (kael, oren, sefa):
        await player.press(card, "Done")
    assert "Over to the GM" in card.text

    first_card, card = card, (await gm.press(card, "Next round"))[0]
    assert "**Mira** is down · 💧 from Kael" in card.text and not first_card.buttons
    await world.restart(down_for_hours=48)
    dice.show(LUMIR, WAVA, LUMIR, LUMIR, 4)
    woken = await oren.press(card, "Give Wava")
    assert woken.text.startswith("✨ **Mira** is back up") and "Focus 2, with a fresh roll, and Speed 2" in woken
    dice.show(VOLTIK, WAVA)
    await mira.press(card, "Roll Flux")
    assert "**Mira** 4/14 HP +3 FHP\n-# holds 💧 Wava, ⚡ Voltik" in card.text
    assert (await mira.press(card, "Roll Flux")).refused
    dice.show(6, 6)
    assert "**Goblin 2** is defeated" in await apply_a_roll(world, mira, "Goblin 2")
    await world.wait(seconds=7)
    assert "1 defeated" in card.text and "Goblin 2" not in card.text

    card = (await gm("battle next"))[0]
    await mira.press(card, "Roll Flux")
    assert len((await world.sheet("Mira"))["hand"]["dice"]) == 4
    await gm("damage", target="Goblin 1", amount="9")
    assert "Still at large: Goblin 3" in await gm("battle end", keep=True)
    assert [enemy["name"] for enemy in (await world.export())["enemies"]] == ["Goblin 3"]
    assert "round is over" in await kael.press_late(card, "Done")
    assert not card.buttons


async def test_three_rounds_against_a_boss_and_six_minions(world):
    gm, kael, mira, oren, sefa, dice = world.gm, world.kael, world.mira, world.oren, world.stranger, world.dice
    players = (kael, mira, oren, sefa)
    await sefa("character create", name="Sefa", hp=30, affinity="Nirum", evade=5)
    await gm("character create", name="Brannoch", hp=40, affinity="Voltik", npc=True)
    before = len(commands_typed(world))
    dice.source = lambda sides: {4: 2, 6: WAVA, 8: 6, 20: 12}[sides]

    await gm("enemy import", file=ENEMIES, group="Lair")
    card = (await gm("battle start", group="Lair"))[-1]
    assert "Waiting for Kael, Mira, Oren and Sefa\n" in card.text and "Kobold 6" in card.text
    for number, player in enumerate(players, 1):
        pending = await player("attack", target=f"Kobold {number}", dice="1d8", name="Strike")
        assert pending[0].buttons == ["Apply", "Dismiss", "Undo"]
    first_attacks = len(commands_typed(world))
    assert "**Kobold 4** is defeated by Sefa’s Strike" in await gm.press(card, "Apply all")
    await gm("condition add", target="Kael", name="Ward", defense=3, lasts="2 rounds")
    await gm("condition add", target="Oren", name="Poison", damage="3", lasts="2 rounds")
    bites = await gm("attack", target="Kael, Oren", by="Kobolds")
    assert "**Kael** takes 0 DMG from Kobold 5’s attack" in bites and "+3 Ward" in bites
    await gm("attack", target="Drake", by="Brannoch", dice="1d8+2")

    tick, *_, card = (await gm.press(card, "Next round")).posts
    assert "**Oren** takes 3 pDMG from Poison" in tick.text and "Ward (1 round)" in card.text
    for player in players:
        assert "attacks Cinder Drake with Strike for **6**" in await attack_by_button(player, card)
    saves = await gm("check", character="party", attribute="DEX", difficulty=14)
    assert len(saves.text.splitlines()) == 5 and "✅ **Oren** passes" in saves
    await gm("attack", target="party", by="Drake", dice="8", half="Oren")
    assert "**Mira** is down" in await gm("attack", target="Mira", by="Drake", dice="2d8")
    await world.settle()
    card = world.round_card()
    for player in (kael, oren):
        woken = await player.press(card, "Give Wava")
    assert "**Mira** is back up" in woken

    card = (await gm.press(card, "Next round"))[-1]
    assert "Ward" not in card.text and (await world.sheet("Oren"))["hp"] == 25 - 3 - 3 - 4 - 3
    for player in players:
        await attack_by_button(player, card, target=["Kobold 5"])
        await player.press(card, "Done")
    await gm("attack", target="Brannoch", by="Drake")
    ending = await gm("battle end")
    assert "**Kobold 5** is defeated" in ending and "is skipped" in ending and "Removed undefeated" in ending

    typed = commands_typed(world)
    exports = 1
    assert sum(kind == 2 for _, kind in typed[before:]) - exports <= 18
    assert (gm.id, 5) not in typed and {user for user, kind in typed[first_attacks:] if kind == 2} == {gm.id}


async def test_a_boss_fight_takes_the_gm_one_command_and_leaves_thirty_messages_at_most(world):
    sent, posted = await the_boss_fight(world)
    channel = world.posts()[posted:]
    told = "\n".join(post.text for post in channel)
    assert sent == [2] and len(channel) <= 30 and "makes no attack" not in told
    assert "Drake, Kobold 1" in channel[0].text
    for event in ("from Drake’s Breath", "passes the save", "healed by Shaman’s Mend", "suffers from Poison"):
        assert event in told
    assert all(event in told for event in ("Oren’s Potion", "**Mira** is down", "is back up", "over** after 4 rounds"))
