import sqlite3

from django.core import checks
from django.db import connection


def test_an_sqlite_without_returning_is_named_only_where_it_is_used(monkeypatch):
    assert checks.run_checks(tags=["pyramid"]) == []
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    found = [problem.id for problem in checks.run_checks(tags=["pyramid"])]
    assert found == (["pyramid.E002"] if connection.vendor == "sqlite" else [])
