"""Every way of reading a board agrees with a plain sort."""

from itertools import product

from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dailies.models import Daily
from games.boards.periods import ALL_TIME
from games.ranking import Order
from leaderboards.boards.audiences import Among, site_audience
from leaderboards.boards.daily import ClosedDailyBoard, OpenDailyBoard
from leaderboards.boards.histogram import bars_of
from leaderboards.boards.overall import PointsBoard
from leaderboards.models import Total
from leaderboards.storage.tallies import Attempts, Counts, points_tally
from players.models import Player
from tests.leaderboards.playing import store_clears

PAGE_SIZE = 4
# Few values, at the edges of buckets, so that ties and boundaries come up all the time.
TIMES = st.sampled_from([4_999, 5_000, 5_001, 9_999, 61_000, 3_599_999, 3_600_000, 80_000_000])
MOVES = st.sampled_from([40, 41, 42, 599, 600, 4000])
POINTS = st.sampled_from([1, 9, 10, 99, 100, 101, 109, 110, 999, 1000, 1099, 1100, 123_456])
AMONG = st.sampled_from([Among.EVERYONE, Among.ACCOUNTS])
quick = settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])


def assert_like_a_plain_sort(board, scores):
    """`scores` maps each player who should be on the board to a key, of which less is better."""
    in_order = sorted(scores, key=lambda player: (scores[player], player.pk))
    expected = [
        (1 + sum(other < scores[player] for other in scores.values()), player)
        for player in in_order
    ]

    def read(places):
        return [(place.rank, place.player) for place in places]

    pages = [board.page(n + 1, PAGE_SIZE) for n in range(board.page_count(PAGE_SIZE) + 1)]
    assert [row for page in pages for row in read(page)] == expected
    assert board.total == len(expected)
    if board.audience.viewer not in scores:
        assert (board.own, board.around_own()) == (None, [])
        return
    index = in_order.index(board.audience.viewer)
    assert read([board.own]) == [expected[index]]
    assert read(board.around_own()) == expected[max(0, index - 2) : index + 3]
    assert board.own_page(PAGE_SIZE) == index // PAGE_SIZE + 1


@quick
@given(st.lists(st.tuples(TIMES, MOVES, st.booleans()), min_size=1, max_size=20), AMONG, st.data())
def test_a_dailys_boards(daily, clears, among, data):
    with transaction.atomic():
        players = store_clears(daily, clears)
        audience = site_audience(players[data.draw(st.integers(0, len(players) - 1))], among)
        for order, kind in product(Order, (OpenDailyBoard, ClosedDailyBoard)):
            scores = {
                player: (time_ms, moves) if order == "time" else (moves, time_ms)
                for player, (time_ms, moves, is_guest) in zip(players, clears, strict=True)
                if among == "everyone" or not is_guest
            }
            board = kind(Daily.objects.get(), audience, order, Attempts.FIRST)
            assert_like_a_plain_sort(board, scores)
            if scores:
                bars, marked = bars_of(board)
                assert sum(bar.value for bar in bars) == len(scores)
                assert len(bars) <= 14
                if board.own:
                    before = sum(bar.value for bar in bars[:marked])
                    assert before < board.own.rank <= before + bars[marked].value
        transaction.set_rollback(True)


@quick
@given(st.lists(st.tuples(POINTS, st.booleans()), min_size=1, max_size=20), AMONG, st.data())
def test_points_boards_with_and_without_a_tally(db, totals, among, data):
    with transaction.atomic():
        players = Player.objects.bulk_create(
            Player(name=index, name_key=index, look_key=index) for index in range(len(totals))
        )
        rows = Total.objects.bulk_create(
            Total(player=player, period="all", points=points, clears=1, is_account=is_account)
            for player, (points, is_account) in zip(players, totals, strict=True)
        )
        Counts(rows).save()
        audience = site_audience(players[data.draw(st.integers(0, len(players) - 1))], among)
        scores = {row.player: -row.points for row in rows if among == "everyone" or row.is_account}
        for tally in (points_tally("all"), None):
            board = PointsBoard(ALL_TIME, audience)
            board.tally = tally
            assert_like_a_plain_sort(board, scores)
        transaction.set_rollback(True)
