"""Where deals come from, and what the solver knows of them."""
