"""From a scout's games to the evidence that a moderator reads."""

from datetime import timedelta
from itertools import accumulate
from random import Random

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from games import ending
from games.live import play_moves
from games.models import Game
from moderation.models import NETWORKS_KEPT, Evidence, Origin
from moderation.suspects import networks, weighing
from pyramid_engine.blind.autoplay import autoplay
from pyramid_engine.blind.levels import Level
from pyramid_engine.moves import parse_move
from pyramid_engine.playthrough import Playthrough
from pyramid_engine.suspicion.signs import Signs
from pyramid_engine.suspicion.weights import Clear, is_suspect
from races.rivals.pace import pause_ms
from tests.moderation.desk import cards, press, waiting
from tests.players.accounts import client_of, post_json
from tests.support.factories import make_account, make_daily, win

pytestmark = pytest.mark.usefixtures("db")
HOME = "198.51.100.7"


def begin(client):
    answer = post_json(client, "games", mode="daily", variant="classic").json()
    return Game.objects.get(pk=answer["id"])


def look_through_the_stock(address=HOME):
    game = begin(Client(REMOTE_ADDR=address))
    ending.resign(play_moves(game, ["d"] * 24, range(500, 12_500, 500)).pk)


def play_like_a_person(game, moves):
    playthrough, pauses, dice = Playthrough(game.deal.layout), [], Random(1)
    for move in map(parse_move, moves):
        pauses.append(pause_ms(playthrough, move, 1500, dice))
        playthrough.play(move)
    return play_moves(game, moves, list(accumulate(pauses)))


def follow_the_line(client):
    game = begin(client)
    return play_like_a_person(game, game.deal.line.split())


def test_a_second_identity_that_plays_the_shortest_line_waits_with_its_evidence(moderator, client):
    make_daily()
    look_through_the_stock()
    game = follow_the_line(Client(REMOTE_ADDR=HOME))
    weighing.weigh_new_clears()

    [card] = cards(moderator)
    assert card["aria-label"] == f"Suspect: {game.player.name}"
    for words in "hung on cards not yet turned up", "same network", "level with par":
        assert words in card.text
    assert "never paused" not in card.text
    board = "/api/v1/leaderboards/daily/classic/today"
    assert client.get(board).json()["total"] == 1
    press(moderator, card, "Strike the clear")
    assert (client.get(board).json()["total"], waiting(moderator)) == (0, [])


@pytest.mark.parametrize(("classmates", "address"), [(12, HOME), (1, "203.0.113.9")])
def test_one_clear_at_par_flags_nobody_in_a_class_or_from_elsewhere(moderator, classmates, address):
    make_daily()
    for _ in range(classmates):
        look_through_the_stock(address)
    follow_the_line(Client(REMOTE_ADDR=HOME))
    weighing.weigh_new_clears()
    assert Evidence.objects.get().signs
    assert waiting(moderator) == []


def test_a_week_flags_a_scout_and_not_the_expert_and_settled_games_count_no_more(moderator):
    scout, expert = client_of(make_account("Scout")), client_of(make_account("Honest"))
    with time_machine.travel(timezone.now()) as clock:
        for index in range(7):
            clock.shift(timedelta(days=1))
            layout = make_daily(index=index).deal.layout
            win(begin(scout))
            play_like_a_person(begin(expert), autoplay(layout, Level.EXPERT).moves)
            weighing.weigh_new_clears()
        [card] = cards(moderator)
        assert card["aria-label"] == "Suspect: Scout"
        assert "never paused at a choice" in card.text
        press(moderator, card, "Looks honest")

        clock.shift(timedelta(days=1))
        make_daily(index=7)
        win(begin(scout))
        weighing.weigh_new_clears()
        assert waiting(moderator) == []
    assert not Game.objects.exclude(ruling="").exists()


def test_neither_a_network_nor_a_pace_flags_anyone_without_suspect_play():
    steady = Signs(pause=1.0)
    assert not is_suspect([Clear(steady, over_par=1, neighbours=1)] * 7)
    assert not is_suspect([Clear(steady._replace(foresight=0.5), over_par=1, neighbours=1)] * 7)
    assert is_suspect([Clear(None, over_par=30)] * 6 + [Clear(Signs(), 0, neighbours=1)])


def test_a_network_is_a_hash_of_one_daily_and_is_forgotten_within_a_week():
    with time_machine.travel(timezone.now()) as clock:
        for index in range(2):
            make_daily(index=index)
            begin(Client(REMOTE_ADDR=HOME))
            clock.shift(timedelta(days=1))
        assert HOME not in str(Origin.objects.values())
        assert Origin.objects.values("network").distinct().count() == 2
        clock.shift(NETWORKS_KEPT - timedelta(days=2, hours=1))
        networks.forget_networks()
    assert Origin.objects.count() == 1


def test_a_host_can_turn_it_all_off(settings):
    settings.PYRAMID_FIND_SUSPECTS = False
    make_daily()
    win(begin(Client()))
    weighing.weigh_new_clears()
    assert (Origin.objects.count(), Evidence.objects.count()) == (0, 0)


def test_a_clear_that_a_dead_process_was_weighing_is_taken_over():
    make_daily()
    claim = Evidence.objects.create(game=win(begin(Client())), claimed_at=timezone.now())
    weighing.weigh_new_clears()
    assert Evidence.objects.get().claimed_at == claim.claimed_at
    with time_machine.travel(timezone.now() + timedelta(minutes=11)):
        weighing.weigh_new_clears()
    assert Evidence.objects.get().signs
