"""One verdict, and every screen, share text and download agreeing with it."""

import html
import re
from itertools import product

import pytest
import time_machine
from django.test import Client

from dailies.attempts import start_daily
from games import ending, rulings
from games.live import play_moves
from games.models import Game
from games.summary import Summary
from games.verdicts import FACTS, Reason, Ruling, having
from ghosts.board import ChallengeBoard
from ghosts.challenges import challenge_from
from leaderboards.ratings.models import Rating
from players import personal_data
from practice.new_games import play_on, start_practice
from tests.ghosts.haunting import attempt, make_challenge, play
from tests.leaderboards.playing import CLOSE, NOON, assert_equal_to_a_rebuild, give_up, ranks
from tests.races.racing import finish, game_of, make_finished, make_running
from tests.ratings.stored import assert_rebuilds_the_same, points
from tests.support.factories import make_account, make_daily, make_deal, make_guest, win, win_daily

TOO_FAST_MS = 500


@pytest.fixture(autouse=True)
def clock(db):
    with time_machine.travel(NOON, tick=False) as traveller:
        yield traveller


@pytest.fixture
def ada():
    return make_account("Ada")


@pytest.fixture
def ben():
    return make_account("Ben")


def seen(viewer, url):
    client = Client()
    if viewer:
        client.force_login(viewer)
    response = client.get(url, follow=True)
    assert response.status_code == 200, url
    return html.unescape(response.text)


def marks(viewer, url):
    return set(re.findall(r'data-verdict="(\w+)"', seen(viewer, url)))


def downloaded(game):
    return next(g for g in personal_data.export(game.player)["games"] if g["id"] == game.pk)


def ruled(game, ruling):
    assert rulings.rule(game.pk, ruling)
    return Game.objects.get(pk=game.pk)


def test_a_query_and_a_game_in_hand_agree_on_every_mix_of_facts(ada):
    deal = make_deal()
    choices = {fact: ["", *Ruling] if fact == "ruling" else [False, True] for fact in FACTS}
    games = Game.objects.bulk_create(
        Game(player=ada, deal=deal, mode="practice", **dict(zip(choices, values, strict=True)))
        for values in product(*choices.values())
    )
    for reason in Reason:
        in_hand = {game for game in games if reason in game.verdict.reasons}
        assert in_hand, reason
        assert set(Game.objects.filter(having({reason}))) == in_hand


@pytest.mark.parametrize(("time_ms", "standing"), [(60_000, "ranked"), (TOO_FAST_MS, "held")])
def test_a_struck_clear_says_so_everywhere(ada, clock, time_ms, standing):
    game = ruled(win_daily(ada, make_daily(), time_ms=time_ms), Ruling.STRUCK)
    page = game.get_absolute_url()
    for url in ("/", page, f"{page}facts/", f"{page}summary/", "/leaderboards/"):
        assert marks(ada, url) == {"struck"}, url
        assert not re.search(r"Ranked<|until an admin|Gold", seen(ada, url)), url
    assert Summary(game).share_text.endswith("\nStruck")
    assert (downloaded(game)["verdict"], downloaded(game)["standing"]) == ("struck", standing)
    clock.move_to(CLOSE)
    for url in (f"{page}replay/", f"{page}review/", ada.get_absolute_url()):
        assert marks(None, url) == {"struck"}, url


def test_both_calendars_mark_a_day_alike(ada):
    game = win_daily(ada, make_daily(), time_ms=TOO_FAST_MS)

    def labels():
        day = r'class="day (won|tried)[^>]*aria-label="([^"]*)"'
        return [re.findall(day, seen(ada, url)) for url in ("/archive/", ada.get_absolute_url())]

    assert labels() == [[("won", "11 March, cleared (Held)")]] * 2
    ruled(game, Ruling.APPROVED)
    assert labels() == [[("won", "11 March, cleared")]] * 2
    ruled(game, Ruling.STRUCK)
    assert labels() == [[("tried", "11 March, tried")]] * 2


@pytest.mark.parametrize("first_clears", [False, True])
def test_best_attempts_say_why_a_held_retry_is_missing(ada, client, first_clears):
    daily = make_daily()
    (win_daily if first_clears else give_up)(ada, daily)
    retry = win_daily(ada, daily, time_ms=TOO_FAST_MS)
    best = "/leaderboards/daily/classic/today/?attempts=best"
    assert (retry.standing, marks(ada, best)) == ("retry", {"held"})
    assert "Your retry (0:00.5, 64 moves) is not on this board." in seen(ada, best)
    ruled(retry, Ruling.APPROVED)
    assert (marks(ada, best), ranks(client, attempts="best")) == (set(), [(1, "Ada")])
    assert_equal_to_a_rebuild()


def test_a_change_of_the_pace_setting_leaves_past_clears_as_they_were(ada, ben, settings):
    daily = make_daily()
    give_up(ada, daily)
    held, fair = win_daily(ada, daily, time_ms=TOO_FAST_MS), win_daily(ben, daily)
    for limit in (0, 5000):
        settings.PYRAMID_MIN_MS_PER_MOVE = limit
        assert [Game.objects.get(pk=each.pk).verdict.code for each in (held, fair)] == [
            "held",
            "ranked",
        ]
        assert_equal_to_a_rebuild()


