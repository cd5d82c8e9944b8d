"""The long codes: one that a player writes down, and one that an admin sends."""

from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client
from django.utils import timezone

from players import tidying
from players.banning import set_banned
from players.models import Player, SignInCode
from tests.players.accounts import client_of, sign_up, who
from tests.players.devices.moving import (
    RECOVERY,
    claim,
    claimed,
    code_on,
    devices,
    enter,
    press,
    recovery_code,
    submit_for_code,
    transfer,
)
from tests.support.factories import PASSWORD, make_account, make_guest

pytestmark = pytest.mark.django_db


@pytest.fixture
def host(db):
    return client_of(Player.objects.create_superuser("Host", PASSWORD))


def link_page(player):
    return f"/admin/players/player/{player.pk}/recovery-link/"


def test_a_recovery_code_outlives_the_cookie_the_secret_key_and_its_use(
    old_phone, guest, time_machine, settings
):
    code = recovery_code(old_phone)
    time_machine.move_to(timezone.now() + timedelta(days=1000))
    settings.SECRET_KEY = "another key altogether"
    tidying.tidy_players()
    assert who(old_phone) is None
    assert who(claimed(code)) == who(claimed(code)) == guest


def test_it_is_shown_once_and_a_reload_does_not_replace_it(old_phone, guest):
    code = recovery_code(old_phone)
    reloaded = old_phone.post(RECOVERY, {"seen": ""}, follow=True)
    assert (code_on(reloaded), "no new one was made" in reloaded.text) == (None, True)
    assert who(claimed(code)) == guest


def test_it_can_be_replaced_and_removed(old_phone):
    first, second = recovery_code(old_phone), recovery_code(old_phone)
    assert [claim(Client(), code) for code in (first, second)] == ["no_code", "ok"]
    old_phone.post(RECOVERY, {"remove": ""})
    assert claim(Client(), second) == "no_code"


def test_an_account_gives_its_password_for_one():
    browser = client_of(make_account("Ada"))
    assert recovery_code(browser, password="wrong") is None
    assert who(claimed(recovery_code(browser, password=PASSWORD))).name == "Ada"


def test_signing_up_keeps_codes_and_a_new_password_voids_them(old_phone):
    code = recovery_code(old_phone)
    sign_up(old_phone, "Ada")
    short = transfer(claimed(code))
    new = dict.fromkeys(["password1", "password2"], "nine rows of cards")
    old_phone.post("/account/password/change/", {"oldpassword": PASSWORD, **new})
    assert [claim(Client(), each) for each in (code, short)] == ["no_code"] * 2
    assert len(devices(old_phone)) == 1


def test_a_guest_is_told_that_signing_out_is_for_good_only_while_it_is(old_phone):
    assert "cannot sign back in" in old_phone.get("/account/logout/").text
    recovery_code(old_phone)
    assert "you will need your recovery code" in old_phone.get("/account/logout/").text


def test_an_admins_link_works_once_and_is_on_record(client, host, guest):
    assert link_page(guest) in host.get(f"/admin/players/player/{guest.pk}/change/").text
    link = submit_for_code(host, link_page(guest))
    enter(Client(), link)
    press(client, enter(client, link))
    assert (who(client), claim(Client(), link)) == (guest, "no_code")
    assert [each["code_kind"] for each in devices(client)] == ["admin_link"]
    entry = LogEntry.objects.get()
    assert (entry.user.name, entry.change_message) == ("Host", "Issued a recovery link.")


@pytest.mark.parametrize(
    ("meanwhile", "outcome"),
    [
        ("two days", "ok"),
        ("reload", "ok"),
        ("three days", "no_code"),
        ("withdraw", "no_code"),
        ("another", "no_code"),
    ],
)
def test_how_long_a_link_lasts(client, host, guest, time_machine, meanwhile, outcome):
    link = submit_for_code(host, link_page(guest))
    match meanwhile:
        case "two days":
            time_machine.move_to(timezone.now() + timedelta(days=2))
        case "three days":
            time_machine.move_to(timezone.now() + timedelta(days=3))
        case "reload":
            host.post(link_page(guest), {"seen": ""})
        case "withdraw":
            host.post(link_page(guest), {"withdraw": ""})
        case "another":
            submit_for_code(host, link_page(guest))
    assert claim(client, link) == outcome


def test_only_an_admin_issues_a_link(guest):
    moderator = client_of(make_account("Mo", is_moderator=True, is_staff=True))
    assert moderator.post(link_page(guest), {"seen": ""}).status_code == 403
    assert "/admin/login/" in client_of(make_account("Ada")).post(link_page(guest)).url
    assert not SignInCode.objects.exists()


def test_staff_the_banned_the_deleted_and_computer_rivals_get_no_link(host):
    pest, gone = make_guest(), make_guest()
    set_banned(pest, banned=True)
    client_of(gone).post("/account/delete/")
    others = [
        make_account("Mo", is_moderator=True),
        make_account("Rival", is_bot=True, is_rival=True),
    ]
    for player in (pest, gone, *others):
        assert code_on(host.post(link_page(player), {"seen": ""})) is None, player
    assert not SignInCode.objects.exists()
