"""Nothing that a player is sent holds an enemy's numbers or a secret roll."""

import re
from contextlib import nullcontext

import pytest

from bot.rules.combat.costs import Used
from bot.rules.combat.definitions import SkillChanged
from bot.rules.combat.reaching import Evaded
from bot.rules.health.checks import Checked, DiceRolled
from bot.rules.health.conditions import ConditionAdded
from bot.rules.health.damage import Hit
from bot.rules.survival.tension import ComplicationDrawn
from bot.rules.table.sheets import Joined
from tests.every_command import commands_of, options_for

ENEMY = {"hp": 777_001, "fhp": 666_002, "defense": 4_003, "armor": "5004"}
HEX = {"defense": 7_117, "checks": 8_228, "damage": "9339", "heal": "6446"}
# Its sheet, the damage that a hit of 50,000 leaves after Defense, its FHP after that, and the secret dice.
SECRETS = re.compile(
    r"777,?0\d\d|666,?002|4,?003|5,?004|40,?993|625,?009|31,?337|Lurker|cheating"
    r"|7,?117|8,?228|9,?339|6,?446|Evade\W*1[37]|Wyrmling|Undercroft|5,?775"
    r"|Rockslide|2,?882|3,?113|4,?664|Doomsong|Phylactery",
    re.IGNORECASE,
)


def leaks(words):
    return SECRETS.findall(re.sub(r"\d{10,}", "", words))


@pytest.fixture
async def ambush(world):
    gm = world.gm
    await gm("party settings", players_damage=True, players_heal="Everything")
    await gm("party board")
    await gm("enemy add", name="Ogre", affinity="Ivris", evade=17, **ENEMY)
    await gm("enemy add", name="Wyrmling", group="Undercroft", evade=13, attack="5775", **ENEMY)
    await world.house_rules('tension.complications = ["Rockslide"]\ntension.complication_on = 6')
    await gm("tension roll")
    await gm("battle start")
    await gm("damage", target="Ogre", amount="50000")
    await gm("condition add", target="Ogre, Wyrmling", name="Hex", lasts="3 rounds", **HEX)
    for face in (17, 18):
        world.dice.show(face)
        await gm("attack", target="Ogre", by="Kael", dice="50000")
    await gm.confirms(await gm("correct", amount="50001"))
    await gm("skill add", owner="Ogre, Wyrmling", name="Doomsong", damage="5775")
    await gm("item add", owner="Ogre", name="Phylactery", count=2_882)
    await gm("skill add", owner="Ogre", name="Gaze", save="DEX 3113", condition="Stare")
    await gm("item add", owner="Ogre", name="Brew", count=2_883, heal="4664", test="CON 0", defense=7_117)
    await gm("use", by="Ogre", name="Gaze")
    await gm("use", by="Ogre", name="Brew")
    await gm.confirms(await gm("correct", amount="4664+1"))
    await world.kael("skill add", name="Ogre", damage="1", save="DEX 5", condition="Hex")
    await world.kael("use", name="Ogre")
    await gm("battle next")
    await gm("heal", target="Ogre", amount="full", pool="FHP")
    await gm("undo")
    await gm("enemy edit", target="Ogre", hp=777_002)
    await gm("fall", target="Ogre", height="5")
    await gm("battle end", keep=True)
    await gm("enemy add", name="Lurker", **ENEMY)
    await gm("heal", target="Lurker, Kael", amount="1", pool="THP")
    await gm("undo")
    await gm("fall", target="Lurker", height="1")
    await gm("roll", dice="31337 cheating", secret=True)
    await gm("check", character="Oren", bonus=31_337, secret=True)
    await gm("undo")
    return world


def kind_of(control):
    """Its id, except on the panel, where each use brings new ones."""
    return control.get("label") if control["custom_id"].startswith("fw:use:") else control["custom_id"]


def first_option(control):
    return [option["value"] for option in control.get("options", ())][:1]


def tries_of(command, world, names):
    """The options with which to try a command. The log's chart is slow to draw, so it is asked for once."""
    flags = [{option.display_name: True} for option in command.parameters if option.type.name == "boolean"]
    if command.name == "log":
        return [{}, *flags, *({"character": name} for name in names)]
    variants = [{}, *flags] if command.name in ("roll", "check") else [{}]
    return [options_for(command, world, name) | variant for name in names for variant in variants]


async def press_everything(player, posts):
    """Presses each control once, adds the answers to `posts`, and returns what was shown before each press."""
    seen, pressed = [], set()
    for post in posts:
        while fresh := [each for each in post.controls if kind_of(each) not in pressed]:
            seen.append(post.everything)
            pressed.add(kind_of(fresh[0]))
            posts += (await player.press_id(post, fresh[0]["custom_id"], first_option(fresh[0]))).posts
    return seen


