"""Whatever a client sends, the log holds exactly the legal moves that were acknowledged."""

import json

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.log import record_of
from games.models import Game
from pyramid_engine.errors import EngineError
from pyramid_engine.layout import Layout
from pyramid_engine.moves import parse_move
from pyramid_engine.playthrough import Playthrough
from pyramid_engine.variants import OPEN

scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=10)
values = scalars | st.lists(scalars, max_size=2)
moves = st.from_regex(r"[drux]|(2[0-9]|[ws])(\+(2[0-9]|[ws]))?", fullmatch=True)
steps = st.one_of(
    st.tuples(st.just("legal"), st.integers(0, 9)),
    st.tuples(st.just("move"), st.tuples(moves | st.text(max_size=6), st.integers(-2, 1))),
    st.tuples(st.just("noise"), st.text(max_size=40) | st.binary(max_size=9)),
    st.tuples(
        st.just("noise"),
        st.fixed_dictionaries(
            {"type": st.just("move") | values, "move": values, "seq": values},
            optional={"epoch": st.text(max_size=3) | st.floats() | st.none()},
        ).map(json.dumps),
    ),
)


def expected_answer(model, text, seq):
    """Play the move on the model if the server should take it."""
    try:
        move = parse_move(text)
        if seq <= len(model.log):
            return "ack" if model.log[seq - 1] == move else "reject"
        if seq > len(model.log) + 1:
            return "reject"
        model.play(move)
    except EngineError:
        return "reject"
    return "ack"


@settings(max_examples=30, suppress_health_check=list(HealthCheck))
@given(script=st.lists(steps, min_size=5, max_size=30))
def test_each_message_gets_its_answer_and_only_acks_change_the_log(visitor, script):
    game_id = visitor.start_game(variant="open", seed="1")
    game = visitor.open_game(game_id)
    model = Playthrough(Layout.from_seed(OPEN, "1"))
    for kind, detail in script:
        if kind == "noise":
            game.connection.send(detail)
            assert game.receive()["type"] == "error"
            continue
        legal = model.position.legal_moves()
        text, offset = (str(legal[detail % len(legal)]), 0) if kind == "legal" else detail
        seq = max(1, len(model.log) + 1 + offset)
        game.send_move(text, seq=seq)
        answer = game.receive()
        assert (answer["type"], answer["seq"]) == (expected_answer(model, text, seq), seq)
        if answer["type"] == "reject":
            assert game.receive()["moves"] == [str(move) for move in model.log]
    game.close()
    assert record_of(Game.objects.get(pk=game_id)).replay().log == model.log
