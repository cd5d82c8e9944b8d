"""Whether this process can store a move. A database that reads may be full, locked or read-only."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection, transaction

from games.models import LoggedMove

logger = logging.getLogger(__name__)

_NO_GAME = "-"
# One row can fit in a page that is already on a full disk, so it takes a page's worth to recover.
_ROWS_AFTER_A_FAILURE = 250

_trying = threading.Lock()
_was_stored = True
_known_at = float("-inf")
_committing_since: float | None = None


def note_commit_began() -> None:
    global _committing_since
    _committing_since = time.monotonic()


def note_commit_ended(*, is_stored: bool) -> None:
    global _committing_since
    _committing_since = None
    _note(is_stored=is_stored)


def can_store_moves() -> bool:
    """Players' own moves tell. Only when none has come lately is a write tried."""
    now, patience_s = time.monotonic(), settings.PYRAMID_TIMEOUT_SECONDS / 2
    if (since := _committing_since) is not None:
        return _was_stored and now - since < patience_s
    if now - _known_at > patience_s and _trying.acquire(blocking=False):
        try:
            _note(is_stored=_try_to_store(1 if _was_stored else _ROWS_AFTER_A_FAILURE, patience_s))
        finally:
            _trying.release()
    return _was_stored


def _note(*, is_stored: bool) -> None:
    global _was_stored, _known_at
    if is_stored and not _was_stored:
        logger.info("Moves can be stored again.")
    _was_stored, _known_at = is_stored, time.monotonic()


def _try_to_store(count: int, patience_s: float) -> bool:
    """Nobody sees the rows, yet the commit writes their pages. Keys are checked only by then."""
    rows = [LoggedMove(game_id=_NO_GAME, seq=seq + 1, move="d", at_ms=0) for seq in range(count)]
    try:
        with _waiting_for_sqlite(patience_s), transaction.atomic():
            LoggedMove.objects.bulk_create(rows)
            LoggedMove.objects.filter(game=_NO_GAME).delete()
    except (DatabaseError, InterfaceError) as error:
        logger.warning("No move can be stored: %s", error)
        return False
    return True


@contextmanager
def _waiting_for_sqlite(seconds: float) -> Iterator[None]:
    if connection.vendor != "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        (usual_ms,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual_ms}")
