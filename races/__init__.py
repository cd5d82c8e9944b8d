"""Race rooms, their live progress, and ghost challenges."""
