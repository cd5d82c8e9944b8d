"""Short ways to put results on boards, and to read them back."""

from datetime import UTC, datetime, timedelta

from bs4 import BeautifulSoup
from django.db import transaction

from dailies.attempts import start_daily
from games import ending
from games.models import Game
from leaderboards.storage import rebuilding
from players import holdings
from players.models import Player
from tests.support.factories import make_daily, win_daily

NOON = datetime(2026, 3, 11, 12, tzinfo=UTC)
"""A Wednesday."""
MIDNIGHT = datetime(2026, 3, 12, tzinfo=UTC)
CLOSE = MIDNIGHT + timedelta(hours=1)
DAY = timedelta(days=1)
TODAY = "daily/classic/today"


def board(client, path=TODAY, **query):
    response = client.get(f"/api/v1/leaderboards/{path}", query)
    assert response.status_code == 200, response.content
    return response.json()


def ranks(client, path=TODAY, **query):
    return [(row["rank"], row["name"]) for row in board(client, path, **query)["rows"]]


def points(client, period="all", **query):
    return {
        row["name"]: row["points"] for row in board(client, f"points/{period}", **query)["rows"]
    }


def text_of(client, url):
    response = client.get(url, follow=True)
    assert response.status_code == 200, response.content
    return response.text


def rows_on(html, label="The board"):
    """The rank and the name in each row of a board's table."""
    rows = BeautifulSoup(html, "html.parser").select(f'table[aria-label="{label}"] tbody tr')
    return [(int(row.td.text), row.bdi.text) for row in rows]


def give_up(player, daily):
    return ending.resign(start_daily(player, daily).pk)


def with_hint(player, daily):
    game = start_daily(player, daily)
    Game.objects.filter(pk=game.pk).update(assisted=True)
    return game


def win_days(clock, player, days):
    """Clear a new daily on each of these days, counted from the first."""
    for day in days:
        clock.move_to(NOON + day * DAY)
        win_daily(player, make_daily())


@transaction.atomic
def sign_up(guest):
    guest.is_guest = False
    guest.save()
    holdings.refresh(guest)


def store_clears(daily, scores, prefix="P"):
    """Many clears at once, with no logs. `scores` are (time_ms, move_count, is_guest)."""
    names = [f"{prefix}{index}" for index in range(len(scores))]
    players = Player.objects.bulk_create(
        Player(name=name, name_key=name, look_key=name, is_guest=is_guest)
        for name, (_, _, is_guest) in zip(names, scores, strict=True)
    )
    Game.objects.bulk_create(
        Game(
            player=player,
            contest_id=daily.pk,
            deal=daily.deal,
            mode="daily",
            competes=True,
            status="won",
            first_attempt=True,
            announced=True,
            time_ms=time_ms,
            move_count=move_count,
        )
        for player, (time_ms, move_count, _) in zip(players, scores, strict=True)
    )
    list(rebuilding.differences(repair=True))
    return players


def store_crowd(daily, size, prefix="P"):
    scores = [(60_000 + 700 * index, 60 + index % 7, index % 2 == 1) for index in range(size)]
    return store_clears(daily, scores, prefix)


def assert_equal_to_a_rebuild():
    assert list(rebuilding.differences(repair=False)) == []
