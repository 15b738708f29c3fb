"""State and steps, turned into messages.

Start with `replies.py`, the answer to an action. Each folder imports only from those after it: screens, cards, steps,
kit.
"""
