"""News of games for the apps above."""

from django.dispatch import Signal

game_finished = Signal()
"""`game`: won, resigned or expired.

Sent after the result has committed, in a transaction of its own that holds the game's row. If a
receiver fails, all are rolled back and it is sent again later, so each game counts exactly once.
"""

progress_committed = Signal()
"""`entries`: the `games.log.Entry` of each move of a batch, in order.

Sent on the event loop after their acks. Receivers must be quick and must not touch the database.
"""
