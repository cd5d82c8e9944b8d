"""Settings that are each valid, but wrong together or on this machine."""

import sqlite3
from typing import Any

from django.conf import settings
from django.core import checks


def check_proxy(**_: Any) -> list[checks.CheckMessage]:
    if settings.PYRAMID_TRUST_PROXY and not settings.PYRAMID_ORIGINS:
        hint = "Set PYRAMID_ORIGINS to the address that players open."
        return [
            checks.Error("Behind a proxy the site must know its address.", hint, id="pyramid.E001")
        ]
    return []


def check_mail(**_: Any) -> list[checks.CheckMessage]:
    if settings.PYRAMID_SENDS_MAIL and settings.DEFAULT_FROM_EMAIL.endswith("@localhost>"):
        hint = "Set PYRAMID_MAIL_FROM to an address that your mail server may send from."
        return [checks.Warning("Mail is sent from localhost.", hint, id="pyramid.W001")]
    return []


def check_sqlite(**_: Any) -> list[checks.CheckMessage]:
    is_used = "sqlite" in str(settings.DATABASES["default"]["ENGINE"])
    if is_used and sqlite3.sqlite_version_info < (3, 35):
        hint = "Use a newer Python build, or set DATABASE_URL to a PostgreSQL database."
        return [checks.Error("The site needs SQLite 3.35 or newer.", hint, id="pyramid.E002")]
    return []
