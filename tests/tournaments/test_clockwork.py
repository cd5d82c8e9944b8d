"""Tournaments that the clock runs, the site's own, and those that everyone has left."""

from datetime import UTC, datetime, time, timedelta

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.template import Context, Template
from django.utils import timezone

from games.models import Deal, Game
from pyramid_site import environment
from races.models import Race
from tests.races.racing import stock_deals
from tests.tournaments.evening import make_lobby, play, play_round, standings
from tournaments import clockwork
from tournaments.models import Entrant, Tournament

HOUR = timedelta(hours=1)
EVENING = datetime(2026, 3, 2, 19, tzinfo=UTC)


def tick(clock, by):
    clock.shift(by)
    for _process in range(2):
        clockwork.keep_time()


def test_rounds_begin_by_themselves_on_the_second(olga, ada, ben, clock):
    stock_deals(2)
    start = timezone.now() + HOUR
    cup = make_lobby(olga.player, ada.player, ben.player, starts_at=start, break_s=30)
    tick(clock, HOUR - timedelta(seconds=8))
    assert ada.see(cup)["phase"] == "lobby"
    tick(clock, 2)
    assert (ada.see(cup)["phase"], Race.objects.get().starts_at) == ("countdown", start)

    tick(clock, 60)
    play(Race.objects.get(), {ada.player: 40_000, ben.player: 0})
    due = timezone.now() + timedelta(seconds=30)
    tick(clock, 20)
    assert datetime.fromisoformat(ada.see(cup)["next_round_at"]) == due
    tick(clock, 4)
    assert Race.objects.get(number=2).starts_at == due


def test_a_start_that_the_server_slept_through_gets_a_whole_countdown(olga, ada, ben, clock):
    stock_deals()
    make_lobby(olga.player, ada.player, ben.player, starts_at=timezone.now() + HOUR)
    tick(clock, 2 * HOUR)
    assert Race.objects.get().starts_at == timezone.now() + timedelta(seconds=5)


def test_a_start_waits_a_day_for_its_second_entrant(olga, ada, ben, clock):
    stock_deals()
    found, empty = (
        make_lobby(olga.player, ada.player, starts_at=timezone.now() + HOUR) for _ in range(2)
    )
    tick(clock, 2 * HOUR)
    assert olga.act(empty, "change", name="Still waiting").json()["phase"] == "lobby"
    ben.act(found, "join")
    tick(clock, 1)
    assert ben.see(found)["phase"] == "countdown"
    tick(clock, 23 * HOUR)
    assert list(Tournament.objects.all()) == [found]


def test_it_finishes_when_everyone_has_withdrawn(olga, ada, ben, clock):
    cup = make_lobby(olga.player, ada.player, ben.player, rounds=4, break_s=30)
    play_round(cup, {ada.player: -1, ben.player: 0})
    ada.act(cup, "withdraw")
    stock_deals()
    tick(clock, 30)
    clock.shift(5)
    play(Race.objects.get(number=2), {ben.player: -1})
    ben.act(cup, "withdraw")
    tick(clock, 30)
    assert ada.see(cup)["phase"] == "finished"
    assert standings(cup) == [(1, "Ada", 67), (2, "Ben", 50)]


def test_deals_are_found_ahead_and_an_abandoned_tournament_gives_them_back(olga, ada, ben, clock):
    never_began, left = (make_lobby(olga.player, ada.player, ben.player) for _ in range(2))
    make_lobby(olga.player)
    play_round(left, {ada.player: -1, ben.player: 0})
    stock_deals(3)
    clockwork.deal_ahead()
    assert set(Tournament.objects.exclude(next_deal=None)) == {never_began, left}

    clock.shift(23 * HOUR)
    clockwork.tidy_tournaments()
    assert ada.see(left)["phase"] == "break"
    clock.shift(HOUR)
    clockwork.tidy_tournaments()
    assert (ada.see(left)["phase"], ada.see(never_began)["phase"]) == ("finished", "lobby")
    clock.shift(timedelta(days=29))
    clockwork.tidy_tournaments()
    assert list(Tournament.objects.all()) == [left]
    assert Deal.objects.filter(spare=True).count() == 3


def announcement():
    return Template("{% load tournaments %}{% public_tournament %}").render(Context())


def public_code(caller):
    return caller.client.get("/tournaments/public/").url.split("/")[2]


def test_the_public_tournament_runs_itself(ada, ben, cy, clock, django_assert_num_queries):
    clock.move_to(EVENING - HOUR)
    with django_assert_num_queries(0):
        assert "19:00 UTC" in announcement()
    assert "The Arena Open" in cy.client.get("/").text
    assert not Tournament.objects.exists()
    code = public_code(ada)
    assert public_code(ben) == code
    for caller in (ada, ben):
        caller.act(code, "join")
    assert ada.refusal(code, "next-round") == (403, "not_organiser")

    stock_deals()
    tick(clock, HOUR - timedelta(seconds=6))
    assert Race.objects.get().starts_at == EVENING
    with django_assert_num_queries(1):
        assert "has reached round 1 of 5" in announcement()
    assert public_code(cy) == code
    clock.shift(HOUR)
    assert cy.see(public_code(cy))["starts_at"].startswith("2026-03-03T19:00")


def test_a_public_tournament_of_one_leaves_no_trace(ada, clock):
    clock.move_to(EVENING - HOUR)
    code = public_code(ada)
    ada.act(code, "join")
    tick(clock, HOUR)
    assert not any(model.objects.exists() for model in (Tournament, Entrant, Race, Game, Deal))
    assert ada.page(code).status_code == 404


def test_the_host_sets_its_times_or_holds_none(stranger, settings, monkeypatch):
    def times(text):
        monkeypatch.setenv("PYRAMID_TOURNAMENT_TIMES", text)
        return environment.tournament_times()

    assert times("19:00, 7:30,19:00") == [time(7, 30), time(19)]
    for bad in ("24:00", "7pm", "19", "off,19:00"):
        with pytest.raises(ImproperlyConfigured, match="PYRAMID_TOURNAMENT_TIMES"):
            times(bad)
    settings.PYRAMID_TOURNAMENT_TIMES = times("off")
    assert not announcement().strip()
    assert stranger.client.get("/tournaments/public/").status_code == 404
