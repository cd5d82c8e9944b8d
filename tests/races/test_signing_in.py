"""Signing up or in from a race or a challenge leads back to it."""

import pytest

from tests.ghosts.haunting import make_challenge
from tests.races.racing import make_finished, make_room
from tests.support.factories import PASSWORD, make_guest
from tests.words.misses import parse

SIGN_UP = {"username": "Nefertari", "password1": PASSWORD, "password2": PASSWORD}
SIGN_IN = {"login": "Ada", "password": PASSWORD}


def follow(client, path, *links):
    page = parse(client.get(path).text)
    for link in links:
        page = parse(client.get(page.select_one(link)["href"]).text)
    return page


def submit(client, page, fields):
    """Where the page's form with a password leads."""
    form = page.select_one("form:has([type=password])")
    hidden = {each["name"]: each["value"] for each in form.select("[type=hidden]")}
    return client.post(form["action"], hidden | fields).url


@pytest.mark.parametrize(
    ("link", "fields"),
    [
        ("#rename-dialog a", SIGN_UP),
        (".lobby-rules a[href*=signup]", SIGN_UP),
        (".lobby-rules a[href*=login]", SIGN_IN),
    ],
)
def test_from_a_lobby(client, ada, link, fields):
    client.force_login(guest := make_guest())
    lobby = make_room(guest, public=True).get_absolute_url()
    assert submit(client, follow(client, lobby, link), fields) == lobby


@pytest.mark.parametrize(
    ("links", "fields"),
    [(["main a[href*=signup]"], SIGN_UP), ([".player-link", "main a[href*=login]"], SIGN_IN)],
)
def test_from_the_results(client, ada, ben, links, fields):
    client.force_login(guest := make_guest())
    results = make_finished({guest: 50_000, ben.player: None}, public=True).get_absolute_url()
    assert submit(client, follow(client, results, *links), fields) == results


@pytest.mark.parametrize(("links", "fields"), [([], SIGN_IN), (["main a[href*=signup]"], SIGN_UP)])
def test_from_a_challenge(client, ada, links, fields):
    challenge = make_challenge(ada.player).get_absolute_url()
    assert submit(client, follow(client, challenge, ".player-link", *links), fields) == challenge
