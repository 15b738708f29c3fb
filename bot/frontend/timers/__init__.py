"""What the bot does unasked, when its time comes: deadlines, reminders, and erasing a server that has left.

Start with `scheduler.py`.
"""
