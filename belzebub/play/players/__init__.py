"""Who plays in a match, and how the referee gets a move from each kind of player."""
