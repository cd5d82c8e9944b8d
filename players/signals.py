"""News of players for the apps above. Each is sent inside the transaction that makes it true."""

from django.dispatch import Signal

guest_merging = Signal()
"""`guest`, `account`: move what the guest owns to the account. The guest is deleted next."""

player_changed = Signal()
"""`player`: signed up, was renamed, banned or restored, or took over a guest's games."""

player_erasing = Signal()
"""`player`: remove what is theirs alone. The row stays, nameless, for other players' results."""

player_exporting = Signal()
"""`player`: answer with a dict of JSON sections for the download of their data."""
