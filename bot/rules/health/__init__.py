"""Being hurt, and what follows: hits, wounds, conditions, going down and dying.

Start with `damage.py`.
"""
