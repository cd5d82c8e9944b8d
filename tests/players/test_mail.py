import re

import pytest
from django.test import Client

from testbed.waiting import free_port
from tests.players.accounts import client_of, sign_up, who
from tests.support.factories import PASSWORD, make_account, make_daily, make_guest, win_daily

pytestmark = pytest.mark.django_db

NEW_PASSWORD = "nine rows of cards"


@pytest.fixture
def outbox(settings, mailoutbox):
    settings.PYRAMID_SENDS_MAIL = True
    return mailoutbox


def ask_for_reset(email):
    return Client().post("/account/password/reset/", {"email": email}, follow=True)


def link_in(mail):
    return re.search(r"http\S+", mail.body)[0]


def reset(client, link):
    form_address = client.get(link).url
    return client.post(form_address, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})


def test_without_mail_nothing_asks_for_an_address_or_promises_a_link(client, mailoutbox):
    make_account("Ben", email="ben@example.com")
    assert "email" not in client.get("/account/signup/").text.lower()
    assert "sends no mail" in ask_for_reset("ben@example.com").text
    assert "sends no mail" in client.get("/account/password/reset/done/", follow=True).text
    sign_up(client, "Ada", email="ada@example.com")
    assert who(client).email == ""
    assert "email" not in client.get("/account/").text.lower()
    assert mailoutbox == []


def test_email_is_optional(client, outbox):
    sign_up(client, "Ada")
    assert who(client).name == "Ada"


def test_a_link_resets_the_password_once(outbox):
    old = Client()
    sign_up(old, "O'Ada", email="Ada@Example.com")
    assert outbox == []
    ask_for_reset("ada@example.com")
    [mail] = outbox
    assert mail.to == ["ada@example.com"]
    assert "O'Ada" in mail.body

    client = Client()
    reset(client, link_in(mail))
    assert who(client).check_password(NEW_PASSWORD)
    assert who(old) is None
    assert "has been used" in Client().get(link_in(mail)).text


def test_opening_a_link_as_a_guest_loses_nothing(outbox):
    ada, guest = make_account("Ada", email="ada@example.com"), make_guest()
    game = win_daily(guest, make_daily())
    client = client_of(guest)
    ask_for_reset(ada.email)
    assert "will join your account" in client.get(link_in(outbox[0]), follow=True).text
    assert who(client) == guest
    reset(client, link_in(outbox[0]))
    assert list(ada.games.all()) == [game]


def test_an_unknown_address_gets_the_same_page_and_no_mail(outbox):
    assert "a link is on its way" in ask_for_reset("nobody@example.com").text
    assert outbox == []


def test_a_family_can_share_a_mailbox(outbox):
    for name in ("Ada", "Ben"):
        sign_up(Client(), name, email="home@example.com")
    ask_for_reset("home@example.com")
    assert sorted(re.search("Ada|Ben", mail.body)[0] for mail in outbox) == ["Ada", "Ben"]


def test_links_lead_to_the_public_address(outbox, settings):
    settings.PYRAMID_ORIGINS = ["https://pyramid.example.com"]
    ask_for_reset(make_account("Ada", email="ada@example.com").email)
    assert link_in(outbox[0]).startswith("https://pyramid.example.com/account/")


def test_changing_the_email_needs_the_password_and_retires_the_old_address(client, outbox):
    sign_up(client, "Ada", email="old@example.com")
    ask_for_reset("old@example.com")
    old_link = link_in(outbox.pop())
    client.post("/account/email/", {"email": "new@example.com", "password": "wrong"})
    assert who(client).email == "old@example.com"

    client.post("/account/email/", {"email": "new@example.com", "password": PASSWORD})
    ask_for_reset("old@example.com")
    ask_for_reset("new@example.com")
    assert [mail.to for mail in outbox] == [["new@example.com"]]
    assert "has been used" in Client().get(old_link).text


def test_a_mailbox_cannot_be_flooded(outbox):
    make_account("Ada", email="ada@example.com")
    assert [ask_for_reset("ada@example.com").status_code for _ in range(6)][-1] == 429
    assert len(outbox) == 5


def test_a_mail_server_that_is_down_is_reported_to_the_log_alone(outbox, settings, caplog):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    page = ask_for_reset(make_account("Ada", email="ada@example.com").email)
    assert (page.status_code, "a link is on its way" in page.text) == (200, True)
    assert "A mail could not be sent: ConnectionRefusedError" in caplog.text


@pytest.mark.parametrize(
    "key", ["1-nonsense", "zzzzzzzzzzzzz-1-1", "z" * 99 + "-1", "1-set-password"]
)
def test_a_broken_link_is_explained(client, key):
    assert "has been used" in client.get(f"/account/password/reset/key/{key}/").text
