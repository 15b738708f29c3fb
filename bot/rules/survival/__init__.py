"""What time does: the clock, hunger and sleep, rests, treatment and the Tension Pool.

Start with `clock.py`, and for rests with `rest.py`.
"""
