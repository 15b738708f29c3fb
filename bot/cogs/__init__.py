"""Slash commands and presses: read the options, call the service, show the result."""
