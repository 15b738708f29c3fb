"""When each open wait is due a reminder or its deadline. Both are saved with the action that opens the wait.

Start with `deadlines.py`. `bot.frontend.timers` wakes up for them.
"""
