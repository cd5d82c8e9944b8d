import json
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from games.log import record_of
from games.models import Deal, Game, LoggedMove
from players import following
from players.models import Player
from practice.new_games import start_practice
from pyramid_engine.records import Record
from tests.players.accounts import client_of, sign_in, sign_up, who
from tests.races.racing import finish, make_finished, make_running
from tests.support.factories import (
    PASSWORD,
    make_account,
    make_daily,
    make_deal,
    make_guest,
    win,
    win_daily,
)

pytestmark = pytest.mark.django_db


def download(player):
    answer = client_of(player).get("/account/data/")
    assert "attachment" in answer["Content-Disposition"]
    assert "no-store" in answer["Cache-Control"]
    return answer.json()


def test_the_download_holds_the_player_their_follows_and_records_that_replay():
    ada, ben = make_account("Ada", email="ada@example.com"), make_account("Ben")
    following.follow(ada, ben)
    game = win(start_practice(ada, make_deal()), time_ms=61_000, wasted_moves=1)
    data = download(ada)
    assert (data["player"]["name"], data["player"]["email"]) == ("Ada", "ada@example.com")
    assert ada.password not in json.dumps(data)
    assert [each["name"] for each in data["following"]] == ["Ben"]
    [exported] = data["games"]
    assert (exported["id"], exported["time_ms"]) == (game.id, 61_000)
    assert Record.from_json(exported) == record_of(game)


def test_the_download_keeps_a_live_deal_and_other_players_moves_back(time_machine):
    ada, ben = make_account("Ada"), make_account("Ben")
    daily = make_daily(index=3)
    Deal.objects.filter(pk=daily.deal_id).update(seed="secret-of-the-daily")
    own = win_daily(ada, daily)
    rival = win_daily(ben, daily, wasted_moves=1)
    race = finish(make_running(ada, ben), {ada: 50_000})
    Deal.objects.filter(pk=race.deal_id).update(seed="secret-of-the-race")

    data = download(ada)
    assert "secret-of" not in json.dumps(data)
    assert rival.id not in json.dumps(data)
    assert [("deck" in game, "u" in game["moves"]) for game in data["games"]] == [
        (False, False)
    ] * 2
    assert len(data["games"][0]["moves"]) == own.log_length

    time_machine.move_to(daily.closes_at)
    assert download(ada)["games"][0]["seed"] == "secret-of-the-daily"


def test_downloads_are_limited():
    client = client_of(make_guest())
    assert [client.get("/account/data/").status_code for _ in range(11)] == [200] * 10 + [429]


def test_deleting_needs_the_password():
    client = client_of(make_account("Ada"))
    assert "not your password" in client.post("/account/delete/", {"password": "wrong"}).text
    assert "required" in client.post("/account/delete/").text
    assert who(client).name == "Ada"


def test_deleting_removes_the_player_and_leaves_other_results_standing(settings):
    settings.PYRAMID_SENDS_MAIL = True
    client = Client()
    sign_up(client, "Adalind", email="adalind@example.com")
    ada, ben = who(client), make_account("Ben")
    elsewhere = client_of(ada)
    daily = make_daily()
    win_daily(ada, daily, time_ms=30_000)
    win_daily(ben, daily, time_ms=50_000)
    start_practice(ada, make_deal())
    race = make_finished({ada: 40_000, ben: 60_000}, public=True)
    following.follow(ada, ben)
    following.follow(ben, ada)
    bens_before = download(ben)

    client.post("/account/delete/", {"password": PASSWORD})

    assert who(client) is who(elsewhere) is None
    assert "adalind" not in whole_database().lower()
    assert [game.mode for game in ada.games.all()] == ["race"]
    assert not LoggedMove.objects.filter(game__deal=daily.deal).exclude(game__player=ben).exists()
    assert client.get(ada.get_absolute_url()).status_code == 404
    rows = client.get("/api/v1/leaderboards/daily/classic/today").json()["rows"]
    assert [(row["rank"], row["name"]) for row in rows] == [(1, "Ben")]
    racers = client.get(f"/api/v1/races/{race.code}").json()["racers"]
    places = {racer["name"]: racer["place"] for racer in racers}
    assert places == {f"Deleted player {ada.pk}": 1, "Ben": 2}
    bens_after = download(ben)
    assert bens_after["following"] == []
    assert bens_after["games"] == bens_before["games"]

    assert "do not match" in sign_in(client, "Adalind").text
    sign_up(client, "Adalind")
    assert who(client).pk != ada.pk


def test_a_guest_deletes_themselves_with_no_password():
    guest = make_guest()
    win_daily(guest, make_daily())
    client = client_of(guest)
    client.get("/account/delete/")
    assert who(client) == guest
    client.post("/account/delete/")
    assert not Game.objects.exists()
    assert not Player.objects.filter(name=guest.name).exists()


def whole_database():
    dump = StringIO()
    call_command("dumpdata", stdout=dump)
    return dump.getvalue()
