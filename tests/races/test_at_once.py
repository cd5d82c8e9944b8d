"""Requests that arrive twice, or at the same instant. Row locks settle these on PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.db import connection

from games import ending
from games.models import Deal, Game
from pyramid_engine.variants import CLASSIC
from pyramid_web.refusals import RefusalError
from races import finishing, lobby, rooms
from races.models import MAX_RACERS, Race, Racer
from tests.races.racing import game_of, make_finished, make_room, make_running, stock_deals
from tests.support.factories import make_guest, win

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*actions):
    """What each action gave, or the code of its refusal."""
    barrier = Barrier(len(actions))

    def run(action):
        try:
            connection.ensure_connection()
            barrier.wait()
            return action()
        except RefusalError as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as threads:
        return list(threads.map(run, actions))


def request(action, race, *arguments, **options):
    """As in a real request, the action has a copy of the race of its own."""
    return partial(action, Race.objects.get(pk=race.pk), *arguments, **options)


def guests(count):
    return [make_guest() for _ in range(count)]


def test_one_player_joining_many_times_takes_one_seat():
    host, guest = guests(2)
    race = make_room(host)
    assert at_once(*(request(lobby.join, race, guest) for _ in range(4))) == [None] * 4
    assert race.racers.count() == 2


def test_the_last_seat_goes_to_one_player():
    race = make_room(*guests(MAX_RACERS - 1))
    answers = at_once(*(request(lobby.join, race, guest) for guest in guests(5)))
    assert (answers.count("full"), race.racers.count()) == (4, MAX_RACERS)


def test_everyone_getting_ready_starts_the_race():
    players = guests(5)
    race = make_room(*players)
    at_once(*(request(lobby.set_ready, race, player, ready=True) for player in players))
    assert Game.objects.count() == 5


def test_ready_start_and_join_together_give_each_seat_one_game_and_one_start():
    host, rival, *late = guests(4)
    race = make_room(host, rival)
    at_once(
        *(request(lobby.start, race, host) for _ in range(2)),
        *(request(lobby.set_ready, race, player, ready=True) for player in (host, rival)),
        *(request(lobby.join, race, player) for player in late),
    )
    race.refresh_from_db()
    assert set(race.racers.values_list("game__started_at", flat=True)) == {race.starts_at}
    assert Game.objects.count() == race.racers.count()


def test_joining_as_the_last_racer_leaves_never_strands_anyone():
    host, guest = guests(2)
    race = make_room(host)
    _, joined = at_once(request(lobby.leave, race, host), request(lobby.join, race, guest))
    rooms = list(Race.objects.values_list("host", "racers__player"))
    assert rooms == ([] if joined == "no_race" else [(guest.pk, guest.pk)])


def test_the_last_games_ending_together_finish_the_race_once(finishes):
    players = guests(4)
    race = make_running(*players)
    games = [game_of(race, player) for player in players]
    at_once(
        *(partial(win, game, 60_000) for game in games[:2]),
        *(partial(ending.resign, game.pk) for game in games[2:] + games[3:]),
        partial(finishing.settle, race.pk),
    )
    assert finishes == [[1, 1, 3, 3]]


def test_rematch_clicks_make_one_room_and_drop_nobody():
    players = guests(3)
    race = make_finished(dict.fromkeys(players))
    stock_deals(6)
    entered = at_once(*(request(rooms.rematch, race, player) for player in players * 2))
    (room,) = set(entered)
    assert {racer.player for racer in room.racers.all()} == set(players)
    assert room.host == players[0]
    assert Deal.objects.filter(spare=True).count() == 5


def test_two_players_who_press_quick_race_together_meet():
    stock_deals(4)
    entered = at_once(*(partial(rooms.quick_race, player, CLASSIC) for player in guests(2)))
    assert entered == [Race.objects.get()] * 2
    assert Game.objects.count() == 2


def test_two_who_wait_apart_and_look_together_meet_once():
    players = guests(2)
    apart = [make_room(player, public=True) for player in players]
    Racer.objects.update(ready=True, quick=True)
    entered = at_once(*map(partial(request, rooms.match), apart, players))
    assert entered == [Race.objects.get()] * 2
    assert Game.objects.count() == 2
