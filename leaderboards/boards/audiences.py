"""The audiences that a visitor can choose on the site-wide boards."""

from enum import StrEnum

from django.conf import settings

from games.boards.audience import Audience
from players.following import followed_ids
from players.models import Player


class Among(StrEnum):
    EVERYONE = "everyone"
    ACCOUNTS = "accounts"
    FOLLOWING = "following"


def site_audience(viewer: Player | None = None, among: Among = Among.EVERYONE) -> Audience:
    accounts_only = among is Among.ACCOUNTS or bool(settings.PYRAMID_ACCOUNTS_ONLY_BOARDS)
    if among is not Among.FOLLOWING:
        return Audience(viewer, accounts_only)
    circle = followed_ids(viewer) | ({viewer.pk} if viewer else set())
    return Audience(viewer, accounts_only, frozenset(circle))
