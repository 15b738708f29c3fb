"""Looking after a party as a whole: founding and linking it, and exporting, importing and erasing it.

Start with `places.py`. `troubles.py` tells a GM what keeps the bot from posting.
"""
