"""Every command in the tree, with something to type into it, so that later commands are covered too."""

from discord import AppCommandOptionType as Type
from discord.app_commands import Command

_TYPED = {"amount": "3", "dice": "1d6", "duration": "1h", "hour": "noon", "height": "3", "affinity": "Wava"}


def commands_of(bot):
    return [command for command in bot.tree.walk_commands() if isinstance(command, Command)]


def options_for(command, world, name):
    """Its required options, with `name` wherever a name will do."""
    by_type = {
        Type.integer: 3,
        Type.boolean: True,
        Type.user: world.oren,
        Type.attachment: ("a.csv", b"name,hp\nOren,9"),
    }
    return {
        option.display_name: option.choices[0].value
        if option.choices
        else by_type.get(option.type, _TYPED.get(option.display_name, name))
        for option in command.parameters
        if option.required
    }
