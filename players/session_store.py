"""Django's sessions in the database, with the query that every request makes written once."""

import secrets
from contextlib import suppress
from datetime import datetime

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from players.models import Device, Player
from pyramid_web.prepared import prepared


class SessionStore(db.SessionStore):
    """Sessions are signed with this class's name, so under another none would open."""

    def save(self, must_create: bool = False) -> None:
        """Whatever signs a browser in or changes its key ends here, so no device goes unlisted."""
        # The player may be merged away at this very moment, and then the session is nobody's.
        with suppress(IntegrityError), transaction.atomic():
            super().save(must_create)
            player_id = self.get(SESSION_KEY)
            if player_id and Player.objects.filter(pk=player_id, deleted_at=None).exists():
                device = Device(session_id=self.session_key, player_id=player_id)
                Device.objects.bulk_create([device], ignore_conflicts=True)

    def _get_session_from_db(self) -> Session | None:
        if found := _living(self.session_key or "", timezone.now()):
            return found[0]
        self._session_key = None
        return None

    def _get_new_session_key(self) -> str:
        """Django's asks the system for each letter, and the database whether the key is free."""
        return secrets.token_hex(20)


@prepared
def _living(key: str, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now)
