"""What messages are made of: words, controls, and the fitting of both to Discord's limits.

Start with `message.py`. Users' text is escaped in `text.py`.
"""
