import json
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest
import time_machine
from asgiref.sync import async_to_sync
from django.db import connection
from django.utils import timezone

from games import solver_pool
from games.log import record_of
from games.models import Game
from games.reviews import early, requests, runner
from games.reviews.chart import needed_chart
from games.reviews.models import Review
from games.reviews.words import report_in_words
from players import personal_data
from players.models import Player
from practice.new_games import start_practice
from pyramid_engine.review import analysis
from pyramid_engine.review.analysis import Instalment
from pyramid_engine.solver.verdicts import Solution, Status
from pyramid_web import limits
from testbed.waiting import wait_until
from tests.support.coaching import play_carelessly, resigned_game
from tests.support.factories import make_daily, make_deal, make_guest, win_daily


@pytest.fixture
def game(db):
    deal = make_deal(index=4)
    return resigned_game(make_guest(), deal, ["d", "u", *play_carelessly(deal.layout)])


@pytest.fixture
def released(game):
    """The report that version 0.1.0 stored for `game`, and its notes from halfway."""
    stored = json.loads((Path(__file__).parents[1] / "data/review-0.1.0.json").read_text())
    assert (stored["deck"], stored["log"]) == (
        game.deal.layout.names(),
        list(record_of(game).moves),
    )
    return stored


@pytest.fixture
def unwatched(transactional_db):
    """A review that is due only for this test, since the shared server may be running."""
    review = Review.objects.create(
        game=resigned_game(make_guest(), make_deal(), ["d"]),
        due_at=timezone.now() + timedelta(days=1),
    )
    with time_machine.travel(review.due_at + timedelta(seconds=1)) as clock:
        review.clock = clock
        yield review


def address(game, part=""):
    return f"/games/{game.id}/review/{part}"


def work_here():
    while claimed := runner.claim():
        runner.store(claimed.review, analysis.advance(claimed.subject, claimed.review.notes))


def test_a_review_is_asked_for_shows_progress_and_is_stored(client, game):
    assert 'data-state="unasked"' in client.get(address(game)).text
    assert not Review.objects.exists()
    assert 'value="0"' in client.post(address(game, "findings/")).text
    runner.store(runner.claim().review, Instalment({}, 0.4))
    assert 'value="40"' in client.get(address(game, "findings/")).text

    work_here()
    client.post(address(game, "findings/"))
    assert runner.claim() is None
    page = client.get(address(game)).text
    assert "Move 13 lost the deal" in page
    assert "the last Queen that could take the Ace" in page
    assert Review.objects.get().notes == {}


def test_a_report_stored_as_sentences_opens_whole(client, game, released):
    report = released["report"]
    Review.objects.create(game=game, state="done", report=report)
    page = client.get(address(game)).text
    assert f"<h2>{report['headline']}</h2>" in page
    assert (
        json.loads(page.split('id="steps" type="application/json">')[1].split("<")[0])
        == report["steps"]
    )
    assert page.count("review-moment") == page.count("chart-dot") == len(report["moments"]) > 0
    for moment in report["moments"]:
        assert f'data-step="{moment["step"]}" data-move="{moment["better"]}"' in page
        for field in ("title", "reason", "played_words", "better_words", "foresight_words"):
            assert moment[field] in page


def test_released_notes_lead_to_the_findings_of_their_release(game, released):
    Review.objects.create(game=game, notes=released["notes"])
    work_here()
    report, before = report_in_words(Review.objects.get().report), released["report"]
    assert report | {"moments": [], "coaching": None} == before | {"moments": [], "coaching": None}
    assert report["moments"][0].items() <= (before["moments"][0] | {"grade": "mistake"}).items()


def test_the_server_goes_on_from_the_notes_of_a_process_that_died(server, monkeypatch):
    deal = make_deal(index=4)
    game = resigned_game(make_guest(), deal, play_carelessly(deal.layout))
    monkeypatch.setattr(analysis, "SLICE_S", 0)
    subject = analysis.Subject(deal.layout, record_of(game).moves, Solution(Status.UNKNOWN))
    notes = analysis.advance(subject, {}).notes
    # No search would say this, so it shows whether the notes were used.
    notes["entries"][12:] = [["unknown", "", False, 2] for _ in notes["entries"][12:]]
    Review.objects.create(game=game, notes=notes, lease="of a dead one")

    done = wait_until(lambda: Review.objects.filter(state="done").first(), "the review")
    assert (done.percent, done.report["outcome"]) == (100, "undecided")


def test_one_of_several_processes_gets_the_job(unwatched):
    start = threading.Barrier(4)

    def claim(_):
        start.wait()
        claimed = runner.claim()
        connection.close()
        return claimed

    with ThreadPoolExecutor(4) as threads:
        assert len([claimed for claimed in threads.map(claim, range(4)) if claimed]) == 1


