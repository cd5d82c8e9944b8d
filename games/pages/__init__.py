"""The pages on which games are played, replayed and reviewed."""
