"""A tournament as one page: standings, cross table, and each game to replay."""
