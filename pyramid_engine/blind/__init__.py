"""Players who cannot see the stock. They are handed a `View`, and nothing else."""
