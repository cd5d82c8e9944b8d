"""Template tags for showing players."""
