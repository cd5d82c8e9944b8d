"""Empties the tables after a test that commits, while the shared server goes on using them."""

from django.db import OperationalError, connection, transaction
from psycopg.errors import LockNotAvailable

from testbed.waiting import wait_until

# Django's own flush makes these again after every test, which is most of its cost.
_FILLED_BY_MIGRATE = {"auth_permission", "django_content_type"}


def empty_tables():
    names = set(connection.introspection.django_table_names(only_existing=True))
    tables = [connection.ops.quote_name(name) for name in names - _FILLED_BY_MIGRATE]
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            wait_until(lambda: _lock_all_or_none(cursor, tables), "the server to finish writing")
        for table in tables:
            cursor.execute(f"DELETE FROM {table}")


def _lock_all_or_none(cursor, tables):
    """To wait for one table while holding another could deadlock with the server's chores."""
    try:
        with transaction.atomic():
            cursor.execute(f"LOCK {', '.join(tables)} IN EXCLUSIVE MODE NOWAIT")
    except OperationalError as error:
        if isinstance(error.__cause__, LockNotAvailable):
            return False
        raise
    return True
