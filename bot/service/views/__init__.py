"""What a reader may see: the party now, its log, a recap, and what each posted message is about.

Start with `view.py`. `secrets.py` is the one filter between the state and the players.
"""
