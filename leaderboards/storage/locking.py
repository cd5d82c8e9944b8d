"""Writers of the boards take turns, so that counts and the rows that they count never part."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

_ADVISORY_KEY = 13_000_001


@contextmanager
def boards_locked() -> Iterator[None]:
    """A transaction that holds the lock. Lock any player or game first, never afterwards."""
    with transaction.atomic(savepoint=False):
        # On SQLite, every transaction has the whole database to itself already.
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_ADVISORY_KEY])
        yield
