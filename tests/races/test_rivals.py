"""Computer rivals: their seats, and their games on a real server."""

from games.timed_moves import log_of
from pyramid_engine.blind.autoplay import autoplay
from pyramid_engine.blind.levels import Level
from races.models import Race
from testbed.waiting import wait_until
from tests.races.racing import make_room, stock_deals, wind_on
from tests.races.watching import gather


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
