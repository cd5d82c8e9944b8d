"""The limits that each server process enforces. docs/hosting.md lists them for people.

They are counted in the process's own memory, so that they hold while Redis is away. Limits by
address are sized for a school behind one router.
"""

from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from pyramid_web.refusals import TooManyError

MAX_MESSAGE_BYTES = 1024
MESSAGE_BURST = 300
MESSAGES_A_SECOND = 60
MAX_SOCKETS_A_PLAYER = 20
MAX_SOCKETS_AN_ADDRESS = 1000
"""A full tournament in one hall has three for each of 200 entrants, and more as pages reload."""
MAX_SOCKETS = 10_000
MAX_LOG_LENGTH = 5000

_storage = MemoryStorage()
_limiter = FixedWindowRateLimiter(_storage)


@dataclass(frozen=True)
class RateLimit:
    code: str
    rate: str
    message: StrOrPromise
    """A whole sentence, which names the period and has `%(limit)s` for the number."""

    def spend(self, spender: object) -> None:
        """Count one use by a player's id or an address, or refuse it."""
        self._require(_limiter.hit, spender)

    def require_left(self, spender: object) -> None:
        """Refuse one who has used the limit up, without counting a use."""
        self._require(_limiter.test, spender)

    def _require(self, allows: Callable[..., bool], spender: object) -> None:
        if not settings.PYRAMID_RATE_LIMITS:
            return
        rate = parse(self.rate)
        if not allows(rate, self.code, str(spender)):
            raise TooManyError("rate_limited", self.message % {"limit": rate.amount})


# By address
NEW_GUESTS = RateLimit(
    "new_guests",
    "300 per hour",
    _("Too many new guests: the limit is %(limit)s per hour. Try again later."),
)
WRITES = RateLimit(
    "writes",
    "3000 per minute",
    _("Too many requests: the limit is %(limit)s per minute. Try again later."),
)
UNKNOWN_ROOMS = RateLimit(
    "unknown_rooms",
    "300 per hour",
    _("Too many wrong race codes: the limit is %(limit)s per hour. Try again later."),
)
# By player
NEW_GAMES = RateLimit(
    "new_games",
    "300 per hour",
    _("Too many new games: the limit is %(limit)s per hour. Try again later."),
)
NEW_RACES = RateLimit(
    "new_races",
    "60 per hour",
    _("Too many new races: the limit is %(limit)s per hour. Try again later."),
)
HINTS = RateLimit(
    "hints",
    "120 per minute",
    _("Too many hints: the limit is %(limit)s per minute. Try again later."),
)
REVIEWS = RateLimit(
    "reviews",
    "30 per hour",
    _("Too many reviews: the limit is %(limit)s per hour. Try again later."),
)
RENAMES = RateLimit(
    "renames",
    "20 per hour",
    _("Too many name changes: the limit is %(limit)s per hour. Try again later."),
)
EXPORTS = RateLimit(
    "exports",
    "10 per hour",
    _("Too many downloads of your data: the limit is %(limit)s per hour. Try again later."),
)
RELOADS = RateLimit(
    "reloads",
    "240 per minute",
    _("Too many reloads of a game: the limit is %(limit)s per minute. Try again later."),
)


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
