"""Races for a club alone."""

import pytest
from websockets.exceptions import ConnectionClosed

from clubs import events, owning
from clubs.models import Role
from games.models import Game
from ghosts.board import ChallengeBoard
from ghosts.models import Challenge
from players.models import Player
from races import in_clubs, lobby, rooms, starting
from races.models import Race
from races.screen import screen_url
from tests.clubs.clubbing import NAME, make_club
from tests.races.clubbing import PAGES, UNKNOWN, all_told, remove
from tests.races.company import quick
from tests.races.racing import finish, game_of, stock_deals, wind_on
from tests.races.watching import watch
from tests.support.factories import make_guest


@pytest.fixture
def club(ada, ben, cy):
    return make_club(ada.player, ben.player, cy.player)


@pytest.fixture
def race(club, ada, ben, cy):
    stock_deals(2)
    code = ada.post("races", variant="classic", club=club.pk).json()["code"]
    for each in (ben, cy):
        each.act(code, "join")
    return Race.objects.get(code=code)


def begin(race):
    lobby.start(race, race.host)
    wind_on(race, starting.COUNTDOWN.total_seconds())


def run(race, *callers):
    begin(race)
    return finish(race, {each.player: 40_000 + 1000 * at for at, each in enumerate(callers)})


def listed(club):
    return [(event.url, event.state) for part in events.events_of(club) for event in part]


def test_to_a_stranger_or_a_removed_member_there_is_no_such_race(
    race, club, ada, ben, cy, stranger
):
    assert all_told(stranger, race.code) == all_told(stranger, UNKNOWN)
    run(race, ada, ben, cy)
    assert [cy.client.get(page.format(race), follow=True).status_code for page in PAGES] == [
        200
    ] * 6
    remove(club, cy.player)
    for outsider in (stranger, cy):
        assert all_told(outsider, race.code) == all_told(outsider, UNKNOWN)
    own_game = game_of(race, cy.player).pk
    assert cy.client.get(f"/races/game/{own_game}/").status_code == 404
    assert race.code not in cy.client.get("/races/").text


def test_only_a_member_makes_one_and_never_in_public(club, ada, stranger):
    for asked in (club.pk, "nothing"):
        assert stranger.post("races", variant="classic", club=asked).json()["code"] == "no_club"
    assert stranger.client.get(f"/races/club/{club.pk}/").status_code == 404
    (link, *_) = (
        each for each in events.new_events_for(club.members.first()) if "race" in each.url
    )
    assert f'name="club" value="{club.pk}"' in ada.client.get(link.url).text
    refused = ada.post("races", variant="classic", club=club.pk, public=True)
    assert (refused.status_code, refused.json()["code"]) == (400, "club_only")
    assert not Race.objects.exists()


def test_a_club_has_only_so_many_lobbies(race, club, ben, monkeypatch):
    monkeypatch.setattr(rooms, "MAX_LOBBIES_A_CLUB", 1)
    assert ben.post("races", variant="classic", club=club.pk).json()["code"] == "too_many_races"


def test_it_and_its_rematch_are_on_the_club_s_page_and_nowhere_else(race, club, ada, ben, cy):
    url = race.get_absolute_url()
    assert listed(club) == [(url, "coming")]
    assert url in ben.client.get(club.get_absolute_url()).text
    assert ada.client.get("/api/v1/races").json() == {"rows": []}
    begin(race)
    assert listed(club) == [(url, "live")]
    finish(race, {ada.player: 40_000, ben.player: 50_000, cy.player: None})
    assert not race.racers.filter(rateable=True).exists()

    remove(club, cy.player)
    rematch = Race.objects.get(code=ben.act(race, "rematch", ready=True).json()["code"])
    assert listed(club) == [(rematch.get_absolute_url(), "coming"), (url, "over")]
    assert ben.see(rematch)["awaited"] == ["Ada"]
    assert cy.act(rematch, "join").status_code == 404
    assert quick(ada) != rematch.code


