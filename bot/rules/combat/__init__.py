"""Skills, items and battles.

Start with `attacks.py`, which follows one use from aiming to landing. `effects.py` has all that a skill can do.
On the way, `uses.py` checks it, `costs.py` pays, `rolling.py` rolls, `landing.py` shares its blows out, and
`reaching.py` lands each.
"""
