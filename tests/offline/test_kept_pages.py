"""What the server gives a browser to keep."""

import pytest
from django.test import Client

from about import details
from about.models import Details
from pyramid_site import static_files
from tests.races import racing
from tests.support.factories import make_account

pytestmark = pytest.mark.django_db

PAGES = ["/offline/", "/offline/play/"]
WORKER = "/service-worker.js"


@pytest.mark.parametrize("address", [*PAGES, WORKER])
def test_everyone_gets_the_same(client, address):
    player = make_account("Ada")
    racing.make_running(player, make_account("Ben"))
    client.force_login(player)
    own, strangers = client.get(address), Client().get(address)
    assert (own.status_code, own.text) == (200, strangers.text)


@pytest.mark.parametrize("address", PAGES)
@pytest.mark.parametrize(
    ("query", "language"), [("", "es"), ("?language=ja", "ja"), ("?language=xx", "es")]
)
def test_a_page_is_in_the_language_named_or_else_the_browsers(client, address, query, language):
    page = client.get(address + query, headers={"Accept-Language": "es"})
    assert f'<html lang="{language}"' in page.text
    assert f'src="/catalogue/{language}/' in page.text


def test_the_worker_changes_whenever_its_pages_do(client):
    english, german = client.get(WORKER).text, client.get(f"{WORKER}?language=de").text
    details.remember(Details(name="Another name"))
    assert len({english, german, client.get(WORKER).text}) == 3


def test_the_site_says_which_release_it_runs(client):
    asked = client.get("/release")
    assert asked.text == static_files.version()
    assert "no-store" in asked["Cache-Control"]
    for address in "/about/", "/nowhere/", "/api/v1/session":
        assert client.get(address)["Pyramid-Release"] == asked.text
