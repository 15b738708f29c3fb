"""No result is left unexplained."""

import pytest


async def test_an_inn_feeds_the_starving_on_arrival(world):
    await world.gm("fatigue", target="party", food=False, sleep=False)
    await world.gm("time pass", duration="4d 23h")
    week = await world.gm("rest", nights=7, inn=True)
    assert "7 nights of downtime" in week and "fatigue −9 → 0" in week and "reach" not in week
    assert {(each["status"], each["fatigue"]) for each in (await world.export())["characters"]} == {("ok", 0)}


async def test_a_gm_gives_care_when_everyone_is_exhausted(world):
    card = (await world.gm("fatigue", target="party", hungry_days=10))[1]
    assert "**Mira** is cared for" in await world.gm.press(card, "Care: Mira")


WOUNDED, HURT = ("wound add", {"effect": "Speed"}), ("damage", {"amount": "20"})
EXHAUSTED, STARVING = ("fatigue", {"hungry_days": 10}), ("fatigue", {"hungry_days": 10, "food": False})


@pytest.mark.parametrize(
    ("before", "rest", "words"),
    [
        ([STARVING], {}, "Oren stays exhausted: they have no food (`/fatigue food:True`, or an inn)"),
        ([EXHAUSTED], {"safe": False, "hours": 4}, "stays exhausted: that takes 8 h of rest and the rest was not safe"),
        ([("fatigue", {"sleepless_days": 1})], {"hours": 7}, "Oren stays fatigued: that takes 8 h"),
        ([WOUNDED], {"hours": 8}, "Oren earns no new treatment attempt: that takes 9 h"),
        ([WOUNDED], {"safe": False}, "earns no new treatment attempt: the rest was not safe"),
        ([WOUNDED, STARVING], {"nights": 1}, "Oren can’t treat a wound yet: they must wake first"),
        ([HURT], {"hours": 2}, "Oren heals nothing: that takes 3 h"),
        ([HURT, HURT], {}, "Oren heals nothing: they are down"),
    ],
)
async def test_a_rest_that_does_less_says_why(world, before, rest, words):
    for command, options in before:
        await world.gm(command, target="Oren", **options)
    assert words in await world.gm("rest", **rest)


async def test_help_is_shown_and_stays_with_the_attempt(world):
    await world.gm("wound add", target="Oren", effect="Speed")
    assert "Oren can treat a wound, with +6 help" in await world.gm("rest", help=6)
    again = await world.gm("rest")
    assert "with +6 help" in again and "they still hold one" in again
    assert "+6 help" in await world.oren("wound treat")


async def test_a_second_rest_today_earns_no_second_attempt(world):
    await world.gm("wound add", target="Oren", effect="Speed")
    await world.gm("rest")
    world.dice.show(1)
    await world.oren("wound treat")
    assert "earns no new treatment attempt: they have had today’s share" in await world.gm("rest")


async def test_an_interrupted_night_reads_forwards_and_names_its_hours(world):
    world.dice.show(2, 1, 2)
    paused = await world.gm("rest", when="Tonight", danger=1)
    assert "Day 1, 21:00 → Night 1, 00:00 · after waiting 13 h for nightfall" in paused
    resumed = await world.gm.press(paused[0], "Continue the rest")
    assert "Night 1, 00:00 → Day 2, 06:00 · counting the 3 h before the pause" in resumed


async def test_downtime_tells_each_character_in_one_block(world):
    await world.gm("damage", target="Mira, Oren", amount="9")
    for target in ("Mira, Oren", "Mira, Oren", "Oren"):
        await world.gm("wound add", target=target, effect="Speed")
    await world.gm("wound remove", target="Oren", severity="Minor")
    world.dice.source = lambda sides: 1
    lines = (await world.gm("rest", nights=2)).text.splitlines()[2:]
    assert [line.split(" (")[0].split(":")[0] for line in lines if "**" in line] == [
        "**Mira** HP 11 → 14/14",
        "🩹 **Mira**’s Minor wound is no better",
        "🩹 **Mira**’s Major wound",
        "**Oren** HP 16 → 25/25",
        "🩹 **Oren**’s Major wound is out of reach",
        "🩹 **Oren**’s Severe wound",
    ]
    assert not any("can treat" in line for line in lines)


@pytest.mark.parametrize(
    ("command", "options", "words"),
    [("damage", {"amount": "99"}, "press Give"), ("kill", {}, "`/revive`"), (*EXHAUSTED, "presses Care")],
)
async def test_help_tells_the_fallen_the_way_back(world, command, options, words):
    await world.gm(command, target="Mira", **options)
    help = await world.mira("help")
    assert words in help and "/roll" not in help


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


async def test_a_whole_side_includes_its_fallen_where_that_is_the_point(world):
    await world.gm("enemy add", name="Rat", hp=1, count=2)
    await world.gm("kill", target="enemies, party")
    assert (await world.gm("revive", target="party")).text.count("lives again") == 3
    await world.gm("enemy remove", target="enemies")
    assert (await world.export())["enemies"] == []


async def test_a_party_made_in_one_forum_post_points_to_the_forum(empty_world):
    world = empty_world
    forum = world.guild.create_forum_channel("campaign")
    first, second = world.thread(forum), world.thread(forum)
    assert f"<#{forum.id}>" in await world.gm.at(first)("party create", name="Skyfarers")
    joining = {"name": "Kael", "hp": 9, "affinity": "Wava"}
    assert "with the forum as its channel" in await world.kael.at(second).is_refused("character create", **joining)
    await world.gm.at(first)("party link", channel=forum)
    await world.kael.at(second)("character create", **joining)


async def test_two_who_named_characters_after_their_mentions_and_are_forgotten_jam_nothing(world):
    for player in (world.kael, world.mira):
        await player("character edit", name=player.mention)
    for player in (world.kael, world.mira):
        await player.is_forgotten()
    await world.gm("character edit", character="Oren", hp=30)
    await world.gm("undo")
    await world.gm("party import", file=("party.json", (await world.gm("party export"))[0].file))
    assert len({each["name"] for each in (await world.export())["characters"]}) == 3


async def test_an_import_that_is_undone_leaves_no_member_behind(world):
    members = await world.bot.db.fetch("SELECT * FROM members")
    await world.gm("party import", file=("r.csv", f"name,hp,affinity,player\nSefa,9,Wava,{world.stranger.id}".encode()))
    await world.gm("undo")
    assert await world.bot.db.fetch("SELECT * FROM members") == members


async def test_a_player_cannot_remove_a_character_who_has_rolled_this_round(world):
    await world.gm("battle start")
    await world.kael("flux roll")
    assert "who has rolled this round" in await world.kael.is_refused("character remove", character="Kael")
    await world.mira("character remove", character="Mira")


async def test_the_same_thing_is_said_once(world):
    assert (await world.gm("fatigue", target="party", food=False)).text.count("\n") == 0
    assert (await world.gm("status")).text.count("without food") == 1
    await world.gm("battle start")
    assert "fades" not in await world.gm("status")
    assert world.gm.mention in await world.kael.is_refused("battle next")
