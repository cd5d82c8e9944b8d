import pytest

from players.models import Player
from pyramid_web import limits
from tests.races.racing import game_of, make_finished, make_room, make_running
from tests.support.factories import make_account, make_guest


def test_an_invitation_has_a_preview_a_link_and_a_qr_code_and_makes_no_guest(ada, stranger):
    race = make_room(ada.player, variant="double")
    page = stranger.page(race).text
    assert 'og:title" content="Ada invites you to a race of Double Pyramid"' in page
    assert f'data-copy="http://testserver/race/{race.code}/"' in page
    assert 'aria-label="QR code of the link"><svg' in page
    assert race.deal.seed_sha256 in page
    assert Player.objects.count() == 1


def test_a_typed_code_leads_to_the_room_s_one_address(ada, stranger):
    race = make_room(ada.player)
    assert stranger.page(race.code.lower()).url == race.get_absolute_url()
    typed = stranger.client.get("/races/", {"code": " ".join(race.code.lower())})
    assert typed.url == race.get_absolute_url()


@pytest.mark.parametrize("path", ["/race/CCCCCC/", "/race/%F0%9F%83%8F/", "/races/?code="])
def test_a_wrong_code_gets_a_page_with_the_next_step(stranger, path):
    response = stranger.client.get(path)
    assert response.status_code == 404
    assert "No race has that code" in response.text
    assert 'href="/races/">Enter a code or start a race' in response.text


def test_after_too_many_wrong_codes_only_its_racers_reach_a_room(ada, stranger):
    race = make_room(ada.player)
    for _ in range(300):
        limits.UNKNOWN_ROOMS.spend("127.0.0.1")
    assert stranger.page(race).status_code == stranger.page("CCCCCC").status_code == 429
    assert ada.page(race).status_code == 200


def test_a_live_race_s_page_holds_nobody_else_s_game(ada, ben, stranger):
    race = make_running(ada.player, ben.player)
    own, other = (game_of(race, each.player).pk for each in (ada, ben))
    assert own in ada.page(race).text
    assert other not in ada.page(race).text + stranger.page(race).text
    assert ada.client.get(f"/races/game/{own}/").url == race.get_absolute_url()
    assert ada.client.get(f"/races/game/{other}/").status_code == 404


def test_the_results_offer_each_next_step(ada, ben, stranger):
    race = make_finished({ada.player: 65_300, ben.player: 70_000})
    own, other = (game_of(race, each.player).pk for each in (ada, ben))
    page = ada.page(race).text
    assert 'og:title" content="Ada wins in 1:05.3"' in page
    assert "1st Ada (1:05.3) · 2nd Ben (1:10.0) ·" in page
    for step in (f"{own}/replay/", f"{other}/replay/", f"{other}/review/", f"{own}/ghost/"):
        assert f'"/games/{step}"' in page
    assert f'data-follow="{ben.player.pk}"' in page
    assert f"<dt>Par</dt><dd>{race.deal.fewest_moves}</dd>" in page
    assert f"races/{race.code}/rematch" in page
    public = stranger.page(race).text
    assert f"/deal/classic/{race.deal.seed}/" in public
    assert "/rematch" not in public
    assert "/ghost/" not in public


def test_a_shared_first_place_is_called_that_and_names_stay_text(ada):
    race = make_finished({ada.player: 50_000, make_account("<b>Bo</b>"): 50_000})
    page = ada.page(race).text
    assert "Ada and &lt;b&gt;Bo&lt;/b&gt; share first place" in page
    assert "<b>Bo" not in page


def test_the_results_cost_no_more_queries_for_a_larger_field(ada, django_assert_max_num_queries):
    small = make_finished({ada.player: 50_000, make_guest(): 60_000})
    large = make_finished({ada.player: 50_000} | {make_guest(): 60_000 for _ in range(6)})
    with django_assert_max_num_queries(30) as for_two:
        ada.page(small)
    with django_assert_max_num_queries(len(for_two)):
        ada.page(large)


def test_a_player_finds_their_way_back_to_their_races(ada, ben):
    room = make_room(ada.player)
    finished = make_finished({ada.player: None, ben.player: None})
    page = ada.client.get("/races/").text
    assert page.index(room.get_absolute_url()) < page.index(finished.get_absolute_url())
    assert room.code not in ben.client.get("/races/").text
