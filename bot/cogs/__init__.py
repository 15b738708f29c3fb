"""Slash commands and context menus only: typed options go in, and an action or a message comes out.

Start with `attacks.py`. Most commands define `action(find)`, which the runner calls once it has loaded the party:
`find` turns typed names into its creatures. `base.py` has the ways to answer, and `options.py` the types of options.
"""
