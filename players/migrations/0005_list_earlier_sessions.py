"""Sessions from before there was a list of devices join it, so that they can be signed out."""

from itertools import islice
from typing import Any

from django.core import signing
from django.db import migrations
from django.utils import timezone

_BATCH = 500


class _Reader(signing.Signer):
    """`migrate` may be run without the site's secret key. The site checks a session as it reads."""

    def unsign(self, signed_value: str) -> str:
        return signed_value.partition(self.sep)[0]


def _player_id(session_data: str) -> int | None:
    player_id = _Reader().unsign_object(session_data).get("_auth_user_id")
    return int(player_id) if player_id else None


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
