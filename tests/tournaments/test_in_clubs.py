"""A tournament for a club alone."""

import pytest

from clubs import events, organising, owning
from clubs.models import Role
from games.models import Game
from tests.clubs.clubbing import make_club
from tests.races.racing import game_of
from tests.support.factories import make_account, make_guest
from tests.tournaments.evening import make_finished, make_lobby, play, standings, start_round
from tests.tournaments.test_socket import watch
from tournaments.models import Tournament

CUP = {"name": "Friday Cup", "variant": "classic", "rounds": 1}


@pytest.fixture
def club(olga, ada, ben):
    return make_club(olga.player, ada.player, ben.player)


def test_its_organisers_make_and_run_it_and_its_page_shows_it(club, olga, ada, ben, cy):
    assert ada.post("tournaments", club=club.pk, **CUP).status_code == 403
    assert cy.post("tournaments", club=club.pk, **CUP).status_code == 404
    form = f"/tournaments/?club={club.pk}"
    assert [each.client.get(form).status_code for each in (olga, ada, cy)] == [200, 403, 404]
    assert form in olga.client.get(club.get_absolute_url()).text

    over = make_finished(olga.player, {ada.player: -1, ben.player: 0}, club=club)
    owning.set_role(olga.player, club.pk, ada.player.pk, Role.ORGANISER)
    again = Tournament.objects.get(code=ada.act(over, "again").json()["code"])
    assert (again.club, olga.see(again)["organising"]) == (club, True)
    assert [[each.detail for each in part] for part in events.events_of(club)] == [
        ["0 entrants"],
        ["Ada wins"],
    ]
    assert again.get_absolute_url() in ben.client.get(club.get_absolute_url()).text
    assert club.get_absolute_url() in ben.page(again).text


def test_a_stranger_or_a_removed_member_learns_nothing(club, olga, ada, ben, cy, stranger):
    cup = make_finished(olga.player, {ada.player: 30_000, ben.player: -1}, club=club)
    game, api = game_of(cup.race, ada.player), f"/api/v1/tournaments/{cup}"
    pages = ("", "round/1/", "standings.csv", "screen/")
    addresses = [
        *(cup.get_absolute_url() + rest for rest in pages),
        f"/races/?code={cup}",
        *(api, f"{api}/standings", f"/api/v1/races/{cup.race}", f"/api/v1/games/{game.pk}/record"),
    ]
    assert {ben.client.get(each, follow=True).status_code for each in addresses} == {200}
    assert "Friday Cup" in ben.client.get(ada.player.get_absolute_url()).text
    assert stranger.client.get(f"{api}?key={cup.screen_key}").status_code == 200
    assert stranger.page(cup, f"?key={cup.screen_key}").status_code == 404

    organising.remove(olga.player, club.pk, ben.player.pk, bar=False)
    for caller in (ben, cy, stranger):
        for address in [*addresses, f"{api}?key={cup.screen_key}"]:
            assert caller.client.get(address).status_code in (403, 404), address
        assert caller.act(cup, "join").json() == caller.act("CFHJKM", "join").json()
        for address in (ada.player.get_absolute_url(), "/tournaments/", "/account/data/"):
            text = caller.client.get(address, follow=True).text
            assert "Friday Cup" not in text
            assert game.pk not in text
    assert standings(cup) == [(1, "Ada", 67), (2, "Ben", 33)]


def test_one_who_is_removed_in_mid_round_is_withdrawn(
    club, olga, ada, ben, django_capture_on_commit_callbacks
):
    cup = make_lobby(olga.player, ada.player, ben.player, club=club)
    play(start_round(cup), {ada.player: -1})
    with django_capture_on_commit_callbacks(execute=True):
        organising.remove(olga.player, club.pk, ben.player.pk, bar=True)
    assert (ada.see(cup)["phase"], ada.see(cup)["entrants"]) == ("break", ["Ada"])
    assert start_round(cup).screen_key == cup.screen_key != ""


def test_a_deleted_club_takes_its_lobbies_and_keeps_its_games_private(club, olga, ada, ben, cy):
    over = make_finished(olga.player, {ada.player: 30_000, ben.player: 0}, club=club)
    make_lobby(olga.player, ada.player, club=club)
    owning.delete(olga.player, club.pk)
    assert list(Tournament.objects.all()) == [over]
    assert ada.page(over).status_code == 404
    assert (
        Game.objects.get(status="won").pk not in cy.client.get(ada.player.get_absolute_url()).text
    )


def test_its_socket_is_for_members_and_the_key_until_a_member_goes(server, new_visitor):
    owner, member, screen = make_account("Olga"), new_visitor(), new_visitor()
    club = make_club(owner, make_guest())
    member.post("clubs/join", invite=club.invite)
    cup = make_lobby(owner, club=club)
    path = f"/ws/tournaments/{cup}/"
    for query in ("", "?key=", "?key=%ff"):
        assert screen.socket(path + query).receive()["code"] == "no_tournament"
    sockets = [watch(member, cup.code), screen.socket(f"{path}?key={cup.screen_key}")]
    assert sockets[1].receive()["name"] == "Friday Cup"
    member.post(f"clubs/{club.pk}/leave")
    assert [socket.receive()["code"] for socket in sockets] == ["no_tournament"] * 2


def test_it_is_on_the_home_page_of_members_alone(club, olga, ada, ben, cy):
    make_lobby(olga.player, ben.player, club=club)
    organising.remove(olga.player, club.pk, ben.player.pk, bar=False)
    told = ["Friday Cup" in each.client.get("/").text for each in (ada, ben, cy)]
    assert told == [True, False, False]
