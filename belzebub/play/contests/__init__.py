"""A game in progress, of chess or of anything else, and the openings from which one begins."""
