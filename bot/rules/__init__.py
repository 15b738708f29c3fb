"""The game. A rule takes a `Play`, changes its party, and tells what happened as steps."""
