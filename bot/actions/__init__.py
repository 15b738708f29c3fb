"""One small record for each use case: its resolved values, who may ask for it, and the rule that it calls.

Start with `base.py` for the kinds of action, and `damage.py` for a typical one. An action names creatures by their
ids, and keeps dice as text, such as `2d6+3`.
"""
