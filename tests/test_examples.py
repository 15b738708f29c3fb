"""Commands as the manual prints them, pasted into the demo."""

import re
from pathlib import Path

import pytest

from bot.demo import scenes
from bot.demo.command_line import Hint
from bot.demo.table import Table
from bot.rules.overrides import DEFAULT
from bot.ui.screens import help

CHECKOUT = Path(__file__).parents[1]
PAGES = {path.name: path.read_text() for path in (CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md")))}
PAGES["/help"] = "\n".join(line for topic in help.TOPICS.values() for line in topic(DEFAULT))


def examples_in(page):
    """A command with values, or on a line of its own. One that is merely named is no example."""
    found = re.findall(r"^(/[a-z].*)$|`(/[a-z][^`\[]*?[a-z]:[^` ][^`]*)`", page, re.MULTILINE)
    return [block or inline for block, inline in found]


async def refusals(scene, examples):
    """The reader is the GM, or Kael where a command is for one's own character."""
    refused = {}
    async with Table.open(scene) as table:
        for example in examples:
            for who in ("GM", "Kael"):
                await table.send(who, example)
                if "none of your own" not in (answer := table.messages(who)[-1].content):
                    break
            refused |= {example: answer} if answer.startswith(("🚫", "⚠️ Something")) else {}
    return refused


@pytest.mark.parametrize("page", [name for name, text in PAGES.items() if examples_in(text)])
async def test_every_example_is_read_in_any_scene_and_is_carried_out_in_one(page):
    at_peace, in_battle = [await refusals(scene, examples_in(PAGES[page])) for scene in (scenes.RESCUE, scenes.BATTLE)]
    assert {example: (why, in_battle[example]) for example, why in at_peace.items() if example in in_battle} == {}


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
