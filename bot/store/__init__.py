"""All of the SQL, for SQLite and PostgreSQL alike. Documents and journal entries are opaque text here.

Start with `parties.py`. `database.py` says what a driver provides.
"""
