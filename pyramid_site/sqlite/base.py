"""SQLite keeps no queue. A writer that finds it locked sleeps, ever longer, while others go first.

So a process's threads line up here, and each begins the moment that the one before has committed.
"""

import threading
from typing import Any

from django.db.backends.sqlite3 import base

_LONGEST_WAIT_S = 1
"""After this a thread leaves the waiting to SQLite, which has the real lock and the deadline."""

_turn = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    transaction_mode: str
    _has_turn = False

    def _start_transaction_under_autocommit(self) -> None:
        stock: Any = super()
        if self.transaction_mode == "IMMEDIATE":
            self._has_turn = _turn.acquire(timeout=_LONGEST_WAIT_S)
        try:
            stock._start_transaction_under_autocommit()
        except BaseException:
            self._end_turn()
            raise

    def commit(self) -> None:
        super().commit()  # If it fails, Django rolls back.
        self._end_turn()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._end_turn()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._end_turn()

    def _end_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            _turn.release()
