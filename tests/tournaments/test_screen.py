"""Who may open a tournament's big screen, and the race under a club's round."""

import pytest

from tests.clubs.clubbing import make_club
from tests.races.clubbing import UNKNOWN, all_told, remove
from tests.tournaments.evening import make_lobby, start_round


@pytest.fixture
def cup(olga, ada, ben):
    club = make_club(olga.player, ada.player, ben.player)
    return make_lobby(olga.player, ada.player, ben.player, club=club)


def test_a_club_s_screen_opens_by_the_key_that_members_are_given(cup, ada, stranger):
    refusals = [stranger.page(cup, f"screen/?key={key}").status_code for key in ("", "wrong")]
    assert refusals == [404, 404]
    address = ada.page(cup, "screen/").url
    assert stranger.client.get(address).context["facts"]["tournament"]["entrants"] == ["Ada", "Ben"]
    remove(cup.club, ada.player)
    assert ada.client.get(address).status_code == 404


def test_the_race_under_a_club_s_round_is_as_hidden_as_the_tournament(cup, ada, ben, stranger):
    race = start_round(cup)
    for page in ("/race/{}/", "/race/{}/screen/"):
        assert ada.client.get(page.format(race)).url == cup.get_absolute_url()
    remove(cup.club, ben.player)
    for outsider in (stranger, ben):
        assert all_told(outsider, race.code) == all_told(outsider, UNKNOWN)
