from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from games.models import Game
from players.models import Player
from pyramid_web import limits
from races import starting
from races.codes import new_code, read_code
from races.models import MAX_RACERS, Race
from tests.races.racing import game_of, make_room, make_running, stock_deals
from tests.support.factories import make_guest


def refusal(response):
    return response.status_code, response.json()["code"]


def names(race):
    return [racer["name"] for racer in race["racers"]]


@pytest.mark.parametrize(("variant", "limit_s"), [("classic", 600), ("double", 1200)])
def test_the_maker_is_host_and_first_racer(stranger, variant, limit_s):
    (deal,) = stock_deals(1, variant)
    race = stranger.see(stranger.post("races", variant=variant).json()["code"])
    (racer,) = race["racers"]
    assert (race["phase"], race["starts_at"], race["game"]) == ("lobby", None, None)
    assert (race["limit_s"], race["public"]) == (limit_s, False)
    assert race["seed_sha256"] == deal.seed_sha256
    assert race["me"] == race["host"] == racer["id"]
    assert [racer[key] for key in ("cleared", "move_count", "time_ms", "place")] == [
        0,
        0,
        None,
        None,
    ]


@pytest.mark.parametrize(
    "typed",
    [
        "kmq4r7",
        " KMQ 4R7 ",
        "kmq-4r7",
        "ｋｍｑ－４ｒ７",
        "https://example.org/race/KMQ4R7/?from=chat",
    ],
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert read_code(typed) == "KMQ4R7"


def test_every_new_code_can_be_read_back():
    assert all(read_code(code.lower()) == code for code in (new_code() for _ in range(200)))


@pytest.mark.parametrize("code", ["CCCCCC", "nonsense", "é" * 6, "9" * 400])
def test_a_wrong_code_is_not_found(stranger, code):
    assert stranger.see(code)["code"] == "no_race"
    for action in ("join", "leave", "ready", "start", "rematch"):
        assert refusal(stranger.act(code, action)) == (404, "no_race")
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    "body",
    [
        {"variant": "spider"},
        {"public": True},
        {"variant": "classic", "public": "yes"},
        {"variant": "classic", "limit_s": 59},
        {"variant": "classic", "limit_s": 10**30},
    ],
)
def test_a_bad_request_opens_nothing(stranger, body):
    assert refusal(stranger.post("races", **body)) == (400, "invalid")
    assert not Player.objects.exists()


def test_joining_twice_takes_one_seat(ada, ben):
    race = make_room(ada.player)
    ben.act(race.code.lower(), "join")
    assert names(ben.act(race, "join").json()) == ["Ada", "Ben"]


def test_the_countdown_begins_when_all_are_ready(ada, ben):
    race = make_room(ada.player)
    assert ada.act(race, "ready").json()["phase"] == "lobby"
    ben.act(race, "join")
    assert ada.act(race, "ready").json()["racers"][0]["ready"]
    seen = ben.act(race, "ready").json()

    starts_at = datetime.fromisoformat(seen["starts_at"])
    assert seen["phase"] == "countdown"
    assert timezone.now() < starts_at <= timezone.now() + starting.COUNTDOWN
    assert seen["game"] == game_of(race, ben.player).pk != ada.see(race)["game"]
    race.refresh_from_db()
    schedules = Game.objects.values_list("deal", "mode", "started_at", "deadline")
    deadline = race.starts_at + timedelta(minutes=10)
    assert list(schedules) == [(race.deal_id, "race", race.starts_at, deadline)] * 2


def test_readiness_can_be_taken_back_until_the_countdown(ada, ben):
    race = make_room(ada.player, ben.player)
    ada.act(race, "ready")
    ada.act(race, "ready", ready=False)
    assert ben.act(race, "ready").json()["phase"] == "lobby"
    ada.act(race, "ready")
    assert refusal(ada.act(race, "ready", ready=False)) == (409, "started")