async def sweep(world, *names):
    """Runs every command, autocomplete and button as a player, and returns all that the player was sent."""
    kael = world.kael
    seen, posts = [], []
    for command in sorted(commands_of(world.bot), key=lambda each: each.name in ("forget", "remove")):
        for options in tries_of(command, world, names):
            posts += (await kael.tries(command.qualified_name, **options)).posts
        for option in command.parameters:
            if option.autocomplete:
                seen += await kael.suggestions(command.qualified_name, option.display_name)
        if command.name == "status":
            posts += world.posts()
            seen += await press_everything(kael, posts)
            for entry in range(1, 40):
                posts += (await kael.tries("undo", entry=entry)).posts
    await world.wait(seconds=10)
    return "\n".join([*seen, *(post.everything for post in [*posts, *world.posts()])])


@pytest.fixture
async def pair(world):
    """A Goblin and a Lich in battle, where the Lich has what players have never seen it use."""
    await world.gm("enemy add", name="Goblin", hp=9, attack="1")
    await world.gm("enemy add", name="Lich", hp=90, attack="1")
    await world.gm("skill add", owner="Goblin", name="Stab", damage="2")
    await world.gm("skill add", owner="Lich", name="Doomsong", cures="Undercroft")
    await world.gm("item add", owner="Lich", name="Phylactery", heal="1 HP")
    await world.gm("battle start")
    return world


async def seen_by_players(world):
    await world.settle()
    return "\n".join(post.everything for post in [*world.posts(), (await world.kael("log", file=True))[0]])


async def planned(world, skill):
    plan = (await world.gm.press(world.round_card(), "Enemies attack"))[0]
    for choice in ("Lich", skill):
        await world.gm.pick(plan, choice)
    await world.gm.press(plan, "Attack as planned")
    return plan


async def test_between_battles_a_player_finds_no_number_no_secret_roll_and_no_unknown_enemy(ambush):
    sent = await sweep(ambush, "Ogre", "enemies", "Lur")
    assert "**Ogre** is hit" in sent and "A secret roll was made" in sent
    assert leaks(sent) == []


async def test_in_battle_a_player_finds_no_number_and_no_secret_roll(ambush):
    await ambush.gm("enemy remove", target="Lurker")
    await ambush.gm("battle start")
    await ambush.gm("damage", target="Mira", amount="99")
    roll = (await ambush.gm("roll", dice="31337 cheating", secret=True))[0]
    await ambush.gm.submit(await ambush.gm.press(roll, "Apply as damage"), target=["Ogre"])
    await ambush.gm("party settings", players_damage=False)
    await ambush.gm("condition add", target="Ogre", name="Hex")
    await ambush.settle()
    plan = (await ambush.gm.press(ambush.round_card(), "Enemies attack"))[0]
    for choice in ("Ogre", "Gaze"):
        await ambush.gm.pick(plan, choice)
    assert leaks(plan.everything)
    for control in plan.controls:
        stolen = await ambush.kael.press_id(ambush.round_card(), control["custom_id"], first_option(control))
        assert stolen.refused and not leaks(stolen.text)
    assert "fails the DEX save" in await ambush.gm.press(plan, "Attack as planned")
    for _ in range(2):
        await ambush.oren("attack", target="Ogre", dice="50000")
    await ambush.gm.press([post for post in ambush.posts() if "Apply" in post.buttons][-1], "Apply")
    await ambush.kael("condition add", target="me", name="Hex")
    sent = await sweep(ambush, "Ogre", "enemies", "Wyrm", "Under")
    assert all(words in sent for words in ("Roll Flux", "Hurt", "Hex (3 rounds)", "Waiting for the GM", "evades"))
    assert leaks(sent) == []


async def test_the_gm_finds_them_all_in_the_log(no_redrawing, ambush):
    log = (await ambush.gm("log", file=True))[0].everything
    assert set(leaks(log)) >= {
        *("777001", "666002", "4003", "5004", "40993", "625009", "31337", "Lurker", "cheating"),
        *("7117", "8228", "9339", "6446", "Evade 17", "Wyrmling", "Undercroft", "5775", "Rockslide"),
        *("3113", "4664", "2,882", "Doomsong"),
    }


async def test_a_leak_that_is_planted_is_found(no_redrawing, ambush, monkeypatch):
    await ambush.bot.db.fetch("UPDATE journal SET public = 1")
    for step in (Hit, Evaded, ConditionAdded, Joined, DiceRolled, ComplicationDrawn, SkillChanged, Used, Checked):
        with monkeypatch.context() as planted:
            planted.setattr(step, "for_players", lambda self: self)
            assert leaks((await ambush.kael("log", file=True))[0].everything), step
    assert leaks((await ambush.kael("log", file=True))[0].everything) == []


async def test_players_do_not_learn_who_was_tested_in_secret(world):
    await world.kael("recap")
    public = (await world.gm("check", character="Oren", secret=True))[1]
    assert "Oren" not in public.text + (await world.kael("recap")).text
    assert "secret" not in await world.kael("log", character="Oren")
    assert "Oren" not in (await world.kael("log")).text.split("\n\n")[1]


