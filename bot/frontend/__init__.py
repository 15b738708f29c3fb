"""All of Discord that is not a slash command: answering, buttons, live messages and timers."""
