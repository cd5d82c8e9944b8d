"""Keeps the rows that the boards read in step with the games."""
