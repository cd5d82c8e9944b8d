"""Wins, and the upkeep of the boards, at the same instant."""

from functools import partial
from unittest.mock import patch

import pytest
from django.core.management import call_command
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from dailies.attempts import start_daily
from games.models import Game
from leaderboards.models import Result, Streak, Tally
from leaderboards.storage import locks, results, streaks
from players import renaming
from testbed.boards_fill import give_history
from tests.leaderboards.playing import assert_equal_to_a_rebuild, board, store_crowd
from tests.races.test_at_once import at_once
from tests.support.factories import make_account, make_daily, make_guest, win, win_daily

pytestmark = pytest.mark.django_db(transaction=True)


def test_wins_starts_and_renames_together_leave_the_boards_true(client):
    dailies = [make_daily(), make_daily("double")]
    players = [make_account(f"Player {letter}") for letter in "ABCD"]
    games = [start_daily(player, daily) for player in players for daily in dailies]
    at_once(
        *(partial(win, game, 60_000 + index) for index, game in enumerate(games)),
        *(partial(start_daily, make_guest(), daily) for daily in dailies),
        *(partial(renaming.rename, player, f"New {player.name}") for player in players[:2]),
    )
    for variant in ("classic", "double"):
        shown = board(client, f"daily/{variant}/today")
        names = [row["name"] for row in shown["rows"]]
        assert names == ["New Player A", "New Player B", "Player C", "Player D"]
        assert shown["tried"] == 5
    assert_equal_to_a_rebuild()


def test_a_win_waits_for_no_other_daily_and_not_for_the_points_boards(client):
    if connection.vendor != "postgresql":
        pytest.skip("SQLite has one writer at a time.")
    daily, other = make_daily(), make_daily("double")
    win_daily(make_guest(), other)
    guest = make_guest()
    with transaction.atomic():
        locks.lock_dailies([other.pk])
        locks.lock_totals()
        at_once(partial(win_daily, guest, daily))
    assert board(client)["total"] == 1


@pytest.mark.parametrize("command", ["audit", "rebuild"])
def test_a_whole_game_is_played_in_the_middle_of(client, command):
    """If the command held a lock there, the game would wait for ever."""
    daily = make_daily()
    store_crowd(daily, 3)
    Game.objects.update(status="resigned", time_ms=None, move_count=0)  # They have no logs.
    call_command("rebuild")
    if command == "rebuild":
        Tally.objects.all().delete()
    interruptions = [partial(win_daily, make_guest(), daily)]

    def derive(games, derive=results.derive):
        wanted = list(derive(games))
        if interruptions:
            at_once(interruptions.pop())
        return wanted

    with patch.object(results, "derive", derive):
        call_command(command)
    assert (board(client)["total"], board(client)["tried"]) == (1, 4)
    assert_equal_to_a_rebuild()


def test_a_win_reads_and_writes_no_more_for_a_long_history():
    daily = make_daily()
    win_daily(make_guest(), daily)
    veteran = start_daily(make_guest(), daily)
    give_history(30)
    newcomer = start_daily(make_guest(), daily)
    costs = []
    for game in (veteran, newcomer):
        with (
            CaptureQueriesContext(connection) as queries,
            patch.object(streaks, "derive", side_effect=AssertionError),
        ):
            win(game)
        costs.append(len(queries))
    assert costs[0] == costs[1]
    assert Streak.objects.get(player=veteran.player).length == 31
    assert Result.objects.filter(player=veteran.player).count() == 31
