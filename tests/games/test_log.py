import time

import pytest

from games import ending, log
from games.contests import Contest
from games.live import LiveGame
from games.models import Game
from practice.new_games import start_practice
from pyramid_engine.moves import parse_move
from tests.support.factories import make_deal, make_guest, win


@pytest.fixture
def new_game(db):
    deal, player = make_deal(), make_guest()
    return lambda: start_practice(player, deal)


def entries(game, *moves):
    """Moves checked against a fresh copy of the game, as a new tab would hold it."""
    live = LiveGame.load(game.pk)
    return [live.play(parse_move(move), time.time()) for move in moves]


def logged(game):
    return list(log.record_of(game).moves)


def test_a_conflict_fails_alone(new_game):
    contested, other = new_game(), new_game()
    batch = entries(contested, "24") + entries(contested, "d", "d") + entries(other, "d")
    assert log.commit(batch) == [True, False, False, True]
    assert (logged(contested), logged(other)) == (["24"], ["d"])


def test_a_duplicate_is_a_success_in_the_same_batch_or_a_later_one(new_game):
    game = new_game()
    first, twin, longer = entries(game, "d"), entries(game, "d"), entries(game, "d", "24")
    assert log.commit(first + twin) + log.commit(longer) == [True] * 4
    assert logged(game) == ["d", "24"]


def test_a_batch_takes_the_same_few_queries_however_many_games(new_game, django_assert_num_queries):
    batch = [entry for _ in range(20) for entry in entries(new_game(), "d", "24")]
    with django_assert_num_queries(3 + 2):  # The two are the test's own savepoint.
        assert all(log.commit(batch))


def test_the_game_row_follows_its_log(new_game):
    game = new_game()
    log.commit(entries(game, "24", "25+26", "u", *["d"] * 24, "r"))
    game.refresh_from_db()
    assert (game.log_length, game.move_count, game.taken, game.pass_number) == (28, 27, 1 << 24, 2)


def test_times_never_run_backwards(new_game):
    live = LiveGame.load(new_game().pk)
    first = live.play(parse_move("d"), time.time() + 5)
    assert live.play(parse_move("d"), time.time()).at_ms == first.at_ms


def test_a_failing_contest_loses_no_win_and_hears_of_it_again(new_game, monkeypatch):
    heard = []

    def unsteady(contest):
        heard.append(contest.game.pk)
        if len(heard) == 1:
            raise RuntimeError("The boards are broken.")

    monkeypatch.setattr(Contest, "on_finished", unsteady)
    game = win(new_game())
    assert (game.status, game.announced) == ("won", False)
    ending.announce(game.pk)
    ending.announce(game.pk)
    assert heard == [game.pk, game.pk]
    assert Game.objects.get().announced
