"""Race ratings, rebuildable from the stored races."""
