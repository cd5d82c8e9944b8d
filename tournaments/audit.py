from collections.abc import Iterator

from django.db.models import Count, Exists, F, OuterRef, Q

from races.models import Racer
from tournaments import rebuild
from tournaments.models import Entrant, Tournament


def faults() -> Iterator[str]:
    yield from rebuild.differences(repair=False)

    begun = Tournament.objects.exclude(race=None).annotate(count=Count("played"))
    for each in begun.exclude(count=F("race__number")):
        yield f"Tournament {each.code} is in round {each.round}, but has {each.count} stored."

    last_is_over = Q(race__number=F("rounds"), race__finished_at__isnull=False)
    for tournament in Tournament.objects.filter(last_is_over, finished_at=None):
        yield f"Tournament {tournament.code} has had its last round, but has not finished."

    entry = Entrant.objects.filter(
        tournament=OuterRef("race__round__tournament"), player=OuterRef("player")
    )
    seats = Racer.objects.filter(~Exists(entry), race__round__isnull=False)
    for code, game_id in seats.values_list("race__round__tournament__code", "game"):
        yield f"Tournament {code}: game {game_id} has no entrant."
