"""Many players at once, against a server process that can be looked into."""
