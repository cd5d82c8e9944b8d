from datetime import timedelta

import pytest
import time_machine
from django.test import Client

from games import ending
from games.boards.periods import today
from games.models import Deal, Game
from players.models import Player
from pyramid_engine.layout import Layout, seed_sha256
from pyramid_engine.records import Record
from pyramid_engine.variants import CLASSIC
from tests.support.factories import make_daily, make_deal, win

pytestmark = pytest.mark.django_db
DAY = timedelta(days=1)


def post_game(client, **body):
    return client.post("/api/v1/games", {"variant": "classic"} | body, "application/json")


def start(client, **body):
    return Game.objects.get(pk=post_game(client, **body).json()["id"])


def test_the_first_write_makes_a_guest_and_keeps_the_token_valid():
    client = Client(enforce_csrf_checks=True)
    session = client.get("/api/v1/session").json()
    assert session["player"] is None
    assert post_game(client, mode="practice", seed="1").json()["code"] == "csrf"

    client.defaults["HTTP_X_CSRFTOKEN"] = session["csrf_token"]
    games = [start(client, mode="practice", seed="1") for _ in range(2)]
    guest = Player.objects.get()
    assert [game.player for game in games] == [guest, guest]
    assert client.get("/api/v1/session").json()["player"]["name"] == guest.name


def test_practice_takes_a_winnable_random_numbered_or_pasted_deal(client):
    spare = make_deal(spare=True)
    layout = Layout.from_seed(CLASSIC, "77")
    assert start(client, mode="practice").deal == spare
    assert start(client, mode="practice", winnable=False).deal.seed.isdecimal()
    assert start(client, mode="practice", seed="77").deal.layout == layout
    assert start(client, mode="practice", deck=" ".join(layout.names())).deal.layout == layout


def test_a_winnable_deal_is_of_the_difficulty_asked_for(client):
    medium, hard = (make_deal(index=index, spare=True) for index in (0, 1))
    Deal.objects.filter(pk=hard.pk).update(difficulty="hard")
    assert start(client, mode="practice", difficulty="hard").deal == hard
    assert start(client, mode="practice", winnable=True, difficulty=None).deal == medium


def test_a_numbered_deal_is_resumed_only_on_request(client):
    first = start(client, mode="practice", seed="77")
    assert start(client, mode="practice", seed="77", resume=True) == first
    assert start(client, mode="practice", seed="77") != first


def test_a_past_daily_is_played_unranked(client):
    past = make_daily(day=today() - 2 * DAY)
    game = start(client, mode="daily", date=past.date.isoformat())
    assert (game.deal, game.standing, game.deadline) == (past.deal, "practice", None)


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ({"mode": "race"}, 400, "invalid"),
        ({"mode": "practice", "variant": "spider"}, 400, "invalid"),
        ({"mode": "practice", "seed": "1", "winnable": True}, 400, "invalid"),
        ({"mode": "practice", "winnable": "yes"}, 400, "invalid"),
        ({"mode": "practice", "difficulty": "fiendish"}, 400, "invalid"),
        ({"mode": "practice", "difficulty": "easy", "winnable": False}, 400, "invalid"),
        ({"mode": "practice", "difficulty": "easy", "seed": "1"}, 400, "invalid"),
        ({"mode": "practice", "difficulty": "easy", "deck": "As"}, 400, "invalid"),
        ({"mode": "daily", "difficulty": "easy"}, 400, "invalid"),
        ({"mode": "practice", "seed": ""}, 400, "unreadable"),
        ({"mode": "practice", "seed": "a\0"}, 400, "unreadable"),
        ({"mode": "practice", "deck": "As Kd"}, 400, "unreadable"),
        ({"mode": "daily", "seed": "1"}, 400, "invalid"),
        ({"mode": "daily", "date": "2026-02-30"}, 400, "bad_date"),
        ({"mode": "daily", "date": "9999-12-31"}, 404, "future_daily"),
        ({"mode": "daily", "date": "0001-01-01"}, 404, "no_daily"),
        ({"mode": "daily", "variant": "single"}, 404, "no_daily"),
    ],
)
def test_a_bad_request_is_refused_and_stores_nothing(client, body, status, code):
    response = post_game(client, **body)
    assert (response.status_code, response.json()["code"]) == (status, code)
    assert not Player.objects.exists()


