"""The finish. All of it is idempotent: any process may settle any race, more than once."""

from django.db import transaction
from django.db.models import Exists
from django.utils import timezone

from games import ending
from games.boards.board import Place
from games.models import Deal, Game
from races import rated
from races.boards import RaceBoard
from races.models import Race, Racer
from races.news import rooms_changed
from races.signals import race_amended, race_finished


def is_overdue(race: Race) -> bool:
    return race.finished_at is None and ending.is_overdue(race.ends_at)


def settle(race_id: int) -> None:
    """Expire the games that are past the limit, and finish the race if none is left in play."""
    ending.expire_overdue(Game.objects.filter(racer__race=race_id))
    _finish_if_over(race_id)


def note_result(game: Game) -> None:
    in_play = Game.objects.filter(deal=game.deal_id, status=Game.Status.ACTIVE)
    races = Race.objects.filter(deal=game.deal_id, finished_at=None)
    for race_id, code, goes_on in races.values_list("pk", "code", Exists(in_play)):
        rooms_changed(code)
        # Each ending commits before it is announced, so the last to be announced sees them all.
        if not goes_on:
            _finish_if_over(race_id)


def note_ruling(game: Game) -> None:
    race = Race.objects.select_for_update(no_key=True).get(deal=game.deal_id)
    if race.finished_at:
        _store_places(race, RaceBoard(race).places)
        race_amended.send(Race, race=race)
    rooms_changed(race.code)


@transaction.atomic(savepoint=False)
def _finish_if_over(race_id: int) -> None:
    unfinished = Race.objects.filter(pk=race_id, starts_at__isnull=False, finished_at=None)
    race = unfinished.select_for_update(no_key=True).first()
    if race is None:
        return
    places = RaceBoard(race).places
    if not all(place.entry.is_over for place in places):
        return
    rated.mark_rateable(race, places)
    _store_places(race, places)
    race.finished_at = timezone.now()
    race.save(update_fields=["finished_at"])
    Deal.objects.filter(pk=race.deal_id).update(public_at=race.finished_at)
    race_finished.send(Race, race=race)
    rooms_changed(race.code)


def _store_places(race: Race, places: list[Place]) -> None:
    rated.mark_rated(race, places)
    if race.is_public:
        race.save(update_fields=["unrated"])
    racers = [place.entry.racer for place in places]
    for racer, place in zip(racers, places, strict=True):
        racer.place = place.rank
    Racer.objects.bulk_update(racers, ["place", "rateable", "rated"])
