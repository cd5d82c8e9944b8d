"""Turns the environment into settings, and says in one line what is wrong with it."""

import math
import os
import secrets
import tempfile
from contextlib import suppress
from datetime import time
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from pyramid_engine.variants import VARIANTS

PACKAGE_DIR = Path(__file__).resolve().parent
CHECKOUT = PACKAGE_DIR.parent if (PACKAGE_DIR.parent / "manage.py").exists() else None
DATABASE_POOL_SIZE = 16
_SWITCH_WORDS = ("on", "true", "yes", "1", "off", "false", "no", "0")


def _env() -> environ.Env:
    """A blank variable counts as unset, and a secret that begins with `$` names no other."""
    env = environ.Env()
    env.escape_proxy = True
    env.ENVIRON = {
        name: value.strip().replace("$", r"\$")
        for name, value in os.environ.items()
        if value.strip()
    }
    return env


def text(name: str, default: str = "") -> str:
    return str(_env().str(name, default))


def switch(name: str, *, default: bool) -> bool:
    # The library would take a misspelt "on" for off.
    if (value := text(name).lower()) and value not in _SWITCH_WORDS:
        raise ImproperlyConfigured(f"{name} must be 'on' or 'off', not {value!r}.")
    return bool(_env().bool(name, default))


def number(name: str, default: int, *, least: int = 0) -> int:
    with suppress(ValueError):
        if (value := int(_env().int(name, default))) >= least:
            return value
    raise ImproperlyConfigured(f"{name} must be a whole number from {least}, not {text(name)!r}.")


def words(name: str, default: str = "") -> list[str]:
    """Separated by commas or spaces."""
    return " ".join(_env().list(name, default=[default])).split()


def timeout_seconds() -> int:
    return number("PYRAMID_TIMEOUT_SECONDS", 10, least=1)


def data_dir() -> Path:
    """`data/` in a checkout; an installed copy keeps its data in the user's home."""
    default = CHECKOUT / "data" if CHECKOUT else "~/.pyramid-arena"
    folder = Path(text("PYRAMID_DATA_DIR") or default).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be made: {error.strerror}. Set PYRAMID_DATA_DIR."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    if given := text("PYRAMID_SECRET_KEY"):
        return given
    path = folder / "secret_key"
    try:
        if not path.exists():
            # Linked into place whole, so processes that start together agree on one secret.
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
                draft.write(secrets.token_urlsafe(48))
                draft.flush()
                os.fsync(draft.fileno())
                os.link(draft.name, path)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"{path} cannot be used: {error.strerror}.") from error


def origins() -> list[str]:
    """The public addresses, written as a browser writes its Origin header."""
    return [_origin(address) for address in words("PYRAMID_ORIGINS")]


def _origin(address: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(address.lower())
        usual_port = {"http": 80, "https": 443}.get(parts.scheme)
        if usual_port and parts.hostname and parts.path in ("", "/") and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc.removesuffix(f':{usual_port}')}"
    raise ImproperlyConfigured(
        f"PYRAMID_ORIGINS has {address!r}: write an address such as https://pyramid.example.org."
    )


def daily_variants() -> list[str]:
    keys = words("PYRAMID_DAILY_VARIANTS", "classic double")
    if unknown := [key for key in keys if key not in VARIANTS]:
        raise ImproperlyConfigured(
            f"PYRAMID_DAILY_VARIANTS has {unknown[0]!r}: choose from {', '.join(VARIANTS)}."
        )
    return list(dict.fromkeys(keys))


def tournament_times() -> list[time]:
    """Times of day, in UTC."""
    given = words("PYRAMID_TOURNAMENT_TIMES", "19:00")
    if [word.lower() for word in given] == ["off"]:
        return []
    return sorted({_time_of_day(word) for word in given})


def _time_of_day(word: str) -> time:
    with suppress(ValueError):
        hour, minute = word.split(":")
        return time(int(hour), int(minute))
    raise ImproperlyConfigured(
        f"PYRAMID_TOURNAMENT_TIMES has {word!r}: write times in UTC, such as 12:30,19:00, or 'off'."
    )


def database(folder: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    if not url or url.startswith("sqlite:///"):
        return sqlite_database(url.removeprefix("sqlite:///") or folder / "pyramid.sqlite3")
    if url.startswith(("postgres://", "postgresql://")):
        with suppress(ValueError):
            return _postgresql_database()
    raise ImproperlyConfigured("DATABASE_URL must look like postgresql://USER:PASSWORD@HOST/NAME.")


def sqlite_database(path: str | Path) -> dict[str, Any]:
    return {
        "ENGINE": "pyramid_site.sqlite",
        "NAME": str(path),
        "CONN_MAX_AGE": None,  # Opening one reads the whole schema, which costs as much as a page.
        "OPTIONS": {
            # A transaction that reads and then writes fails at once unless it locks up front.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def _postgresql_database() -> dict[str, Any]:
    from pyramid_site.postgres import DeadlineConnection  # SQLite starts sooner without psycopg.

    timeout_s = timeout_seconds()
    half_s = math.ceil(timeout_s / 2)
    config: dict[str, Any] = _env().db_url("DATABASE_URL")
    config["CONN_HEALTH_CHECKS"] = True
    # Such a cursor outlives its transaction, and a pooler then sends its fetches elsewhere.
    config["DISABLE_SERVER_SIDE_CURSORS"] = True
    config["OPTIONS"] = {
        "connect_timeout": half_s,
        "tcp_user_timeout": timeout_s * 1000,
        "keepalives_idle": 5,
        "keepalives_interval": 1,
        "keepalives_count": 5,
        "pool": {
            "connection_class": DeadlineConnection,
            "min_size": 2,
            "max_size": DATABASE_POOL_SIZE,
            "timeout": half_s,
            # Its retries back off for this long, and nobody is served until the next one.
            "reconnect_timeout": 8,
        },
    } | config.get("OPTIONS", {})
    return config


def redis_url() -> str:
    url = text("REDIS_URL")
    if url and not url.startswith(("redis://", "rediss://", "unix://")):
        raise ImproperlyConfigured("REDIS_URL must look like redis://HOST:PORT/0.")
    return url


def channel_layer(redis: str) -> dict[str, Any]:
    if not redis:
        return {"BACKEND": "channels.layers.InMemoryChannelLayer"}
    deadlines = dict.fromkeys(["socket_connect_timeout", "socket_timeout"], timeout_seconds() / 2)
    # The core Redis layer drops messages past its capacity and times idle sockets out.
    return {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [{"address": redis, **deadlines}]},
    }


def mail() -> dict[str, Any]:
    """Django's EMAIL_* settings, or nothing where mail is not configured."""
    try:
        return dict(_env().email_url("EMAIL_URL")) if text("EMAIL_URL") else {}
    except (ImproperlyConfigured, ValueError):
        raise ImproperlyConfigured(
            "EMAIL_URL must look like smtp+tls://USER:PASSWORD@HOST:587."
        ) from None
