from datetime import timedelta

from dailies.attempts import start_daily
from leaderboards.storage.streaks import streak_of
from tests.leaderboards.playing import (
    CLOSE,
    DAY,
    MIDNIGHT,
    NOON,
    assert_equal_to_a_rebuild,
    give_up,
    ranks,
    win_days,
    with_hint,
)
from tests.support.factories import make_daily, win, win_daily


def current_and_best(player):
    return streak_of(player)[:2]


def test_nobody_and_a_newcomer_have_none(clock, trio):
    assert current_and_best(None) == current_and_best(trio[0]) == (0, 0)


def test_a_gap_ends_a_streak_and_the_best_is_kept(clock, trio):
    win_days(clock, trio[0], [0, 1, 2, 4, 5])

    assert current_and_best(trio[0]) == (2, 3)
    assert_equal_to_a_rebuild()


def test_a_date_counts_once_whichever_variants_were_cleared(clock, daily, trio):
    win_daily(trio[0], daily)
    win_daily(trio[0], daily)
    win_daily(trio[0], make_daily("double"))
    clock.shift(DAY)
    win_daily(trio[0], make_daily("double"))

    assert current_and_best(trio[0]) == (2, 2)


def test_it_lives_until_the_next_day_has_closed(client, clock, daily, trio):
    win_daily(trio[0], daily)

    clock.move_to(CLOSE + DAY - timedelta(seconds=1))
    assert current_and_best(trio[0]) == (1, 1)
    assert ranks(client, "streaks") == [(1, "Ada")]
    clock.move_to(CLOSE + DAY)
    assert current_and_best(trio[0]) == (0, 1)
    assert ranks(client, "streaks") == []
    assert ranks(client, "streaks", by="best") == [(1, "Ada")]


def test_a_retry_counts_and_a_hint_or_a_late_start_does_not(clock, daily, trio):
    ada, ben, cy = trio
    give_up(ada, daily)
    win_daily(ada, daily)
    win(with_hint(ben, daily))
    clock.move_to(MIDNIGHT)
    win_daily(cy, daily)

    assert [streak_of(player).current for player in trio] == [1, 0, 0]


def test_yesterdays_clear_after_todays_joins_the_streak_up(clock, trio):
    ada = trio[0]
    win_days(clock, ada, [-1])
    clock.move_to(MIDNIGHT - timedelta(minutes=1))
    unfinished = start_daily(ada, make_daily())
    clock.move_to(MIDNIGHT + timedelta(minutes=1))
    win_daily(ada, make_daily())
    assert current_and_best(ada) == (1, 1)

    win(unfinished)
    assert current_and_best(ada) == (3, 3)


def test_the_streak_board_shares_ranks(client, clock, trio):
    for day, players in enumerate([trio[:2], trio]):
        clock.move_to(NOON + day * DAY)
        daily = make_daily()
        for player in players:
            win_daily(player, daily)

    assert ranks(client, "streaks") == [(1, "Ada"), (1, "Ben"), (3, "Cy")]