async def test_naming_a_character_after_a_hidden_enemy_does_not_give_it_away(world):
    await world.gm("enemy add", name="Lurker", hp=9)
    answer = await world.stranger("character create", name="Lurker", hp=9, affinity="Wava")
    assert answer.text.count("Lurker") == 1 and (await world.sheet("Lurker 2"))["known"] is False
    assert "Lurker 2" not in await world.stranger("undo")
    assert "took the name of a hidden enemy" in await world.gm("tension add")
    assert (await world.sheet("Lurker"))["known"] is False


async def test_the_table_hears_of_a_secret_roll_but_not_its_result(world):
    mine, theirs = (await world.kael("roll", dice="31337", secret=True)).posts
    assert mine.private and "31337" in mine.text
    assert not theirs.private and theirs.text == f"🤫 {world.kael.mention} makes a secret roll"


@pytest.mark.parametrize("is_slow", [False, True])
async def test_a_command_whose_options_are_secret_is_answered_in_private(world, is_slow):
    await world.gm("enemy add", name="Ogre", hp=30)
    await world.gm("damage", target="Ogre, Mira", amount="20")
    await world.gm("enemy add", name="Lurker", hp=9)
    await world.gm("enemy add", name="Ghoul", hp=9, group="Crypt")
    scene = await world.export()
    for command, options in (
        ("heal", {"target": "Lurker, Kael", "amount": "1", "pool": "THP"}),
        ("check", {"character": "Lurker, Kael"}),
        ("condition add", {"target": "Lurker, Kael", "name": "Hex"}),
        ("battle start", {"group": "Crypt"}),
        ("enemy reveal", {"target": "Crypt"}),
        ("damage", {"target": "Oren, Lurker but Lurker", "amount": "1"}),
        ("rest", {"without": "Kael, Lurker"}),
        ("stabilize", {"target": "Mira, Lurker"}),
        ("attack", {"by": "Ogre", "target": "Mira", "dice": "1", "save": "DEX 14"}),
        ("party rules", {"file": ("rules.toml", b"rest.heal_percent = 5\ntension.complications = []")}),
        ("party import", {"file": ("roster.csv", b"name,hp,twist\nKael,21,a traitor")}),
    ):
        with world.slow_database() if is_slow else nullcontext():
            answer = await world.gm(command, **options)
        assert not answer.shows_its_options, command
        assert any(not post.private for post in answer.posts), command
        assert "…" not in [post.text for post in answer.posts], command
        if await world.export() != scene:
            await world.gm("undo")
            assert await world.export() == scene, command


async def test_where_the_bot_cannot_post_the_receipt_follows_the_private_answer(world):
    await world.gm("enemy add", name="Ghoul", hp=9, group="Crypt")
    world.deny(world.bot.user, world.channel, send_messages=True)
    answer = await world.gm("enemy reveal", target="Crypt")
    (receipt,) = answer.posts
    assert answer.result.ephemeral and not receipt.private
    assert "Ghoul" in receipt.text and "Crypt" not in receipt.text


async def test_only_the_gm_hears_what_an_enemy_has_in_place_of_the_skill_that_it_lacks(pair):
    assert "They have Doomsong, Phylactery" in await pair.gm("use", name="Stab", by="enemies", target="Oren")
    assert leaks(await seen_by_players(pair)) == []


async def test_only_the_gm_hears_of_a_cure_with_nothing_to_cure(pair):
    assert "Doomsong would do nothing" in (await planned(pair, "Doomsong")).text
    assert leaks(await seen_by_players(pair)) == []


async def test_only_the_gm_hears_that_an_attacks_name_is_an_enemys_item(pair):
    await pair.gm("item add", owner="Goblin", name="Rockslide")
    assert "is an item" in await pair.gm("attack", by="enemies", target="Oren", name="Rockslide", dice="1")
    assert "is an item" not in await seen_by_players(pair)


async def test_only_the_gm_hears_what_an_enemy_lacks_once_its_item_is_undone(pair):
    await pair.gm("item add", owner="Lich", name="Brew", heal="1 THP")
    entry = await pair.last_entry()
    await planned(pair, "Brew")
    assert "none left" in await pair.gm.confirms(await pair.gm("undo", entry=entry))
    assert "none left" not in await seen_by_players(pair)


async def test_players_still_hear_why_a_fallen_enemy_was_passed_over(pair):
    await pair.gm("kill", target="Goblin")
    assert "Goblin is already defeated" in await pair.kael("attack", target="Goblin, Lich", dice="1")


@pytest.mark.parametrize("command", ["log", "recap"])
async def test_a_gm_is_offered_the_wound_for_a_secret_fumble(world, command):
    world.dice.show(1)
    await world.kael("check", secret=True)
    assert (await world.mira(command))[0].buttons == []
    await world.gm.press((await world.gm(command))[0], "Inflict a wound: Kael")
    assert len((await world.sheet("Kael"))["wounds"]) == 1
