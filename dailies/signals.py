"""News of dailies for the apps above. Those of results are sent inside their transactions."""

from django.dispatch import Signal

attempt_requested = Signal()
"""`request`, and the `game` that it began or resumed."""

first_attempt_begun = Signal()
"""`game`."""

dailies_cleared = Signal()
"""`games`: attempts begun on their day, and now won."""

clear_ruled = Signal()
"""`game`: such an attempt was approved or struck."""
