"""The socket of a daily's board."""

from datetime import timedelta

import pytest
from django.utils import timezone

from dailies.models import Daily
from games import rulings
from games.models import Deal, Game
from players import banning, renaming
from players.models import Player
from tests.leaderboards.playing import rows_on, store_crowd
from tests.support.factories import make_account, make_daily, win_daily

TODAY = "/ws/leaderboards/daily/classic/today/"


@pytest.fixture
def daily(transactional_db):
    """Unlike this folder's other tests, these share the server's clock."""
    return make_daily()


def names_in(message):
    return [row["name"] for row in message["rows"]]


def test_a_stranger_hears_of_each_change_to_the_results(visitor, daily):
    board = visitor.socket(TODAY)
    first = board.receive()
    assert (first["type"], first["total"], first["rows"], first["me"]) == ("board", 0, [], None)

    ada, ben = make_account("Ada"), make_account("Ben")
    win_daily(ada, daily)
    quickest = win_daily(ben, daily, time_ms=40_000)
    message = board.until("board", lambda message: message["total"] == 2)
    assert message["rows"] == visitor.get("leaderboards/daily/classic/today").json()["rows"]

    renaming.rename(ada, "Adeline")
    board.until("board", lambda message: names_in(message) == ["Ben", "Adeline"])
    rulings.rule(quickest.pk, rulings.Ruling.STRUCK)
    board.until("board", lambda message: names_in(message) == ["Adeline"])
    banning.set_banned(ada, banned=True)
    board.until("board", lambda message: message["total"] == 0)


def test_a_start_is_no_news_and_a_win_is_on_the_board_by_its_result(visitor, new_visitor, daily):
    board = new_visitor().socket(TODAY)
    board.receive()
    game = visitor.open_game(visitor.start_game("daily"))
    with pytest.raises(TimeoutError):
        board.receive(timeout=1.2)

    game.win(daily.deal.line.split())
    assert visitor.get("leaderboards/daily/classic/today").json()["me"]["rank"] == 1
    assert visitor.socket(TODAY).receive()["me"]["rank"] == 1
    message = board.receive()
    assert (message["total"], message["tried"], message["me"]) == (1, 1, None)


def test_a_page_is_sent_the_parts_that_changed_with_its_viewers_own_rows(visitor, daily):
    crowd = store_crowd(daily, 60)
    game = visitor.open_game(visitor.start_game("daily"))
    Game.objects.filter(status="active").update(started_at=timezone.now() - timedelta(hours=1))
    game.close()
    visitor.open_game(Game.objects.get(status="active").pk).win(daily.deal.line.split())
    own = Player.objects.get(name=visitor.get("session").json()["player"]["name"])
    board = visitor.socket(f"{TODAY}?parts")
    parts = board.receive()["parts"]
    assert rows_on(parts["around"], "Around you")[-1] == (61, own.name)
    assert rows_on(parts["rows"])[0] == (1, crowd[0].name)

    win_daily(make_account("Slow"), daily, time_ms=2 * 3_600_000)
    parts = board.receive()["parts"]
    assert rows_on(parts["around"], "Around you")[-2:] == [(61, own.name), (62, "Slow")]
    assert "rows" not in parts


def test_nothing_of_the_deal_is_sent_before_the_close(visitor, daily):
    game = win_daily(make_account("Ada"), daily)
    board = visitor.socket(f"{TODAY}?parts")
    assert f"/games/{game.pk}/replay/" not in board.receive()["parts"]["rows"]

    Deal.objects.update(public_at=timezone.now())
    Daily.objects.update(date=daily.date - timedelta(days=2))
    message = board.receive()
    assert message["phase"] == "closed"
    assert f"/games/{game.pk}/replay/" in message["parts"]["rows"]


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("classic/2999-01-01/", "future_daily"),
        ("classic/soon/", "bad_date"),
        ("triple/today/", "no_variant"),
        ("classic/today/?by=luck", "invalid"),
    ],
)
def test_a_board_that_cannot_be_shown_says_why(visitor, daily, path, code):
    message = visitor.socket(f"/ws/leaderboards/daily/{path}").receive()
    assert (message["type"], message["code"]) == ("error", code)
