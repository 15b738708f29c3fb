"""Cards: messages that wait for someone, with the buttons that settle them.

Start with `round.py`, the card of a round of battle.
"""
