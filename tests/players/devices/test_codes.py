"""How codes are read, stored and guarded."""

import hashlib
import json

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from players.devices import codes, spelling
from players.models import SignInCode
from testbed.waiting import wait_until
from tests.players.accounts import post_json
from tests.players.devices.moving import WRONG, claim, enter, recovery_code, transfer


@pytest.mark.parametrize(
    "typed",
    [
        "0125C-CM86V",
        " 0125c cm86v\n",
        "0125CCM86V",
        "OlZS-C.C_NBGU",
        "oI25c\N{EN DASH}cm86v\N{ZERO WIDTH SPACE}",
        "０１２５Ｃ－ＣＭ８６Ｖ",
        "０１２５ｃー　ｃｍ８６ｖ",
        "０１２５っｃｍ８６ｖ",
        "\N{CYRILLIC CAPITAL LETTER O}125\N{CYRILLIC SMALL LETTER ES}C"
        "\N{CYRILLIC CAPITAL LETTER EM}86V",
        "https://arena.example/move/#0125C-CM86V",
        "https://arena.example/move/%230125C-CM86V",
    ],
)
def test_a_code_is_read_as_it_was_meant(typed):
    assert spelling.read_code(typed) == "0125CCM86V"


def test_no_two_symbols_are_read_alike():
    assert spelling.read_code(spelling.ALPHABET.lower()) == spelling.ALPHABET


def test_a_carelessly_typed_code_signs_in(client, old_phone):
    full_width = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
    assert claim(client, transfer(old_phone).lower().translate(full_width)) == "ok"


def test_nothing_stored_or_downloaded_holds_a_code(client, old_phone):
    short, long = transfer(old_phone), recovery_code(old_phone)
    enter(client, short)
    sessions = [each.get_decoded() for each in Session.objects.all()]
    download = old_phone.get("/account/data/").text
    kept = json.dumps([list(SignInCode.objects.values()), sessions], default=str) + download
    for code in (short, long):
        assert code not in kept
        assert spelling.read_code(code) not in kept
    # Anyone who read the database could try every short code against a bare hash.
    assert hashlib.sha256(spelling.read_code(short).encode()).hexdigest() not in kept


def test_no_code_reaches_an_address_or_the_log(server, new_visitor):
    old, new = new_visitor(), new_visitor()
    code = old.post("session/transfer").json()["code"]
    assert new.submit("/move/", code=code).headers["Location"] == "/move/confirm/"
    for mangled in (f"/move/%23{code}", f"/move%23{code}", f"/move/{code}"):
        new.http.get(server.url + mangled)
    wait_until(lambda: server.log().count("Not Found: /move") >= 3)
    assert code not in server.log()


def test_guessing_is_limited_for_an_address_on_the_page_and_the_api_together(client, old_phone):
    code = transfer(old_phone)
    for _ in range(10):
        assert (claim(Client(), WRONG), enter(Client(), WRONG).status_code) == ("no_code", 404)
    assert (claim(client, code), enter(client, code).status_code) == ("rate_limited", 429)
    assert claim(Client(REMOTE_ADDR="198.51.100.1"), code) == "ok"


def test_right_codes_are_not_counted(old_phone):
    code = recovery_code(old_phone)
    assert {claim(Client(), code) for _ in range(25)} == {"ok"}


def test_guessing_from_many_addresses_stops_short_codes_only(client, old_phone, rf):
    short, long = transfer(old_phone), recovery_code(old_phone)
    for guess in range(1000):
        with pytest.raises(codes.NoCodeError):
            codes.look_up(rf.get("/", REMOTE_ADDR=f"198.51.100.{guess % 100}"), WRONG)
    assert (claim(client, short), claim(client, long)) == ("rate_limited", "ok")


def test_making_codes_is_limited(old_phone):
    statuses = [post_json(old_phone, "session/transfer").status_code for _ in range(31)]
    assert statuses == [200] * 30 + [429]
