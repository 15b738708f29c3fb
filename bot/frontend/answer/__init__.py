"""Answering an interaction: reading it, doing its work, and getting the reply to Discord in time.

Start with `dispatcher.py`.
"""
