"""A recap tells every difference between two exports of the reader's character, and none that they lack."""

import re

import pytest

from tests.random_play import RandomPlay

# What a recap calls each key of an export.
ASPECTS = {
    "hp": "HP",
    "fhp": "FHP",
    "thp": "THP",
    "defense": "Defense",
    "evade": "Evade",
    "focus": "Focus",
    "affinities": "Affinity",
    "attempts": "treatment attempts",
    "fatigue": "fatigue",
}


STATEMENTS = {
    "without_food": ("eats again", "goes without food"),
    "without_sleep": ("sleeps again", "goes without sleep"),
    "away": ("is back at the table", "is marked away"),
}
STATUSES = {"ok": "is up", "down": "is down", "exhausted": "is exhausted", "dead": "is dead"}


def things(sheet):
    """Each wound, condition, skill and item by what a recap calls it, less the counts that nobody is shown."""
    conditions = [each | {"added_by": 0, "lasts": each["lasts"] | {"waited": 0}} for each in sheet["conditions"]]
    return (
        {f"{each['severity'].capitalize()} wound": each for each in sheet["wounds"]}
        | {f"condition {each['name']}": each for each in conditions}
        | {f"{kind} {each['name']}": each for kind in ("skill", "item") for each in sheet[f"{kind}s"]}
    )


def assert_tells(line, old, new):
    """Returns how many differences there were."""
    parts, found = line.split(" · "), 0
    for key, aspect in ASPECTS.items():
        told = [part for part in parts if part.startswith(f"{aspect} ")]
        found += old[key] != new[key]
        if key in ("fatigue", "attempts") and old[key] == new[key]:
            continue  # Their causes and their help can differ while the number does not.
        assert len(told) == (old[key] != new[key]), (key, line)
        if told and type(new[key]) is int:
            numbers = [re.search(r"-?\d+", side)[0] for side in told[0].replace("−", "-").split(" → ")]
            assert numbers == [str(old[key]), str(new[key])], line
    assert (STATUSES[new["status"]] in parts) == (old["status"] != new["status"]), line
    for key in ("max_hp", "max_fhp"):
        assert old[key] == new[key] or re.search(f"{key.replace('_', ' ')} ", line, re.IGNORECASE), line
    for key, words in STATEMENTS.items():
        assert [each for each in words if each in parts] == ([words[new[key]]] if old[key] != new[key] else []), line
    assert (old["orders"] != new["orders"]) == any(part.startswith(("order", "has orders")) for part in parts), line
    was, now = things(old), things(new)
    expected = {
        f"new {name}" if name not in was else f"{name} is gone" if name not in now else f"{name}:"
        for name in was | now
        if was.get(name) != now.get(name)
    }
    kinds = r"(?:new )?(?:\w+ wound|(?:condition|skill|item) \w+)(?: is gone|:)?"
    assert {name for part in parts for name in re.findall(f"^{kinds}", part)} == expected, line
    return found + len(expected)


@pytest.mark.parametrize("seed", (0, 2, 3))
async def test_readers_who_act_and_recap_at_random_times(world, no_redrawing, seed):
    play, readers, found = RandomPlay(world, 700 + seed, undoing=seed > 1), {"Kael": world.kael, "Mira": world.mira}, 0
    play.without = ("Catch up", "Show it again")
    last = {name: await world.sheet(name) for name in readers}
    for reader in readers.values():
        await reader("recap")
    for _ in range(110):
        await play.move()
        name, reader = play.chance.choice(list(readers.items()))
        if play.chance.random() < 0.1:
            await reader.tries("roll", dice="1d6")
            await world.wait(hours=2)
        elif play.chance.random() < 0.2:
            before_the_story = (await reader("recap")).text.partition("**What happened")[0].partition("**Meanwhile")[0]
            line = re.search(rf"^\*\*{name}\*\* (.*)", before_the_story, re.MULTILINE)
            sheet = await world.sheet(name)
            found += assert_tells(line[1] if line else "", last[name], sheet)
            last[name] = sheet
    assert found > 5
