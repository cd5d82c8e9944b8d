"""Everything that a ranked player's browser is sent, searched for what it must not know."""

import json
import re

import pytest

from dailies import schedule
from games.boards.periods import today
from games.deals import dealing
from games.models import Game
from pyramid_engine.solver.pool import Priority
from pyramid_engine.variants import CLASSIC
from testbed.waiting import wait_until
from tests.browser.table_driver import TableDriver
from tests.support.factories import make_guest, win_daily

DRAWS = 5


def sent_over_http(archive):
    """The headers and bodies in a browser's HAR file, but for the static files."""
    return [
        json.dumps(entry["response"]["headers"]) + entry["response"]["content"].get("text", "")
        for entry in json.loads(archive.read_text())["log"]["entries"]
        if "/static/" not in entry["request"]["url"]
    ]


def secrets_in(text, deal, drawn):
    """Lists are searched as words, so it does not matter how they are punctuated."""
    words = " ".join(re.findall(r"[\w+-]+", text.replace("&quot;", " ")))
    unseen = deal.layout.names()[28 + drawn :]
    line = deal.line.split()
    found = [card for card in unseen if re.search(rf"(\"|&quot;){card}(\"|&quot;)", text)]
    runs = [unseen[at : at + 3] for at in range(len(unseen) - 2)] + [line[-8:], [deal.seed]]
    return found + [run for run in map(" ".join, runs) if run in words]


@pytest.fixture
def daily(server):
    deal = dealing.find_winnable(CLASSIC, "daily", Priority.DEAL)
    return schedule.store_daily(deal, today())


def test_a_ranked_player_is_sent_no_undrawn_card_seed_or_line(new_page, daily, tmp_path):
    rival = win_daily(make_guest(), daily)
    page = new_page(record_har_path=tmp_path / "all.har")
    texts = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda text: texts.append(text)))
    page.goto("/")
    page.get_by_role("button", name="Start").first.click()
    table = TableDriver(page)
    table.wait_until_dealt()
    table.play(["d"] * DRAWS)
    own = Game.objects.exclude(pk=rival.pk).get()
    wait_until(lambda: own.log.count() == DRAWS, "the draws to be stored")
    page.reload()
    table.wait_until_dealt()

    today = daily.date
    paths = ["/", "/leaderboards/", "/account/", "/api/v1/dailies", "/practice/"]
    paths += [
        f"/leaderboards/daily/classic/{today}/",
        f"/api/v1/leaderboards/daily/classic/{today}",
    ]
    for game in (own, rival):
        paths += [f"/games/{game.pk}/{part}" for part in ("", "replay/", "review/", "summary/")]
        paths += [f"/api/v1/games/{game.pk}/record", game.player.get_absolute_url()]
    texts += [page.request.get(path).text() for path in paths]
    page.context.close()

    everything = "\n".join(texts + sent_over_http(tmp_path / "all.har"))
    assert secrets_in(everything, daily.deal, DRAWS) == []
    # The search itself works: it finds the last card that was drawn.
    assert daily.deal.layout.names()[27 + DRAWS] in secrets_in(everything, daily.deal, DRAWS - 1)
