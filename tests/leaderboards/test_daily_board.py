from datetime import timedelta

from dailies.attempts import start_daily
from games import ending
from games.models import Game
from players.following import follow
from practice.new_games import start_practice
from tests.leaderboards.playing import (
    CLOSE,
    MIDNIGHT,
    assert_equal_to_a_rebuild,
    board,
    give_up,
    ranks,
    rows_on,
    sign_up,
    store_crowd,
    text_of,
    with_hint,
)
from tests.support.factories import make_daily, make_deal, make_guest, win, win_daily

PAGE = "/leaderboards/daily/classic/today/"
SECOND = timedelta(seconds=1)


def test_an_empty_board(client, daily):
    assert board(client) == {"rows": [], "total": 0, "me": None, "date": "2026-03-11", "tried": 0}
    assert "First place is free" in text_of(client, "/leaderboards/")


def test_ranks_by_time_and_by_moves(client, daily, trio):
    ada, ben, cy = trio
    win_daily(ada, daily, time_ms=50_000, wasted_moves=5)
    game = win_daily(ben, daily, time_ms=70_000)
    win_daily(cy, daily, time_ms=60_000)
    client.force_login(ben)

    assert ranks(client) == [(1, "Ada"), (2, "Cy"), (3, "Ben")]
    assert ranks(client, by="moves") == [(1, "Cy"), (2, "Ben"), (3, "Ada")]
    assert board(client)["me"] == {
        "rank": 3,
        "name": "Ben",
        "player": ben.pk,
        "is_guest": False,
        "is_bot": False,
        "time_ms": 70_000,
        "move_count": daily.deal.fewest_moves,
        "game_id": game.pk,
    }
    assert_equal_to_a_rebuild()


def test_only_results_equal_in_both_share_a_rank(client, daily, trio):
    ada, ben, cy = trio
    win_daily(cy, daily, wasted_moves=1)
    win_daily(ada, daily)
    win_daily(ben, daily)
    client.force_login(ben)

    for order in ("time", "moves"):
        assert ranks(client, by=order) == [(1, "Ada"), (1, "Ben"), (3, "Cy")]
        assert board(client, by=order)["me"]["rank"] == 1


def test_a_board_never_mixes_deals(client, daily, trio):
    ada, ben, cy = trio
    win_daily(ada, daily)
    win_daily(ben, make_daily("double"))
    win(start_practice(cy, make_deal()))

    assert ranks(client) == [(1, "Ada")]
    assert ranks(client, "daily/double/today") == [(1, "Ben")]


def test_retries_count_only_among_best_attempts_and_each_order_has_its_best(client, daily, trio):
    ada, ben, _ = trio
    first = win_daily(ada, daily, time_ms=90_000, wasted_moves=4)
    fastest = win_daily(ada, daily, time_ms=40_000, wasted_moves=8)
    shortest = win_daily(ada, daily, time_ms=80_000)
    give_up(ben, daily)
    retry = win_daily(ben, daily, time_ms=50_000)

    def games(**query):
        return [row["game_id"] for row in board(client, **query)["rows"]]

    assert games() == [first.pk]
    assert games(attempts="best") == [fastest.pk, retry.pk]
    assert games(attempts="best", by="moves") == [retry.pk, shortest.pk]
    assert_equal_to_a_rebuild()


def test_an_assisted_clear_is_on_no_board(client, daily, trio):
    win(with_hint(trio[0], daily))
    client.force_login(trio[0])

    assert ranks(client) == ranks(client, attempts="best") == []
    assert "had hints" in text_of(client, PAGE)


def test_the_share_who_cleared_is_of_all_who_began(client, daily, trio):
    ada, ben, cy = trio
    win_daily(ada, daily)
    give_up(ben, daily)
    win_daily(ben, daily)
    start_daily(cy, daily)
    start_daily(make_guest(), daily)

    assert client.get(PAGE).context["board"].cleared_percent == 25
    assert client.get(PAGE, {"attempts": "best"}).context["board"].cleared_percent == 50
    assert board(client, among="accounts")["tried"] == 3


