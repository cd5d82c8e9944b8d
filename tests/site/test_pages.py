import re
import struct
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.test import Client

from dailies.attempts import start_daily
from games import ending
from games.live import play_moves
from players.models import Player
from practice.new_games import start_practice
from tests.support.factories import make_daily, make_deal, make_guest

pytestmark = pytest.mark.django_db


def png_size(url):
    data = Path(finders.find(url[url.index("site/img/") :])).read_bytes()
    return "{}x{}".format(*struct.unpack(">II", data[16:24]))


def test_practice_lists_only_the_viewers_unfinished_practice(client):
    player, deal = make_guest(), make_deal()
    begun, given_up, _untouched = (start_practice(player, deal) for _ in range(3))
    others = start_practice(make_guest(), deal), start_daily(player, make_daily())
    for game in begun, given_up, *others:
        play_moves(game, ["d"], [1000])
    ending.resign(given_up.pk)
    client.force_login(player)
    assert re.findall(r'href="/games/(\w+)/"', client.get("/practice/").text) == [begun.pk]


def test_practice_opens_on_the_variant_named(client):
    assert re.search(r'value="open"[^>]* checked', client.get("/practice/?variant=open").text)


def test_practice_refuses_an_unknown_variant(client):
    response = client.get("/practice/?variant=<b>")
    assert response.status_code == 400
    assert "is not a variant" in response.text


@pytest.mark.parametrize("path", ["/", "/practice/", "/how-to-play/"])
def test_looking_makes_no_guest_and_posting_is_refused(client, path):
    assert client.get(path).status_code == 200
    assert client.post(path).status_code == 405
    assert not Player.objects.exists()


def test_the_rules_have_tips_for_every_variant(client):
    articles = re.findall(r"<article.*?</article>", client.get("/how-to-play/").text, re.S)
    assert [article.count("<li>") for article in articles] == [3, 3, 3, 3]


def test_the_manifests_icons_are_as_large_as_it_says(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    assert all(png_size(icon["src"]) == icon["sizes"] for icon in icons)


def test_a_link_preview_has_an_image_at_a_whole_address(client):
    url = re.search(r'og:image" content="([^"]+)"', client.get("/").text)[1]
    assert url.startswith("http://testserver/static/")
    assert png_size(url) == "1200x630"


def test_fixed_addresses(client):
    assert png_size(client.get("/favicon.ico").url) == "192x192"
    assert "Disallow: /api/" in client.get("/robots.txt").text


def test_error_pages_are_the_sites_own(client):
    stale_form = Client(enforce_csrf_checks=True).post("/practice/")
    wrong_host = client.get("/", headers={"host": "not a host"})
    for response, status, title in [
        (client.get("/nowhere/"), 404, "Lost in the desert"),
        (stale_form, 403, "That form had gone stale"),
        (wrong_host, 400, "That request made no sense"),
    ]:
        assert response.status_code == status
        assert f"<h1>{title}</h1>" in response.text


def test_the_500_page_needs_no_request_or_database(django_assert_num_queries):
    with django_assert_num_queries(0):
        assert "<h1>Something caved in</h1>" in render_to_string("500.html")
