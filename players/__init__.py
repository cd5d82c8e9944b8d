"""Players: guests, accounts, names and following."""
