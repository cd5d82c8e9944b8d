"""Tournaments: an evening of races at one link, scored by how many of the field you beat."""
