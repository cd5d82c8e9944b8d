"""Deals, dailies, games, the move log and the game socket."""
