"""Template tags and filters that every app shares."""
