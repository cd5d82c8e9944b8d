"""The site's own name and pages, and the dashboard."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from bs4 import BeautifulSoup

from about import details
from about.models import Details
from dailies.attempts import start_daily
from dashboard import counting
from dashboard.models import Day
from games import ending
from games.live import play_moves
from players.banning import set_banned
from pyramid_site.version import VERSION
from tests.clubs.clubbing import make_club
from tests.players.accounts import client_of
from tests.races import racing
from tests.support.factories import make_account, make_daily, make_guest, win_daily

FORM = "/admin/about/details/1/change/"


def test_the_hosts_words_show_everywhere_and_stay_text(host, client):
    assert host.get("/admin/about/details/").url == FORM
    name = "Oak & <i>Elm</i>"
    fields = {"name": name, "contact": "sam@example.org", "announcement": "<i>Closed</i> Friday"}
    about = "We **play**. <script>x</script> [a](javascript:x) ![b](https://example.org/b.png)"
    host.post(FORM, fields | {"about": about})

    home = BeautifulSoup(client.get("/").text, "html.parser")
    assert home.title.text.endswith(name)
    assert home.select_one(".brand span").text == name
    assert home.select_one(".announcement").text == fields["announcement"]
    assert client.get("/manifest.webmanifest").json()["name"] == name
    assert "Django" not in host.get("/admin/").text
    page = BeautifulSoup(client.get("/about/").text, "html.parser").select_one("article")
    assert page.strong.text == "play"
    assert page.select("script, img, [href^=javascript]") == []

    banned = make_guest()
    theirs = client_of(banned)
    set_banned(banned, banned=True)
    for response in client.get("/account/password/reset/"), client.get("/terms/"), theirs.get("/"):
        assert 'href="mailto:sam@example.org"' in response.text


def test_another_process_learns_of_a_change(db, client):
    Details.objects.create(name="Elsewhere")
    details.reread()
    assert "· Elsewhere</title>" in client.get("/how-to-play/").text


@pytest.mark.parametrize("is_on", [True, False])
def test_the_privacy_page_follows_the_settings(db, client, settings, is_on):
    settings.PYRAMID_FIND_SUSPECTS = settings.PYRAMID_SENDS_MAIL = is_on
    text = client.get("/privacy/").text
    assert ("address, for 7 days" in text, "your email" in text) == (is_on, is_on)
    assert "400 days" in text


def sections(client):
    page = BeautifulSoup(client.get("/admin/").text, "html.parser")
    return {card.h2.text: card for card in page.select(".host-card")}


def rows(section):
    return [row.get_text(" ", strip=True) for row in section.select("tbody tr")]


def test_the_dashboard_counts_days_returns_and_clears(moderator):
    Day.objects.all().delete()
    with time_machine.travel(datetime(2026, 3, 2, 12, tzinfo=UTC)) as clock:
        ada, ben = make_account("Ada"), make_account("Ben")
        daily = make_daily()
        win_daily(ada, daily)
        ending.resign(play_moves(start_daily(ben, daily), ["d"], [900]).pk)
        win_daily(ben, daily)
        make_club(ada)
        clock.shift(timedelta(days=1))
        win_daily(ada, make_daily(index=1), wasted_moves=1)
        counting.count_days()
        racing.make_finished({ada: None, make_guest(): None})
        clock.shift(timedelta(days=1))
        win_daily(make_guest(), make_daily(index=2), time_ms=500)
        shown = sections(moderator)

    assert rows(shown["By day"]) == ["Today 1 1 1 0 0", "3 Mar 2 1 3 1 0", "2 Mar 2 2 3 0 1"]
    assert rows(shown["Clears by difficulty"]) == ["Medium 3 67% 33% 20%"]
    assert "The next day 50% of 2" in shown["Coming back"].get_text(" ", strip=True)
    assert "Held results 1" in shown["Waiting"].get_text(" ", strip=True)
    assert VERSION in shown["Look after"].text


def test_an_empty_dashboard_and_the_cost_of_a_second_look(host, django_assert_max_num_queries):
    Day.objects.all().delete()
    with time_machine.travel(datetime(2026, 3, 2, 12, tzinfo=UTC)):
        assert rows(sections(host)["By day"]) == ["Today 0 0 0 0 0"]
        with django_assert_max_num_queries(20):
            host.get("/admin/")
