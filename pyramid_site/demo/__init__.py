"""Bots that fill a site to look at. Only `manage demo` runs them."""
