"""Template tags for races on other pages."""
