"""The engine: board, moves, evaluation and search. Standard library only."""
