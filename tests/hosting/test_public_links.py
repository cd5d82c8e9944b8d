"""A host who browses at 127.0.0.1 must not send friends there."""

import re
import socket
from types import SimpleNamespace

import psutil
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from pyramid_site import starting_up
from pyramid_web.qr import qr_code
from tests.ghosts import haunting
from tests.races import racing
from tests.support.factories import make_account
from translating.sources import source_files

PUBLIC = "https://pyramid.example.org"


@pytest.fixture
def invitations(db):
    host = make_account("Ada")
    shared = racing.make_room(host), haunting.make_challenge(host)
    return host, [each.get_absolute_url() for each in shared]


@pytest.fixture
def serve_on_networks(monkeypatch, settings):
    def serve(**addresses):
        interfaces = {
            name: [SimpleNamespace(family=socket.AF_INET, address=address)]
            for name, address in addresses.items()
        }
        states = {name: SimpleNamespace(isup=name != "unplugged") for name in addresses}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: interfaces)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
        settings.ALLOWED_HOSTS, settings.PYRAMID_NETWORK_ORIGINS = ["127.0.0.1"], []
        starting_up.allow_own_hosts("0.0.0.0")
        starting_up.link_to_own_hosts("0.0.0.0", 8000)
        return starting_up.greeting("0.0.0.0", 8000)

    return serve


def assert_links_lead_to(origin, client, invitations, browsing_at="127.0.0.1:8000"):
    host, paths = invitations
    client.force_login(host)
    for path in paths:
        html = client.get(path, HTTP_HOST=browsing_at).text
        page = BeautifulSoup(html, "html.parser")
        assert page.select_one("[data-copy]")["data-copy"] == origin + path
        assert qr_code(origin + path) in html
        assert page.find(property="og:image")["content"].startswith(f"{origin}/static/")


@pytest.mark.parametrize("origins", [[PUBLIC, "https://b.example"], ["http://[::1]:8000", PUBLIC]])
def test_links_use_the_first_public_address(client, settings, invitations, origins):
    settings.ALLOWED_HOSTS, settings.PYRAMID_ORIGINS = ["127.0.0.1"], origins
    assert_links_lead_to(PUBLIC, client, invitations)


def test_links_use_the_address_that_serve_prints(client, invitations, serve_on_networks):
    printed = serve_on_networks(
        lo="127.0.0.1", docker0="198.51.100.1", unplugged="203.0.113.1", wifi="192.0.2.7"
    )
    assert printed.endswith("open http://192.0.2.7:8000/ or http://198.51.100.1:8000/")
    assert_links_lead_to("http://192.0.2.7:8000", client, invitations)
    assert_links_lead_to("http://198.51.100.1:8000", client, invitations, "198.51.100.1:8000")
    assert client.get("/api/v1/session", HTTP_HOST="elsewhere.example").status_code == 400


def test_a_machine_on_no_network_links_to_itself(client, invitations, serve_on_networks):
    serve_on_networks(lo="127.0.0.1")
    assert_links_lead_to("http://127.0.0.1:8000", client, invitations)


def test_nothing_else_builds_a_whole_address():
    pattern = re.compile(r"build_absolute_uri|get_host\b|location\.(origin|host)")
    found = {p.name for p in source_files(".py", ".html", ".js") if pattern.search(p.read_text())}
    assert found == {"links.py", "link.js"}  # The second opens the page's own sockets.


def test_scripts_share_the_public_address(start_server, new_page):
    server = start_server(PYRAMID_ORIGINS=PUBLIC)
    page = new_page(base_url=server.url, permissions=["clipboard-read", "clipboard-write"])
    page.goto("/practice/")
    page.locator("#seed").fill("42")
    expect(page.locator("#deal-link")).to_have_text("pyramid.example.org/deal/classic/42/")
    page.locator("#share-deal").click()
    expect(page.get_by_text("Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == f"{PUBLIC}/deal/classic/42/"
