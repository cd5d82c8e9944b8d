"""News of players for the apps above. Each is sent inside the transaction that makes it true."""

from django.dispatch import Signal

guest_signing_in = Signal()
"""`guest`, `account`: the first step of a merge, in which the guest's games change hands."""

guest_merging = Signal()
"""`guest`, `account`: move what else the guest owns to the account. The guest is deleted next."""

player_changed = Signal()
"""`player`: signed up, was renamed, banned, restored or erased, or took over a guest's games."""

player_leaving = Signal()
"""`player`: the first step of an erasure, in which their games are locked."""

player_erasing = Signal()
"""`player`: remove what is theirs alone. The row stays, nameless, for other players' results."""

player_erased = Signal()
"""`player`: the last step of an erasure, in which the games that nothing refers to are deleted."""

player_exporting = Signal()
"""`player`: answer with a dict of JSON sections for the download of their data."""
