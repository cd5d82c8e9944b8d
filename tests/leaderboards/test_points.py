from datetime import UTC, date, datetime
from unittest.mock import patch

import pytest

from games.boards.periods import Period
from leaderboards.storage import points as scoring
from tests.leaderboards.playing import (
    DAY,
    MIDNIGHT,
    NOON,
    assert_equal_to_a_rebuild,
    board,
    give_up,
    points,
    ranks,
    sign_up,
    store_crowd,
    text_of,
)
from tests.support.factories import make_daily, make_guest, win_daily


def test_the_formula():
    places = (1, 2, 3, 10, 16, 100, 10_000, 10**12)
    assert [scoring.points_for(place) for place in places] == [100, 84, 76, 56, 50, 32, 10, 1]


def test_points_follow_todays_places(client, daily, trio):
    ada, ben, cy = trio
    win_daily(ada, daily, time_ms=70_000)
    assert points(client) == {"Ada": 100}

    win_daily(ben, daily)
    win_daily(cy, daily)
    rows = board(client, "points/week")["rows"]
    assert [(r["rank"], r["name"], r["points"], r["clears"], r["wins"]) for r in rows] == [
        (1, "Ben", 100, 1, 1),
        (1, "Cy", 100, 1, 1),
        (3, "Ada", 76, 1, 0),
    ]
    assert_equal_to_a_rebuild()


def test_retries_earn_nothing_and_variants_add_up(client, daily, trio):
    ada, ben, _ = trio
    give_up(ben, daily)
    win_daily(ben, daily, time_ms=30_000)
    win_daily(ada, daily)
    win_daily(ada, make_daily("double"))

    assert points(client) == {"Ada": 200}


def test_points_fall_in_the_week_and_month_of_their_daily(client, clock, trio):
    for day in (date(2026, 2, 28), date(2026, 3, 1), date(2026, 3, 2)):
        clock.move_to(datetime(day.year, day.month, day.day, 23, 59, tzinfo=UTC))
        win_daily(trio[0], make_daily(), time_ms=600_000)

    expected = {"2026-W09": 200, "week": 100, "2026-02": 100, "month": 200, "all": 300}
    assert {period: points(client, period)["Ada"] for period in expected} == expected
    assert "/leaderboards/points/2026-W09/" in text_of(client, "/leaderboards/points/week/")
    assert_equal_to_a_rebuild()


@pytest.mark.parametrize(
    ("now", "key"), [(date(2027, 1, 3), "2026-W53"), (date(2025, 12, 29), "2026-W01")]
)
def test_a_week_at_new_year_is_one_week(clock, now, key):
    clock.move_to(datetime(now.year, now.month, now.day, tzinfo=UTC))
    assert Period.parse("week").key == key
    assert Period.parse(key) == Period.parse("week")


def test_a_clear_in_the_last_hour_still_moves_yesterdays_points(client, clock, daily, trio):
    win_daily(trio[0], daily, time_ms=3_000_000)
    assert points(client) == {"Ada": 100}
    clock.move_to(MIDNIGHT - DAY / 1440)
    win_daily(trio[1], daily, time_ms=600_000)
    clock.move_to(NOON + DAY)

    assert points(client) == {"Ben": 100, "Ada": 84}


def test_narrowing_to_accounts_keeps_the_points(client, daily, trio):
    guest = make_guest()
    win_daily(guest, daily, time_ms=40_000)
    win_daily(trio[0], daily)
    assert points(client, among="accounts") == {"Ada": 84}

    sign_up(guest)
    assert ranks(client, "points/all", among="accounts") == [(1, guest.name), (2, "Ada")]
    assert_equal_to_a_rebuild()


def test_on_a_site_of_accounts_only_guests_take_no_places(client, daily, trio, settings):
    guest = make_guest()
    win_daily(guest, daily, time_ms=40_000)
    win_daily(trio[0], daily)
    assert points(client)["Ada"] == 84

    settings.PYRAMID_ACCOUNTS_ONLY_BOARDS = True
    assert points(client) == {"Ada": 100}
    assert_equal_to_a_rebuild()
    sign_up(guest)
    assert points(client) == {guest.name: 100, "Ada": 84}
    assert_equal_to_a_rebuild()


def test_a_long_board_is_left_to_the_chore_which_rests_between_passes(client, clock, daily, trio):
    store_crowd(daily, 30)
    with patch.multiple(scoring, SHORT_BOARD=10, _RESULTS_A_TRANSACTION=4):
        win_daily(trio[0], daily, time_ms=30_000)
        assert "Ada" not in points(client)
        assert_equal_to_a_rebuild()
        scoring.score_rested_boards()
        assert (points(client)["Ada"], points(client)["P0"]) == (100, 84)

        win_daily(trio[1], daily, time_ms=20_000)
        scoring.score_rested_boards()
        assert "Ben" not in points(client)
        clock.shift(1)
        scoring.score_rested_boards()
        assert points(client)["Ben"] == 100
    assert_equal_to_a_rebuild()


def test_scoring_twice_counts_once(client, daily, trio):
    win_daily(trio[0], daily)
    scoring.score(daily.pk)
    scoring.score(daily.pk)

    assert points(client) == {"Ada": 100}


def test_a_pass_that_was_overtaken_gives_way(client, daily, trio):
    win_daily(trio[0], daily)
    real_awards = scoring.awards

    def overtaken(results):
        with patch.object(scoring, "awards", real_awards):
            win_daily(trio[1], daily, time_ms=30_000)
            scoring.score(daily.pk)
        return real_awards(results)

    with patch.object(scoring, "awards", overtaken):
        scoring.score(daily.pk)

    assert not scoring.unscored().exists()
    assert points(client) == {"Ben": 100, "Ada": 84}
