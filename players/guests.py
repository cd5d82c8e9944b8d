"""Guests: players who never signed up."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count

from django.conf import settings
from django.contrib.auth import login
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.middleware.csrf import get_token

from players.banning import refuse_if_banned
from players.models import Player
from pyramid_web import limits

_MOODS = (
    "Amber Bold Bright Calm Clever Copper Daring Eager Gentle Golden Jade Jolly Keen Lively Lucky "
    "Merry Nimble Noble Patient Quick Quiet Sandy Silver Steady Sunny Swift Wise Witty"
).split()
_CREATURES = (
    "Camel Caracal Cat Cobra Crane Egret Falcon Fennec Gazelle Gecko Heron Hippo Hoopoe Ibex Ibis "
    "Jackal Jerboa Kestrel Lion Lotus Oryx Owl Pelican Scarab Scribe Sphinx Stork Swallow"
).split()


def viewer(request: HttpRequest) -> Player | None:
    """Who is asking, if they have played or signed up."""
    return request.user if isinstance(request.user, Player) else None


def ensure_player(request: HttpRequest) -> Player:
    """Who is asking, made a guest now if need be. Call it from writes only."""
    if player := viewer(request):
        return player
    refuse_if_banned(request)
    limits.NEW_GUESTS.spend(limits.address_of(request))
    # One wait for the disk, in place of three.
    with keeping_csrf_token(request), transaction.atomic():
        guest = create_guest()
        login(request, guest, backend=settings.AUTHENTICATION_BACKENDS[0])
    return guest


@contextmanager
def keeping_csrf_token(request: HttpRequest) -> Iterator[None]:
    """Logging in rotates the token, but a caller of the API goes on sending the old one."""
    get_token(request)
    secret = request.META["CSRF_COOKIE"]
    yield
    request.META["CSRF_COOKIE"] = secret


def create_guest() -> Player:
    for name in made_up_names():
        with suppress(IntegrityError), transaction.atomic():
            return Player.objects.create_user(name, is_guest=True)
    raise AssertionError("There is no end of names.")


def made_up_names() -> Iterator[str]:
    """Each is less likely to be taken than the last."""
    for digits in count(2):
        number = 10 ** (digits - 1) + secrets.randbelow(9 * 10 ** (digits - 1))
        yield f"{secrets.choice(_MOODS)} {secrets.choice(_CREATURES)} {number}"
