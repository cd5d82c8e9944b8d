"""PostgreSQL connections that give up on silence, as after a failover.

TCP's own deadlines notice a machine that has gone. They miss a frozen server, and a pooler or a
balancer that acknowledges what it never answers.
"""

import logging
import time
from contextlib import suppress
from typing import Any, Self, TypeVar

import psycopg
from django.db import connection
from psycopg.abc import PQGen

from pyramid_web import background

logger = logging.getLogger(__name__)

T = TypeVar("T")

# Through a pooler the process ids differ, and the session is not ours to change.
_LIMIT_IDLE_TRANSACTIONS = (
    "SELECT set_config('idle_in_transaction_session_timeout', %s, false) "
    "WHERE pg_backend_pid() = %s"
)
_renewed_at = 0.0


class SilenceError(psycopg.OperationalError):
    pass


class DeadlineConnection(psycopg.Connection[Any]):
    _opened_at = 0.0

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        opened = super().connect(*args, **kwargs)
        if deadline_s := background.database_deadline_s():
            # The server may never hear that we gave up, and would keep our games locked.
            opened.execute(
                _LIMIT_IDLE_TRANSACTIONS, [f"{3 * deadline_s}s", opened.info.backend_pid]
            )
        opened._opened_at = time.monotonic()
        return opened

    def wait(self, gen: PQGen[T], *args: Any, **kwargs: Any) -> T:
        """Every exchange with the server passes through here."""
        deadline_s = background.database_deadline_s()
        try:
            return super().wait(_within(deadline_s, gen) if deadline_s else gen, *args, **kwargs)
        except psycopg.Error as error:
            if isinstance(error, SilenceError):
                self._abandon()
            if self.closed or isinstance(error, psycopg.errors.ReadOnlySqlTransaction):
                self._renew_pool()
            raise

    def _abandon(self) -> None:
        # A query that waits for a lock would stay in the server's queue.
        if psycopg.capabilities.has_cancel_safe():
            with suppress(psycopg.Error):
                self.cancel_safe(timeout=0.5)
        self.pgconn.finish()

    def _renew_pool(self) -> None:
        """The rest lead to the same lost or demoted server, and each would cost a deadline."""
        global _renewed_at
        if self._opened_at > _renewed_at:
            _renewed_at = time.monotonic()
            connection.pool.drain()  # type: ignore[attr-defined]


def _within(deadline_s: float, exchange: PQGen[T]) -> PQGen[T]:
    """psycopg resumes an exchange ten times a second, with no event if nothing has come."""
    heard_at = time.monotonic()
    try:
        wanted = next(exchange)
        while True:
            if event := (yield wanted):
                heard_at = time.monotonic()
            elif time.monotonic() - heard_at > deadline_s:
                raise SilenceError(f"PostgreSQL did not answer in {deadline_s} s.")
            wanted = exchange.send(event)
    except StopIteration as end:
        result: T = end.value
        return result
