"""All that surrounds the state of play: the party's people, its settings, and who may do what."""
