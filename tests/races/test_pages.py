import pytest
from django.contrib.auth.models import AnonymousUser
from django.template import Context, Template

from games.live import play_moves
from players.models import Player
from pyramid_web import limits
from races.boards import SeriesBoard
from tests.races.racing import finish, game_of, make_finished, make_room, make_running, wind_on
from tests.support.factories import make_account, make_guest
from tests.words.misses import parse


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


@pytest.mark.parametrize(
    ("path", "typed"),
    [("/race/CCCCCC/", "CCCCCC"), ("/race/%F0%9F%83%8F/", "🃏"), ('/races/?code=k"q', 'k"q')],
)
def test_a_wrong_code_is_corrected_in_place(stranger, path, typed):
    response = stranger.client.get(path)
    assert response.status_code == 404
    assert "No race has that code" in response.text
    assert parse(response.text).select_one("form[action='/races/'] [name=code]")["value"] == typed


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


def medals(page):
    return [each.text for each in parse(page.text).select(".medal[data-rank], .badge.gold")]


def test_there_is_no_medal_for_not_playing(ada, ben, cy):
    race = make_running(ada.player, ben.player, cy.player)
    play_moves(game_of(race, cy.player), ["d"], [1000])
    finish(race, {ada.player: 50_000, ben.player: None, cy.player: None})
    results = ben.page(race)
    assert medals(results) == ["1"]
    assert "You cleared no cards, so you have no place." in results.text
    assert "2nd" not in results.text + ben.client.get(ben.player.get_absolute_url()).text
    assert medals(ben.client.get("/races/")) == []
    assert [racer["place"] for racer in ben.see(race)["racers"]] == [1, 2, 3]


def test_a_race_that_nobody_played_has_no_winner(ada, ben):
    race = make_finished({ada.player: None, ben.player: None})
    assert "Nobody won this race" in ada.page(race).text
    assert [place.entry.wins for place in SeriesBoard(race).places] == [0, 0]


def way_back(caller, path):
    link = parse(caller.client.get(path).text).select_one(".race-under-way a")
    return link and link["href"]


def test_any_other_page_says_that_a_race_is_under_way(ada, ben, cy):
    race = make_running(ada.player, ben.player)
    for path in ("/how-to-play/", "/deal/classic/1/", "/no-such-page/"):
        assert way_back(ada, path) == race.get_absolute_url()
    assert way_back(ada, race.get_absolute_url()) is way_back(cy, "/how-to-play/") is None
    ada.act(race, "leave")
    assert way_back(ada, "/how-to-play/") is None
    wind_on(race, race.limit_s)
    assert way_back(ben, "/how-to-play/") is None


def test_the_notice_costs_one_query_and_a_visitor_none(rf, ada, ben, django_assert_num_queries):
    make_running(ada.player, ben.player)
    request, notice = rf.get("/"), Template("{% load races %}{% race_under_way %}")
    for user, queries in ((ada.player, 1), (AnonymousUser(), 0)):
        request.user = user
        with django_assert_num_queries(queries):
            notice.render(Context({"request": request}))
