"""The law of the recap: from its pages alone, a reader accounts for all that befell their character.

The reader here knows only the words on the pages. LAW_SEEDS=40 tries that many plays.
"""

import os
import re

import pytest

from bot.ui.screens import recap, recap_pages
from tests.random_play import RandomPlay

SEEDS = range(int(os.environ.get("LAW_SEEDS", 4)))
SECRETS = r"Lurker|Undercroft|777\d\d\d|Secret bite"
CAUSE = re.compile(
    r" from |, by | by the GM| by \w+’s player|falls |🕰️|🏕️|🛏️|🛑|🎒|A complication|Round \d|battle|rules? changed"
    r"|standing orders|gives \w+ a die|treatment roll"
    r"|is corrected|is undone|counts again|corrected or undone|[Rr]ations|back up · "
)
STATUSES = {
    r"\*\* is down(?! already)": "down",
    r"is back up|comes round|lives again|\*\* is up": "ok",
    r"collapses, exhausted|still exhausted|\*\* is exhausted": "exhausted",
    r"but still down": "down",
    r"\*\* dies|\*\* is dead": "dead",
}
GAINED = r"(?:gains|now has) an? (\w+) (?:wound|trauma)|new (\w+) wound|has \*\*(\w+)\*\*|new condition (\w+)"
LOST = r"(\w+) wound is (?:healed|removed|gone)|(\w+) (?:ends for|is removed from)|condition (\w+) is gone"


def health(sheet):
    things = {each["severity"].capitalize() for each in sheet["wounds"]} | {
        each["name"] for each in sheet["conditions"]
    }
    return {"HP": sheet["hp"], "FHP": sheet["fhp"], "THP": sheet["thp"], "status": sheet["status"], "has": things}


def after_reading(line, was):
    """What a reader takes their character to be, after one more line."""
    assert CAUSE.search(line), f"No cause: {line}"
    now = was | {"has": set(was["has"])}
    for part in re.sub(r"it read: .*?(?= · (?!⚔️|💚|🩹|🏷️|✨|💀)|$)", "", line).split(" · "):
        if pool := re.fullmatch(r"(?:\*\*\w+\*\* )?(HP|FHP|THP) (\d+) → (\d+)", part):
            assert int(pool[2]) == now[pool[1]], f"A gap before: {line}"
            now[pool[1]] = int(pool[3])
        for words, status in STATUSES.items():
            now["status"] = status if re.search(words, part) else now["status"]
        now["has"] |= {name for found in re.findall(GAINED, part) for name in found if name}
        now["has"] -= {name for found in re.findall(LOST, part) for name in found if name}
    if now["status"] == "exhausted" and not now["HP"]:
        now["status"] = "down"
    return now


async def own_lines(reader):
    """The lines of What happened to you, from all of its pages, and all the words on those pages."""
    page, lines, words = (await reader("recap"))[0], [], ""
    while True:
        words += page.everything
        block = page.text.partition("**What happened to you**\n")[2].partition("\n\n")[0].splitlines()
        lines = [line for line in block if not line.startswith("-# ")] + lines
        if not any("came before" in line for line in block):
            return lines, words
        page = (await reader.press(page, "Earlier"))[0]


def without_repeats(states):
    return [state for place, state in enumerate(states) if not place or state != states[place - 1]]


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_reader_accounts_for_every_change_with_its_cause_and_finds_no_secret(
    world, no_redrawing, seed, monkeypatch
):
    # With this little room, most stories run over several pages.
    monkeypatch.setitem(recap._ROOM, recap_pages.Part.OWN, 4)
    monkeypatch.setattr(recap_pages, "_LINES_ON_A_PAGE", 6)
    readers = {"Kael": world.kael, "Mira": world.mira, "Sefa": world.stranger, "Pip": world.person("pip")}
    for name in ("Sefa", "Pip"):
        await readers[name]("character create", name=name, hp=18, fhp=3, affinity="Nirum")
    await world.gm("enemy add", name="Lurker", hp=777001, group="Undercroft")
    await world.gm("skill add", owner="Lurker", name="Secret bite", damage="777002")
    play = RandomPlay(world, 900 + seed, undoing=seed % 2 == 1)
    play.without = ("Catch up", "Show it again", "Bring in")

    async def truth():
        return {each["name"]: health(each) for each in (await world.export())["characters"]}

    been = {name: [state] for name, state in (await truth()).items() if name in readers}
    changes = 0
    for move in range(1, 161):
        await play.move()
        now = await truth()
        # An undo can take back a reader's joining.
        readers = {name: reader for name, reader in readers.items() if name in now}
        for place, (name, reader) in enumerate(readers.items()):
            been[name].append(now[name])
            if move % (20 * 2**place) == 0:
                lines, words = await own_lines(reader)
                read = been[name][:1]
                for line in lines:
                    read.append(after_reading(line, read[-1]))
                assert read[-1] == now[name], lines
                # What was taken back while they were not looking never happened.
                assert play.undoing or without_repeats(read) == without_repeats(been[name]), lines
                assert not re.search(SECRETS, words)
                changes += len(lines)
                been[name] = [now[name]]
    assert changes > 8
