"""News of dailies for the apps above. Each is sent inside the transaction that makes it true."""

from django.dispatch import Signal

first_attempt_begun = Signal()
"""`game`."""

dailies_cleared = Signal()
"""`games`: attempts begun on their day, and now won."""

clear_ruled = Signal()
"""`game`: such an attempt was approved or struck."""
