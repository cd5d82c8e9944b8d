"""Held results, and what an admin does about them."""

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.test import Client

from dailies.attempts import start_daily
from games.models import Game
from leaderboards.storage.streaks import streak_of
from tests.leaderboards.playing import (
    CLOSE,
    DAY,
    assert_equal_to_a_rebuild,
    points,
    ranks,
    text_of,
    with_hint,
)
from tests.support.factories import make_account, win, win_daily

GAMES = "/admin/games/game/"
THAT_DAY = "daily/classic/2026-03-11"
TOO_FAST_MS = 2_000


@pytest.fixture
def admin(clock):
    client = Client()
    client.force_login(make_account("Host", is_staff=True, is_superuser=True))
    return client


def press(admin, game, ruling):
    return admin.post(f"{GAMES}{game.pk}/rule/", {ruling: "yes"})


def waiting(admin):
    return {game.pk for game in admin.get(GAMES, {"review": "held"}).context["cl"].result_list}


def test_the_pace_that_is_held(client, daily, trio):
    limit = 150 * daily.deal.fewest_moves
    win_daily(trio[0], daily, time_ms=limit)
    win_daily(trio[1], daily, time_ms=limit - 1)
    client.force_login(trio[1])

    assert ranks(client) == ranks(client, attempts="best") == [(1, "Ada")]
    assert "held until an admin" in text_of(client, "/leaderboards/")


def test_a_held_clear_approved_long_after_the_close_takes_its_place(
    client, admin, clock, daily, trio
):
    held = win_daily(trio[0], daily, time_ms=TOO_FAST_MS)
    win_daily(trio[1], daily)
    clock.shift(40 * DAY)
    assert (waiting(admin), points(client)) == ({held.pk}, {"Ben": 100})

    press(admin, held, "approved")

    assert ranks(client, THAT_DAY) == [(1, "Ada"), (2, "Ben")]
    assert points(client, "2026-03") == {"Ada": 100, "Ben": 84}
    assert waiting(admin) == set()
    assert LogEntry.objects.get().change_message == "Approved."
    assert_equal_to_a_rebuild()


def test_a_retry_that_is_too_fast_waits_too(client, admin, daily, trio):
    win_daily(trio[0], daily, time_ms=90_000)
    win_daily(trio[1], daily)
    retry = win_daily(trio[0], daily, time_ms=TOO_FAST_MS)
    assert ranks(client, attempts="best") == [(1, "Ben"), (2, "Ada")]
    assert waiting(admin) == {retry.pk}

    press(admin, retry, "approved")

    assert ranks(client, attempts="best") == [(1, "Ada"), (2, "Ben")]
    assert ranks(client) == [(1, "Ben"), (2, "Ada")]


@pytest.mark.parametrize("time_ms", [TOO_FAST_MS, 40_000])
def test_a_struck_clear_counts_for_nothing_until_approved(client, admin, daily, trio, time_ms):
    game = win_daily(trio[0], daily, time_ms=time_ms)
    win_daily(trio[1], daily)
    assert streak_of(trio[0]).current == 1
    points(client)

    admin.post(GAMES, {"action": "strike", "_selected_action": [game.pk]})
    assert ranks(client) == ranks(client, attempts="best") == [(1, "Ben")]
    assert (points(client), streak_of(trio[0]).best) == ({"Ben": 100}, 0)
    assert_equal_to_a_rebuild()

    admin.post(GAMES, {"action": "approve", "_selected_action": [game.pk]})
    assert (points(client)["Ada"], streak_of(trio[0]).best) == (100, 1)


def test_only_an_unassisted_clear_can_be_ruled_on(admin, daily, trio):
    games = [win(with_hint(trio[0], daily)).pk, start_daily(trio[1], daily).pk]
    page = admin.post(GAMES, {"action": "approve", "_selected_action": games}, follow=True)

    assert "Left alone: 2" in page.text
    assert not Game.objects.exclude(ruling="").exists()
    assert 'value="Approve"' not in text_of(admin, f"{GAMES}{games[1]}/change/")


def test_move_times_are_shown_and_the_moves_only_after_the_close(admin, clock, daily, trio):
    game = win_daily(trio[0], daily, time_ms=TOO_FAST_MS)
    pair = next(move for move in daily.deal.line.split() if "+" in move)

    page = text_of(admin, f"{GAMES}{game.pk}/change/")
    assert "<td>0:02.000</td>" in page
    assert 'value="Approve"' in page
    assert pair not in page

    clock.move_to(CLOSE)
    assert f"<td>{pair}</td>" in text_of(admin, f"{GAMES}{game.pk}/change/")


def test_a_ruling_needs_a_post_from_staff_who_may_change_games(client, admin, daily, trio):
    game = win_daily(trio[0], daily, time_ms=TOO_FAST_MS)
    looker = make_account("Looker", is_staff=True)
    looker.user_permissions.add(Permission.objects.get(codename="view_game"))

    client.force_login(trio[0])
    assert press(client, game, "approved").url.startswith("/admin/login/")
    client.force_login(looker)
    assert press(client, game, "approved").status_code == 403
    client.post(GAMES, {"action": "approve", "_selected_action": [game.pk]})
    assert admin.get(f"{GAMES}{game.pk}/rule/").status_code == 405
    assert press(admin, game, "praised").status_code == 404
    assert admin.post(f"{GAMES}{game.pk}/change/", {"ruling": "approved"}).status_code == 403
    assert waiting(admin) == {game.pk}
