"""SQL and migrations. Documents and journal entries are opaque text here."""
