"""News of dailies for the apps above. Each is sent inside the transaction that makes it true."""

from django.dispatch import Signal

first_attempt_begun = Signal()
"""`game`."""

clear_changed = Signal()
"""`game`: an attempt begun on its day was won, or was ruled on."""
