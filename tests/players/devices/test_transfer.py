"""The short code, through the API and through the pages."""

from datetime import timedelta
from functools import partial

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from players import personal_data, tidying
from players.banning import set_banned
from players.models import Player, SignInCode
from tests.clubs.clubbing import make_club, roles
from tests.players.accounts import client_of, post_json, sign_up, who
from tests.players.devices.moving import (
    CONFIRM,
    WRONG,
    claim,
    claimed,
    code_on,
    enter,
    press,
    recovery_code,
    transfer,
)
from tests.players.test_merge_choice import outrun, verdict
from tests.races.test_at_once import at_once
from tests.support.factories import make_account, make_daily, make_guest, win_daily

pytestmark = pytest.mark.django_db


def test_a_program_moves_a_guest_and_goes_on_with_its_token(server, new_visitor):
    old, new, late = new_visitor(), new_visitor(), new_visitor()
    game_id = old.start_game(seed="1")
    old.open_game(game_id).play("d")
    code = old.post("session/transfer").json()["code"]

    headers = {"X-CSRFToken": new.get("session").json()["csrf_token"]}
    answer = new.http.post(f"{new.url}/api/v1/session/claim", json={"code": code}, headers=headers)
    assert answer.json()["player"] == old.get("session").json()["player"]
    assert new.open_game(game_id).state["moves"] == ["d"]
    assert new.http.post(f"{new.url}/api/v1/session/transfer", headers=headers).is_success

    again = late.post("session/claim", code=code)
    assert (again.status_code, again.json()["code"]) == (404, "no_code")
    assert late.get("session").json()["player"] is None


def test_asking_for_a_code_makes_a_guest(client):
    assert who(claimed(transfer(client))) == who(client) == Player.objects.get(is_bot=False)


def test_an_account_moves_too():
    ada = make_account("Ada")
    assert who(claimed(transfer(client_of(ada)))) == ada


@pytest.mark.parametrize(("seconds", "outcome"), [(599, "ok"), (600, "no_code")])
def test_a_code_lasts_ten_minutes(client, old_phone, time_machine, seconds, outcome):
    time_machine.move_to(timezone.now(), tick=False)
    code = transfer(old_phone)
    time_machine.shift(seconds)
    assert claim(client, code) == outcome


@pytest.mark.django_db(transaction=True)
def test_claims_at_once_have_one_winner_and_the_rest_keep_their_guests(old_phone, guest):
    code, rivals = transfer(old_phone), [make_guest() for _ in range(3)]
    browsers = [Client(), Client(), *map(client_of, rivals)]
    outcomes = at_once(*(partial(claim, each, code) for each in browsers))
    assert sorted(outcomes) == ["no_code"] * 4 + ["ok"]
    for browser, before, outcome in zip(browsers, [None, None, *rivals], outcomes, strict=True):
        assert who(browser) == (guest if outcome == "ok" else before)


@pytest.mark.django_db(transaction=True)
def test_two_guests_who_claim_each_other_at_once_leave_one_with_both_games():
    daily, guests = make_daily(), [make_guest(), make_guest()]
    for each in guests:
        win_daily(each, daily)
    browsers = [client_of(each) for each in guests]
    swapped = [transfer(each) for each in reversed(browsers)]
    at_once(*map(partial(partial, claim, guest="bring"), browsers, swapped))
    assert Player.objects.get(is_bot=False).games.count() == 2


def test_only_the_press_uses_a_link_up(client, old_phone, guest):
    offer = post_json(old_phone, "session/transfer").json()
    assert offer["link"] == f"http://testserver/move/#{offer['code']}"
    previewer = Client()
    assert guest.name in enter(previewer, offer["link"]).text
    previewer.get(CONFIRM)
    assert who(previewer) is None

    stale = enter(previewer, offer["link"])
    assert "You are now" in press(client, enter(client, offer["link"])).text
    assert who(client) == guest
    assert "has been used" in press(previewer, stale).text
    assert who(previewer) is None


def test_the_page_shows_a_code_only_for_a_press_and_no_cache_keeps_it(old_phone, guest):
    assert code_on(old_phone.get("/account/devices/add/")) is None
    assert not SignInCode.objects.exists()
    page = old_phone.post("/account/devices/add/")
    assert "no-store" in page["Cache-Control"]
    assert who(claimed(code_on(page))) == guest


def test_cancelling_or_trying_it_in_the_same_browser_leaves_the_code_good(client, old_phone):
    code = transfer(old_phone)
    press(client, enter(client, code), guest="stay")
    assert (who(client), client.get(CONFIRM).url) == (None, "/move/")
    assert "already" in enter(old_phone, code).text
    assert claim(old_phone, code) == claim(client, code) == "ok"


def test_a_press_is_for_the_player_that_its_page_named(client, old_phone):
    first_tab = enter(client, transfer(old_phone))
    enter(client, transfer(client_of(make_account("Ben"))))
    assert "Continue as <bdi>Ben" in press(client, first_tab).text
    assert who(client) is None


@pytest.mark.parametrize(("wanted", "reached"), [("/races/", "/races/"), ("//example.com/", "/")])
def test_the_move_leads_back_but_to_no_other_site(client, old_phone, wanted, reached):
    done = press(client, enter(client, transfer(old_phone), f"?next={wanted}"))
    assert done.redirect_chain == [(reached, 302)]


def test_a_wrong_code_stays_in_its_field(client):
    page = enter(client, "<wrong>")
    assert page.status_code == 404
    assert 'value="&lt;wrong&gt;"' in page.text


