"""All that lies between a request and the rules. It knows nothing of Discord.

Start with `run/runner.py`. Each folder imports only from those after it: admin, run, revise, views, load, timers,
journal.
"""
