"""News of games for the apps above."""

from django.dispatch import Signal

progress_committed = Signal()
"""`entries`: the `games.log.Entry` of each move of a batch, in order.

Sent on the event loop after their acks. Receivers must be quick and must not touch the database.
"""