def test_its_games_are_hidden_and_a_ghost_names_no_club(race, ada, ben, cy, stranger):
    run(race, ada, ben, cy)
    game = game_of(race, ada.player)
    profile = ada.player.get_absolute_url()
    assert game.pk in ben.client.get(profile).text
    assert game.pk not in stranger.client.get(profile).text
    for address in ("/games/{}/", "/games/{}/replay/", "/games/{}/review/"):
        refused = stranger.client.get(address.format(game.pk), follow=True)
        assert (refused.status_code, "Ada" in refused.text) == (403, False)
    assert stranger.client.get(f"/api/v1/games/{game.pk}/record").status_code == 403

    challenge = stranger.client.get(ada.client.post(f"/games/{game.pk}/ghost/").url).text
    assert "Ada" in challenge
    assert not any(secret in challenge for secret in (NAME, race.code, race.club_id, "Ben"))

    ghost = Challenge.objects.get()
    for viewer, sees_replay in ((ben.player, True), (make_guest(), False)):
        assert (game.pk in ChallengeBoard(ghost, viewer).replays) == sees_replay


def test_the_key_opens_the_screen_of_a_whole_series_and_nothing_else(race, ada, ben, cy, stranger):
    address = ada.client.get(f"/race/{race}/screen/").url
    key = address.partition("?key=")[2]
    assert len(key) == 24
    assert f'href="{address}"' in ben.page(race).text
    shown = stranger.client.get(address)
    assert (shown.status_code, NAME in shown.text) == (200, False)
    for page in ("/race/{}/", "/api/v1/races/{}"):
        assert stranger.client.get(page.format(race), {"key": key}).status_code == 404

    rematch = rooms.rematch(run(race, ada, ben, cy), ada.player)
    assert stranger.client.get(f"/race/{rematch}/screen/", {"key": key}).status_code == 200


def test_a_removed_member_s_key_is_worthless(race, club, ada, cy):
    kept = cy.client.get(f"/race/{race}/screen/").url
    remove(club, cy.player)
    assert cy.client.get(kept).status_code == 404
    renewed = ada.client.get(kept).url
    assert (cy.client.get(kept).status_code, ada.client.get(renewed).status_code) == (404, 200)


@pytest.mark.parametrize("sits_out", [False, True])
def test_a_removed_host_loses_seat_and_room(race, club, ada, ben, sits_out):
    if sits_out:
        ada.act(race, "sit-out")
    remove(club, ada.player)
    in_clubs.dismiss_outsiders()
    seen = ben.see(race)
    assert ([each["name"] for each in seen["racers"]], seen["hosting"]) == (["Ben", "Cyrus"], True)


def test_nobody_waits_for_a_racer_who_is_removed(race, club, ada, ben, cy):
    begin(race)
    finish(race, {ada.player: 40_000, ben.player: 50_000})
    remove(club, cy.player)
    in_clubs.dismiss_outsiders()
    assert game_of(race, cy.player).status == Game.Status.RESIGNED
    assert ada.see(race)["phase"] == "finished"


def test_a_deleted_club_s_lobbies_close_and_its_results_stay_hidden(race, club, ada, ben, cy):
    rooms.rematch(run(race, ada, ben, cy), ben.player)
    owning.delete(ada.player, club.pk)
    in_clubs.dismiss_outsiders()
    assert list(Race.objects.all()) == [race]
    assert all_told(ada, race.code) == all_told(ada, UNKNOWN)


def test_sockets_open_to_members_and_keys_and_close_on_removal(server, new_visitor):
    stock_deals(3)
    host, leaver, outsider = (new_visitor() for _ in range(3))
    for each in (host, leaver):
        each.post("races", variant="classic")
    club = make_club(*Player.objects.order_by("pk"))
    code = host.post("races", variant="classic", club=club.pk).json()["code"]
    leaver.post(f"races/{code}/join")
    key = screen_url(Race.objects.get(code=code)).partition("?")[2]

    unknown = outsider.socket(f"/ws/races/{UNKNOWN}/").receive()
    for options in ("", "?key=", "?key=wrong", "?key=%ff%00"):
        assert outsider.socket(f"/ws/races/{code}/{options}").receive() == unknown
    staying, going = watch(host, code), watch(leaver, code)
    screen = outsider.socket(f"/ws/races/{code}/?{key}")
    assert len(screen.receive()["racers"]) == 2

    remove(club, club.members.get(role=Role.MEMBER).player)
    staying.until("race", lambda race: len(race["racers"]) == 1)
    for socket in (going, screen):
        assert socket.until("error") == unknown
        with pytest.raises(ConnectionClosed, match="4404"):
            socket.receive()
