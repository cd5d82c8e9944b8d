import pytest
from django.template import RequestContext, Template
from django.utils.html import strip_tags

from games.deals import dealing
from games.models import Game
from ghosts.challenges import challenge_from
from ghosts.models import Challenge
from players.models import Player
from practice.new_games import start_practice
from tests.ghosts.haunting import attempt, give_up, make_challenge, play, practice
from tests.races.racing import finish, game_of, make_running
from tests.support.factories import make_account, make_daily, make_deal, win_daily


def make(client, game):
    return client.post(f"/games/{game.pk}/ghost/")


def invitation(client, challenge):
    return client.get(challenge.get_absolute_url()).text


def test_a_finished_practice_game_has_one_challenge(ada, client_of):
    client, game = client_of(ada), play(practice(ada))
    first, again = make(client, game), make(client, game)
    assert first.url == again.url == f"/ghost/{Challenge.objects.get().code}/"
    page = client.get(first.url).text
    assert f'data-copy="http://testserver{first.url}"' in page
    assert "QR code of the link" in page


def test_a_race_gives_a_ghost_only_once_it_has_ended(ada, ben, client_of):
    race = finish(make_running(ada, ben), {ada: 50_000})
    early = make(client_of(ada), game_of(race, ada))
    assert (early.status_code, "still racing" in early.text) == (409, True)
    finish(race, {ben: None})
    assert make(client_of(ada), game_of(race, ada)).status_code == 302


def test_other_games_give_no_ghost(ada, ben, client_of):
    games = {
        "practice game or a race": win_daily(ada, make_daily()),
        "A ghost is made from": play(attempt(ada, make_challenge(ben))),
        "no moves": give_up(practice(ada)),
        "Finish the game": practice(ada),
    }
    for reason, game in games.items():
        response = make(client_of(ada), game)
        assert (response.status_code, reason in response.text) == (409, True)
    assert not Challenge.objects.filter(game__player=ada).exists()


def test_only_its_player_makes_a_ghost(ada, ben, client, client_of):
    game = play(practice(ada))
    assert make(client_of(ben), game).status_code == make(client, game).status_code == 403
    assert client_of(ada).get(f"/games/{game.pk}/ghost/").status_code == 405
    assert not Challenge.objects.exists()


def test_the_link_previews_and_makes_no_guest(challenge, client):
    page = client.get(f"/ghost/{challenge.code.upper()}/").text
    assert '<meta property="og:title" content="Race Ada’s ghost">' in page
    assert '"og:description" content="Ada cleared this deal of Pyramid in 1:00.' in page
    assert f"Par {challenge.game.deal.fewest_moves}" in page
    assert "had no hints" in page
    assert "for the first time" in page
    assert Player.objects.count() == 1


def test_an_unproved_line_is_not_called_par(ada, client):
    page = invitation(client, make_challenge(ada, variant="double"))
    assert ("Best known" in page, "Par " in page) == (True, False)


def test_the_invitation_says_that_the_ghost_had_hints(ada, client):
    game = practice(ada)
    Game.objects.filter(pk=game.pk).update(assisted=True)
    assert "This game had hints" in invitation(client, challenge_from(ada, play(game)))


def test_the_same_cards_under_another_name_count_as_played_before(ada, client):
    give_up(start_practice(ada, dealing.pasted_deal(make_deal().layout)))
    game = play(practice(ada), time_ms=0)
    assert "had seen these cards in another game" in invitation(client, challenge_from(ada, game))


def test_playing_the_deal_afterwards_is_not_before(ada):
    game = play(practice(ada))
    give_up(practice(ada))
    assert not challenge_from(ada, game).knew_deal


def test_a_ghost_that_gave_up_is_raced_for_cards(ada, client):
    game = give_up(practice(ada), after_moves=12)
    page = invitation(client, challenge_from(ada, game))
    assert f"Ada cleared {game.cleared} of 28 cards" in page
    assert "the deal can be cleared" in page


def test_a_name_stays_text(db, client):
    page = invitation(client, make_challenge(make_account('<i>"x"</i>')))
    assert "<i>" not in page
    assert "&lt;i&gt;&quot;x&quot;" in page


@pytest.mark.parametrize("code", ["nosuchghost", "x" * 3000, "%ED%A0%80", "%00"])
def test_a_wrong_address_is_refused(db, client, code):
    responses = [
        client.get(f"/ghost/{code}/"),
        client.post(f"/ghost/{code}/start/"),
        client.get(f"/ghost/attempt/{code}/trail/"),
        client.post(f"/games/{code}/ghost/"),
    ]
    assert {response.status_code for response in responses} == {400 if code == "%00" else 404}
    assert not Player.objects.exists()


def test_a_player_finds_the_challenges_that_they_made_or_tried(ada, ben, challenge, rf):
    def panel(viewer):
        request = rf.get("/")
        request.user = viewer
        html = Template("{% load ghosts %}{% own_challenges %}").render(RequestContext(request))
        return " ".join(strip_tags(html).split())

    assert panel(ben) == panel(None) == ""
    assert "no challengers" in panel(ada)
    give_up(attempt(ben, challenge))
    attempt(ben, challenge)
    assert "Your ghost Pyramid · 1:00.0" in panel(ada)
    assert panel(ada).endswith(" 1 challenger")
    assert panel(ben).count("Ada’s ghost") == 1
