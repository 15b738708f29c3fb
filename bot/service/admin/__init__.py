"""Looking after a party as a whole: founding and linking it, exporting, erasing and upgrading it.

Start with `places.py`. `troubles.py` tells a GM what keeps the bot from posting.
"""
