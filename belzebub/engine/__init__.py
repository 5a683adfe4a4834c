"""The search, for any game. It uses only the standard library, and imports no game."""
