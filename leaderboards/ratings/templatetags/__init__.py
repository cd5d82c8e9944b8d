"""Lets the pages of the apps below show ratings without importing them."""
