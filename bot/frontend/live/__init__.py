"""Keeping boards, cards and receipts true after they are posted. No other part of the frontend touches their rows.

Start with `worker.py`, which decides when a party is redrawn. `redrawing.py` does it.
"""
