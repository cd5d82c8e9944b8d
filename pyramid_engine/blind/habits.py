"""The novice and the careful player, who go by rules of thumb and never search."""

from collections.abc import Sequence

from pyramid_engine.blind.view import View
from pyramid_engine.counting import find_shortage
from pyramid_engine.moves import Move, Take


def novice_move(view: View) -> Move:
    """A King, or else any pair on offer."""
    moves = view.imagined.legal_moves()
    takes = [move for move in moves if isinstance(move, Take)]
    return _any_of(view, _kings(takes) or takes or moves)


def careful_move(view: View) -> Move:
    """Pairs within the pyramid first, and never a partner that counting shows is needed."""
    position = view.imagined
    moves = position.legal_moves()
    takes = [move for move in moves if isinstance(move, Take)]
    if kings := _kings(takes):
        return kings[0]
    if takes and not find_shortage(position):
        takes = [move for move in takes if not find_shortage(position.play(move))]
    most = max(map(pyramid_cards, takes), default=0)
    return _any_of(view, [move for move in takes if pyramid_cards(move) == most] or moves[-1:])


def pyramid_cards(move: Move) -> int:
    """How many a move takes."""
    return sum(isinstance(place, int) for place in move.places) if isinstance(move, Take) else 0


def is_pyramid_king(move: Move) -> bool:
    """Taking one is never wrong."""
    return isinstance(move, Take) and len(move.places) == pyramid_cards(move) == 1


def _kings(takes: Sequence[Take]) -> list[Take]:
    return [move for move in takes if len(move.places) == 1]


def _any_of(view: View, moves: Sequence[Move]) -> Move:
    return moves[int.from_bytes(view.chance("habit")) % len(moves)]
