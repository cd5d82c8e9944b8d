"""News of clubs for the apps above. Each is sent inside the transaction that makes it true.

The club's row is locked. It comes after players and games in the order of locks, and before races.
"""

from django.dispatch import Signal

member_left = Signal()
"""`club_id`, `player_id`: they left or were removed, and may see nothing more of the club."""

club_deleted = Signal()
"""`club_id`. It has no members any more, and `member_left` is not sent for each."""
