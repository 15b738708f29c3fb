"""All of Discord that is not a slash command.

Start with `answer/dispatcher.py`. Each folder imports only from those after it: buttons, answer, timers, live.
"""
