"""The journal, which has one entry for each action: what an entry holds, and how entries are stored and read.

Start with `entries.py`.
"""