def test_an_attempt_at_a_ghost_can_be_approved_and_struck(ada, ben):
    challenge = make_challenge(ada)
    game = play(attempt(ben, challenge), TOO_FAST_MS)

    def rank_and_marks():
        return ChallengeBoard(challenge, ben).own.rank, marks(ben, challenge.get_absolute_url())

    assert rank_and_marks() == (0, {"held"})
    assert ruled(game, Ruling.APPROVED).standing == "ranked"
    assert rank_and_marks() == (1, set())
    ruled(game, Ruling.STRUCK)
    assert rank_and_marks() == (0, {"struck"})
    assert "You beat the ghost" not in seen(ben, challenge.get_absolute_url())


def test_a_ruling_on_a_race_moves_its_places_and_all_later_ratings(ada, ben):
    race = make_finished({ada: TOO_FAST_MS, ben: 60_000}, public=True)
    game = game_of(race, ada)

    def places():
        return dict(race.racers.values_list("player__name", "place"))

    assert (game.standing, marks(None, race.get_absolute_url())) == ("ranked", {"held"})
    assert (places(), points()) == ({"Ada": 1, "Ben": 2}, {})

    ruled(game, Ruling.APPROVED)
    assert points()["Ada"] > points()["Ben"]
    ruled(game, Ruling.STRUCK)
    assert (places(), Rating.objects.count()) == ({"Ada": 2, "Ben": 1}, 0)
    assert "Ben wins in 1:00.0" in seen(None, race.get_absolute_url())

    make_finished({ben: 50_000, ada: 60_000}, public=True)
    ruled(game, Ruling.APPROVED)
    assert set(Rating.objects.values_list("races", "wins")) == {(2, 1)}
    assert_rebuilds_the_same()


def test_a_clear_struck_during_its_race_falls_behind_at_once(ada, ben, client):
    race = make_running(ada, ben)
    ruled(win(game_of(race, ada)), Ruling.STRUCK)
    racers = client.get(f"/api/v1/races/{race.code}").json()["racers"]
    assert [(racer["name"], racer["rank"]) for racer in racers] == [("Ada", 2), ("Ben", 1)]
    assert finish(race, {ben: None}).racers.get(place=1).player == ben


def test_approval_rates_nobody_who_raced_as_a_guest(ada):
    guest = make_guest()
    race = make_finished({guest: TOO_FAST_MS, ada: 60_000}, public=True)
    guest.is_guest = False
    guest.save()
    ruled(game_of(race, guest), Ruling.APPROVED)
    assert points() == {}


def test_the_admins_queue_has_the_held_clears_of_every_contest(ada, ben):
    held = {
        win_daily(ada, make_daily(), time_ms=TOO_FAST_MS),
        play(attempt(ada, make_challenge(ben, variant="open")), TOO_FAST_MS),
        game_of(make_finished({ada: TOO_FAST_MS, ben: 60_000}), ada),
    }
    win(start_practice(ada, make_deal("single")), TOO_FAST_MS)
    admin = Client()
    admin.force_login(make_account("Root", is_staff=True, is_superuser=True))
    assert set(admin.get("/admin/games/game/?review=held").context["cl"].result_list) == held


def test_a_head_start_claims_no_time_and_says_why(ada, ben):
    source = win(start_practice(ben, make_deal()))
    *opening, last = source.deal.line.split()
    game = play_moves(play_on(ada, source, tuple(opening)), [last], [700])
    challenge = challenge_from(ada, game)
    page = game.get_absolute_url()
    ghost = challenge.get_absolute_url()
    for url in (
        f"{page}summary/",
        f"{page}replay/",
        f"{page}review/",
        ada.get_absolute_url(),
        ghost,
        "/races/",
    ):
        assert marks(ada, url) == {"head_start"}, url
        assert not re.search(r"0:00\.7|with par|had hints", seen(ada, url)), url
    assert Summary(game).share_text.endswith("\nPyramid cleared\nHead start")
    assert (downloaded(game)["verdict"], downloaded(game)["time_ms"]) == ("head_start", None)

    rival = make_account("Cy")
    play(attempt(rival, challenge))
    assert [place.rank for place in ChallengeBoard(challenge, rival).places] == [1, 0]
    assert "This ghost sets no mark to beat." in seen(rival, ghost)
    assert "0:00.7" not in seen(rival, ghost)


def test_a_practice_win_with_hints_says_why_it_has_no_medal(ada):
    game = start_practice(ada, make_deal())
    Game.objects.filter(pk=game.pk).update(assisted=True)
    summary = seen(ada, f"{win(game).get_absolute_url()}summary/")
    assert "had hints or followed a review, so it is not ranked and earns no medal." in summary
    assert "Gold" not in summary


def test_plain_practice_has_no_mark_but_a_past_daily_does(ada, clock):
    practice, daily = win(start_practice(ada, make_deal())), make_daily()
    clock.move_to(CLOSE)
    late = ending.resign(start_daily(ada, daily).pk)
    assert [marks(ada, f"/games/{game.pk}/summary/") for game in (practice, late)] == [
        set(),
        {"practice"},
    ]
