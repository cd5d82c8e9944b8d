"""The expert: it weighs each choice while cards are unseen, and then plays a shortest line."""

import numpy as np

from pyramid_engine.blind.habits import careful_move, is_pyramid_king, pyramid_cards
from pyramid_engine.blind.stakes import margin
from pyramid_engine.blind.view import View
from pyramid_engine.blind.weighing import Scales
from pyramid_engine.counting import find_shortage
from pyramid_engine.moves import Move, parse_move
from pyramid_engine.solver import search

_ORDERS_A_ROUND = 8
_ENOUGH_ORDERS = 48
_MOST_ORDERS = 192
_EAGERNESS = 0.1
_LAST_WIDTH = 4096


def expert_moves(view: View) -> tuple[Move, ...]:
    """The next move; or all the rest, once the stock is known."""
    position = view.imagined
    moves = position.legal_moves()
    if len(moves) == 1 or is_pyramid_king(moves[0]):
        return (moves[0],)
    if find_shortage(position):
        return (careful_move(view),)
    if view.knows_stock:
        return tuple(map(parse_move, search.short_win(position, _LAST_WIDTH))) or (
            careful_move(view),
        )
    return (_weigh(view, moves) or careful_move(view),)


def _weigh(view: View, moves: list[Move]) -> Move | None:
    scales = Scales(view, "expert")
    regrets = np.zeros((0, len(moves)), np.int64)
    best = None
    for _ in range(_MOST_ORDERS // _ORDERS_A_ROUND):
        regrets = np.vstack((regrets, scales.regrets(scales.imagine(_ORDERS_A_ROUND), moves)))
        if not len(regrets):
            continue
        means = regrets.mean(axis=0) - _EAGERNESS * np.array([pyramid_cards(m) for m in moves])
        leader = int(means.argmin())
        best = moves[leader]
        margins = [margin(gaps.tolist()) for gaps in (regrets - regrets[:, [leader]]).T]
        in_running = means - means[leader] < margins
        moves = [move for move, stays in zip(moves, in_running, strict=True) if stays]
        regrets = regrets[:, in_running]
        if len(moves) == 1 or len(regrets) >= _ENOUGH_ORDERS:
            break
    return best
