"""Between people and the rules: parties, permissions, the journal and undo."""
