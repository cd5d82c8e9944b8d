import json
from datetime import timedelta

import pytest
from django.utils import timezone
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games import ending
from games.log import record_of
from games.models import Game
from pyramid_engine.layout import Layout
from pyramid_engine.variants import CLASSIC, OPEN, VARIANTS
from pyramid_web import limits
from tests.support.factories import make_daily, winnable
from tests.support.visitor import GameSocket

SEED, LINE = winnable()
DECK = Layout.from_seed(CLASSIC, SEED).names()


@pytest.fixture
def game_id(visitor):
    return visitor.start_game(seed=SEED)


@pytest.fixture
def game(visitor, game_id):
    return visitor.open_game(game_id)


def logged(game_id):
    return list(record_of(Game.objects.get(pk=game_id)).moves)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_win_is_stored_and_follows_from_its_log(visitor, variant):
    seed, line = winnable(variant)
    game_id = visitor.start_game(variant=variant, seed=seed)
    game = visitor.open_game(game_id)
    acks = game.play("d", "u", *line)
    result = game.receive()

    assert [ack["seq"] for ack in acks] == list(range(1, len(line) + 3))
    assert [ack["status"] for ack in acks[-2:]] == ["active", "won"]
    stored = Game.objects.get(pk=game_id)
    record = record_of(stored)
    assert record.replay().position.won
    assert result == {
        "type": "result",
        "status": "won",
        "time_ms": record.times_ms[-1],
        "timed": True,
        "move_count": len(line) + 1,
        "standing": "practice",
        "verdict": "practice",
    }
    assert stored.cleared == VARIANTS[variant].pyramid_size
    assert stored.announced


def test_the_first_state_hides_the_stock(game):
    assert game.state["cards"] == DECK[:28] + [None] * 24
    assert (game.state["moves"], game.state["status"]) == ([], "active")


def test_a_card_is_revealed_once_and_stays_known(visitor, game_id, game):
    acks = game.play("d", "u", "d", "d", "x")
    assert [ack["revealed"] for ack in acks] == [{"28": DECK[28]}, {}, {}, {"29": DECK[29]}, {}]
    state = visitor.open_game(game_id).state
    assert state["cards"] == DECK[:30] + [None] * 22
    assert (state["moves"], state["move_count"]) == (["d", "u", "d", "d", "x"], 3)


def test_an_open_stock_shows_only_its_top(visitor):
    deck = Layout.from_seed(OPEN, "1").names()
    game = visitor.open_game(visitor.start_game(variant="open", seed="1"))
    assert game.state["cards"] == deck[:29] + [None] * 23
    assert game.play("d")[0]["revealed"] == {"29": deck[29]}


def test_the_clock_starts_with_the_first_cards_and_never_again(visitor, game_id):
    assert Game.objects.get(pk=game_id).started_at is None
    visitor.open_game(game_id)
    Game.objects.filter(pk=game_id).update(started_at=timezone.now() - timedelta(minutes=5))
    game = visitor.open_game(game_id)
    assert game.state["elapsed_ms"] >= 300_000
    assert game.win(LINE)["time_ms"] >= 300_000


def test_a_repeated_move_gets_the_same_ack(visitor, game_id, game):
    game.send_move("d", seq=1)
    game.send_move("d", seq=1)
    first = game.receive()
    assert game.receive() == first
    later = visitor.open_game(game_id)
    later.send_move("d", seq=1)
    assert later.receive() == first
    assert logged(game_id) == ["d"]


def test_a_pair_is_read_in_either_order(game_id, game):
    game.play("24", "26+25")
    game.send_move("25+26", seq=2)
    assert game.receive()["type"] == "ack"
    assert logged(game_id) == ["24", "25+26"]


@pytest.mark.parametrize(
    ("move", "seq", "code"),
    [
        ("0", 2, "illegal"),
        ("r", 2, "illegal"),
        ("999", 2, "illegal"),
        ("30+w", 2, "illegal"),
        ("draw", 2, "unreadable"),
        ("\0", 2, "unreadable"),
        ("d", 3, "out_of_order"),
        ("24", 1, "conflict"),
    ],
)
def test_a_bad_move_is_rejected_and_those_behind_it_are_dropped(game_id, game, move, seq, code):
    old_epoch = game.state["epoch"]
    game.send_move("d")
    game.send_move(move, seq=seq)
    game.send_move("d", seq=2)
    ack, reject, state = game.receive(), game.receive(), game.receive()

    assert (ack["type"], ack["seq"]) == ("ack", 1)
    assert (reject["type"], reject["seq"], reject["code"]) == ("reject", seq, code)
    assert (state["type"], state["moves"]) == ("state", ["d"])
    assert state["epoch"] != old_epoch
    game.play("24")
    assert logged(game_id) == ["d", "24"]


@pytest.mark.parametrize(
    "text",
    [
        "{",
        "[]",
        "7",
        "{}",
        '{"type": 1}',
        '{"type": "shuffle"}',
        '{"type": "move"}',
        '{"type": "move", "seq": "1", "move": "d", "epoch": 1}',
        '{"type": "move", "seq": true, "move": "d", "epoch": 1}',
        '{"type": "move", "seq": 0, "move": "d", "epoch": 1}',
        '{"type": "move", "seq": 1, "move": ["d"], "epoch": 1}',
        '{"type": "move", "seq": 1, "move": "\\ud800", "epoch": 1}',
        '{"type": "move", "seq": NaN, "move": "d", "epoch": 1}',
        "[" * 1000,
        b"d",
    ],
    ids=lambda text: repr(text)[:60],
)
def test_an_unreadable_message_gets_an_error_and_play_goes_on(game_id, game, text):
    game.connection.send(text)
    error = game.receive()
    assert error["type"] == "error"
    assert error["code"] in ("malformed", "unknown_type")
    game.play("24")
    assert logged(game_id) == ["24"]


