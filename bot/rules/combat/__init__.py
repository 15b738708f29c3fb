"""Skills, items and battles.

Start with `attacks.py`, which follows one use from aiming to landing. `effects.py` has all that a skill can do.
"""
