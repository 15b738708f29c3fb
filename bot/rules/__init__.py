"""The game. A rule takes a `Play`, changes its party, and tells what happened as steps.

Start with `play.py` and `state`. Each folder imports only from those before it: health, survival, combat, table.
"""
