"""Slash commands and context menus only: typed options go in, and an action or a message comes out."""
