"""The one path of every change: find the party, check who may, apply, journal."""
