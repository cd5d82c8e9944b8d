"""Sessions from before there was a list of devices join it, so that they can be signed out."""

from itertools import islice
from typing import Any

from django.core import signing
from django.db import migrations
from django.utils import timezone

_SALT = "django.contrib.sessions.SessionStore"
_BATCH = 500


def _player_id(session_data: str) -> int | None:
    try:
        return int(signing.loads(session_data, salt=_SALT)["_auth_user_id"])
    except (signing.BadSignature, KeyError):  # Of an earlier secret key, or a visitor's.
        return None


def list_sessions(apps: Any, schema_editor: Any) -> None:
    device = apps.get_model("players", "Device")
    players = apps.get_model("players", "Player").objects.filter(deleted_at=None)
    living = apps.get_model("sessions", "Session").objects.filter(expire_date__gt=timezone.now())
    rows = living.values_list("pk", "session_data").iterator(_BATCH)
    while owners := {key: _player_id(data) for key, data in islice(rows, _BATCH)}:
        present = set(players.filter(pk__in=owners.values()).values_list("pk", flat=True))
        device.objects.bulk_create(
            (device(session_id=key, player_id=pk) for key, pk in owners.items() if pk in present),
            ignore_conflicts=True,
        )


class Migration(migrations.Migration):
    dependencies = [("players", "0004_devices")]

    operations = [migrations.RunPython(list_sessions, migrations.RunPython.noop)]
