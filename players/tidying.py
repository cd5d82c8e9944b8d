"""Clears away expired sessions and codes, and guests who left without playing."""

from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models.functions import Coalesce
from django.utils import timezone

from players.devices import codes
from players.models import Player
from players.references import unreferenced
from pyramid_web import background

IDLE_GUEST_LIFE = timedelta(days=30)
_BATCH = 500


@background.chore(every_s=6 * 60 * 60)
def tidy_players() -> None:
    SessionStore.clear_expired()
    codes.clear_expired()
    while _delete_idle_guests():
        pass


@transaction.atomic
def _delete_idle_guests() -> int:
    away = Player.objects.alias(seen=Coalesce("last_login", "date_joined")).filter(
        is_guest=True, is_bot=False, seen__lt=timezone.now() - IDLE_GUEST_LIFE
    )
    # Whoever has a code means to come back.
    idle = unreferenced(away.exclude(pk__in=codes.living().values("player")), ignoring={"players"})
    batch = list(idle.select_for_update(skip_locked=True).values_list("pk", flat=True)[:_BATCH])
    return idle.filter(pk__in=batch).delete()[0] if batch else 0
