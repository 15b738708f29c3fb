"""State and steps, turned into messages. Escaping and Discord's limits live here."""
