"""Keeping boards, cards and receipts true after they are posted. It is the one owner of their rows.

Start with `worker.py`, which decides when a party is redrawn. `redrawing.py` does it.
"""
