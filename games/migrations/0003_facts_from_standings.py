from typing import Any

from django.conf import settings
from django.db import migrations
from django.db.models import F, Q


def store_facts(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    games.filter(daily__isnull=False).update(contest_id=F("daily"))
    games.filter(~Q(standing="practice") | Q(mode="ghost")).update(competes=True)
    games.filter(mode="race").update(first_attempt=True)
    # The moves of a head start were all logged at the game's first instant.
    games.filter(mode="practice", assisted=True, log__seq=1, log__at_ms=0).update(head_start=True)

    # A first attempt's standing says how its pace was judged at the time. The rest went by the
    # setting whenever they were read.
    was_let_through = Q(standing="ranked", ruling="") & ~Q(mode="race")
    is_fast = Q(time_ms__lt=F("move_count") * settings.PYRAMID_MIN_MS_PER_MOVE)
    games.filter(Q(standing="held") | (is_fast & ~was_let_through)).update(too_fast=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0002_contest_and_verdict_facts")]

    operations = [migrations.RunPython(store_facts)]