def test_only_the_host_starts_and_only_with_a_rival(ada, ben, stranger):
    race = make_room(ada.player)
    assert refusal(ada.act(race, "start")) == (409, "too_few")
    ben.act(race, "join")
    assert refusal(ben.act(race, "start")) == (403, "not_host")
    assert refusal(stranger.act(race, "start")) == (403, "not_in_race")
    assert refusal(stranger.act(race, "ready")) == (403, "not_in_race")
    first = ada.act(race, "start").json()
    assert first["phase"] == "countdown"
    assert ada.act(race, "start").json() == first == ada.act(race, "ready").json()


def test_the_host_sets_the_limit_in_the_lobby(ada, ben):
    race = make_room(ada.player, ben.player)
    assert refusal(ben.act(race, "limit", limit_s=120)) == (403, "not_host")
    assert ada.act(race, "limit", limit_s=180).json()["limit_s"] == 180
    ada.act(race, "start")
    assert refusal(ada.act(race, "limit", limit_s=120)) == (409, "started")
    game = game_of(race, ben.player)
    assert game.deadline - game.started_at == timedelta(minutes=3)


def test_a_removed_racer_stays_out(ada, ben):
    race = make_room(ada.player, ben.player)
    host, rival = ada.see(race)["me"], ben.see(race)["me"]
    assert refusal(ben.act(race, "remove", racer=host)) == (403, "not_host")
    assert refusal(ada.act(race, "remove", racer=host)) == (409, "is_host")
    for _ in range(2):
        assert names(ada.act(race, "remove", racer=rival).json()) == ["Ada"]
    assert refusal(ben.act(race, "join")) == (403, "removed")


def test_a_host_cannot_remove_from_another_room(ada, ben, cy):
    own, other = make_room(ada.player), make_room(ben.player, cy.player)
    ada.act(own, "remove", racer=cy.see(other)["me"])
    assert names(cy.see(other)) == ["Ben", "Cyrus"]


def test_another_takes_over_when_the_host_leaves(ada, ben, cy):
    race = make_room(ada.player, ben.player, cy.player)
    for _ in range(2):
        assert ada.act(race, "leave").status_code == 200
    seen = ben.see(race)
    assert (names(seen), seen["host"]) == (["Ben", "Cyrus"], seen["me"])


def test_the_race_starts_when_the_only_unready_racer_leaves(ada, ben, cy):
    race = make_room(ada.player, ben.player, cy.player)
    ada.act(race, "ready")
    ben.act(race, "ready")
    cy.act(race, "leave")
    assert ada.see(race)["phase"] == "countdown"


def test_the_last_to_leave_closes_the_room(ada):
    race = make_room(ada.player)
    assert ada.act(race, "leave").status_code == 200
    assert not Race.objects.exists()


def test_a_full_room_refuses_without_making_a_guest(ada, stranger):
    race = make_room(ada.player, *(make_guest() for _ in range(MAX_RACERS - 1)))
    assert refusal(stranger.act(race, "join")) == (409, "full")
    assert Player.objects.count() == MAX_RACERS
    assert ada.act(race, "join").status_code == 200


def test_nobody_joins_after_the_countdown_has_begun(ada, ben, cy):
    race = make_running(ada.player, ben.player)
    assert refusal(cy.act(race, "join")) == (409, "started")
    assert (cy.see(race)["phase"], cy.see(race)["game"]) == ("running", None)
    assert ben.act(race, "join").json()["game"] == game_of(race, ben.player).pk


def test_leaving_a_running_race_gives_it_up(ada, ben):
    race = make_running(ada.player, ben.player)
    ben.act(race, "leave")
    assert [racer["status"] for racer in ada.see(race)["racers"]] == ["active", "resigned"]


def test_new_rooms_and_wrong_codes_are_limited(ada):
    stock_deals(1)
    for _ in range(59):
        limits.NEW_RACES.spend(ada.player.pk)
    for _ in range(299):
        limits.UNKNOWN_ROOMS.spend("127.0.0.1")
    assert [ada.post("races", variant="classic").status_code for _ in range(2)] == [200, 429]
    assert [ada.see("CCCCCC")["code"] for _ in range(2)] == ["no_race", "rate_limited"]
