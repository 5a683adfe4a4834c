"""Matches and tournaments: the schedule, the referee, and what the results show."""