def test_a_refusal_names_the_fault_in_the_callers_terms(client):
    message = post_game(client, mode="daily", seed="1").json()["message"]
    assert message == "The body: a daily game takes no seed."
    assert post_game(client).json()["message"] == "mode: Field required."
    message = post_game(client, mode="practice", seed="1", difficulty="easy").json()["message"]
    assert message == "The body: a random, seeded or pasted deal takes no difficulty."
    assert "'gentle'" in post_game(client, mode="practice", difficulty="soft").json()["message"]


@pytest.mark.parametrize("body", ["", "{", "[]", '"\\ud800"', "[" * 5000, b"\xff"], ids=range(6))
def test_an_unreadable_body_is_refused(client, body):
    response = client.post("/api/v1/games", body, "application/json")
    assert (response.status_code, set(response.json())) == (400, {"code", "message"})


def test_a_form_sent_to_the_api_is_refused_in_json(client):
    whole = client.post("/api/v1/games", {"mode": "daily", "variant": "classic"})
    broken = client.post("/api/v1/games", "no boundary", "multipart/form-data")
    assert (whole.status_code, whole.json()["code"]) == (400, "unreadable")
    assert (broken.status_code, broken.json()["code"]) == (400, "bad_request")


@pytest.mark.parametrize(
    ("route", "status"),
    [
        ("nothing", 404),
        ("games", 405),
        ("games/nothing/record", 404),
        ("games/%00/record", 400),
        ("dailies?page=0", 400),
        (f"dailies?page={10**30}", 400),
        pytest.param("dailies?" + "page=1&" * 1001, 400, id="too many fields"),
    ],
)
def test_every_error_has_a_code_and_a_message(client, route, status):
    response = client.get(f"/api/v1/{route}")
    assert (response.status_code, set(response.json())) == (status, {"code", "message"})


def test_dailies_show_a_hash_while_live_a_seed_once_closed_and_nothing_ahead(client, settings):
    settings.PYRAMID_DAILY_VARIANTS = ["classic"]
    closed, live, _ = (make_daily(day=today() + n * DAY, index=n) for n in (-2, 0, 1))
    rows = client.get("/api/v1/dailies").json()["rows"]
    assert [(row["date"], row["seed"], row["seed_sha256"]) for row in rows] == [
        (str(live.date), None, seed_sha256(live.deal.seed)),
        (str(closed.date), closed.deal.seed, seed_sha256(closed.deal.seed)),
    ]
    assert rows[0]["closes_at"] == f"{live.date + DAY}T01:00:00Z"


def test_a_dailys_record_is_nobodys_until_the_close_and_then_everybodys(client):
    daily = make_daily()
    route = f"/api/v1/games/{win(start(client, mode='daily')).pk}/record"
    with time_machine.travel(daily.closes_at - timedelta(seconds=1), tick=False):
        assert [each.get(route).status_code for each in (client, Client())] == [403, 403]
    with time_machine.travel(daily.closes_at, tick=False):
        record = Record.from_json(Client().get(route).json())
    assert record.replay().position.won
    assert (record.seed, record.times_ms[-1]) == (daily.deal.seed, 60_000)


def test_a_practice_record_is_its_players_until_the_game_ends(client):
    game = start(client, mode="practice", seed="1")
    route = f"/api/v1/games/{game.pk}/record"
    assert [each.get(route).status_code for each in (client, Client())] == [200, 403]
    ending.resign(game.pk)
    assert Client().get(route).status_code == 200
