"""The rules of each game, and what the search and the views need to know of it."""
