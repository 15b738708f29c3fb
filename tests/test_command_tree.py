"""What simcord does not enforce about the tree, and the page of the manual that is made from it."""

from pathlib import Path

from tests.every_command import commands_of

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
INTRODUCTION = """\
# Commands

<!-- Made from the command tree. To update it: uv run pytest tests/test_command_tree.py --update-docs -->

Options in `[brackets]` are optional. "GM" means a GM of the party, and the bot checks that on every command and press.
[Playing](playing.md) says how names, dice and measures are read.
"""


def characters_in(node):
    own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(characters_in, [*node.get("options", ()), *node.get("choices", ())]))


def section(command):
    usage = " ".join(each.display_name if each.required else f"[{each.display_name}]" for each in command.parameters)
    lines = [f"## /{command.qualified_name}", "", f"{command.description}.", ""]
    if command.parameters:
        lines += [f"`/{command.qualified_name} {usage}`", "", "| Option | Meaning |", "|---|---|"]
        for option in command.parameters:
            choices = f". One of: {', '.join(choice.name for choice in option.choices)}" if option.choices else ""
            lines.append(f"| `{option.display_name}` | {option.description}{choices} |")
        lines.append("")
    return "\n".join(lines)


async def test_the_tree_fits_discords_limits_and_describes_everything(empty_world):
    tree = empty_world.bot.tree
    assert all(characters_in(command.to_dict(tree)) <= 8000 for command in tree.get_commands())
    for command in commands_of(empty_world.bot):
        assert len(command.parameters) <= 25
        for described in (command, *command.parameters):
            # discord.py cuts a longer description, and fills in a missing one, with an ellipsis.
            assert 5 < len(described.description) <= 100 and "…" not in described.description, described.name


async def test_the_manual_lists_the_commands_as_they_are(empty_world, pytestconfig):
    commands = sorted(commands_of(empty_world.bot), key=lambda command: command.qualified_name)
    page = "\n".join([INTRODUCTION, *map(section, commands)])
    if pytestconfig.getoption("update_docs"):
        PAGE.write_text(page, encoding="utf-8")
    assert PAGE.read_text(encoding="utf-8") == page
