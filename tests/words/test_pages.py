"""What the server words, rendered in the pseudo-language: any English missed the catalogue."""

import pytest
from django.template import Context, Template
from django.template.loader import render_to_string
from django.test import Client

from pyramid_web import limits
from tests.support.factories import PASSWORD, make_account
from tests.words.misses import english_words, localised_numbers_in, misses_in, parse
from tests.words.pseudo_language import pseudo
from tests.words.routes import Route, page_routes
from tests.words.sample_site import MARKUP_IN_A_NAME, make_sample_site

pytestmark = pytest.mark.usefixtures("in_pseudo", "db")


def client_of(player):
    client = Client()
    client.force_login(player)
    return client


def faults_on(route, site, clients):
    """Each fault, with an address that shows it."""
    faults, statuses = {}, set()
    for address in route.addresses(site.samples):
        for client in clients:
            response = client.get(address)
            statuses.add(response.status_code)
            if "html" not in response.get("Content-Type", ""):
                continue
            page = parse(response.text)
            found = localised_numbers_in(page)
            found += ["A name is not escaped."] if page.find(MARKUP_IN_A_NAME) else []
            found += misses_in(page, site.data)
            faults |= dict.fromkeys(found, address)
    if not statuses & {200, 302, 405}:
        faults["No sample in sample_site.py opens this route."] = route.pattern
    return faults


def test_every_page(settings):
    settings.PYRAMID_SENDS_MAIL = True
    site = make_sample_site()
    own, guest, visitor = client_of(site.account), client_of(site.guest), Client()
    faults = {}
    for route in page_routes():
        clients = [own, visitor] if route.parameters else [own, guest, visitor]
        faults |= faults_on(route, site, clients)
    assert not faults, "\n".join(f"{address}: {fault}" for fault, address in faults.items())


@pytest.mark.parametrize("name", ["400", "403", "403_csrf", "404", "500"])
def test_error_pages(name):
    assert misses_in(parse(render_to_string(f"{name}.html"))) == []


def test_the_manifest(client):
    manifest = client.get("/manifest.webmanifest").json()
    texts = [manifest["description"], *(each["name"] for each in manifest["shortcuts"])]
    assert english_words(" ".join(texts)) == []


@pytest.mark.parametrize(
    ("address", "fields"),
    [
        ("/account/", {"name": "Я" * 31}),
        ("/account/", {"name": "\0"}),
        ("/account/signup/", {"username": "!", "password1": "1", "password2": "2"}),
    ],
)
def test_refused_forms(client, address, fields):
    page = parse(client.post(address, fields).text)
    assert page.select(".errorlist, .refusal")
    assert misses_in(page) == []


def test_signing_in_and_the_mail(client, settings, mailoutbox):
    settings.PYRAMID_SENDS_MAIL = True
    make_account("Ада", email="ada@example.org")
    client.post("/account/password/reset/", {"email": "ada@example.org"})
    (mail,) = mailoutbox
    assert english_words(f"{mail.subject} {mail.body}") == []
    client.post("/account/login/", {"login": "Ада", "password": PASSWORD})
    page = parse(client.get("/account/").text)
    assert pseudo("You are signed in.") in page.text
    assert misses_in(page) == []


@pytest.mark.parametrize(
    ("path", "body", "code"),
    [
        ("session/name", {"name": "Я\tЯ"}, "bad_name"),
        ("session/name", [], "unreadable"),
        ("players/0/follow", {}, "no_player"),
    ],
)
def test_the_api_words_a_refusal_and_keeps_its_code(client, path, body, code):
    refusal = client.post(f"/api/v1/{path}", body, "application/json").json()
    assert (refusal["code"], english_words(refusal["message"])) == (code, [])


def test_a_rate_limit_is_worded(client):
    client.force_login(player := make_account("Ада"))
    for _ in range(10):
        limits.EXPORTS.spend(player.pk)
    refused = client.get("/account/data/")
    assert (refused.status_code, misses_in(parse(refused.text))) == (429, [])


@pytest.mark.parametrize(
    ("template", "miss"),
    [
        ("<p>Forgotten</p>", "Forgotten"),
        ("<template><p>Later</p></template>", "Later"),
        ('<img alt="A camel">', "A camel"),
        ('<button aria-label="Close"></button>', "Close"),
        ('<input placeholder="Name">', "Name"),
        ('<a data-share-text="Race me"></a>', "Race me"),
        ('<meta property="og:description" content="Free">', "Free"),
        ('{% translate "In no source file" %}', "In no source file"),
        (
            '{% blocktranslate with number="seven" %}Error {{ number }}{% endblocktranslate %}',
            f"{pseudo('Error')} seven",
        ),
    ],
)
def test_a_miss_is_found(template, miss):
    source = '{% load i18n %}<h1>{% translate "Settings" %}</h1>' + template
    assert misses_in(parse(Template(source).render(Context()))) == [miss]


def test_a_localised_number_is_found():
    page = parse(Template('<circle r="{{ radius }}"/>').render(Context({"radius": 4.5})))
    assert localised_numbers_in(page) == ['r="4,5"']


def test_a_route_with_a_new_parameter_cannot_be_passed_over():
    with pytest.raises(AssertionError, match="needs samples"):
        list(Route("clubs/%(club)s/", ["club"]).addresses({}))
