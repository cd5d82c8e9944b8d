"""Practice: any deal, with hints and nothing at stake."""
