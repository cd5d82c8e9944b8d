"""Each player's public page."""
