"""Slash commands only: typed options go in, and an action or a message comes out."""
