"""Merges, bans, renames and deletions, as the boards see them."""

from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from dailies.attempts import start_daily
from games.models import Game
from leaderboards.storage import points as scoring
from leaderboards.storage.streaks import streak_of
from players.banning import set_banned
from players.merging import merge_guest
from players.personal_data import erase
from players.renaming import rename
from tests.leaderboards.playing import (
    DAY,
    assert_equal_to_a_rebuild,
    board,
    points,
    ranks,
    win_days,
    with_hint,
)
from tests.support.factories import make_daily, make_guest, win, win_daily

FIRST_DAY = "daily/classic/2026-03-11"


def test_a_merge_keeps_the_attempt_begun_first_even_after_the_close(client, clock, daily, trio):
    ada, ben, _ = trio
    guest = make_guest()
    begun_first = win_daily(guest, daily, time_ms=90_000)
    clock.shift(600)
    faster = win_daily(ada, daily, time_ms=40_000)
    win_daily(ben, daily)
    clock.shift(3 * DAY)
    assert points(client) == {"Ada": 100, "Ben": 84, guest.name: 76}

    merge_guest(guest, ada)

    first = board(client, FIRST_DAY)
    assert [(row["name"], row["is_guest"]) for row in first["rows"]] == [
        ("Ben", False),
        ("Ada", False),
    ]
    assert (first["rows"][1]["game_id"], first["tried"]) == (begun_first.pk, 2)
    assert board(client, FIRST_DAY, attempts="best")["rows"][0]["game_id"] == faster.pk
    assert points(client) == {"Ben": 100, "Ada": 84}
    assert_equal_to_a_rebuild()


def test_an_earlier_unfinished_or_assisted_attempt_unranks_a_clear(client, clock, daily, trio):
    for account, begin in zip(trio, (start_daily, with_hint), strict=False):
        guest = make_guest()
        Game.objects.filter(pk=begin(guest, daily).pk).update(started_at=daily.ends_at - DAY)
        win_daily(account, daily)
        assert points(client) == {account.name: 100}

        merge_guest(guest, account)

        assert (ranks(client), points(client)) == ([], {})
    assert ranks(client, attempts="best") == [(1, "Ada"), (1, "Ben")]
    assert_equal_to_a_rebuild()


def test_a_game_begun_as_a_guest_is_ranked_for_the_account(client, daily, trio):
    guest = make_guest()
    game = start_daily(guest, daily)
    merge_guest(guest, trio[0])
    win(game)

    assert ranks(client, among="accounts") == [(1, "Ada")]
    assert_equal_to_a_rebuild()


def test_a_merge_joins_streaks_and_points(client, clock, trio):
    guest = make_guest()
    win_days(clock, guest, [1])
    win_days(clock, trio[0], [0, 2])
    assert points(client)["Ada"] == 200

    merge_guest(guest, trio[0])

    assert streak_of(trio[0]).current == 3
    assert points(client) == {"Ada": 300}
    assert_equal_to_a_rebuild()


def test_a_ban_takes_a_player_off_every_board_until_it_is_lifted(client, daily, trio):
    ada, ben, _ = trio
    win_daily(ada, daily, time_ms=40_000)
    win_daily(ben, daily)
    paths = (FIRST_DAY, "points/week", "points/month", "points/all", "streaks")
    before = [board(client, path) for path in paths]

    set_banned(ada, banned=True)
    assert [ranks(client, path) for path in paths] == [[(1, "Ben")]] * len(paths)
    assert points(client) == {"Ben": 100}
    assert_equal_to_a_rebuild()

    set_banned(ada, banned=False)
    assert [board(client, path) for path in paths] == before
    assert_equal_to_a_rebuild()


def test_a_banned_players_game_in_play_does_not_bring_them_back(client, daily, trio):
    game = start_daily(trio[0], daily)
    set_banned(trio[0], banned=True)
    win(game)

    assert ranks(client) == ranks(client, "streaks") == []


def test_a_deleted_account_leaves_the_others_their_results(client, daily, trio):
    ada, ben, _ = trio
    win_daily(ada, daily, time_ms=40_000)
    win_daily(ben, daily)
    assert points(client)["Ben"] == 84

    erase(ada)

    assert (ranks(client), points(client)) == ([(1, "Ben")], {"Ben": 100})
    assert not ada.games.exists()
    assert_equal_to_a_rebuild()


def test_a_new_name_shows_at_once(client, daily, trio):
    win_daily(trio[0], daily)
    assert points(client) == {"Ada": 100}
    rename(trio[0], "Augusta")

    assert (ranks(client), points(client)) == ([(1, "Augusta")], {"Augusta": 100})


def test_wins_merges_bans_and_scoring_at_once_add_up(client, transactional_db, trio):
    daily = make_daily()
    guests = [make_guest() for _ in range(8)]
    for player in (guests[0], *trio[:2]):
        win_daily(player, daily, time_ms=90_000)
    jobs = [lambda: merge_guest(guests[0], trio[0]), lambda: set_banned(trio[1], banned=True)]
    for index, guest in enumerate(guests[1:]):
        jobs.insert(index, lambda g=guest, i=index: win_daily(g, daily, time_ms=80_000 - i))
        jobs.insert(2 * index, lambda: scoring.score(daily.pk))

    def run(job):
        try:
            job()
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(run, jobs))

    assert sorted(points(client).values()) == sorted(map(scoring.points_for, range(1, 9)))
    assert_equal_to_a_rebuild()
