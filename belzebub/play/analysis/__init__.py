"""Searching many positions: a game to annotate, or a test suite."""
