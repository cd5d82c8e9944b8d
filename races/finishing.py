"""The finish. All of it is idempotent: any process may settle any race, more than once."""

from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from games import ending
from games.models import Deal, Game
from games.ranking import race_score, ranked
from games.signals import game_finished
from games.standings import is_too_fast
from races.models import Race, Racer
from races.news import rooms_changed
from races.signals import race_finished

_PLACED_BY = (
    "race second_seat player__is_guest game__status game__time_ms game__move_count game__taken"
).split()


def is_overdue(race: Race) -> bool:
    return race.finished_at is None and ending.is_overdue(race.ends_at)


def settle(race_id: int) -> None:
    """Expire the games that are past the limit, and finish the race if none is left in play."""
    ending.expire_overdue(Game.objects.filter(racer__race=race_id))
    _finish_if_over(race_id)


@receiver(game_finished)
def _note_result(game: Game, **_: Any) -> None:
    if game.mode != Game.Mode.RACE:
        return
    races = Race.objects.filter(deal=game.deal_id, finished_at=None)
    if seats := list(races.values_list("pk", "code", "racers__game__status")):
        race_id, code, _status = seats[0]
        rooms_changed(code)
        # Each ending commits before it is announced, so the last to be announced sees them all.
        if all(status != Game.Status.ACTIVE for *_, status in seats):
            _finish_if_over(race_id)


@transaction.atomic(savepoint=False)
def _finish_if_over(race_id: int) -> None:
    unfinished = Race.objects.filter(pk=race_id, starts_at__isnull=False, finished_at=None)
    race = unfinished.select_for_update(no_key=True).first()
    if race is None:
        return
    racers = race.racers.select_related("game", "player").only(*_PLACED_BY)
    results = [(racer, racer.game) for racer in racers if racer.game]
    if not all(game.is_over for _, game in results):
        return
    for place, (racer, game) in ranked(results, lambda result: race_score(result[1])):
        racer.place = place
        racer.rated = race.is_public and _is_rated(racer, game)
    Racer.objects.bulk_update([racer for racer, _ in results], ["place", "rated"])
    race.finished_at = timezone.now()
    race.save(update_fields=["finished_at"])
    Deal.objects.filter(pk=race.deal_id).update(public_at=race.finished_at)
    race_finished.send(Race, race=race)
    rooms_changed(race.code)


def _is_rated(racer: Racer, game: Game) -> bool:
    is_suspect = game.time_ms is not None and is_too_fast(game.time_ms, game.move_count)
    return not (racer.player.is_guest or racer.second_seat or is_suspect)
