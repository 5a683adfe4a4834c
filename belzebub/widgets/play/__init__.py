"""Playing against the engine."""
