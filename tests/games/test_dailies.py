from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta
from itertools import cycle, product
from threading import Barrier
from unittest import mock

import pytest
import time_machine
from django.db import IntegrityError, connection

from dailies import schedule
from dailies.attempts import start_daily
from dailies.models import Daily
from games import ending
from games.boards.periods import today
from games.deals import dealing, spares
from games.models import Deal, Game
from players import personal_data
from pyramid_engine.layout import Layout
from pyramid_engine.playthrough import Playthrough
from pyramid_engine.solver.pool import Priority
from pyramid_engine.solver.verdicts import Difficulty
from pyramid_engine.variants import CLASSIC, VARIANTS
from pyramid_web.refusals import ForbiddenError
from tests.support.factories import make_daily, make_deal, make_guest, win, win_daily

DAY = date(2026, 3, 2)
MIDNIGHT = datetime(2026, 3, 3, tzinfo=UTC)
MINUTE = timedelta(minutes=1)


def at_once(work, count=4):
    barrier = Barrier(count)

    def run(_):
        barrier.wait()
        try:
            return work()
        finally:
            connection.close()

    with ThreadPoolExecutor(count) as threads:
        return list(threads.map(run, range(count)))


def test_deals_are_prepared_ahead_winnable_and_each_with_its_own_seed(db, monkeypatch):
    monkeypatch.setattr(schedule, "DAYS_AHEAD", 1)
    monkeypatch.setattr(spares, "Difficulty", levels := [Difficulty.EASY, Difficulty.HARD])
    monkeypatch.setitem(dealing._PAR_BUDGET_S, Priority.BACKGROUND, 0.1)
    schedule.prepare_dailies()
    spares.prepare_spares()
    schedule.prepare_dailies()
    spares.prepare_spares()

    days = [today(), today() + timedelta(days=1)]
    assert sorted(Daily.objects.values_list("date", "variant")) == [
        (day, variant) for day in days for variant in ("classic", "double")
    ]
    ready = Deal.objects.filter(spare=True).values_list("variant", "purpose", "difficulty")
    assert sorted(ready) == sorted(product(VARIANTS, ["practice", "race"], levels))
    for deal in Deal.objects.all():
        assert deal.layout == Layout.from_seed(deal.rules, deal.seed)
        assert Playthrough.replay(deal.layout, deal.line.split()).position.won
        assert deal.purpose == "practice" or len(bytes.fromhex(deal.seed)) * 8 >= 128
    for daily in Daily.objects.all():
        assert daily.deal.difficulty == schedule.difficulty_for(daily.rules, daily.date)


def test_the_week_runs_from_gentle_to_hard():
    week = [schedule.difficulty_for(CLASSIC, DAY + timedelta(days=ahead)) for ahead in range(7)]
    assert week == ["gentle", "gentle", "easy", "medium", "tricky", "hard", "hard"]


def test_those_who_deal_one_daily_at_once_end_with_one(transactional_db):
    made = at_once(lambda: schedule.ensure_daily(CLASSIC, DAY, Priority.DEAL).deal.seed)
    assert set(made) == {Deal.objects.get().seed}


def test_the_first_visitors_of_a_new_site_share_one_search(transactional_db):
    with mock.patch.object(dealing, "find_winnable", wraps=dealing.find_winnable) as search:
        made = at_once(lambda: schedule.get_daily(CLASSIC, today()).pk)
    assert (set(made), search.call_count) == ({Daily.objects.get().pk}, 1)


def test_a_spare_deal_is_given_out_once(transactional_db):
    spares = {make_deal(purpose="race", index=index, spare=True).pk for index in range(4)}
    assert set(at_once(lambda: dealing.take_winnable(CLASSIC, "race").pk)) == spares


def test_a_double_tap_on_start_begins_one_attempt(transactional_db):
    daily, player = make_daily(), make_guest()
    assert set(at_once(lambda: start_daily(player, daily).pk)) == {Game.objects.get().pk}


def test_a_request_that_was_overtaken_by_a_deletion_begins_no_game(db):
    player = make_guest()
    personal_data.erase(player)
    with pytest.raises(ForbiddenError):
        start_daily(player, make_daily())
    assert not Game.objects.exists()


def test_the_database_allows_one_first_attempt(db):
    game = start_daily(make_guest(), make_daily())
    game.pk = "another"
    with pytest.raises(IntegrityError):
        game.save()


def test_attempts_after_the_first_are_retries(db):
    daily, player = make_daily(), make_guest()
    first = ending.resign(start_daily(player, daily).pk)
    assert (first.standing, win_daily(player, daily).standing) == ("ranked", "retry")


@pytest.mark.parametrize(("spare_ms", "standing"), [(-1, "held"), (0, "ranked")])
def test_a_clear_faster_than_a_person_is_held(db, spare_ms, standing):
    daily = make_daily()
    time_ms = 150 * daily.deal.fewest_moves + spare_ms
    assert win_daily(make_guest(), daily, time_ms=time_ms).standing == standing


def test_an_attempt_belongs_to_the_day_that_it_began_on(db):
    daily, early, late = make_daily(day=DAY), make_guest(), make_guest()
    with time_machine.travel(MIDNIGHT - MINUTE):
        game = start_daily(early, daily)
    with time_machine.travel(MIDNIGHT + 30 * MINUTE):
        assert start_daily(early, daily) == game
        assert (win(game).standing, game.contest.date) == ("ranked", DAY)
        assert start_daily(late, daily).standing == "practice"


def test_an_abandoned_attempt_expires_at_the_close(db):
    with time_machine.travel(MIDNIGHT - MINUTE):
        game = start_daily(make_guest(), make_daily(day=DAY))
    for moment, status in [(MIDNIGHT + 60 * MINUTE, "active"), (MIDNIGHT + 61 * MINUTE, "expired")]:
        with time_machine.travel(moment, tick=False):
            ending.settle_games()
        game.refresh_from_db()
        assert game.status == status
    assert (game.finished_at, game.announced) == (MIDNIGHT + 60 * MINUTE, True)


@pytest.mark.parametrize("variants", [["classic", "double"], ["double", "open"], ["classic"]])
def test_one_of_each_days_dailies_is_gentle_or_easy(settings, variants):
    settings.PYRAMID_DAILY_VARIANTS = variants
    for day in (DAY + timedelta(days=ahead) for ahead in range(7)):
        levels = {schedule.difficulty_for(VARIANTS[key], day) for key in variants}
        assert levels & {Difficulty.GENTLE, Difficulty.EASY}


def test_a_daily_passes_over_a_winnable_deal_that_the_expert_loses(db, monkeypatch):
    single = VARIANTS["single"]
    seeds = cycle(["809", "949"])
    monkeypatch.setattr(dealing, "_fresh_seed", lambda purpose: next(seeds))
    monkeypatch.setattr(schedule, "difficulty_for", lambda variant, day: None)
    assert dealing.find_winnable(single, "race", Priority.DEAL).seed == "809"
    assert schedule.ensure_daily(single, DAY, Priority.DEAL).deal.seed == "949"
