"""Reports and held results, from the form to the history."""

from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from clubs import owning
from games.models import Game
from moderation import reports
from moderation.admin.history import record
from moderation.models import REPORTS_KEPT, Report
from players import personal_data
from players.merging import merge_guest
from players.models import Player
from tests.clubs.clubbing import do, make_club
from tests.moderation.desk import QUEUE, buttons, cards, history, press, waiting
from tests.players.accounts import client_of, who
from tests.support.factories import make_account, make_daily, make_guest, win_daily
from tests.tournaments import evening


@pytest.fixture
def ada(db):
    return make_account("Ada")


def report(kind, key, by=None, reason="name", note=""):
    return (by or Client()).post(f"/report/{kind}/{key}/", {"reason": reason, "note": note})


def test_reports_on_one_player_are_one_item_and_change_nothing_by_themselves(ada, moderator):
    ben = client_of(make_account("Ben"))
    report("player", ada.pk, ben, note="first")
    report("player", ada.pk, ben, note="<b>rude</b>")
    report("player", ada.pk, reason="other")
    [card] = cards(moderator)
    assert len(card.select("li")) == 2
    assert "From Ben: The name is offensive, advertises or impersonates. “<b>rude</b>”" in card.text
    assert buttons(card) == ["Dismiss", "Replace and lock the name", "Ban"]

    press(moderator, card, "Dismiss")
    assert "settled already" in press(moderator, card, "Ban").text
    assert Player.objects.get(pk=ada.pk).is_active
    assert (waiting(moderator), history(moderator)) == (
        [],
        [["Mona", "Report dismissed.", "player Ada"]],
    )


def test_a_reported_result_is_struck(ada, moderator, client):
    game = win_daily(ada, make_daily())
    assert f"/report/result/{game.pk}/" in client.get(ada.get_absolute_url()).text
    report("result", game.pk, reason="cheating")
    press(moderator, cards(moderator)[0], "Strike the clear")
    assert client.get("/api/v1/leaderboards/daily/classic/today").json()["rows"] == []
    assert history(moderator) == [["Mona", "Struck.", f"game {game.pk}"]]


def test_a_held_result_waits_in_the_same_queue_and_is_approved(ada, moderator, client):
    win_daily(ada, make_daily(), time_ms=900)
    report("player", ada.pk)
    assert waiting(moderator) == ["Reported player: Ada", "Held result: Ada"]
    press(moderator, cards(moderator)[1], "Approve")
    assert client.get("/api/v1/leaderboards/daily/classic/today").json()["total"] == 1
    assert waiting(moderator) == ["Reported player: Ada"]


def test_a_clubs_name_is_replaced_and_cannot_come_back(ada, moderator):
    club = make_club(ada, name="Rude Walkers")
    assert report("club", club.pk).status_code == 404
    report("invitation", club.invite)
    press(moderator, cards(moderator)[0], "Replace and block the name")
    assert "Rude" not in client_of(ada).get(club.get_absolute_url()).text
    assert do(ada, club, "settings", name="RUDE walkers") == "bad_name"
    assert do(ada, club, "settings", name="Not So Rude Walkers") == "ok"

    report("club", club.pk, client_of(ada))
    owning.delete(ada, club.pk)
    assert waiting(moderator) == []


@pytest.mark.parametrize(
    ("label", "name", "is_active"),
    [("Replace and block the name", "Tournament", True), ("Ban its organiser", "Rude Cup", False)],
)
def test_a_reported_tournament(ada, moderator, label, name, is_active):
    cup = evening.make_lobby(ada, name="Rude Cup")
    report("tournament", cup.code)
    press(moderator, cards(moderator)[0], label)
    cup.refresh_from_db()
    assert (cup.name, cup.organiser.is_active) == (name, is_active)


def test_only_what_the_viewer_can_see_can_be_reported_and_a_refusal_makes_no_guest(ada):
    cup = evening.make_lobby(ada, club=make_club(ada))
    unfinished = Game.objects.create(player=ada, deal=make_daily().deal, mode="daily")
    for kind, key in ("tournament", cup.code), ("result", unfinished.pk), ("player", 0):
        assert report(kind, key).status_code == 404
    refused = report("player", ada.pk, note="long " * 200)
    assert "at most 500 characters" in refused.text
    assert "long long" in refused.text
    assert (Player.objects.count(), Report.objects.count()) == (1, 0)


def test_reports_are_limited(ada):
    client = Client()
    assert [report("player", ada.pk, client).status_code for _ in range(11)] == [302] * 10 + [429]


def test_staff_cannot_be_banned_from_the_queue_nor_the_queue_opened_without_the_role(
    host, moderator
):
    report("player", who(host).pk)
    assert buttons(cards(moderator)[0]) == ["Dismiss"]
    assert client_of(make_account("Clerk", is_staff=True)).get(QUEUE).status_code == 403
    assert client_of(make_guest()).post(QUEUE).url.startswith("/admin/login/")


def test_reports_follow_a_merge_and_go_with_a_deleted_player(ada, moderator):
    guest, ben = make_guest(), make_account("Ben")
    report("result", win_daily(guest, make_daily()).pk, client_of(ben))
    report("player", guest.pk, client_of(ben))
    report("player", ben.pk, client_of(guest), note="mine")
    record(who(moderator), guest, "Banned.")
    merge_guest(guest, ada)
    assert [each.split(": ")[1] for each in waiting(moderator)] == ["Ada", "Ada", "Ben"]
    assert [each["note"] for each in personal_data.export(ada)["reports"]] == ["mine"]
    press(moderator, cards(moderator)[1], "Replace and lock the name")
    personal_data.erase(ada)
    assert (Report.objects.count(), Game.objects.count()) == (0, 0)
    assert {row[2] for row in history(moderator)} == {f"player Deleted player {ada.pk}"}


def test_only_settled_reports_are_forgotten(ada, moderator):
    for player in ada, make_guest():
        report("player", player.pk)
    press(moderator, cards(moderator)[0], "Dismiss")
    with time_machine.travel(timezone.now() + REPORTS_KEPT + timedelta(hours=1)):
        reports.forget_old_reports()
    assert Report.objects.get().settled_at is None
