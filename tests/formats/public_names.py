"""The functions, classes and arguments that other programs may use."""

import importlib
import inspect
import pkgutil

import bot.dice
import bot.rules


def public_names(*, moved=()):
    """Each dotted name, with the names of its arguments in order. One that has a default ends in `=`.

    A name in `moved` counts even where it is now imported or inherited.
    """
    found = {"bot.create_bot": _arguments(bot.create_bot)}
    for package in (bot.rules, bot.dice):
        for info in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            module = importlib.import_module(info.name)
            for name, value in _public(module):
                is_its_own = getattr(value, "__module__", None) == info.name or f"{info.name}.{name}" in moved
                if callable(value) and is_its_own:
                    found[f"{info.name}.{name}"] = _arguments(value)
                    inherited = [each for each in inspect.getmembers(value) if f"{info.name}.{name}.{each[0]}" in moved]
                    for member, inner in [*inherited, *_public(value)] if inspect.isclass(value) else ():
                        found[f"{info.name}.{name}.{member}"] = _arguments(inner) if inspect.isfunction(inner) else []
    return {name: arguments for name, arguments in found.items() if "._" not in name}


def _public(owner):
    return [(name, value) for name, value in vars(owner).items() if not name.startswith("_")]


def _arguments(value):
    if inspect.isclass(value) and issubclass(value, str | dict):
        return []
    return [
        f"{'*' * (each.kind is each.KEYWORD_ONLY)}{each.name}{'=' * (each.default is not each.empty)}"
        for each in inspect.signature(value).parameters.values()
    ]