def test_a_lease_runs_out_and_its_late_work_is_dropped(unwatched):
    slow = runner.claim()
    assert runner.claim() is None
    unwatched.clock.shift(runner.LEASE)
    runner.store(runner.claim().review, Instalment({"by": "second"}, 0.5))
    runner.store(slow.review, Instalment({"by": "first"}, 0.1))
    assert runner.claim().review.notes == {"by": "second"}


def test_a_review_that_keeps_failing_stops_and_can_be_tried_again(client, unwatched, monkeypatch):
    broken = Future()
    broken.set_exception(RuntimeError("The worker is broken."))
    monkeypatch.setattr(solver_pool, "submit", lambda *_: broken)
    for _ in range(runner.MOST_FAILURES):
        async_to_sync(runner.work_on)(*runner.claim())
    assert runner.claim() is None
    assert "Try again" in client.get(address(unwatched.game)).text
    client.post(address(unwatched.game, "findings/"))
    assert runner.claim().review.failures == 0


def assert_all_refused(client, game, status):
    answers = [
        client.get(address(game)),
        client.get(address(game, "findings/")),
        client.post(address(game, "findings/")),
        client.post(address(game, "play-on/"), {"step": 0}),
    ]
    assert [answer.status_code for answer in answers] == [status] * 4
    assert not Review.objects.exists()


def test_others_have_no_review_while_the_deal_is_live(client, db):
    daily = make_daily()
    game = win_daily(make_guest(), daily)
    early.accept(game)
    client.force_login(win_daily(make_guest(), daily).player)
    assert_all_refused(client, game, 403)
    with time_machine.travel(daily.closes_at):
        assert client.post(address(game, "findings/")).status_code == 200


def test_a_game_in_play_has_no_review(client, db):
    game = start_practice(make_guest(), make_deal())
    assert_all_refused(client, game, 403)
    client.force_login(game.player)
    assert_all_refused(client, game, 409)
    assert_all_refused(client, Game(id="nosuchgame"), 404)


def test_new_reviews_are_limited_and_stored_ones_are_not(client, game, monkeypatch):
    other = resigned_game(game.player, game.deal, ["d"])
    monkeypatch.setattr(limits, "REVIEWS", replace(limits.REVIEWS, rate="1 per hour"))
    assert [client.post(address(game, "findings/")).status_code for _ in range(2)] == [200, 200]
    refused = client.post(address(other, "findings/"))
    assert (refused.status_code, "Too many reviews" in refused.text) == (429, True)

    limits.reset_counts()
    monkeypatch.setattr(requests, "MAX_WORKING", 1)
    assert "Many reviews" in client.post(address(other, "findings/")).text
    assert Review.objects.count() == 1


def test_playing_on_begins_assisted_practice_with_the_moves_in_force(client, game):
    answer = client.post(address(game, "play-on/"), {"step": 7})
    practice = Game.objects.exclude(pk=game.pk).get()
    assert answer.url == practice.get_absolute_url()
    assert record_of(practice).moves == record_of(game).moves[2:7]
    assert (practice.status, practice.standing, practice.assisted) == ("active", "practice", True)
    assert practice.verdict.code == "head_start"
    assert practice.player != game.player


def test_playing_on_from_a_closed_daily_leaves_the_daily_alone(client, db):
    daily = make_daily(day=timezone.now().date() - timedelta(days=2))
    game = win_daily(make_guest(), daily)
    client.post(address(game, "play-on/"), {"step": game.log_length - 1})
    practice = Game.objects.get(mode="practice")
    assert (practice.deal.purpose, practice.deal.cards) == ("practice", daily.deal.cards)
    assert client.post(address(game, "play-on/"), {"step": game.log_length}).status_code == 400


@pytest.mark.parametrize("step", ["", "-1", "1.5", "²", "9" * 5000, "999"], ids=range(6))
def test_a_step_that_is_not_in_the_game_begins_nothing(client, game, step):
    assert client.post(address(game, "play-on/"), {"step": step}).status_code == 400
    assert (Game.objects.count(), Player.objects.count()) == (1, 1)


def test_a_review_goes_with_its_players_data(game):
    Review.objects.create(game=game)
    personal_data.erase(game.player)
    assert (Game.objects.count(), Review.objects.count()) == (0, 0)


def test_the_chart_tells_lost_from_undecided_and_draws_no_line_through_either():
    visits = [(0, 4), (1, "unknown"), (2, "unwinnable"), (2, 4), (3, 3), (4, "unwinnable")]
    steps = [
        {"move_count": count, "status": "winnable", "needed": known, "optimal": False}
        if isinstance(known, int)
        else {"move_count": count, "status": known, "needed": None}
        for count, known in visits
    ]
    chart = needed_chart({"steps": steps, "moments": []})
    assert [(band["status"], band["x"], band["width"]) for band in chart["bands"]] == [
        ("unknown", "0.00", "25.00"),
        ("unwinnable", "25.00", "25.00"),
        ("unwinnable", "75.00", "25.00"),
    ]
    assert chart["path"] == "M0.00 0.00M50.00 0.00L75.00 25.00"
    assert chart["pace_name"] == "Best known"
