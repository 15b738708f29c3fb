"""Commands as the manual prints them, pasted into the demo."""

import re
from pathlib import Path

import pytest

from bot.demo import scenes
from bot.demo.command_line import Hint
from bot.demo.table import Table
from bot.rules.overrides import DEFAULT
from bot.ui import help

CHECKOUT = Path(__file__).parents[1]
PAGES = {path.name: path.read_text() for path in (CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md")))}
PAGES["/help"] = "\n".join(line for topic in help.TOPICS.values() for line in topic(DEFAULT))
FILES = {"/party import": "roster.csv", "/enemy import": "enemies.csv", "/party rules": "house-rules.toml"}


def examples_in(page):
    """A command with values, or on a line of its own. One that is merely named is no example."""
    found = re.findall(r"^(/[a-z].*)$|`(/[a-z][^`\[]*?[a-z]:[^` ][^`]*)`", page, re.MULTILINE)
    return [block or inline for block, inline in found]


@pytest.mark.parametrize("page", [name for name, text in PAGES.items() if examples_in(text)])
async def test_every_example_runs_in_the_order_printed(page):
    """The reader is the GM, or Kael where a command is for one's own character."""
    examples = examples_in(PAGES[page])
    async with Table.open(scenes.EMPTY if examples[0].startswith("/party create") else scenes.BATTLE) as table:
        for example in examples:
            name = next((file for command, file in FILES.items() if example.startswith(command)), None)
            file = (name, (CHECKOUT / "data" / name).read_bytes()) if name else None
            for who in ("GM", "Kael"):
                await table.send(who, example, file)
                if "none of your own" not in (answer := table.messages(who)[-1].content):
                    break
            assert not answer.startswith(("🚫", "⚠️ Something")), f"{example}: {answer}"


async def test_every_command_that_a_page_names_exists():
    async with Table.open(scenes.EMPTY) as table:
        known = (*table.commands, *(name.split()[0] for name in table.commands))
    named = {each for page in PAGES.values() for each in re.findall(r"`/([a-z]+(?: [a-z]+)?)[` ]", page)}
    assert (
        len(named) > 40
        and {each for each in named if each not in known and each.split()[0] not in table.commands} == set()
    )


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("the ogre has 30 HP", "Commands start with /"),
        ("/damge target:Kael", "Try /damage"),
        ("/enemy", "/enemy add or"),
        ("/damage target:Kael", "also needs amount:"),
        ("/damage target:Kael amout:3", "has no amout:"),
        ("/damage Kael amount:3 flux:Fire", "takes one of ivris"),
        ("/rest hours:3 hours:4", "is there twice"),
        ("/party gm user:@Nobody", "@gm, @kael"),
        ("/party import", "Attach the file"),
        ("/status now", "no place for “now”"),
    ],
)
async def test_a_line_that_cannot_be_read_gets_a_hint_and_is_not_posted(typed, hint):
    async with Table.open(scenes.EMPTY) as table:
        with pytest.raises(Hint, match=re.escape(hint)):
            await table.send("GM", typed)
        assert table.messages("GM") == []
