"""Deals, games, the move log, the table, and what every kind of contest is built from."""
