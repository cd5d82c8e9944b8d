"""Who gets which language: browsers, programs, sockets and the admin."""

import pytest
from django.core import mail
from django.utils import translation

from pyramid_engine.messages import in_a_row
from pyramid_web.durations import format_duration
from tests.support.factories import PASSWORD, make_account, make_daily, win_daily
from tests.words.misses import parse


def language_of(response):
    return parse(response.text).html["lang"]


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("es-MX,es;q=0.9,en;q=0.8", "es"),
        ("de-AT", "de"),
        ("ja-JP", "ja"),
        ("fr,de;q=0.5", "de"),
        ("en-GB,de;q=0.9", "en"),
        ("*", "en"),
    ],
)
def test_the_browser_chooses(db, client, asked, given):
    response = client.get("/", headers={"Accept-Language": asked})
    assert language_of(response) == given
    assert "Accept-Language" in response["Vary"]


def test_the_switch_overrides_it_and_leads_back_only_within_the_site(db, client):
    switched = client.post("/language/", {"language": "ja", "next": "https://example.org/"})
    assert switched["Location"] == "/"
    assert language_of(client.get("/", headers={"Accept-Language": "de"})) == "ja"
    client.post("/language/", {"language": "tlh"})
    assert language_of(client.get("/")) == "ja"


def test_the_admin_stays_english(db, client):
    client.force_login(make_account("Ada", is_staff=True, is_superuser=True))
    assert language_of(client.get("/admin/", headers={"Accept-Language": "de"})) == "en"


def test_an_api_error_keeps_its_code_and_is_english_unless_asked(db, client):
    errors = [
        client.get("/api/v1/races/NOSUCH", headers=headers).json()
        for headers in ({}, *({"Accept-Language": code} for code in ("de", "es", "ja", "en")))
    ]
    assert len({error["code"] for error in errors}) == 1
    assert len({error["message"] for error in errors}) == 4
    assert errors[0] == errors[-1]


def test_a_time_has_the_local_decimal_mark():
    for language, written in ("en", "1:02.5"), ("de", "1:02,5"), ("es", "1:02,5"), ("ja", "1:02.5"):
        with translation.override(language):
            assert format_duration(62_500, 1) == written


def test_only_japanese_sentences_follow_one_another_without_a_space():
    assert in_a_row(["はい。", "いいえ。"]) == "はい。いいえ。"
    assert in_a_row(["Yes.", "No."]) == "Yes. No."


def test_a_form_speaks_in_the_sites_own_voice(db, client, settings):
    settings.PYRAMID_SENDS_MAIL = True
    typed = {"username": "Ada", "password1": PASSWORD, "password2": "other", "email": "ada@"}
    text = client.post("/account/signup/", typed, headers={"Accept-Language": "es"}).text
    assert "Escribe la misma contraseña" in text
    assert "Eso no parece una dirección" in text


def test_mail_is_in_the_language_of_whoever_asked_for_it(db, client, settings):
    settings.PYRAMID_SENDS_MAIL = True
    make_account("Ada", email="ada@example.org")
    asked = {"email": "ada@example.org"}
    client.post("/account/password/reset/", asked, headers={"Accept-Language": "ja"})
    (letter,) = mail.outbox
    assert "パスワード" in letter.subject
    assert "パスワード" in letter.body


def test_each_socket_is_refused_in_its_own_language(visitor):
    game = visitor.start_game()
    visitor.submit("/account/signup/", username="Ada", password1=PASSWORD, password2=PASSWORD)
    sockets = [visitor.socket(f"/ws/games/{game}/{query}") for query in ("", "?language=de")]
    for socket in sockets:
        socket.until("state")
    visitor.submit("/account/logout/")
    english, german = (socket.until("error") for socket in sockets)
    assert english["code"] == german["code"] == "signed_out"
    assert english["message"] == "You were signed out."
    assert "abgemeldet" in german["message"]


def test_watchers_of_one_board_each_read_their_own(transactional_db, visitor):
    daily = make_daily()
    board = "/ws/leaderboards/daily/classic/today/?parts=1"
    sockets = [visitor.socket(board + query) for query in ("", "&language=de", "&language=ja")]
    win_daily(make_account("Ada"), daily)
    heard = [socket.until("board", lambda message: message["total"]) for socket in sockets]
    for message, moves in zip(heard, ("Moves", "Züge", "手数"), strict=True):
        assert moves in "".join(message["parts"].values())
