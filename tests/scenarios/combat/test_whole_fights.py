"""Fights from start to end, and how little typing they take."""

import re
from pathlib import Path

from tests.loaded_dice import FENIL, IVRIS, LUMIR, NIRUM, VOLTIK, WAVA
from tests.scenarios.steps import enemies_hp, hand_of, hp_of, messages_below_the_buttons, plan_of

ENEMIES = ("enemies.csv", (Path(__file__).parents[3] / "data" / "enemies.csv").read_bytes())
COMMAND, FORM = 2, 5


async def apply_a_roll(world, player, target, *, flux=None):
    roll = (await player("roll", dice="2d6"))[0]
    form = await world.gm.press(roll, "Apply as damage")
    return await world.gm.submit(form, target=[target], **{"flux": [flux]} if flux else {})


def typed_so_far(world):
    """Who sent each command and form, and which of the two it was."""
    events = [payload for _, event, payload in world.env.backend.transcript if event == "INTERACTION_CREATE"]
    return [(int(each["member"]["user"]["id"]), each["type"]) for each in events if each["type"] in (COMMAND, FORM)]


async def health(world, name):
    """HP and FHP together, read with no command that would count as typed."""
    return next(each.hp + each.fhp for each in (await world.loaded()).party.characters if each.name == name)


def set_faces(sides):
    return {4: 2, 6: WAVA, 8: 6, 20: 12}[sides]


async def attack_by_button(player, card, **changes):
    """Sends the form as it opens, which takes no typing."""
    return await player.sends(await player.press(card, "Attack"), **changes)


async def prepare_the_boss_fight(world):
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


async def play_the_boss_fight(world):
    """Four rounds, in which the round's buttons never fall more than three messages behind."""
    gm, kael, mira, oren, sefa = world.gm, world.kael, world.mira, world.oren, world.stranger
    world.dice.source = set_faces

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
    await turn(kael, "Cleave", "Kobold 1")
    await turn(mira, "Tide lash", "Drake")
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
    assert await hand_of(world, "Kael") == ["fenil", "wava"]
    assert re.search(r"20/20 HP \+5 FHP\n.*holds .*Wava.*Fenil.* spent .*Ivris.*Wava", card.text)
    assert len(world.posts()) == posts

    dice.show(2, 2)
    public, private = (await apply_a_roll(world, kael, "Goblin 1", flux="wava")).posts
    assert "very effective" in public.text and "Bloodied" in public.text
    assert private.private and "HP 10 → 3" in private.text

    rescue = (await gm("damage", target="Mira", amount="20"))[1]
    await kael.press(card, "Give Wava")
    await world.settle()
    card = world.round_card()
    assert "from Kael" in rescue.text
    assert "next round" in await oren.press(card, "Give Wava")
    for player in (kael, oren, sefa):
        await player.press(card, "Done")
    assert "Over to the GM" in card.text

    first_card, card = card, (await gm.press(card, "Next round"))[0]
    assert "from Kael" in card.text and not first_card.buttons
    await world.restart(down_for_hours=48)
    dice.show(LUMIR, WAVA, LUMIR, LUMIR, 4)
    woken = await oren.press(card, "Give Wava")
    assert await hp_of(world, "Mira") == [4]
    assert "Focus 2" in woken and "Speed 2" in woken
    dice.show(VOLTIK, WAVA)
    await mira.press(card, "Roll Flux")
    assert await hand_of(world, "Mira") == ["voltik", "wava"]
    assert "4/14 HP +3 FHP" in card.text
    assert (await mira.press(card, "Roll Flux")).refused
    dice.show(6, 6)
    await apply_a_roll(world, mira, "Goblin 2")
    assert await enemies_hp(world) == [3, 0, 10]
    await world.wait(seconds=7)
    assert "1 defeated" in card.text and "Goblin 2" not in card.text

    card = (await gm("battle next"))[0]
    await mira.press(card, "Roll Flux")
    assert len(await hand_of(world, "Mira")) == 4
    await gm("damage", target="Goblin 1", amount="9")
    await gm("battle end", keep=True)
    assert [enemy["name"] for enemy in (await world.export())["enemies"]] == ["Goblin 3"]
    assert "round is over" in await kael.press_late(card, "Done")
    assert not card.buttons


