"""News of races for the apps above."""

from django.dispatch import Signal

race_finished = Signal()
"""`race`: its racers have their places, and its deal is public.

Sent once, inside the transaction that finishes it and holds its row: receivers must not lock or
update games. If one fails, all is rolled back and the race is finished again later.
"""

race_amended = Signal()
"""`race`: a ruling has changed the places of a finished race, or who is rated. Sent likewise."""
