"""What must hold in every game, checked on careless ones."""

from hypothesis import given
from hypothesis import strategies as st

from pyramid_engine.errors import IllegalMoveError
from pyramid_engine.layout import Layout
from pyramid_engine.moves import Action, Pile, Take, parse_move, take
from pyramid_engine.playthrough import Playthrough
from pyramid_engine.variants import VARIANTS


@st.composite
def games(draw):
    variant = draw(st.sampled_from(list(VARIANTS.values())))
    game = Playthrough(Layout.from_seed(variant, str(draw(st.integers(1, 10**6)))))
    chance = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(0, 220))):
        if not (moves := game.position.legal_moves()):
            break
        may_undo = len(game.history) > 1 and chance.random() < 0.1
        game.play(Action.UNDO if may_undo else chance.choice(moves))
    return game


def steps(game):
    """Each position with each move that is legal there, and where that leads."""
    for before in game.history:
        for move in before.legal_moves():
            yield before, move, before.play(move)


def cards_in_play(position):
    size = position.layout.variant.pyramid_size
    return [at for at in range(size) if position.pyramid >> at & 1] + list(position.talon)


@given(games())
def test_cards_are_conserved(game):
    deck = game.position.layout.deck
    assert cards_in_play(game.history[0]) == list(range(len(deck)))
    for before, move, after in steps(game):
        gone = set(cards_in_play(before)) - set(cards_in_play(after))
        assert sorted([*cards_in_play(after), *gone]) == cards_in_play(before)
        assert sum(deck[at].value for at in gone) == (13 if isinstance(move, Take) else 0)


@given(games())
def test_undo_inverts_every_move_and_refunds_nothing(game):
    before, count = game.position, game.move_count
    for move in before.legal_moves():
        if not before.play(move).won:
            game.play(move)
            game.play(Action.UNDO)
            count += 1
    assert (game.position, game.move_count) == (before, count)


@given(games())
def test_rewind_returns_to_the_deal_and_forgets_no_card(game):
    if not game.position.won:
        seen, count = game.seen, game.move_count
        game.play(Action.REWIND)
        assert game.history == Playthrough(game.position.layout).history
        assert (game.seen, game.move_count) == (seen, count)


@given(games())
def test_a_redeal_keeps_the_order(game):
    for before, move, after in steps(game):
        assert list(after.talon) == sorted(after.talon)
        if move is Action.REDEAL:
            assert (after.stock, after.waste) == (before.waste, ())
            assert after.pass_number == before.pass_number + 1 <= before.layout.variant.passes


@given(games())
def test_exactly_the_listed_moves_can_be_played(game):
    position = game.position
    places = [*range(position.layout.variant.pyramid_size + 1), *Pile]
    candidates = {take(first, second) for first in places for second in places}
    candidates |= {take(place) for place in places} | {Action.DRAW, Action.REDEAL}
    playable = set()
    for move in candidates:
        try:
            position.play(move)
        except IllegalMoveError:
            continue
        playable.add(move)
    assert playable == set(position.legal_moves())


@given(games())
def test_a_log_replays_from_its_notation(game):
    assert [parse_move(str(move)) for move in game.log] == game.log
    replayed = Playthrough.replay(game.position.layout, map(str, game.log))
    assert (replayed.history, replayed.seen) == (game.history, game.seen)
