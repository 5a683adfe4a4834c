"""Chess: the 8x8 board, its moves, the evaluation and the order in which moves are tried."""
