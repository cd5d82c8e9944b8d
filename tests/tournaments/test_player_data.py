"""Merges, bans, rulings, deletion and the download; and that `audit` agrees after each."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.rulings import rule
from games.verdicts import Ruling
from players import personal_data
from players.banning import set_banned
from players.merging import merge_guest
from tests.races.racing import game_of
from tests.support.factories import make_guest
from tests.tournaments.evening import (
    make_finished,
    make_lobby,
    play,
    play_round,
    standings,
    start_round,
)
from tournaments import audit, entering
from tournaments.models import Entrant, Tournament


@pytest.fixture(autouse=True)
def _audited(db):
    yield
    assert list(audit.faults()) == []


def places(cup):
    return dict(cup.entrants.values_list("player__name", "place"))


def test_a_guest_brings_their_entries_and_what_they_organise(ada, ben):
    guest = make_guest()
    cup = make_lobby(guest, guest, ben.player)
    race = start_round(cup)
    merge_guest(guest, ada.player)
    assert ada.see(cup)["organising"]
    play(race, {ada.player: 30_000, ben.player: 0})
    assert standings(cup) == [(1, "Ada", 67), (2, "Ben", 0)]


def test_two_entrants_become_one_and_nobody_elses_points_change(olga, ada, ben):
    guest = make_guest()
    cup = make_lobby(olga.player, guest, ben.player, rounds=3)
    play_round(cup, {guest: 30_000, ben.player: 40_000})
    entering.join(cup, ada.player)
    play_round(cup, {guest: 30_000, ben.player: 40_000, ada.player: 50_000})
    entering.withdraw(cup, ada.player)

    merge_guest(guest, ada.player)
    assert standings(cup) == [(1, "Ada", 67 + 25), (2, "Ben", 33 + 50)]
    assert ada.see(cup)["entered"]
    assert "Second game" in ada.page(cup, "round/2/").text
    assert start_round(cup).racers.count() == 2


def test_a_merge_that_ends_the_last_game_finishes_the_tournament(olga, ada, ben):
    guest = make_guest()
    cup = make_lobby(olga.player, guest, ada.player, ben.player, rounds=1)
    play(start_round(cup), {ada.player: 40_000, ben.player: 30_000})
    merge_guest(guest, ada.player)
    assert places(cup) == {"Ben": 1, "Ada": 2}


def test_signing_in_is_no_way_back_for_a_removed_guest(olga, ada):
    guest = make_guest()
    cup = make_lobby(olga.player, guest, ada.player)
    entering.remove(cup, olga.player, guest.entries.get().pk)
    merge_guest(guest, ada.player)
    assert ada.refusal(cup, "join") == (403, "removed")


def test_a_ban_takes_the_place_and_the_seat_until_it_is_lifted(olga, ada, ben, cy):
    over = make_finished(olga.player, {ada.player: 30_000, ben.player: 40_000, cy.player: 0})
    live = make_lobby(olga.player, ada.player, ben.player, rounds=3)
    race = start_round(live)
    play(race, {ben.player: -1})

    set_banned(ada.player, banned=True)
    assert standings(over) == [(1, "Ben", 50), (2, "Cyrus", 0)]
    assert places(over) == {"Ada": None, "Ben": 1, "Cyrus": 2}
    assert ben.see(live)["phase"] == "break"
    assert play_round(live, {ben.player: -1}).racers.count() == 1

    set_banned(ada.player, banned=False)
    assert places(over) == {"Ada": 1, "Ben": 2, "Cyrus": 3}
    assert start_round(live).racers.count() == 2


def test_a_ruling_moves_points_places_and_trophies(olga, ada, ben):
    cup = make_finished(olga.player, {ada.player: 1000, ben.player: 40_000})
    game = game_of(cup.race, ada.player)
    assert (game.verdict.code, standings(cup)) == ("held", [(1, "Ada", 67), (2, "Ben", 33)])
    rule(game.pk, Ruling.STRUCK)
    assert standings(cup) == [(1, "Ben", 67), (2, "Ada", 0)]
    assert "Trophies" not in ben.client.get(ada.player.get_absolute_url()).text
    rule(game.pk, Ruling.APPROVED)
    assert places(cup) == {"Ada": 1, "Ben": 2}


def test_a_deleted_player_stays_nameless_only_where_they_played(olga, ada, ben, cy):
    over = make_finished(ada.player, {ada.player: 30_000, ben.player: 40_000})
    coming = make_lobby(ada.player, ada.player, ben.player, cy.player)
    personal_data.erase(ada.player)
    assert standings(over) == [(1, f"Deleted player {ada.player.pk}", 67), (2, "Ben", 33)]
    assert "Ada" not in ben.page(over).text + ben.page(over, "round/1/").text
    assert set(places(coming)) == {"Ben", "Cyrus"}
    assert (ben.see(coming)["organiser"], ben.see(coming)["unattended"]) == (None, True)


def test_the_download_has_entries_and_what_was_organised(olga, ada, ben):
    played = make_finished(olga.player, {ada.player: 30_000, ben.player: 0})
    own = make_lobby(ada.player, name="Mine")
    entered, organised = ada.client.get("/account/data/").json()["tournaments"]
    assert (entered["code"], entered["organiser"]) == (played.code, False)
    assert (entered["entry"]["round_points"], entered["entry"]["place"]) == ([67], 1)
    assert organised == {"code": own.code, "name": "Mine", "organiser": True, "entry": None}


def test_audit_finds_wrong_scores_and_rebuild_remakes_them(olga, ada, ben):
    cup = make_finished(olga.player, {ada.player: 30_000, ben.player: 40_000})
    right = list(Entrant.objects.order_by("pk").values())
    ben.player.entries.update(scores=[[99, None]], place=1)
    ada.player.entries.update(scores=[], place=None)
    with pytest.raises(CommandError, match="2 differences"):
        call_command("audit", stdout=StringIO())
    call_command("rebuild", stdout=StringIO())
    assert list(Entrant.objects.order_by("pk").values()) == right

    Tournament.objects.update(finished_at=None)
    assert any("has not finished" in line for line in audit.faults())
    cup.save()
