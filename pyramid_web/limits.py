"""The limits that each server process enforces. docs/hosting.md lists them for people.

They are counted in the process's own memory, so that they hold while Redis is away. Limits by
address are sized for a school behind one router.
"""

from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest
from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from pyramid_web.refusals import TooManyError

MAX_MESSAGE_BYTES = 1024
MESSAGE_BURST = 300
MESSAGES_A_SECOND = 60
MAX_SOCKETS_A_PLAYER = 20
MAX_SOCKETS_AN_ADDRESS = 600
MAX_SOCKETS = 10_000
MAX_LOG_LENGTH = 5000

_storage = MemoryStorage()
_limiter = FixedWindowRateLimiter(_storage)


@dataclass(frozen=True)
class RateLimit:
    what: str
    rate: str

    def spend(self, spender: object) -> None:
        """Count one use by a player's id or an address, or refuse it."""
        self._require(_limiter.hit, spender)

    def require_left(self, spender: object) -> None:
        """Refuse one who has used the limit up, without counting a use."""
        self._require(_limiter.test, spender)

    def _require(self, allows: Callable[..., bool], spender: object) -> None:
        if settings.PYRAMID_RATE_LIMITS and not allows(parse(self.rate), self.what, str(spender)):
            raise TooManyError(
                "rate_limited", f"Too many {self.what}: the limit is {self.rate}. Try again later."
            )


# By address
NEW_GUESTS = RateLimit("new guests", "300 per hour")
WRITES = RateLimit("requests", "3000 per minute")
UNKNOWN_ROOMS = RateLimit("wrong race codes", "300 per hour")
# By player
NEW_GAMES = RateLimit("new games", "300 per hour")
NEW_RACES = RateLimit("new races", "60 per hour")
HINTS = RateLimit("hints", "120 per minute")
REVIEWS = RateLimit("reviews", "30 per hour")
RENAMES = RateLimit("name changes", "20 per hour")
EXPORTS = RateLimit("downloads of your data", "10 per hour")
RELOADS = RateLimit("reloads of a game", "240 per minute")


def address_of(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))


def network_of(address: str) -> str:
    """One IPv6 household has a whole /64, so it counts as one address."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return address


def reset_counts() -> None:
    _storage.reset()
