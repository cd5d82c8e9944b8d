"""Which language the site speaks, and how scripts get their words."""

import json

from tests.words.misses import parse
from tests.words.pseudo_language import CODE, pseudo


def catalogue_addresses(client):
    page = parse(client.get("/account/login/").text)
    return [script["src"] for script in page.select("script[src^='/catalogue/']")]


def test_a_language_that_the_site_lacks_gets_english_from_django_and_allauth_too(db, client):
    page = client.post("/account/login/", headers={"Accept-Language": "fr"}).text
    assert '<html lang="en"' in page
    assert "This field is required." in page


def test_english_costs_no_request(db, client):
    assert catalogue_addresses(client) == []


def test_a_browser_may_keep_the_catalogue_for_good(db, client, in_pseudo):
    (address,) = catalogue_addresses(client)
    response = client.get(address)
    assert json.dumps(pseudo("Copied")) in response.text
    assert "immutable" in response["Cache-Control"]
    assert "Cookie" not in response.get("Vary", "")


def test_another_releases_address_is_answered_but_not_kept(db, client, in_pseudo):
    response = client.get(f"/catalogue/{CODE}/0123456789.js")
    assert (response.status_code, response["Cache-Control"]) == (200, "no-store")


def test_only_the_sites_languages_have_a_catalogue(db, client):
    assert client.get("/catalogue/tlh/0123456789.js").status_code == 404
