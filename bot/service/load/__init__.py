"""From a request to its party, and from typed names to that party's creatures. Nothing here writes.

Start with `loading.py`.
"""
