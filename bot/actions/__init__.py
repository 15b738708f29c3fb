"""One small record for each use case: its resolved values, who may ask for it, and the rule that it calls."""
