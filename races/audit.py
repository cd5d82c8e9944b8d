from collections.abc import Iterator

from races.boards import RaceBoard
from races.models import Race


def faults() -> Iterator[str]:
    for race in Race.objects.filter(finished_at__isnull=False).order_by("pk").iterator():
        for place in RaceBoard(race).places:
            game, stored = place.entry, place.entry.racer.place
            if stored != place.rank:
                yield f"Race {race.code}: game {game.pk} has place {stored}, not {place.rank}."
