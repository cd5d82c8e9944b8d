from collections import Counter
from typing import Any

from django.db import migrations


def count_wins_again(apps: Any, schema_editor: Any) -> None:
    """The best of the rated racers was given a win, even behind a guest or with no card cleared."""
    alias = schema_editor.connection.alias
    racers, changes, ratings = (
        apps.get_model(label).objects.using(alias)
        for label in ("races.Racer", "ratings.RatingChange", "ratings.Rating")
    )
    firsts = racers.filter(rated=True, place=1, game__taken__gt=0)
    won = set(firsts.values_list("race", "player"))
    wins: Counter[tuple[int, str]] = Counter()
    stored = changes.order_by("races").values_list("pk", "race", "player", "variant", "wins")
    wrong = []
    for pk, race_id, player_id, variant, stored_wins in stored.iterator():
        wins[player_id, variant] += (race_id, player_id) in won
        if stored_wins != wins[player_id, variant]:
            wrong.append(changes.model(pk=pk, wins=wins[player_id, variant]))
    changes.bulk_update(wrong, ["wins"], batch_size=500)
    current = list(ratings.all())
    for rating in current:
        rating.wins = wins[rating.player_id, rating.variant]
    ratings.bulk_update(current, ["wins"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("ratings", "0001_initial"), ("races", "0003_rateable_from_rated")]

    operations = [migrations.RunPython(count_wins_again, migrations.RunPython.noop)]
