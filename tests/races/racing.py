"""Races for tests, made by the product's own actions on the reference deals."""

from datetime import timedelta

from django.db.models import F

from games import ending
from games.models import Deal, Game
from pyramid_engine.variants import VARIANTS
from races import lobby, rooms, starting
from races.models import Race
from tests.support.factories import make_deal, win


def stock_deals(count=1, variant="classic"):
    """Deals for the next races, so that none waits for the solver."""
    deals = [make_deal(variant, "race", index, spare=True) for index in range(count)]
    Deal.objects.filter(pk__in=[deal.pk for deal in deals]).update(
        difficulty=rooms.USUAL_DIFFICULTY
    )
    return deals


def make_room(host, *others, variant="classic", public=False):
    stock_deals(1, variant)
    race = rooms.open_room(host, VARIANTS[variant], public=public)
    for player in others:
        lobby.join(race, player)
    return race


def wind_on(race, seconds):
    """Make it so that the race began this much earlier."""
    by = timedelta(seconds=seconds)
    Race.objects.filter(pk=race.pk).update(starts_at=F("starts_at") - by)
    Game.objects.filter(racer__race=race).update(
        started_at=F("started_at") - by, deadline=F("deadline") - by
    )
    race.refresh_from_db()


def make_running(host, *others, **options):
    race = make_room(host, *others, **options)
    lobby.start(race, host)
    wind_on(race, starting.COUNTDOWN.total_seconds())
    return race


def game_of(race, player):
    return race.racers.get(player=player, second_seat=False).game


def finish(race, times_ms):
    """`times_ms` maps each player to the time of their clear, or to None for giving up."""
    for player, time_ms in times_ms.items():
        if time_ms is None:
            ending.resign(game_of(race, player).pk)
        else:
            win(game_of(race, player), time_ms)
    race.refresh_from_db()
    return race


def make_finished(times_ms, **options):
    return finish(make_running(*times_ms, **options), times_ms)
