from typing import Any

from django.db import migrations
from django.db.models import Q


def mark_rateable(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    games = apps.get_model("games", "Game").objects.using(alias)
    games.filter(racer__rated=True).update(too_fast=False)  # Whatever the setting is by now.
    left_out_for_pace = Q(
        race__is_public=True,
        place__isnull=False,
        second_seat=False,
        player__is_guest=False,
        game__too_fast=True,
    )
    racers = apps.get_model("races", "Racer").objects.using(alias)
    racers.filter(Q(rated=True) | left_out_for_pace).update(rateable=True)


class Migration(migrations.Migration):
    dependencies = [("races", "0002_rateable"), ("games", "0004_forget_dailies")]

    operations = [migrations.RunPython(mark_rateable)]
