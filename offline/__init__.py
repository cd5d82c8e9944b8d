"""Practice with no signal: the pages that a browser keeps, and the deals that it holds for them."""
