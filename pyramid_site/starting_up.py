"""What `serve` does before the first request, with a one-line cause for each way it can fail."""

import errno
import logging
import os
import socket
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from ipaddress import ip_address
from typing import Any

import psutil
from django.conf import settings
from django.core import checks
from django.core.management import call_command
from django.db import DatabaseError, connection
from filelock import FileLock, Timeout

from pyramid_web import links

logger = logging.getLogger(__name__)

EVERY_ADDRESS = ("0.0.0.0", "::")
# Containers, virtual machines and tunnels: seldom the network that friends are on.
_VIRTUAL_INTERFACES = ("br-", "bridge", "docker", "lxc", "tun", "utun", "vEthernet", "virbr", "vm")
# Any number that is ours; this one spells "migrate".
_TRY_MIGRATION_LOCK = f"SELECT pg_try_advisory_xact_lock({0x6D69_6772_6174_65})"
_serving_alone = FileLock(settings.DATA_DIR / "serve.lock")


class CannotStartError(Exception):
    pass


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:
        code = getattr(error, "errno", None) or 0
        if code == errno.EADDRINUSE:
            raise CannotStartError(f"Port {port} is in use. Choose another with --port.") from error
        cause = os.strerror(code) if code > 0 else "no such host"
        raise CannotStartError(f"Cannot listen on {host}, port {port}: {cause}.") from error


def check_settings(processes: int) -> None:
    if processes > 1 and not settings.REDIS_URL:
        raise CannotStartError("Several processes need Redis to hear each other: set REDIS_URL.")
    for problem in checks.run_checks(tags=["pyramid"]):
        if problem.is_serious():
            raise CannotStartError(f"{problem.msg} {problem.hint}")
    if not settings.REDIS_URL:
        try:
            _serving_alone.acquire(blocking=False)
        except Timeout:
            logger.warning(
                "Another process serves this data folder, and several processes need Redis to "
                "hear each other: set REDIS_URL, or race progress will lag."
            )


def migrate() -> None:
    try:
        if connection.vendor == "postgresql":
            # Past the pool, which would hide the cause behind a timeout of its own.
            _connect_past_the_pool().close()
        with _one_process_at_a_time():
            call_command("migrate", verbosity=0, skip_checks=True)
    except (DatabaseError, connection.Database.Error) as error:  # type: ignore[attr-defined]
        cause = str(error).strip().splitlines()[0]
        raise CannotStartError(f"Cannot use the database: {cause}") from error
    finally:
        connection.close()
        if connection.vendor == "postgresql":
            connection.close_pool()  # type: ignore[attr-defined]  # A server's have deadlines.


def reachable_hosts(host: str) -> list[str]:
    """What others can type to reach a server that listens on `host`, as it stands in a URL."""
    if host not in EVERY_ADDRESS:
        return [f"[{host}]" if ":" in host else host]
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    interfaces = psutil.net_if_addrs()
    addresses = [
        ip_address(each.address)
        for name in sorted(interfaces, key=lambda name: name.startswith(_VIRTUAL_INTERFACES))
        for each in interfaces[name]
        if each.family == family and name not in down
    ]
    return [
        f"[{address}]" if address.version == 6 else str(address)
        for address in addresses
        if not address.is_loopback and not address.is_link_local
    ]


def allow_own_hosts(host: str) -> None:
    name = socket.gethostname()
    settings.ALLOWED_HOSTS += reachable_hosts(host)
    if host in EVERY_ADDRESS:
        settings.ALLOWED_HOSTS += [host, name, f"{name.removesuffix('.local')}.local"]


def link_to_own_hosts(host: str, port: int) -> None:
    origins = _origins(host, port)
    settings.PYRAMID_NETWORK_ORIGINS = [each for each in origins if not links.is_loopback(each)]


def greeting(host: str, port: int) -> str:
    if settings.PYRAMID_ORIGINS:
        return f"Pyramid Arena listens on {host}, port {port}, for {links.public_origin()}/"
    addresses = [f"{each}/" for each in _origins(host, port)]
    if host not in EVERY_ADDRESS:
        return f"Pyramid Arena is at {addresses[0]}"
    own = "127.0.0.1" if host == "0.0.0.0" else "[::1]"
    friends = " or ".join(addresses) or "no address: this machine is on no network"
    return f"Pyramid Arena is at http://{own}:{port}/\nFriends on your network open {friends}"


def _origins(host: str, port: int) -> list[str]:
    return [f"http://{each}:{port}".removesuffix(":80") for each in reachable_hosts(host)]


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    if connection.vendor != "postgresql":
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
        return
    # A transaction holds the lock, since a pooler would pass a session's on to a stranger. Those
    # who wait hold nothing, or they could take every connection that the pooler has.
    with closing(_connect_past_the_pool()) as holder:
        while not holder.execute(_TRY_MIGRATION_LOCK).fetchone()[0]:
            holder.rollback()
            time.sleep(0.2)
        holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield


def _connect_past_the_pool() -> Any:
    return connection.Database.connect(**connection.get_connection_params())  # type: ignore[attr-defined]