def test_an_oversized_message_closes_the_socket(game_id, game):
    move = {"type": "move", "seq": 1, "move": "d", "epoch": 1}
    game.connection.send(json.dumps(move) + " " * limits.MAX_MESSAGE_BYTES)
    with pytest.raises(ConnectionClosed):
        game.receive()
    assert logged(game_id) == []


def test_only_its_player_opens_a_game(new_visitor, game_id):
    nobody, other = new_visitor(), new_visitor()
    other.start_game(seed=SEED)
    for stranger in (nobody, other):
        with pytest.raises(InvalidStatus, match="403"):
            stranger.open_game(game_id)
    assert Game.objects.get(pk=game_id).started_at is None


@pytest.mark.parametrize(
    "origin", ["http://elsewhere.example", "http://127.0.0.1:1", "https://127.0.0.1:{port}", "null"]
)
def test_a_page_of_another_origin_is_refused(server, visitor, game_id, origin):
    with pytest.raises(InvalidStatus, match="403"):
        visitor.open_game(game_id, origin=origin.format(port=server.port))


def test_a_program_needs_no_origin(visitor, game_id):
    assert visitor.open_game(game_id, origin=None).state["status"] == "active"


@pytest.mark.parametrize("path", ["/ws/games/nothing/", "/ws/nothing/", "/"])
def test_an_unknown_socket_is_refused(visitor, game_id, path):
    with pytest.raises(InvalidStatus, match="403"):
        visitor.socket(path)


def test_a_stale_tab_is_sent_back_to_the_log(visitor, game_id, game):
    stale = visitor.open_game(game_id)
    game.play("24")
    # The second would fit at its place, but was played on a position that never was.
    stale.send_move("d")
    stale.send_move("d")
    assert stale.receive()["code"] == "conflict"
    assert stale.receive()["moves"] == ["24"]
    assert stale.win(LINE)["status"] == "won"
    assert logged(game_id) == LINE


def test_two_tabs_that_play_alike_both_win_once(visitor, game_id, game):
    twin = visitor.open_game(game_id)
    for move in LINE:
        game.send_move(move)
        twin.send_move(move)
    assert game.until("result") == twin.until("result")
    assert logged(game_id) == LINE


def test_every_tab_hears_once_that_the_game_has_ended(visitor, game_id, game):
    other = visitor.open_game(game_id)
    other.send(type="resign")
    for tab in (other, game):
        assert tab.receive()["status"] == "resigned"
        tab.send(type="ping")
        assert tab.receive()["type"] == "pong"


def test_no_move_lands_on_a_game_whose_ending_was_not_heard(game_id, game):
    ending.resign(game_id)
    game.send_move("d")
    assert [game.receive()["type"] for _ in range(3)] == ["reject", "state", "result"]
    assert game.state["status"] == "resigned"
    assert logged(game_id) == []


def test_a_won_game_stays_won(game_id, game):
    result = game.win(LINE)
    game.send(type="resign")
    assert game.receive() == result
    game.send_move("u")
    assert game.receive()["code"] == "game_over"
    assert logged(game_id) == LINE


def test_a_move_after_the_deadline_does_not_count(visitor, game_id):
    Game.objects.filter(pk=game_id).update(deadline=timezone.now())
    game = visitor.open_game(game_id)
    game.send_move("d")
    game.until("reject")
    assert game.until("result")["status"] == "expired"
    assert logged(game_id) == []


def test_an_idle_player_hears_of_the_deadline(visitor, game_id):
    Game.objects.filter(pk=game_id).update(deadline=timezone.now())
    assert visitor.open_game(game_id).until("result")["status"] == "expired"


def test_no_card_is_sent_before_a_common_start(visitor, game_id):
    start = timezone.now() + timedelta(seconds=1)
    Game.objects.filter(pk=game_id).update(started_at=start)
    visitor.socket(f"/ws/games/{game_id}/", GameSocket).until("state")
    assert timezone.now() >= start


def test_a_game_has_a_longest_log(game_id, game):
    game.play(*["d", "u"] * (limits.MAX_LOG_LENGTH // 2))
    game.send_move("d")
    assert game.receive()["code"] == "too_long"
    assert len(game.receive()["moves"]) == limits.MAX_LOG_LENGTH
    assert len(logged(game_id)) == limits.MAX_LOG_LENGTH


def test_every_acknowledged_move_survives_sigkill(start_server, new_visitor):
    line = make_daily().deal.line.split()
    server = start_server()
    visitor = new_visitor(server)
    game_id = visitor.start_game("daily")
    game = visitor.open_game(game_id)
    game.play(*line[:20])
    for move in line[20:40]:
        game.send_move(move)
    acknowledged = game.receive()["seq"]
    server.kill()

    server.start()
    assert visitor.start_game("daily") == game_id
    game = visitor.open_game(game_id)
    assert len(game.state["moves"]) >= acknowledged
    assert game.state["moves"] == line[: len(game.state["moves"])]
    result = game.win(line)
    assert (result["standing"], result["move_count"]) == ("ranked", len(line))
