"""Who is rated in a race that is over. It is stored, so a later rule leaves old races alone."""

from collections import defaultdict
from collections.abc import Sequence

from django.utils import timezone

from games.boards.board import Place
from races.models import MIN_RACERS, Race, Racer, Unrated

MOST_A_DAY = 10


def mark_rateable(race: Race, places: Sequence[Place]) -> None:
    """At the finish. The caller saves the race and its racers."""
    for place in places:
        racer = place.entry.racer
        is_account = not (place.player.is_guest or racer.is_rival)
        racer.rateable = race.is_public and is_account and not racer.second_seat
    players = {place.player.pk for place in _counted(places)}
    if len(players) >= MIN_RACERS and _times_rated_today(players) >= MOST_A_DAY:
        race.unrated = Unrated.TOO_OFTEN


def mark_rated(race: Race, places: Sequence[Place]) -> None:
    """At the finish, and after each ruling. The caller saves the race and its racers."""
    counted = _counted(places)
    if race.unrated != Unrated.TOO_OFTEN:
        lacks_clear = len(counted) >= MIN_RACERS and not any(p.entry.is_won for p in counted)
        race.unrated = Unrated.NO_CLEAR if lacks_clear else ""
    for place in places:
        place.entry.racer.rated = place in counted and not race.unrated


def _counted(places: Sequence[Place]) -> list[Place]:
    return [each for each in places if each.entry.racer.rateable and each.entry.verdict.is_ranked]


def _times_rated_today(players: set[int]) -> int:
    midnight = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    seats = Racer.objects.filter(rated=True)
    races = seats.filter(player=min(players), race__finished_at__gte=midnight).values("race")
    fields = defaultdict(set)
    for race_id, player_id in seats.filter(race__in=races).values_list("race", "player"):
        fields[race_id].add(player_id)
    return sum(field == players for field in fields.values())
