"""Computer rivals: their seats, and their games on a real server."""

import pytest

from games.timed_moves import log_of
from leaderboards.ratings.models import Rating
from practice.new_games import start_practice
from pyramid_engine.blind.autoplay import autoplay
from pyramid_engine.blind.levels import Level
from pyramid_engine.variants import CLASSIC
from races import lobby, rooms
from races.models import Race
from races.rivals import claims, likeness, seating
from testbed.waiting import wait_until
from tests.races.racing import finish, make_room, stock_deals, wind_on
from tests.races.watching import gather
from tests.support.factories import make_deal, make_guest


def test_the_host_seats_rivals_and_the_room_closes_behind_the_last_person(ada, ben):
    race = make_room(ada.player, ben.player)
    assert ben.refusal(race, "bot", level="novice") == (403, "not_host")
    ada.act(race, "bot", level="novice")
    racers = ada.act(race, "bot", level="novice").json()["racers"]
    assert [(each["name"], each["bot"], each["ready"]) for each in racers[1:]] == [
        ("Ben", False, False),
        ("Novice Bot", True, True),
        ("Novice Bot 2", True, True),
    ]
    ada.act(race, "leave")
    assert ben.see(race)["hosting"]
    ben.act(race, "leave")
    assert not Race.objects.exists()


def test_the_open_rooms_count_only_people_as_waiting(ada, stranger):
    race = make_room(ada.player, public=True)
    ada.act(race, "bot", level="novice")
    assert "1 waiting" in stranger.client.get("/races/open/").text


@pytest.mark.parametrize("has_company", [False, True])
def test_a_quick_racer_alone_gets_a_rival_and_leaves_nobody_behind(ada, ben, has_company):
    stock_deals(2)
    race = rooms.quick_race(ada.player, CLASSIC)
    assert ben.refusal(race, "match-bot") == (403, "not_in_race")
    if has_company:
        lobby.join(race, ben.player)
    code = ada.act(race, "match-bot").json()["code"]
    seen = ada.see(code)
    assert (seen["phase"], seen["difficulty"]) == ("countdown", "easy")
    assert [each["name"] for each in seen["racers"]] == ["Ada", "Novice Bot"]
    assert ada.act(code, "match-bot").json()["code"] == code
    assert (code != race.code) == has_company
    if has_company:
        assert [each["name"] for each in ben.see(race)["racers"]] == ["Ben"]


def test_the_rival_offered_has_the_player_s_own_level_and_pace(ada):
    for _ in range(3):
        race = make_room(ada.player, make_guest())
        lobby.start(race, ada.player)
        wind_on(race, 300)
        finish(race, {ada.player: 3000 * len(race.deal.line.split())})
    assert likeness.character_like(ada.player) == (Level.EXPERT, 3000)


def test_rivals_are_hurried_only_by_the_room_and_once_no_person_plays(ada, ben, cy):
    race = make_room(ada.player, ben.player)
    ada.act(race, "bot", level="novice")
    assert ada.refusal(race, "hurry") == (409, "not_finished")
    lobby.start(race, ada.player)
    wind_on(race, 5)
    finish(race, {ben.player: None})
    assert ben.refusal(race, "hurry") == (409, "not_finished")
    finish(race, {ada.player: None})
    assert cy.refusal(race, "hurry") == (403, "not_in_race")
    assert not Race.objects.get().hurried
    assert ben.act(race, "hurry").status_code == 200
    assert Race.objects.get().hurried


def test_a_rival_that_wins_is_not_rated_and_takes_nobody_s_rated_win(ada, ben):
    race = make_room(ada.player, ben.player, public=True)
    ada.act(race, "bot", level="expert")
    lobby.start(race, ada.player)
    wind_on(race, 300)
    rival = race.racers.get(level="expert").player
    finish(race, {rival: 60_000, ada.player: 90_000, ben.player: 120_000})
    assert [each["name"] for each in ada.see(race)["racers"]] == ["Expert Bot", "Ada", "Ben"]
    assert dict(Rating.objects.values_list("player__name", "wins")) == {"Ada": 1, "Ben": 0}


