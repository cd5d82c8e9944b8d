"""Which players of one daily shared a network. The address itself is never stored."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from dailies.signals import attempt_requested
from games.models import Game
from moderation.models import NETWORKS_KEPT, Origin
from pyramid_web import background, limits

JUST_BEFORE = timedelta(hours=2)
_NEW_FOR = timedelta(hours=12)
_TIDIED_EVERY = timedelta(hours=1)


@receiver(attempt_requested)
def _note_origin(request: HttpRequest, game: Game, **_: Any) -> None:
    """The hash differs from daily to daily, so it follows nobody from one to the next."""
    if settings.PYRAMID_FIND_SUSPECTS and game.first_attempt and not game.log_length:
        place = f"{game.deal_id} {limits.address_of(request)}"
        network = salted_hmac("networks", place, algorithm="sha256").hexdigest()[:32]
        Origin.objects.bulk_create([Origin(game=game, network=network)], ignore_conflicts=True)


def neighbours_of(clear: Game) -> int:
    """The others who began this daily on its network; or 0, unless one of them had seen much of
    the stock just before this clear, and either they or its player were new."""
    assert clear.finished_at is not None, "It is a clear."
    network = Origin.objects.filter(game=clear).values("network")
    origins = Origin.objects.filter(network__in=network).exclude(game__player=clear.player_id)
    rules, new_since = clear.deal.rules, clear.created_at - _NEW_FOR
    ahead = origins.filter(
        game__created_at__range=(clear.created_at - JUST_BEFORE, clear.finished_at),
        game__move_count__gte=(rules.deck_size - rules.pyramid_size) // 2,
    )
    if clear.player.date_joined < new_since:
        ahead = ahead.filter(game__player__date_joined__gte=new_since)
    return origins.count() if ahead.exists() else 0


@background.chore(every_s=_TIDIED_EVERY.total_seconds())
def forget_networks() -> None:
    """A little early, so that none outlives its week between two runs."""
    oldest = timezone.now() - NETWORKS_KEPT + 2 * _TIDIED_EVERY
    Origin.objects.filter(created_at__lt=oldest).delete()
