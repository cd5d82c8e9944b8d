"""Template tags for showing results."""
