"""Carrying out an action: the one way that a party changes.

Start with `runner.py`. `saving.py` turns what the action did into a write and an `Outcome`.
"""