def test_guests_are_marked_and_can_be_left_out(client, daily, trio):
    guest = make_guest()
    win_daily(guest, daily, time_ms=40_000)
    win_daily(trio[0], daily)

    assert [row["is_guest"] for row in board(client)["rows"]] == [True, False]
    assert ">guest<" in text_of(client, PAGE)
    assert ranks(client, among="accounts") == [(1, "Ada")]

    sign_up(guest)
    assert ranks(client, among="accounts") == [(1, guest.name), (2, "Ada")]
    assert_equal_to_a_rebuild()


def test_a_setting_makes_accounts_the_only_board(client, daily, trio, settings):
    settings.PYRAMID_ACCOUNTS_ONLY_BOARDS = True
    guest = make_guest()
    win_daily(guest, daily, time_ms=40_000)
    win_daily(trio[0], daily)
    follow(guest, trio[0])
    client.force_login(guest)

    for among in ("everyone", "accounts", "following"):
        assert ranks(client, among=among) == ranks(client, "streaks", among=among) == [(1, "Ada")]
    page = text_of(client, PAGE)
    assert "accounts only" in page
    assert "Everyone" not in page


def test_following_shows_the_viewer_and_those_they_follow(client, daily, trio):
    ada, _, cy = trio
    for index, player in enumerate(trio):
        win_daily(player, daily, time_ms=50_000 + index)
    follow(cy, ada)

    assert ranks(client, among="following") == []
    client.force_login(cy)
    assert ranks(client, among="following") == [(1, "Ada"), (2, "Cy")]
    assert board(client, among="following")["tried"] == 2


def test_a_win_after_midnight_stays_with_the_deal_it_began_on(client, clock, daily, trio):
    clock.move_to(MIDNIGHT - SECOND)
    game = start_daily(trio[0], daily)
    win(game, time_ms=30 * 60_000)
    clock.move_to(MIDNIGHT + timedelta(minutes=30))
    make_daily(index=1)

    assert ranks(client, "daily/classic/2026-03-11") == [(1, "Ada")]
    assert ranks(client) == []


def test_an_attempt_begun_at_midnight_is_unranked(client, clock, daily, trio):
    clock.move_to(MIDNIGHT)
    win_daily(trio[0], daily)

    for attempts in ("first", "best"):
        answer = board(client, "daily/classic/2026-03-11", attempts=attempts)
        assert (answer["rows"], answer["tried"]) == ([], 0)


def test_an_attempt_left_past_the_close_tried_and_did_not_clear(client, clock, daily, trio):
    game = start_daily(trio[0], daily)
    clock.move_to(CLOSE + ending.GRACE)
    ending.settle_games()
    win_daily(trio[0], daily)

    assert Game.objects.get(pk=game.pk).status == "expired"
    answer = board(client, "daily/classic/2026-03-11", attempts="best")
    assert (answer["rows"], answer["tried"]) == ([], 1)
    assert_equal_to_a_rebuild()


def test_seed_line_and_replays_open_at_the_close(client, clock, daily, trio):
    game = win_daily(trio[0], daily)
    url, line_url = "/leaderboards/daily/classic/2026-03-11/", "/archive/classic/2026-03-11/line/"
    secrets = (f"--seed {daily.deal.seed} ", f"/games/{game.pk}/replay/", line_url)

    clock.move_to(CLOSE - SECOND)
    for page in (text_of(client, url), text_of(client, "/archive/")):
        assert not any(secret in page for secret in secrets)
    assert daily.deal.seed_sha256 in text_of(client, url)
    assert f">{daily.deal.seed}</dd>" not in text_of(client, url).partition("board-proof")[2]
    assert client.get(line_url).status_code == 403

    clock.move_to(CLOSE)
    assert all(secret in text_of(client, url) for secret in secrets)
    assert client.get(line_url).context["record"]["moves"] == daily.deal.line.split()


def test_the_viewer_and_their_neighbours_are_in_reach_from_any_page(client, daily):
    crowd = store_crowd(daily, 120)
    client.force_login(crowd[74])
    in_order = [(rank, player.name) for rank, player in enumerate(crowd, start=1)]

    first = client.get(PAGE)
    assert rows_on(first.text) == in_order[:50]
    assert rows_on(first.text, "Around you") == in_order[72:77]
    assert first.context["board"].own_percentile == 38

    own = client.get(PAGE, {"page": "me"}).text
    assert (rows_on(own), rows_on(own, "Around you")) == (in_order[50:100], [])
    assert [len(board(client, page=page)["rows"]) for page in (1, 2, 3, 4)] == [50, 50, 20, 0]
