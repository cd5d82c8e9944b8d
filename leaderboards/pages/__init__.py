"""The pages of the boards and the archive."""