async def test_three_rounds_against_a_boss_and_six_minions_take_eighteen_commands_at_most(world):
    gm, kael, mira, oren, sefa = world.gm, world.kael, world.mira, world.oren, world.stranger
    players = (kael, mira, oren, sefa)
    await sefa("character create", name="Sefa", hp=30, affinity="Nirum", evade=5)
    await gm("character create", name="Brannoch", hp=40, affinity="Voltik", npc=True)
    before = len(typed_so_far(world))
    world.dice.source = set_faces

    await gm("enemy import", file=ENEMIES, group="Lair")
    card = (await gm("battle start", group="Lair"))[-1]
    assert "Waiting for Kael, Mira, Oren and Sefa\n" in card.text and "Kobold 6" in card.text
    for number, player in enumerate(players, 1):
        pending = await player("attack", target=f"Kobold {number}", dice="1d8", name="Strike")
        assert pending[0].buttons == ["Apply", "Dismiss", "Undo"]
    first_attacks = len(typed_so_far(world))
    await gm.press(card, "Apply all")
    assert [each.name for each in (await world.loaded()).party.standing_enemies][1:] == ["Kobold 5", "Kobold 6"]
    await gm("condition add", target="Kael", name="Ward", defense=3, lasts="2 rounds")
    await gm("condition add", target="Oren", name="Poison", damage="3", lasts="2 rounds")
    bites = await gm("attack", target="Kael, Oren", by="Kobolds")
    assert "+3 Ward" in bites
    assert (await health(world, "Kael"), await health(world, "Oren")) == (25, 22)
    await gm("attack", target="Drake", by="Brannoch", dice="1d8+2")

    plan = (await gm.press(card, "Next round"))[0]
    tick, *_, card = (await gm.press(plan, "Skip their turn")).posts
    assert await health(world, "Oren") == 19
    assert "from Poison" in tick.text and "Ward (1 round)" in card.text
    for player in players:
        await attack_by_button(player, card)
    pending = (await world.loaded()).party.pending
    blows = [(blow.skill.name, blow.rolled.total, each.targets[0].name) for each in pending for blow in each.blows]
    assert blows == [("Strike", 6, "Cinder Drake")] * 4
    saves = await gm("check", character="party", attribute="DEX", difficulty=14)
    assert len(saves.text.splitlines()) == 5 and saves.text.count("passes") == 1
    await gm("attack", target="party", by="Drake", dice="8", half="Oren")
    await gm("attack", target="Mira", by="Drake", dice="2d8")
    assert await health(world, "Mira") == 0
    await world.settle()
    card = world.round_card()
    for player in (kael, oren):
        await player.press(card, "Give Wava")
    assert await health(world, "Mira") == 2 + 3

    await gm("battle next")
    card = world.round_card()
    assert "Ward" not in card.text and await health(world, "Oren") == 25 - 3 - 3 - 4 - 3
    for player in players:
        await attack_by_button(player, card, target=["Kobold 5"])
        await player.press(card, "Done")
    assert "is defeated" in await gm("attack", target="Brannoch", by="Drake")
    assert "Removed undefeated" in await gm("battle end")
    party = (await world.loaded()).party
    assert (party.enemies, party.pending) == ((), ())

    typed = typed_so_far(world)
    assert sum(kind == COMMAND for _, kind in typed[before:]) <= 18
    assert (gm.id, FORM) not in typed
    assert {user for user, kind in typed[first_attacks:] if kind == COMMAND} == {gm.id}


async def test_a_boss_fight_takes_the_gm_one_command_and_leaves_thirty_messages_at_most(world):
    await prepare_the_boss_fight(world)
    typed = len(typed_so_far(world))
    posted = len(world.posts())
    await play_the_boss_fight(world)
    assert [kind for user, kind in typed_so_far(world)[typed:] if user == world.gm.id] == [COMMAND]
    channel = world.posts()[posted:]
    assert len(channel) <= 30
    assert "Drake, Kobold 1" in channel[0].text
    told = "\n".join(post.text for post in channel)
    assert "makes no attack" not in told
    for event in ("Drake’s Breath", "passes the save", "Shaman’s Mend", "suffers from Poison", "Oren’s Potion"):
        assert event in told
    for event in ("is down", "is back up", "after 4 rounds"):
        assert event in told