def test_one_process_has_a_rival_until_its_lease_runs_out(ada, clock):
    race = make_room(ada.player)
    ada.act(race, "bot", level="novice")
    ada.act(race, "start")
    assert [len(claims.claim_rivals(process)) for process in "aba"] == [1, 0, 1]
    clock.shift(claims.LEASE)
    assert [len(claims.claim_rivals(process)) for process in "bab"] == [1, 0, 1]


def test_a_practice_table_in_a_lobby_is_its_own_player_s_until_the_start(ada, ben):
    stock_deals()
    race = rooms.quick_race(ada.player, CLASSIC)
    lobby.join(race, ben.player)
    table = f"/race/{race.code}/practice/{start_practice(ada.player, make_deal()).pk}/"
    assert ada.client.get(table).status_code == 200
    assert ben.client.get(table).url == race.get_absolute_url()
    ada.act(race, "start")
    assert ada.client.get(table).url == race.get_absolute_url()


def test_computers_alone_race_for_a_host_who_watches(server, new_visitor):
    (deal,) = stock_deals()
    host = new_visitor(server)
    race = Race.objects.get(code=host.post("races", variant="classic", racing=False).json()["code"])
    for level in (Level.NOVICE, Level.CAREFUL):
        host.post(f"races/{race}/bot", level=level)
    assert host.get(f"races/{race}").json()["phase"] == "lobby"
    host.post(f"races/{race}/start")
    wind_on(race, 5)
    host.post(f"races/{race}/hurry")
    wait_until(lambda: host.get(f"races/{race}").json()["phase"] == "finished", "the finish")
    for seat in race.racers.all():
        moves = tuple(entry.move for entry in log_of(seat.game))
        assert len(moves) > 20
        assert moves == autoplay(deal.layout, seat.level).moves[: len(moves)]


def test_a_hurried_expert_plays_its_own_game_at_its_own_pace(server, new_visitor):
    (deal,) = stock_deals()
    ada = new_visitor(server)
    race = Race.objects.get(code=gather(ada))
    seating.seat_rival(race, race.host, Level.EXPERT, pace_ms=4000)
    ada.post(f"races/{race}/start")
    wind_on(race, 5)
    ada.post(f"races/{race}/leave")
    ada.post(f"races/{race}/hurry")
    wait_until(lambda: ada.get(f"races/{race}").json()["phase"] == "finished", "the finish")

    game = race.racers.get(level="expert").game
    moves = tuple(entry.move for entry in log_of(game))
    assert moves == autoplay(deal.layout, Level.EXPERT).moves
    assert game.is_won
    assert game.time_ms > 2000 * len(moves)


def test_a_rival_outlives_a_restart_and_comes_to_the_rematch(start_server, new_visitor):
    deal, _ = stock_deals(2)
    server = start_server()
    ada = new_visitor(server)
    race = Race.objects.get(code=gather(ada, difficulty="easy", public=True))
    ada.post(f"races/{race}/bot", level="careful")
    ada.post(f"races/{race}/ready")
    wind_on(race, 5)
    game = race.racers.get(level="careful").game
    wait_until(lambda: log_of(game), "the rival's first move")
    assert ada.post(f"races/{race}/hurry").status_code == 409

    server.kill()
    before = len(log_of(game))
    server.start()
    wait_until(lambda: len(log_of(game)) > before, "the rival to go on")
    ada.post(f"races/{race}/leave")
    ada.post(f"races/{race}/hurry")
    wait_until(lambda: ada.get(f"races/{race}").json()["phase"] == "finished", "the finish")

    moves = tuple(entry.move for entry in log_of(game))
    assert moves == autoplay(deal.layout, Level.CAREFUL).moves[: len(moves)]
    assert not race.racers.filter(rated=True).exists()
    rematch = ada.get(f"races/{ada.post(f'races/{race}/rematch').json()['code']}").json()
    assert [each["level"] for each in rematch["racers"]] == [None, "careful"]
    assert rematch["difficulty"] == "easy"
    assert "Traceback" not in server.log()
