import pytest

from pyramid_engine.errors import IllegalMoveError, UnreadableError
from pyramid_engine.layout import Layout
from pyramid_engine.moves import Action, parse_move
from pyramid_engine.playthrough import Playthrough
from pyramid_engine.variants import CLASSIC, SINGLE

LAYOUT = Layout.from_seed(CLASSIC, "3")
PASS = ["d"] * 24


def test_the_last_pass_ends_with_no_redeal_and_undo_goes_back_across_each():
    game = Playthrough.replay(LAYOUT, [*PASS, "r", *PASS, "r", *PASS])
    with pytest.raises(IllegalMoveError, match="No pass is left"):
        game.play(Action.REDEAL)
    for _ in range(25):
        game.play(Action.UNDO)
    assert (game.position.pass_number, game.position.stock) == (2, ())


def test_one_pass_has_no_redeal():
    game = Playthrough.replay(Layout.from_seed(SINGLE, "3"), PASS)
    assert Action.REDEAL not in game.position.legal_moves()


def test_an_empty_waste_cannot_be_redealt():
    bare = Playthrough(LAYOUT).position._replace(talon=())
    with pytest.raises(IllegalMoveError, match="waste is empty"):
        bare.play(Action.REDEAL)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (["u"], "no move to take back"),
        (["d", "x", "u"], "no move to take back"),
        (["r"], "needs an empty stock"),
        ([*PASS, "d"], "stock is empty"),
        (["w"], "no free card at w"),
        (["s"], "no free card at s"),
        (["d", "d", "w+w"], "itself"),
        (["25"], "needs a partner"),
        (["24+25"], "do not total 13"),
        (["28+25"], "no free card at 28"),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(moves, reason):
    game = Playthrough.replay(LAYOUT, moves[:-1])
    before = (list(game.history), list(game.log), game.move_count)
    with pytest.raises(IllegalMoveError, match=reason):
        game.play(parse_move(moves[-1]))
    assert (game.history, game.log, game.move_count) == before


@pytest.mark.parametrize("text", ["", "D", "d\n", "21+", "1+2+3", "-1", "01", "٣", "d+w", "1" * 99])
def test_a_malformed_move_is_unreadable(text):
    with pytest.raises(UnreadableError):
        parse_move(text)


@pytest.mark.parametrize(("read", "written"), [("26+21", "21+26"), ("s+w", "w+s"), ("w+3", "3+w")])
def test_a_pair_has_one_written_form(read, written):
    assert str(parse_move(read)) == written


@pytest.mark.parametrize("seed", ["", "a b", "é", "1\n", "x" * 65])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(UnreadableError, match="not a seed"):
        Layout.from_seed(CLASSIC, seed)


def test_a_seed_is_taken_as_it_stands():
    assert len({Layout.from_seed(CLASSIC, seed) for seed in ("7", "07", "a", "A")}) == 4
