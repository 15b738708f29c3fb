"""Revisions, which are Undo, Redo and Correct: rewind to an entry, change it, and play again what followed.

Start with `revising.py`. `plans.py` decides what changes, and `replay.py` plays it.
"""
