"""All boards alike: formats, bad input, and what a page costs."""

import csv
import io
from unittest.mock import patch

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext

from leaderboards.ratings.models import Rating
from players.following import follow
from players.models import Player
from tests.leaderboards.playing import DAY, NOON, board, ranks, rows_on, store_crowd, text_of
from tests.races.racing import make_finished
from tests.support.factories import make_account, make_daily, win_daily

BOARDS = ["daily/classic/today", "points/week", "points/all", "streaks", "ratings/classic"]


def csv_of(client, path, **query):
    response = client.get(f"/api/v1/leaderboards/{path}", {"format": "csv", **query})
    return response, list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def play_everything(first, second, daily):
    win_daily(first, daily, time_ms=40_000)
    win_daily(second, daily)
    make_finished({first: 40_000, second: 60_000}, public=True)


def test_every_board_is_the_same_as_page_json_and_csv(client, daily, trio):
    play_everything(*trio[:2], daily)
    for path in BOARDS:
        rows = board(client, path)["rows"]
        assert [row["name"] for row in rows] == ["Ada", "Ben"]
        as_text = [{key: str(value) for key, value in row.items()} for row in rows]
        assert csv_of(client, path)[1] == as_text
        page = text_of(client, f"/leaderboards/{path}/")
        assert rows_on(page) == ranks(client, path)
        links = BeautifulSoup(page, "html.parser").select('a[href^="/api/"]')
        as_json, as_csv = sorted((link["href"] for link in links), key=lambda url: "csv" in url)
        assert client.get(as_json).json()["rows"] == rows
        assert client.get(as_csv)["Content-Type"].startswith("text/csv")


def test_every_board_can_be_narrowed(client, daily, trio):
    play_everything(*trio[:2], daily)
    follow(trio[2], trio[1])
    client.force_login(trio[2])
    for path in BOARDS:
        assert ranks(client, path, among="following") == [(1, "Ben")]
        assert len(ranks(client, path, among="accounts")) == 2


def test_every_empty_board_says_so(client, daily):
    for path in BOARDS:
        assert 'class="empty"' in text_of(client, f"/leaderboards/{path}/")
        assert "Nobody you follow" in text_of(client, f"/leaderboards/{path}/?among=following")
        assert csv_of(client, path)[1] == []


def test_a_name_stays_text(client, daily):
    names = ["=SUM(1,2)", "+1", "-2", "@x", "＝A1", 'a";=1', "<b>Ada</b>", "李小龍"]
    for index, name in enumerate(names):
        win_daily(make_account(name), daily, time_ms=50_000 + index)

    cells = [row["name"] for row in csv_of(client, "daily/classic/today")[1]]
    assert cells == [f"'{name}" for name in names[:5]] + names[5:]
    for path in BOARDS[:4]:
        page = text_of(client, f"/leaderboards/{path}/")
        assert "&lt;b&gt;Ada" in page
        assert "<b>Ada" not in page


def test_a_long_csv_links_to_its_next_part(client, daily):
    store_crowd(daily, 70)
    with patch("leaderboards.api.CSV_PAGE_SIZE", 60):
        first, rows = csv_of(client, "daily/classic/today")
        last, rest = csv_of(client, "daily/classic/today", page=2)

    assert [int(row["rank"]) for row in rows + rest] == list(range(1, 71))
    assert first["Link"] == '<?format=csv&page=2>; rel="next"'
    assert "Link" not in last


BAD_REQUESTS = {
    "daily/spider/today": "",
    "daily/single/today": "",
    "daily/classic/2026-03-10": "",
    "daily/classic/2026-03-12": "",
    "daily/classic/9999-12-31": "",
    "daily/classic/0001-01-01": "",
    "daily/classic/2026-02-30": "",
    "daily/classic/20260311": "",
    "daily/classic/٢٠٢٦-٠٣-١١": "",
    "daily/classic/%00": "",
    "daily/classic/%ED%A0%80": "",
    "points/year": "",
    "points/2026-W12": "",
    "points/2025-W53": "",
    "points/2026-13": "",
    "points/2026-04": "",
    "points/0000-01": "",
    "points/9999-W52": "",
    "ratings/spider": "",
    "daily/classic/today": "by=luck attempts=all among=robots page=0 page=-1 page=x page=²",
    "points/all": f"page={'9' * 5000} page=1.5 among=%00",
    "streaks": "by=time",
}


def test_bad_input_gets_a_clear_refusal(client, daily):
    make_daily(day=daily.date + DAY, index=1)
    for path, queries in BAD_REQUESTS.items():
        for query in queries.split(" "):
            page = client.get(f"/leaderboards/{path}/?{query}")
            answer = client.get(f"/api/v1/leaderboards/{path}?{query}")
            assert {page.status_code, answer.status_code} <= {400, 404}, (path, query)
            assert page.context["message"]
            assert set(answer.json()) == {"code", "message"}


@pytest.mark.parametrize(
    ("url", "status"),
    [
        ("/leaderboards/daily/classic/today/?page=2", 404),
        ("/archive/spider/2026-03/", 404),
        ("/archive/classic/2026-04/", 404),
        ("/archive/classic/2026-W10/", 400),
        ("/archive/classic/all/", 400),
        ("/archive/classic/today/line/", 403),
        ("/games/nothing/summary/", 404),
    ],
)
def test_pages_that_do_not_exist(client, daily, url, status):
    assert client.get(url).status_code == status


def test_nothing_tells_whether_a_future_daily_exists(client, daily):
    urls = [
        "/api/v1/leaderboards/daily/classic/2026-03-12",
        "/leaderboards/daily/classic/2026-03-12/",
        "/archive/classic/2026-03-12/line/",
        "/leaderboards/daily/classic/today/",
        "/archive/",
    ]

    def everything():
        answers = [client.get(url) for url in urls]
        return [
            (a.status_code, [x for x in a.text.splitlines() if "csrf" not in x]) for a in answers
        ]

    before = everything()
    make_daily(day=daily.date + DAY, index=1)
    make_daily("open", day=daily.date + DAY)
    assert everything() == before
    assert [status for status, _ in before] == [404, 404, 404, 200, 200]


def test_a_page_takes_as_many_queries_however_many_have_played(client, clock, daily):
    def rate_everyone():
        Rating.objects.bulk_create(
            Rating(player=p, variant="classic", mu=1, sigma=1, races=1, wins=0, points=2000 - p.pk)
            for p in Player.objects.filter(rating=None)
        )

    def count(url):
        with CaptureQueriesContext(connection) as queries:
            assert client.get(url).status_code == 200
        return len(queries)

    urls = [f"/leaderboards/{path}/" for path in BOARDS] + ["/archive/"]
    urls += [f"/api/v1/leaderboards/{path}?format={f}" for path in BOARDS for f in ("json", "csv")]
    viewer = store_crowd(daily, 3)[0]
    client.force_login(viewer)
    rate_everyone()
    few = {url: count(url) for url in urls}
    few["following"] = count(f"{urls[0]}?among=following")

    crowd = store_crowd(daily, 150, prefix="Q")
    for ago in (1, 2, 3):
        store_crowd(make_daily(day=(NOON - ago * DAY).date()), 3, prefix=f"R{ago} ")
    for player in crowd[:20]:
        follow(viewer, player)
    rate_everyone()
    many = {url: count(url) for url in urls}
    many["following"] = count(f"{urls[0]}?among=following")

    assert many == few
    client.force_login(crowd[100])
    assert max(map(count, urls)) <= 25
