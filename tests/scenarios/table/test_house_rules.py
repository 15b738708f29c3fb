"""Reading, changing and resetting a party's house rules."""

import tomllib
from pathlib import Path

SAMPLE = (Path(__file__).parents[3] / "data" / "house-rules.toml").read_text(encoding="utf-8")


async def house_rules_of(world):
    return (await world.export())["house_rules"]


async def test_a_file_changes_play_until_the_rules_are_reset(world):
    changed = await world.house_rules(SAMPLE)
    assert "6 rules changed" in changed and "10 → 15" in changed
    await world.gm("damage", target="Oren", amount="20")
    await world.gm("rest")
    assert (await world.sheet("Oren"))["hp"] == 16

    await world.gm("party rules", reset=True, file=("rules.toml", b"rescue.dice = 3"))
    assert await house_rules_of(world) == {"rescue.dice": 3}
    await world.gm("party rules", reset=True)
    assert await house_rules_of(world) == {}


async def test_the_file_it_gives_is_commented_and_comes_back_unchanged(world):
    await world.house_rules(SAMPLE)
    given = (await world.gm("party rules"))[0].file
    assert tomllib.loads(given.decode())["rest"]["heal_percent"] == 15
    assert b"# Percent of max HP that a block gives back.\n" in given
    assert "already" in await world.gm.is_refused("party rules", file=("rules.toml", given))


async def test_a_bad_file_is_refused_with_its_cause(world):
    for toml, cause in [
        (b"[rest]\nheal_percnt = 3", "nearest is rest.heal"),
        (b"[rest]\nheal_percent = 300", "at most 100"),
        (b"[rest]\nheal_percent = ", "not valid TOML"),
        (b"", "sets no rule"),
        ("# Règles".encode("cp1252"), "not UTF-8"),
        (b"#" * (1024 * 1024 + 1), "1 MiB"),
    ]:
        assert cause in await world.gm.is_refused("party rules", file=("rules.toml", toml)), toml[:40]


async def test_help_explains_every_topic_with_this_partys_numbers(world):
    await world.house_rules(SAMPLE)
    topics = [choice.value for choice in world.bot.tree.get_command("help").parameters[0].choices]
    pages = {topic: (await world.kael("help", topic=topic)).text for topic in topics}
    assert "15% of max HP, or 25%" in pages["Rest"]
    assert "14 / 18 / 22 / 26" in pages["Treatment"]
    assert "1d6+1 HP" in pages["Rescue"]
    assert len(set(pages.values())) == len(topics)


async def test_the_odds_shown_follow_the_partys_dice(world):
    await world.house_rules(
        'flux.faces = ["wava", "wava", "ivris", "voltik", "fenil", "nirum", "lumir"]\n'
        "rescue.dice = 3\ntension.die = 8\nchecks.die = 12\ntreatment.die = 30"
    )
    world.dice.source = lambda sides: 2
    assert "12.5%" in await world.gm("tension roll")
    assert "25% chance" in await world.kael("check", difficulty=10)
    await world.gm("wound add", target="Kael", effect="None")
    await world.gm("rest")
    assert "43.3% chance" in await world.kael("wound treat")
    collapse = await world.gm("damage", target="Mira", amount="99")
    assert "74% a roll" in collapse and "3 to go" in collapse


async def test_dawn_dusk_and_tonight_are_the_partys_own_hours(world):
    await world.house_rules("[clock]\ndawn = 5\ndusk = 20\nnight_starts_at = 19")
    for command, options, time in [
        ("rest", {"when": "Tonight"}, "04:00"),
        ("time until", {"hour": "dawn"}, "05:00"),
        ("time until", {"hour": "dusk"}, "20:00"),
    ]:
        await world.gm(command, **options)
        assert (await world.export())["time"] == time, options


async def test_a_rest_may_be_as_dangerous_as_the_party_allows(world):
    await world.house_rules("rest.max_danger = 5")
    world.dice.show(*[2] * 15)
    await world.gm("rest", danger=5)
    assert world.dice.rolled == [6] * 15


async def test_a_house_rule_limits_the_rolls_of_standing_orders(world):
    await world.house_rules("orders.rescue_rolls = 3")
    await world.gm("party settings", deadline=1)
    await world.gm("damage", target="Mira", amount="99")
    two_helpers_three_rolls_of_four = 2 * 3 * 4
    world.dice.show(*[1] * 100)
    await world.wait(hours=1)
    assert world.dice.rolled == [6] * two_helpers_three_rolls_of_four
    assert "Kael 3, Oren 3" in world.posts()[-1].text


async def test_declared_dice_are_given_with_no_odds_and_no_roll(world):
    await world.house_rules('flux.dice = "declared"')
    card = (await world.gm("damage", target="Mira", amount="99"))[1]
    assert "Kael, Oren" in card.text and "a roll" not in card.text
    for _ in range(2):
        await world.kael.press(card, "Give Wava")
    assert ((await world.sheet("Mira"))["status"], world.dice.rolled) == ("ok", [4])
