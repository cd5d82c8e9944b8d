"""Signing up, in and out, on django-allauth; and the player's own page."""
