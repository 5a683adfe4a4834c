"""Matches and tournaments: players, the referee, and what the results show."""
