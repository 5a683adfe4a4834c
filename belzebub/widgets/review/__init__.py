"""An annotated game."""
