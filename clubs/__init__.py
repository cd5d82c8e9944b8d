"""Standing groups of players, with their own tables of the daily."""
