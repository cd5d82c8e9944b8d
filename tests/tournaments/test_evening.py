"""A tournament through the API, from its lobby to its finish."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Deal, Game
from leaderboards.ratings.models import Rating
from players.banning import set_banned
from players.models import Player
from races import tidying
from races.models import Race
from tests.races import racing
from tests.support.factories import make_deal, make_guest
from tests.tournaments.evening import (
    make_finished,
    make_lobby,
    play,
    play_round,
    standings,
    start_round,
)
from tournaments import limits
from tournaments.models import MAX_ENTRANTS, Entrant, Tournament

CUP = {"name": "Friday Cup", "variant": "classic", "rounds": 2}


def test_an_evening_goes_from_the_lobby_to_the_finish(olga, ada, ben, stranger, clock):
    racing.stock_deals(2)
    code = olga.post("tournaments", **CUP).json()["code"]
    assert (olga.see(code)["phase"], olga.see(code)["round"]) == ("lobby", 0)
    assert olga.see(code)["standings"] == []
    ada.act(code, "join")
    assert olga.refusal(code, "next-round") == (409, "too_few")
    ben.act(code, "join")

    assert olga.act(code, "next-round").json()["phase"] == "countdown"
    assert olga.see(code)["game"] is stranger.see(code)["game"] is None
    clock.shift(5)
    first = Race.objects.get(code=ada.see(code)["race"])
    assert ada.see(code)["phase"] == "running"
    assert ada.see(code)["game"] == racing.game_of(first, ada.player).pk
    play(first, {ada.player: 50_000})
    assert [row["points"] for row in ada.see(code)["standings"]] == [0, 0]
    play(first, {ben.player: -3})
    assert ada.see(code)["phase"] == "break"

    clock.shift(300)
    second = Race.objects.get(code=olga.act(code, "next-round").json()["race"])
    assert second.deal != first.deal
    clock.shift(5)
    play(second, {ada.player: 0, ben.player: 70_000})
    state = stranger.see(code)
    assert (state["phase"], state["round"]) == ("finished", 2)
    assert [
        (row["rank"], row["name"], row["points"], row["round_points"], row["rank_before"])
        for row in state["standings"]
    ] == [(1, "Ben", 100, 67, 2), (2, "Ada", 67, 0, 1)]
    assert not Rating.objects.exists()
    assert olga.refusal(code, "next-round") == stranger.refusal(code, "join") == (409, "finished")


def test_every_action_may_come_twice(olga, ada, ben, cy, clock):
    racing.stock_deals(2)
    cup = make_lobby(olga.player)
    steps = [(ada, "join"), (ben, "join"), (cy, "join"), (cy, "withdraw"), (olga, "next-round")]
    for caller, action in [*steps, (olga, "end-round")]:
        once = caller.act(cup, action)
        clock.shift(1)
        assert (once.status_code, caller.act(cup, action).json()) == (200, once.json())
    assert (Race.objects.count(), Game.objects.count()) == (1, 2)

    clock.shift(5)
    assert olga.refusal(cup, "next-round") == (409, "round_in_play")
    clock.shift(30)
    assert olga.act(cup, "next-round", round=1).json()["phase"] == "break"
    assert olga.act(cup, "next-round", round=2).json()["phase"] == "countdown"
    assert not olga.act(cup, "end-round", round=1).json()["cut_short"]


def test_a_latecomer_plays_from_the_next_round_and_one_who_withdraws_keeps_their_points(
    olga, ada, ben, cy, stranger, django_capture_on_commit_callbacks
):
    cup = make_lobby(olga.player, ada.player, ben.player, rounds=3)
    first = start_round(cup)
    assert cy.act(cup, "join").json()["game"] is None
    play(first, {ada.player: 40_000, ben.player: 50_000})
    ada.act(cup, "withdraw")
    assert ada.see(cup)["entrants"] == ["Ben", "Cyrus"]
    play_round(cup, {ben.player: 60_000, cy.player: 30_000})
    assert standings(cup) == [(1, "Cyrus", 67), (2, "Ada", 67), (3, "Ben", 66)]

    ada.act(cup, "join")
    last = start_round(cup)
    assert stranger.refusal(cup, "join") == (409, "last_round")
    with django_capture_on_commit_callbacks(execute=True):
        ben.act(cup, "withdraw")
    play(last, {ada.player: -1, cy.player: -1})
    assert standings(cup) == [(1, "Cyrus", 130), (2, "Ada", 130), (3, "Ben", 66)]


def test_a_round_ended_early_leaves_fifteen_seconds(olga, ada, ben, clock):
    cup = make_lobby(olga.player, ada.player, ben.player)
    assert olga.refusal(cup, "end-round") == (409, "not_started")
    race = start_round(cup)
    clock.shift(40)
    olga.act(cup, "end-round")
    assert {game.deadline for game in Game.objects.all()} == {
        timezone.now() + timedelta(seconds=15)
    }
    clock.shift(14)
    play(race, {ada.player: 54_000})
    assert ben.see(cup)["phase"] == "running"
    clock.shift(3)
    assert ben.see(cup)["phase"] == "break"
    assert racing.game_of(race, ben.player).status == "expired"
    assert start_round(cup).limit_s == 600


@pytest.mark.parametrize("action", ["next-round", "end-round", "cancel", "finish", "again"])
def test_only_the_organiser_runs_it(olga, ada, ben, stranger, action):
    cup = make_lobby(olga.player, ada.player, ben.player)
    assert ada.refusal(cup, action) == stranger.refusal(cup, action) == (403, "not_organiser")


@pytest.mark.parametrize("action", ["join", "leave", "ready", "start", "rematch"])
def test_the_routes_of_a_plain_race_leave_a_round_alone(olga, ada, ben, stranger, action):
    cup = make_lobby(olga.player, ada.player, ben.player)
    race = start_round(cup)
    for is_over in (False, True):
        for caller in (ada, olga, stranger):
            assert caller.post(f"races/{race}/{action}").status_code == 409
        assert Game.objects.filter(status="active").count() == (0 if is_over else 2)
        if not is_over:
            play(race, {ada.player: 0, ben.player: 0})
    assert (Race.objects.count(), race.racers.count(), Player.objects.count()) == (1, 2, 3)


def test_a_round_does_not_wait_for_those_who_never_came(olga, ada, ben, clock):
    cup = make_lobby(olga.player, ada.player, ben.player)
    play(start_round(cup), {ada.player: 30_000})
    clock.shift(61)
    tidying.tidy_races()
    assert standings(cup) == [(1, "Ada", 67), (2, "Ben", 0)]
    clock.shift(timedelta(hours=4))
    tidying.tidy_races()
    assert Race.objects.count() == 1


def test_entrants_carry_on_without_an_organiser_who_has_gone(olga, ada, ben, cy, clock):
    cup = make_lobby(olga.player, ada.player, ben.player, rounds=3)
    clock.shift(timedelta(days=2))
    assert not ada.see(cup)["unattended"]
    play_round(cup, {ada.player: 0, ben.player: 0})
    clock.shift(timedelta(minutes=9))
    olga.see(cup)
    clock.shift(timedelta(minutes=9))
    assert ada.refusal(cup, "next-round") == (403, "not_organiser")
    clock.shift(timedelta(minutes=1))
    racing.stock_deals(2)
    assert cy.refusal(cup, "next-round") == (403, "not_organiser")
    assert ada.act(cup, "next-round").json()["round"] == 2
    assert ben.act(cup, "next-round", round=2).json()["round"] == 2

    olga.act(cup, "end-round")
    clock.shift(30)
    set_banned(olga.player, banned=True)
    assert ben.act(cup, "next-round").json()["round"] == 3


def test_the_plan_can_be_changed_until_it_begins(olga, ada, ben, clock):
    cup = make_lobby(olga.player, ada.player, ben.player)
    start = timezone.now() + timedelta(hours=1)
    assert ada.refusal(cup, "change", name="Mine") == (403, "not_organiser")
    changes = {"name": " Big  Cup ", "rounds": 3, "difficulty": "easy", "limit_s": 120}
    state = olga.act(cup, "change", starts_at=start.isoformat(), **changes).json()
    assert {name: state[name] for name in changes} == changes | {"name": "Big Cup"}
    assert (state["break_s"], state["next_round_at"]) == (60, state["starts_at"])

    state = olga.act(cup, "change", starts_at=None, break_s=None, name=None).json()
    assert (state["name"], state["next_round_at"], state["break_s"]) == ("Big Cup", None, None)
    make_deal(purpose="race", spare=True)
    easy = make_deal(purpose="race", index=1, spare=True)
    Deal.objects.filter(pk=easy.pk).update(difficulty="easy")
    olga.act(cup, "next-round")
    assert (Race.objects.get().deal, Race.objects.get().limit_s) == (easy, 120)
    assert olga.refusal(cup, "change", rounds=1) == olga.refusal(cup, "cancel") == (409, "started")


@pytest.mark.parametrize(
    ("fault", "code"),
    [
        ({"name": " "}, "bad_name"),
        ({"name": "x" * 61}, "bad_name"),
        ({"name": "Cup \u202e"}, "bad_name"),
        ({"rounds": 0}, "invalid"),
        ({"rounds": 13}, "invalid"),
        ({"rounds": True}, "invalid"),
        ({"variant": "spider"}, "invalid"),
        ({"difficulty": "brutal"}, "invalid"),
        ({"limit_s": 59}, "invalid"),
        ({"break_s": 9}, "invalid"),
        ({"starts_at": "2099-01-01T19:00"}, "invalid"),
        ({"starts_at": "0001-01-01T00:00+14:00"}, "bad_start"),
        ({"starts_at": "9999-12-31T23:59-12:00"}, "bad_start"),
        ({"club": ""}, "no_club"),
    ],
)
def test_a_bad_plan_is_refused_and_makes_no_guest(stranger, fault, code):
    assert stranger.post("tournaments", **CUP | fault).json()["code"] == code
    assert not Player.objects.exists()


def test_limits_are_refused_clearly(olga, ada, stranger):
    cups = [make_lobby(olga.player) for _ in range(limits.MAX_OPEN)]
    assert "10 unfinished tournaments" in olga.post("tournaments", **CUP).json()["message"]
    olga.act(cups.pop(), "cancel")
    assert olga.post("tournaments", **CUP).status_code == 200

    guests = [make_guest() for _ in range(MAX_ENTRANTS - 1)]
    Entrant.objects.bulk_create(Entrant(tournament=cups[0], player=each) for each in guests)
    ada.act(cups[0], "join")
    assert "holds 200 entrants" in stranger.act(cups[0], "join").json()["message"]
    assert ada.act(cups[0], "join").status_code == 200
    assert start_round(cups[0]).racers.filter(game__isnull=False).count() == MAX_ENTRANTS


def test_a_removed_entrant_cannot_come_back(olga, ada, ben):
    cup = make_lobby(olga.player, ada.player, ben.player)
    bens = ben.see(cup)["me"]
    assert ada.refusal(cup, "remove", entrant=bens) == (403, "not_organiser")
    olga.act(cup, "remove", entrant=bens)
    ben.act(cup, "withdraw")
    assert ben.refusal(cup, "join") == (403, "removed")
    assert standings(cup) == [(1, "Ada", 0)]


def test_it_can_be_finished_in_a_break(olga, ada, ben):
    cup = make_lobby(olga.player, ada.player, ben.player, rounds=5)
    race = start_round(cup)
    assert olga.refusal(cup, "finish") == (409, "round_in_play")
    play(race, {ada.player: -1, ben.player: -2})
    assert olga.act(cup, "finish").json() == olga.act(cup, "finish").json()
    assert ada.see(cup)["phase"] == "finished"
    assert dict(Entrant.objects.values_list("player__name", "place")) == {"Ben": 1, "Ada": 2}


def test_running_it_again_makes_one_like_it(olga, ada, ben):
    cup = make_finished(olga.player, {ada.player: 0, ben.player: 0}, limit_s=180, break_s=30)
    code = olga.act(cup, "again").json()["code"]
    assert olga.act(cup, "again").json()["code"] == ada.see(cup)["again"] == code != cup.code
    state = ada.see(code)
    assert [state[name] for name in ("name", "rounds", "limit_s", "break_s", "entrants")] == [
        *("Friday Cup", 1, 180, 30),
        [],
    ]
    assert Tournament.objects.count() == 2
