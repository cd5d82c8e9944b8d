from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def copy_attempts(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    attempt = apps.get_model("ghosts", "Attempt").objects.filter(game=OuterRef("pk"))
    games.filter(ghost_attempt__isnull=False).update(
        contest_id=Subquery(attempt.values("challenge")),
        first_attempt=Subquery(attempt.values("is_first")),
    )
    games.filter(ghost_attempt__knew_deal=True, first_attempt=True).update(knew_deal=True)


class Migration(migrations.Migration):
    dependencies = [("ghosts", "0001_initial"), ("games", "0004_forget_dailies")]

    operations = [migrations.RunPython(copy_attempts)]