@pytest.mark.parametrize("code", ["", "\0", "\ud800", "#", "%ff", "っ" * 5000, None, 7, [WRONG]])
def test_nonsense_is_refused_and_makes_nobody(client, code):
    assert claim(client, code) in {"no_code", "unreadable", "invalid"}
    assert enter(client, str(code).encode(errors="replace").decode()).status_code in {400, 404}
    assert not Session.objects.exists()


def test_this_browsers_guest_is_merged_and_their_own_keys_die(old_phone, guest):
    newcomer = make_guest()
    game, club = win_daily(newcomer, make_daily()), make_club(newcomer)
    new_phone, tablet = client_of(newcomer), client_of(newcomer)
    newcomers_codes = [transfer(new_phone), recovery_code(new_phone)]

    assert claim(new_phone, transfer(old_phone)) == "ok"
    assert (who(new_phone), who(old_phone), who(tablet)) == (guest, guest, None)
    assert (guest.games.get(), verdict(game)) == (game, "ranked")
    assert roles(club) == {guest.name: "owner"}
    assert not Player.objects.filter(pk=newcomer.pk).exists()
    assert [claim(Client(), code) for code in newcomers_codes] == ["no_code"] * 2


@pytest.mark.parametrize("way", ["api", "pages"])
@pytest.mark.parametrize(
    ("choice", "outcome", "games"), [("leave", "ranked", 1), ("bring", "retry", 2)]
)
def test_a_merge_that_costs_a_ranked_result_asks_first(
    old_phone, guest, way, choice, outcome, games
):
    newcomer = make_guest()
    clear, new_phone = outrun(newcomer, guest, make_daily()), client_of(newcomer)
    code = transfer(old_phone)
    if way == "api":
        asked = post_json(new_phone, "session/claim", code=code)
        assert (asked.status_code, asked.json()["code"]) == (409, "costly_merge")
        answer = partial(claim, new_phone, code)
    else:
        asked = press(new_phone, enter(new_phone, code))
        answer = partial(press, new_phone, asked)
    assert "0:30.0" in asked.text
    assert (who(new_phone), verdict(clear)) == (newcomer, "ranked")

    answer(guest=choice)
    assert (who(new_phone), verdict(clear), guest.games.count()) == (guest, outcome, games)
    assert claim(Client(), code) == "no_code"


def test_an_account_in_this_browser_is_signed_out_and_not_merged(old_phone, guest):
    ben = make_account("Ben")
    win_daily(ben, make_daily())
    browser, code = client_of(ben), transfer(old_phone)
    assert "will be signed out" in enter(browser, code).text
    assert claim(browser, code) == "ok"
    assert (who(browser), ben.games.count(), ben.devices.count()) == (guest, 1, 0)


def test_a_banned_players_code_waits_for_the_ban_to_be_lifted(client, old_phone, guest):
    code = transfer(old_phone)
    asking = enter(client, code)
    set_banned(guest, banned=True)
    assert post_json(old_phone, "session/transfer").json()["code"] == "banned"
    assert (claim(client, code), enter(client, code).status_code) == ("banned", 403)
    assert (press(client, asking).status_code, who(client)) == (403, None)
    set_banned(guest, banned=False)
    assert claim(client, code) == "ok"


def test_a_banned_guest_brings_nothing_along(old_phone, guest):
    pest = make_guest()
    win_daily(pest, make_daily())
    browser, code = client_of(pest), transfer(old_phone)
    set_banned(pest, banned=True)
    assert claim(browser, code) == claim(browser, code, guest="bring") == "costly_merge"
    press(browser, enter(browser, code), guest="leave")
    assert (who(browser), guest.games.count(), pest.games.count()) == (guest, 0, 1)


def test_a_deleted_players_code_opens_nothing(client, old_phone, guest):
    code = transfer(old_phone)
    asking = enter(client, code)
    personal_data.erase(guest)
    press(client, asking)
    assert (claim(client, code), who(client)) == ("no_code", None)


@pytest.mark.parametrize("right", ["is_staff", "is_moderator", "is_superuser"])
def test_no_code_opens_the_admin(client, right):
    browser = client_of(make_account("Ada"))
    earlier = transfer(browser)
    Player.objects.named_like("Ada").update(**{right: True})
    assert post_json(browser, "session/transfer").json()["code"] == "staff"
    assert claim(client, earlier) == "staff"


def test_a_guest_who_signs_up_stays_signed_in_on_their_other_device(old_phone, guest):
    new_phone = claimed(transfer(old_phone))
    sign_up(new_phone, "Ada")
    assert (who(old_phone).name, who(old_phone).is_guest) == ("Ada", False)


def test_codes_are_swept_once_they_have_run_out(old_phone, time_machine):
    transfer(old_phone)
    recovery_code(old_phone)
    time_machine.move_to(timezone.now() + timedelta(minutes=11))
    live = transfer(old_phone)
    tidying.tidy_players()
    assert SignInCode.objects.count() == 2
    assert claim(Client(), live) == "ok"


def test_a_taken_name_and_signing_in_lead_to_the_code(old_phone, guest):
    visitor, link = client_of(make_guest()), 'href="/move/'
    refusal = post_json(visitor, "session/name", name=guest.name).json()
    assert (refusal["code"], "enter a code" in refusal["message"]) == ("name_taken", True)
    links_before = visitor.get("/account/").text.count(link)
    assert visitor.post("/account/", {"name": guest.name}).text.count(link) == links_before + 1
    assert link in sign_up(visitor, guest.name).text
    assert f"{link}?next=/races/" in visitor.get("/account/login/?next=/races/").text
