"""Where a player is signed in, and signing the others out."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from players import personal_data
from players.devices.user_agents import name_of
from players.models import Device, SignInCode
from tests.players.accounts import client_of, sign_in, who
from tests.players.devices.moving import DEVICES, claim, claimed, devices, recovery_code, transfer
from tests.players.test_sockets import assert_signed_out, play
from tests.support.factories import make_account, make_guest

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 15_4 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/15.4 Mobile/15E148 Safari/604.1"
)
CHROME = "AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 Safari/537.36"


@pytest.mark.parametrize(
    ("user_agent", "name"),
    [
        (IPHONE, "Safari · iPhone"),
        (IPHONE.replace("Version/15.4", "FxiOS/120.0"), "Firefox · iPhone"),
        (f"Mozilla/5.0 (Linux; Android 10; K) {CHROME}", "Chrome · Android"),
        (f"Mozilla/5.0 (Windows NT 10.0; Win64; x64) {CHROME} Edg/120.0.0.0", "Edge · Windows"),
        ("<script>", ""),
    ],
)
def test_a_browser_is_named(user_agent, name):
    assert name_of(user_agent) == name


def test_the_list_has_the_players_own_devices_and_no_key(client, old_phone):
    iphone = Client(headers={"User-Agent": IPHONE})
    claim(iphone, transfer(old_phone))
    client_of(make_guest())
    listed = [(row["is_this"], row["name"], row["code_kind"]) for row in devices(old_phone)]
    assert listed == [(True, "", None), (False, "Safari · iPhone", "transfer")]
    page = old_phone.get(DEVICES).text
    assert ("Safari · iPhone" in page, iphone.session.session_key in page) == (True, False)
    assert devices(client) == []


def test_it_follows_signing_in_signing_out_and_expiry(client, db, time_machine):
    home = client_of(make_account("Ada"))
    sign_in(client, "Ada")
    assert len(devices(home)) == 2
    client.post("/account/logout/")
    assert len(devices(home)) == 1
    sign_in(client, "Ada")
    counts = []
    for _ in range(2):
        time_machine.move_to(timezone.now() + timedelta(days=250))
        counts.append(len(devices(home)))
    assert counts == [2, 1]


def test_one_device_is_signed_out_and_then_all_the_others(old_phone, guest):
    tablet = claimed(transfer(old_phone))
    laptop, borrowed = claimed(transfer(old_phone)), claimed(transfer(old_phone))
    way_back = transfer(borrowed)
    old_phone.post(DEVICES, {"device": devices(borrowed)[0]["id"]})
    assert (who(tablet), who(laptop), who(borrowed)) == (guest, guest, None)
    assert claim(borrowed, way_back) == "no_code"
    assert "2 devices are signed out" in old_phone.post(DEVICES, follow=True).text
    assert (who(old_phone), who(tablet), who(laptop)) == (guest, None, None)


def test_nobody_signs_out_a_strangers_device_or_their_own_by_its_id(old_phone, guest):
    browser = client_of(make_guest())
    for each in (browser, old_phone):
        each.post(DEVICES, {"device": devices(old_phone)[0]["id"]})
    assert who(old_phone) == guest


def test_signing_the_others_out_closes_their_sockets(server, new_visitor):
    here, there = new_visitor(), new_visitor()
    there.post("session/claim", code=here.post("session/transfer").json()["code"])
    (_, staying), (_, closing) = play(here), play(there)
    here.submit(DEVICES)
    assert_signed_out(closing)
    assert there.get("session").json()["player"] is None
    assert staying.play("d")[0]["seq"] == 1


def test_a_claim_closes_the_sockets_of_the_guest_that_it_merges(server, new_visitor):
    old, new = new_visitor(), new_visitor()
    game_id, socket = play(new)
    socket.play("d")
    new.post("session/claim", code=old.post("session/transfer").json()["code"])
    assert_signed_out(socket)
    assert old.open_game(game_id).state["moves"] == ["d"]


def test_a_session_that_an_older_process_made_is_listed_at_its_next_visit(old_phone, guest):
    session = old_phone.session
    del session["browser"], session["signed_in_at"]
    session.save()
    Device.objects.all().delete()
    old_phone.get("/account/", headers={"User-Agent": IPHONE})
    assert [(row["name"], row["since"]) for row in devices(old_phone)] == [
        ("Safari · iPhone", None)
    ]


def test_the_download_has_devices_and_codes_and_deleting_leaves_neither(old_phone, guest):
    claimed(recovery_code(old_phone))
    data = old_phone.get("/account/data/").json()
    assert {each["code_kind"] for each in data["devices"]} == {None, "recovery"}
    assert [each["kind"] for each in data["codes"]] == ["recovery"]
    personal_data.erase(guest)
    assert [model.objects.count() for model in (Session, Device, SignInCode)] == [0, 0, 0]
