"""Carrying out an action, and committing what it changed.

Start with `runner.py`. `saving.py` turns what the action did into a write and an `Outcome`.
"""
